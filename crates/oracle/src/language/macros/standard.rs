//! The macros that every project has: three shapes, each with and without `requiere`.

/// The name, the parameters in the order of a JSON use, any guard, and the clauses.
const SHAPES: [(&str, &str, &str, &str); 3] = [
    (
        "ninguno",
        "alias, predicate",
        "",
        "de $relation $alias\n donde $predicate\n resumen contar(1)\n umbral <= 0",
    ),
    (
        "ninguno-par",
        "first, second, predicate",
        "guarda $first != $second \"the two aliases must differ\"",
        "de $relation $first\n unir $relation $second\n donde $predicate\n resumen contar(1)\n \
         umbral <= 0",
    ),
    (
        "peor",
        "alias, amount, tolerance",
        "",
        "de $relation $alias\n donde $amount > $tolerance\n resumen max($amount)\n \
         umbral <= $tolerance",
    ),
];

pub(super) fn definitions() -> impl Iterator<Item = String> {
    let variants = [("", ""), ("-requiere", "requiere $relation")];
    SHAPES.into_iter().flat_map(move |shape| {
        let (name, parameters, guard, clauses) = shape;
        variants.map(|(suffix, requirement)| {
            format!(
                "defmacro {name}{suffix}(id, relation, {parameters}, reason, origin, scope, blind):
                    {guard}
                    medida $id:
                        {clauses} segun $origin porque $reason
                        {requirement}
                        ambito $scope
                        alcance $blind"
            )
        })
    })
}

pub(super) fn has(name: &str) -> bool {
    let name = name.strip_suffix("-requiere").unwrap_or(name);
    SHAPES.iter().any(|shape| shape.0 == name)
}
