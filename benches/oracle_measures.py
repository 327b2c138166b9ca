"""Random measures and evidence. Most are well typed; some are not, on purpose.

The text is in Oracle's one canonical form, which is all that oracle-mcp accepts.
"""

import json
import random
from dataclasses import dataclass, field

from client import Json

RELATIONS = ["t", "u", "v"]
ORDERS = ["<", "<=", ">", ">="]
COMPARATORS = [*ORDERS, "==", "!="]
# By kind: integer, float, text, boolean.
FIELDS = {"i": ["i", "j", "k"], "f": ["f"], "s": ["s", "w"], "b": ["b", "c"]}
TEXTS = ["", "a", "ab", "b", "B", "é", "e\u0301", "ñu", "日本", "😀", "\uffff", 'q"', "1", "a b"]
LARGE = [2**53 + 1, 2**63 - 1, -(2**63), 2**64, 10**30, 10**30 + 1]
FLOATS = [-1.5, 0.0, 0.1, 0.2, 0.5, 1.0, 2.0, 2.5, 1e-07, 1e16, 9007199254740992.0, 1e30]
# From the loosest binding to the tightest.
OR, AND, NOT, COMPARISON, SUM, PRODUCT, ATOM = range(7)

Term = tuple[str, int]


def within(term: Term, *bare: int) -> str:
    return term[0] if term[1] in bare or term[1] == ATOM else f"({term[0]})"


@dataclass
class Generator:
    rng: random.Random
    # How often a value or an operand has the wrong kind, or is missing.
    mischief: float
    names: dict[str, list[str]] = field(default_factory=dict)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def kind(self, wanted: str) -> str:
        return self.rng.choice("ifsb") if self.chance(self.mischief) else wanted

    def value(self, kind: str) -> object:
        if kind == "s":
            return self.rng.choice(TEXTS[:4] if self.chance(0.7) else TEXTS)
        if kind == "b":
            return self.chance(0.5)
        if kind == "f" and self.chance(0.8):
            return self.rng.choice(FLOATS)
        return self.rng.choice(LARGE) if self.chance(0.04) else self.rng.randint(-1, 3)

    def row(self) -> Json:
        row = {name: self.value(self.kind(kind)) for kind in FIELDS for name in FIELDS[kind]}
        if self.chance(self.mischief):
            del row[self.rng.choice(list(row))]
        if self.chance(self.mischief / 2):
            row[self.rng.choice(list(row))] = self.rng.choice([None, [1, "a"], {"x": 1.5}])
        return row

    def evidence(self) -> Json:
        present = [name for name in RELATIONS if not self.chance(self.mischief)]
        sizes = [0, 1, 1, 2, 3, 4, 7]
        return {name: [self.row() for _ in range(self.rng.choice(sizes))] for name in present}

    def literal(self, kind: str) -> Term:
        return json.dumps(self.value(kind), ensure_ascii=False), ATOM

    def name(self, kind: str) -> Term:
        names = self.names.get(self.kind(kind))
        return (self.rng.choice(names), ATOM) if names else self.literal(kind)

    def operand(self, kind: str, depth: int) -> Term:
        if kind == "s" and depth and self.chance(0.1):
            return f"{self.name('s')[0]} + {self.literal('s')[0]}", SUM
        if kind in "sb" or not depth or self.chance(0.6):
            return self.name(kind) if self.chance(0.85) else self.literal(kind)
        left, right = self.operand(kind, depth - 1), self.operand("i", depth - 1)
        symbol = self.rng.choice(["+", "-", "*", "cerca"])
        if symbol == "cerca":
            return f"cerca({left[0]}, {right[0]})", ATOM
        if symbol == "*":
            return f"{within(left, PRODUCT)} * {within(right)}", PRODUCT
        return f"{within(left, SUM, PRODUCT)} {symbol} {within(right, PRODUCT)}", SUM

    def comparison(self) -> Term:
        kind = self.rng.choice("iiiifsb")
        left = self.operand(kind, 2)
        right = self.literal(kind) if self.chance(0.5) else self.operand(kind, 1)
        symbol = self.rng.choice(ORDERS if self.kind(kind) == "f" else COMPARATORS)
        return f"{left[0]} {symbol} {right[0]}", COMPARISON

    def condition(self, depth: int = 2, *, comparisons_only: bool = False) -> Term:
        shape = self.rng.random()
        if depth and shape < 0.4:
            count, inner = self.rng.choice([2, 2, 3]), depth - 1
            parts = [self.condition(inner, comparisons_only=comparisons_only) for _ in range(count)]
            word, level = self.rng.choice([(" y ", AND), (" o ", OR)])
            parts = [part if part[1] != level else self.comparison() for part in parts]
            if shape < 0.08:
                return f"no {within(parts[0], NOT)}", NOT
            return word.join(within(part, NOT, COMPARISON) for part in parts), level
        if shape < 0.85 or comparisons_only:
            return self.comparison()
        if shape < 0.93:
            return f"contiene({self.name('s')[0]}, {self.operand('s', 0)[0]})", ATOM
        return self.name("b")

    def in_scope(self, aliases: list[str]) -> None:
        self.names = {k: [f"{a}.{name}" for a in aliases for name in FIELDS[k]] for k in FIELDS}

    def matching(self, alias: str) -> str:
        """A condition that an index can serve."""
        kind = self.rng.choice("iisb")
        equality = f"{self.name(kind)[0]} == {alias}.{self.rng.choice(FIELDS[kind])}"
        return equality + (f" y {self.comparison()[0]}" if self.chance(0.5) else "")

    def aggregation(self) -> tuple[str, str]:
        """Its text, and the kind of its value."""
        name = self.rng.choice(["contar"] * 4 + ["suma", "suma", "promedio", "min", "max"])
        if name == "contar":
            return "contar(1)", "i"
        kind = self.rng.choice("iiifb" if name in ("suma", "promedio") else "iiiiiifffsb")
        operand = self.condition(1) if kind == "b" else self.operand(kind, 1)
        result = {"promedio": "f", "suma": kind.replace("b", "i")}.get(name, kind)
        return f"{name}({operand[0]})", result

    def group(self) -> list[str]:
        columns: dict[str, list[str]] = {kind: [] for kind in FIELDS}
        lines = ["agrupar:"]
        for number in range(self.rng.randrange(3)):
            kind = self.rng.choice("iifsb")
            lines.append(f"    clave k{number} = {self.operand(kind, 1)[0]}")
            columns[kind].append(f"k{number}")
        for number in range(self.rng.randrange(3)):
            text, kind = self.aggregation()
            lines.append(f"    agregado g{number} = {text}")
            columns[kind].append(f"g{number}")
        self.names = columns
        return lines

    def exclusion(self) -> str:
        outer, indexed = self.names, self.matching("z")
        self.names = {kind: [*outer[kind], *(f"z.{n}" for n in FIELDS[kind])] for kind in FIELDS}
        condition = indexed if self.chance(0.6) else self.condition(1)[0]
        self.names = outer
        return f"sin {self.rng.choice(RELATIONS)} z donde {condition}"

    def pipeline(self) -> list[str]:
        aliases = ["a", "b", "c"][: self.rng.choice([1, 1, 1, 1, 2, 2, 3])]
        lines = [f"unir {self.rng.choice(RELATIONS)} {alias}" for alias in aliases]
        lines[0] = lines[0].replace("unir", "de")
        self.in_scope(aliases)
        if len(aliases) > 1 and self.chance(0.6):
            lines.append(f"donde {self.matching(aliases[-1])}")
        for step in self.rng.choices(
            ["donde", "sin", "agrupar"], [5, 2, 2], k=self.rng.randrange(4)
        ):
            if step == "agrupar":
                lines += self.group()
            else:
                lines.append(self.exclusion() if step == "sin" else f"donde {self.condition()[0]}")
        return lines

    def requirements(self) -> list[str]:
        relations = self.rng.sample(RELATIONS, self.rng.choice([0, 0, 1, 1, 2]))
        lines = []
        if relations and self.chance(0.3):
            self.in_scope(["r"])
            condition, _ = self.condition(1, comparisons_only=True)
            lines.append(f"requiere {relations.pop()} r donde {condition}")
        return [f"requiere {', '.join(relations)}", *lines] if relations else lines

    def plain(self) -> list[str]:
        lines = self.pipeline()
        summary, kind = self.aggregation()
        symbol = self.rng.choice(ORDERS if kind == "f" else ORDERS + COMPARATORS)
        lines += [f"resumen {summary}", f"umbral {symbol} {self.literal(self.kind(kind))[0]}"]
        lines[-1] += self.rng.choice([" segun tanteo", ' porque "p"', ' segun contrato porque "ñ"'])
        return lines + self.requirements()

    def macro(self, name: str) -> list[str]:
        relation, bound = self.rng.choice(RELATIONS), "0"
        self.in_scope(["a", "b"] if "par" in name else ["a"])
        lines = [f"de {relation} a", *([f"unir {relation} b"] if "par" in name else [])]
        if name.startswith("peor"):
            amount, bound = self.operand("f", 1)[0], self.literal("f")[0]
            lines += [f"donde {amount} > {bound}", f"resumen max({amount})"]
        else:
            lines.append(f"donde {self.condition()[0]}")
        lines.append(f'umbral <= {bound} segun medicion porque "p"')
        return lines + ([f"requiere {relation}"] if name.endswith("requiere") else [])

    def measure(self, measure_id: str) -> str:
        head = "medida"
        if self.chance(0.15):
            head = self.rng.choice(["ninguno", "ninguno-par", "peor"])
            head += self.rng.choice(["", "-requiere"])
        lines = self.plain() if head == "medida" else self.macro(head)
        lines += ["ambito universal", 'alcance "made up"']
        return f"{head} {measure_id}:\n" + "".join(f"    {line}\n" for line in lines)
