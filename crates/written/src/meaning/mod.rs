//! What makes one reading of a claim true, and what makes it false.

mod free;

use std::collections::BTreeSet;

use crate::doubt::Choices;
use crate::error::{Read, quote, unsupported};
use crate::lean::{Bounds, Condition, Lowering, NOT_SMOOTH, Undefined};
use crate::plan::{Need, Plan};
use crate::print::printed;
use crate::tree::{Binder, Chain, Expr, Node, Relation};

pub(crate) struct Meaning {
    /// The terms with no variable have values. Each comes with what is wrong if not.
    pub(crate) premises: Vec<(usize, String)>,
    pub(crate) holds: Need,
    pub(crate) fails: Need,
    /// Why it may be neither, where that can be shown.
    pub(crate) excuses: Vec<(Need, String)>,
}

pub(crate) const CONDITIONAL: &str =
    "the relation does not hold for every value, so it may be an equation to solve";
const BETWEEN: &str = "whether the claim holds depends on a convention, such as how close `≈` must be, \
    what `±` ranges over, or what a term means where it is undefined";
/// Of Lean, for all readings together.
const MOST_BYTES: usize = 8 << 20;

struct Builder<'a> {
    lowering: Lowering<'a>,
    plan: &'a mut Plan,
    excuses: Vec<(Need, String)>,
    /// The excuse for a relation that fails for some values.
    conditional: String,
}

fn is_general(part: &Expr) -> bool {
    match &*part.node {
        Node::Quantified(binder, body) => binder.is_universal && is_general(body),
        node => matches!(
            node,
            Node::Implies(..) | Node::Iff(..) | Node::WhereDefined(_)
        ),
    }
}

impl Builder<'_> {
    fn ask(&mut self, lean: String, caption: Option<String>) -> usize {
        let number = self.plan.ask(lean);
        self.plan.statement(number).caption = caption;
        number
    }

    /// A statement with no free variable is true or false as usual.
    fn decided(&mut self, bounds: Bounds, caption: String, supposes: bool) -> (Need, Need) {
        let caption = (bounds.strict == bounds.loose || supposes).then_some(caption);
        let (strict, loose) = (
            self.ask(bounds.strict, caption.clone()),
            self.ask(bounds.loose, caption),
        );
        self.plan.statement(strict).supposes = supposes;
        if strict != loose {
            self.excuses.push((
                Need::All(vec![Need::Refuted(strict), Need::Proved(loose)]),
                BETWEEN.into(),
            ));
        }
        (Need::Proved(strict), Need::Refuted(loose))
    }

    /// In the usual reading, it is no verdict if this is proved only because its hypotheses cannot be met.
    fn needs_instance(&mut self, holds: &Need) {
        if let (Need::Proved(number), None) = (holds, self.lowering.choices.last_pick()) {
            self.plan.statement(*number).needs_instance = true;
        }
    }

    /// An implication is about all values of its free variables, of the kinds that it supposes.
    fn generally(&mut self, part: &Expr, free: BTreeSet<String>) -> Read<Bounds> {
        let given = if let Node::Implies(given, _) = &*part.node {
            given.conjuncts()
        } else {
            Vec::new()
        };
        let mut body = part.clone();
        for name in free.iter().rev().take(crate::MAX_DEPTH) {
            let supposed = given.iter().flat_map(|part| match &*part.node {
                Node::Is(subject, properties) if subject.name() == Some(name) => &properties[..],
                Node::Chain(chain) => match (&chain.sides[..], &chain.relations[..]) {
                    ([member, set], [Relation::In]) if member.name() == Some(name) => {
                        if let Node::Numbers(properties) = &*set.node {
                            &properties[..]
                        } else {
                            &[]
                        }
                    }
                    _ => &[],
                },
                _ => &[],
            });
            let binder = Binder {
                is_universal: true,
                names: vec![name.clone()],
                properties: supposed.copied().collect(),
                condition: None,
            };
            body = Expr::new(Node::Quantified(binder, body), &part.span);
        }
        self.lowering.closure(&body, free.len())
    }

    fn conjunct(&mut self, part: &Expr, is_alone: bool) -> Read<Vec<(Need, Need)>> {
        let free = part.variables();
        let links: Vec<_> = match &*part.node {
            Node::Chain(chain) => chain
                .links()
                .map(|(left, relation, right)| {
                    let link = Chain {
                        sides: vec![left.clone(), right.clone()],
                        relations: vec![relation],
                        modulus: chain.modulus.clone(),
                    };
                    Expr::new(Node::Chain(link), &left.through(right))
                })
                .collect(),
            _ => vec![part.clone()],
        };
        let caption = |link: &Expr| {
            if is_alone && links.len() == 1 {
                String::new()
            } else {
                format!("in {}: ", printed(link))
            }
        };
        if !free.is_empty() && is_general(part) {
            let bounds = self.generally(part, free)?;
            let needs = self.decided(bounds, caption(part), true);
            if matches!(&*part.node, Node::Implies(_, then) if !then.is_closed()) {
                self.needs_instance(&needs.0);
            }
            return Ok(vec![needs]);
        }
        let around = if free.is_empty() {
            Vec::new()
        } else {
            self.lowering.where_defined(part)?.1
        };
        let mut needs = Vec::new();
        for link in &links {
            if self.plan.bytes > MOST_BYTES {
                return unsupported(
                    &part.span,
                    "is past the limit on the size of a claim once it is written out",
                );
            }
            needs.push(if link.is_closed() {
                let bounds = self.lowering.statement(link, Undefined::Fails)?;
                let needs = self.decided(
                    bounds,
                    caption(link),
                    matches!(*link.node, Node::Quantified(..) | Node::Implies(..)),
                );
                // `for all x > 1 and x < -1` may mean both ranges.
                if matches!(&*link.node, Node::Quantified(binder, _) if binder.condition.is_some())
                {
                    self.needs_instance(&needs.0);
                }
                needs
            } else {
                self.open(link, &around)?
            });
        }
        needs.push((self.somewhere(&around), Need::Any(Vec::new())));
        Ok(needs)
    }
}

pub(crate) fn meaning(
    claim: &Expr,
    text: &str,
    choices: &mut Choices,
    plan: &mut Plan,
) -> Read<Meaning> {
    let lowering = Lowering::new(claim, choices);
    let mut builder = Builder {
        conditional: free::conditional(claim, &lowering),
        lowering,
        plan,
        excuses: Vec::new(),
    };
    let (conjuncts, mut needs) = (claim.conjuncts(), Vec::new());
    for part in &conjuncts {
        needs.extend(builder.conjunct(part, conjuncts.len() == 1)?);
    }
    let (holds, fails) = needs.into_iter().unzip();
    let Builder {
        lowering,
        plan,
        excuses,
        ..
    } = builder;
    let premise = |it: Condition| {
        (
            plan.ask(it.lean),
            format!(
                "{} {}{}",
                quote(text, &it.span),
                it.failure,
                if it.failure == NOT_SMOOTH {
                    ""
                } else {
                    ", so it has no value"
                }
            ),
        )
    };
    let mut premises: Vec<_> = lowering.closed.into_iter().map(premise).collect();
    let mut seen = BTreeSet::new();
    premises.retain(|(number, _)| seen.insert(*number));
    Ok(Meaning {
        premises,
        holds: Need::All(holds),
        fails: Need::Any(fails),
        excuses,
    })
}
