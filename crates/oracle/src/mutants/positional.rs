//! Mutants that change one place. Each is named by that place's path in the measure's JSON form.

use std::collections::{BTreeMap, BTreeSet};

use super::Mutant;
use crate::data::Value;
use crate::language::{Aggregate, Aggregation, Expression, Measure, Operator, Step};

pub(super) fn mutants(measure: &Measure) -> impl Iterator<Item = Mutant> {
    let sites = sites(measure);
    let names = Names::of(measure, &sites);
    let logic = sites.clone().into_iter().filter_map(|site| {
        let (name, changed) = flipped(&site)?;
        Some(site.replaced(measure, name, changed))
    });
    let fields = sites.into_iter().flat_map(move |site| {
        let swaps = names.swaps(&site).into_iter();
        swaps.map(move |(name, changed)| site.replaced(measure, name, changed))
    });
    let mutants = relation_swaps(measure).chain(logic);
    mutants.chain(aggregate_swaps(measure)).chain(fields)
}

fn relation_swaps(measure: &Measure) -> impl Iterator<Item = Mutant> {
    let sources = &measure.sources;
    let relations: BTreeSet<_> = sources.iter().map(|source| &source.relation).collect();
    sources.iter().enumerate().flat_map(move |(place, source)| {
        // `unir` nests to the left.
        let depth = sources.len() - 1 - place;
        let path = format!("2.1{}{}.1", ".1".repeat(depth), ".2".repeat(place.min(1)));
        let others = relations.clone().into_iter();
        let others = others.filter(|other| **other != source.relation);
        others.map(move |other| {
            let mut measure = measure.clone();
            measure.sources[place].relation = other.clone();
            let name = format!("fuente:{path}:{}→{other}", source.relation);
            Mutant { name, measure }
        })
    })
}

/// The summary and then the aggregates of each `agrupar`, with their paths.
fn aggregations(measure: &mut Measure) -> Vec<(String, &mut Aggregation)> {
    let mut all = vec![("3.1".into(), &mut measure.summary)];
    for (place, step) in (2..).zip(&mut measure.steps) {
        if let Step::Group { aggregates, .. } = step {
            let columns = aggregates.iter_mut().enumerate();
            all.extend(columns.map(|(column, (_, it))| (format!("2.{place}.2.{column}.1"), it)));
        }
    }
    all
}

fn aggregate_swaps(measure: &Measure) -> impl Iterator<Item = Mutant> {
    (0..).map_while(|place| {
        let mut measure = measure.clone();
        let (path, aggregation) = aggregations(&mut measure).into_iter().nth(place)?;
        let (old, mut suffix) = (aggregation.aggregate, "");
        aggregation.aggregate = match old {
            Aggregate::Sum => Aggregate::Mean,
            Aggregate::Mean => Aggregate::Sum,
            Aggregate::Min => Aggregate::Max,
            Aggregate::Max => Aggregate::Min,
            Aggregate::Count => {
                (aggregation.operand, suffix) = (Expression::Literal(Value::Int(0)), "(0)");
                Aggregate::Sum
            }
        };
        let (old, new) = (old.name(), aggregation.aggregate.name());
        let name = format!("agregado:{path}:{old}→{new}{suffix}");
        Some(Mutant { name, measure })
    })
}

/// The expressions that are mutated, with their paths. Those of `sin` and `requiere` are not.
fn roots(measure: &mut Measure) -> Vec<(String, &mut Expression)> {
    let mut roots = Vec::new();
    for (place, step) in (2..).zip(&mut measure.steps) {
        match step {
            Step::Filter(condition) => roots.push((format!("2.{place}.1"), condition)),
            Step::Without(..) => {}
            Step::Group { keys, aggregates } => {
                for (column, (_, key)) in keys.iter_mut().enumerate() {
                    roots.push((format!("2.{place}.1.{column}.1"), key));
                }
                for (column, (_, it)) in aggregates.iter_mut().enumerate() {
                    roots.push((format!("2.{place}.2.{column}.2"), &mut it.operand));
                }
            }
        }
    }
    roots.push(("3.2".into(), &mut measure.summary.operand));
    roots
}

/// A part of an expression, and the way to it: which root, and then which operands.
#[derive(Clone)]
struct Site {
    path: String,
    root: usize,
    operands: Vec<usize>,
    part: Expression,
}

fn sites(measure: &Measure) -> Vec<Site> {
    fn add(site: Site, sites: &mut Vec<Site>) {
        sites.push(site.clone());
        for (place, operand) in site.part.operands().iter().enumerate() {
            let inner = Site {
                path: format!("{}.{}", site.path, place + 1),
                root: site.root,
                operands: [&site.operands[..], &[place]].concat(),
                part: operand.clone(),
            };
            add(inner, sites);
        }
    }
    let mut sites = Vec::new();
    for (root, (path, part)) in roots(&mut measure.clone()).into_iter().enumerate() {
        let site = Site {
            path,
            root,
            operands: Vec::new(),
            part: part.clone(),
        };
        add(site, &mut sites);
    }
    sites
}

impl Site {
    /// A macro's argument is written once, so it changes in every place that it was put.
    fn replaced(&self, original: &Measure, name: String, changed: Expression) -> Mutant {
        let mut measure = original.clone();
        let mut roots = roots(&mut measure);
        let argument = (0..=self.operands.len()).find_map(|depth| {
            let (outer, inner) = self.operands.split_at(depth);
            let part = &*descend(roots[self.root].1, outer);
            let argument = original.repeated.iter().find(|argument| *argument == part);
            argument.map(|argument| (argument, inner))
        });
        match argument {
            None => *descend(roots[self.root].1, &self.operands) = changed,
            Some((argument, inner)) => {
                let mut mutated = argument.clone();
                *descend(&mut mutated, inner) = changed;
                for (_, root) in roots {
                    replace_all(root, argument, &mutated);
                }
            }
        }
        Mutant { name, measure }
    }
}

fn descend<'a>(root: &'a mut Expression, operands: &[usize]) -> &'a mut Expression {
    operands.iter().fold(root, |part, place| match part {
        Expression::Apply(_, operands) => &mut operands[*place],
        leaf => leaf,
    })
}

fn replace_all(part: &mut Expression, old: &Expression, new: &Expression) {
    if *part == *old {
        *part = new.clone();
    } else if let Expression::Apply(_, operands) = part {
        operands.iter_mut().for_each(|it| replace_all(it, old, new));
    }
}

fn flipped(Site { path, part, .. }: &Site) -> Option<(String, Expression)> {
    let with = |operator| Expression::Apply(operator, part.operands().to_vec());
    let (name, changed) = match part {
        Expression::Literal(Value::Bool(truth)) => {
            let changed = Expression::Literal(Value::Bool(!truth));
            (format!("booleano@{path}"), changed)
        }
        Expression::Apply(Operator::Compare(old), _) => {
            let new = old.negated();
            let name = format!("comparador@{path}:{old}→{new}");
            (name, with(Operator::Compare(new)))
        }
        Expression::Apply(Operator::And, _) => (format!("logico@{path}:y→o"), with(Operator::Or)),
        Expression::Apply(Operator::Or, _) => (format!("logico@{path}:o→y"), with(Operator::And)),
        Expression::Apply(Operator::Not, operands) => {
            (format!("quitar_no@{path}"), operands.first()?.clone())
        }
        _ => return None,
    };
    Some((format!("expresion:{name}"), changed))
}

/// What a field or a column can be swapped for: the others that the measure mentions.
#[derive(Default)]
struct Names {
    fields_by_alias: BTreeMap<String, BTreeSet<String>>,
    columns: BTreeSet<String>,
}

impl Names {
    fn of(measure: &Measure, sites: &[Site]) -> Self {
        let mut names = Self::default();
        for site in sites {
            match site.part.clone() {
                Expression::Field { alias, name } => {
                    names.fields_by_alias.entry(alias).or_default().insert(name);
                }
                Expression::Column(name) => names.columns.extend([name]),
                _ => {}
            }
        }
        for step in &measure.steps {
            if let Step::Group { keys, aggregates } = step {
                names.columns.extend(keys.iter().map(|it| it.0.clone()));
                (names.columns).extend(aggregates.iter().map(|it| it.0.clone()));
            }
        }
        names
    }

    fn swaps(&self, Site { path, part, .. }: &Site) -> Vec<(String, Expression)> {
        let (old, place, others) = match part {
            Expression::Field { alias, name } => (name, 2, &self.fields_by_alias[alias]),
            Expression::Column(name) => (name, 1, &self.columns),
            _ => return Vec::new(),
        };
        let swap = |new: &String| {
            let mut changed = part.clone();
            if let Expression::Field { name, .. } | Expression::Column(name) = &mut changed {
                name.clone_from(new);
            }
            (format!("campo:{path}.{place}:{old}→{new}"), changed)
        };
        others.iter().filter(|new| *new != old).map(swap).collect()
    }
}
