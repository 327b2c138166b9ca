//! The grammar, by recursive descent: from statements, through relations and terms, to numbers.

mod ahead;
mod angles;
mod antiderivative;
mod brackets;
mod call;
mod definition;
mod derivative;
mod dots;
mod factor;
mod formula;
mod integral;
mod limit;
mod list;
mod matrix;
mod modulus;
mod names;
mod number;
mod quantifier;
mod quantity;
mod relation;
mod root;
mod series;
mod set;
mod statement;
mod term;

use std::collections::BTreeMap;

use crate::MAX_DEPTH;
use crate::doubt::Choices;
use crate::error::{Fault, Read, Reason, Span, unsupported};
use crate::functions::Role;
use crate::lex::{Kind, Token};
use crate::tree::{Expr, Node, Relation};
use crate::units::{Dimension, Unit};
pub(crate) use ahead::{CLOSERS, OPENERS};
pub(crate) use derivative::derivative_of;
pub(crate) use dots::INDEX;
pub(crate) use list::assignment;
use names::Uses;
pub(crate) use number::points_may_group;
pub(crate) use quantifier::MOST_NAMES;
pub(crate) use set::with_each_sign;

/// What stands anywhere in the text, and bears on how the rest is read.
#[derive(Default)]
struct Mentions {
    pi: bool,
    decimal_point: bool,
    /// Each such point could group thousands.
    grouping_points: bool,
    /// `e` is used as only Euler's number is.
    euler: bool,
    typed_variable: bool,
    /// A circular function or its inverse.
    angles: bool,
    /// It has `π/180` or `180/π`, so it may convert its degrees by itself.
    conversion: bool,
    /// A derivative, an integral or a limit.
    calculus: bool,
    /// A sign that stands only between sets.
    sets: bool,
    /// It has Lean's signs, so a letter and a space may apply a function.
    lean: bool,
}

pub(crate) struct Parser<'a> {
    text: &'a str,
    /// Those that are left, with the next one last.
    rest: Vec<Token>,
    previous: Token,
    choices: &'a mut Choices,
    mentions: Mentions,
    depth: usize,
    /// The nearest open bracket is a `|`.
    in_bars: bool,
    /// The nearest open bracket holds items between commas.
    in_list: bool,
    /// The text is a final answer, where a parenthesis with a comma is most often a list.
    is_answer: bool,
    /// The first unit of each dimension. Later ones are converted to it.
    pub(crate) references: BTreeMap<Dimension, &'static Unit>,
    uses: Uses,
    definitions: Vec<definition::Definition>,
}

impl Mentions {
    fn of(text: &str, tokens: &[Token]) -> Self {
        let has = |wanted: &dyn Fn(&Token) -> bool| tokens.iter().any(wanted);
        let is_general = has(&|it| it.is_any(&["if", "for", "⇒", "→", "⇔", "implies"]));
        let compares =
            has(&|it| matches!(it.kind, Kind::Relation(r) if r.is_order() || r == Relation::About));
        let is_exponential = |run: &[Token]| {
            let exponent = run[2..].iter().find(|it| !it.is_any(&["{", "("]));
            run[0].kind == Kind::Letter('e')
                && run[1].is("^")
                && exponent.is_some_and(|it| it.kind != Kind::Digits)
        };
        let is_analytic = has(&|it| {
            it.is_any(&["π", "⌊", "⌈"])
                || matches!(it.kind, Kind::Function(_))
                || matches!(it.kind, Kind::Property(crate::tree::Property::Irrational))
        });
        let is_d = |it: &Token| it.kind == Kind::Letter('d');
        let calculus = has(&|it| {
            it.is_any(&[
                "∫",
                "antiderivative",
                "lim",
                "∂",
                "'",
                "''",
                "derivative",
                "second derivative",
                "third derivative",
                "as",
            ])
        }) || tokens.windows(4).any(|run| {
            run[0].is("/") && is_d(&run[1]) || run[0].is("}") && run[1].is("{") && is_d(&run[2])
        });
        let has_other = has(&|it| matches!(it.kind, Kind::Letter(letter) if letter != 'e'));
        Self {
            pi: has(&|it| it.is("π")),
            lean: has(&|it| !it.tex && it.is_any(&["∀", "∃", "→", ":"]) && it.span.len() <= 3),
            decimal_point: has(&|it| it.is(".")),
            grouping_points: points_may_group(text, tokens),
            angles: has(
                &|it| matches!(it.kind, Kind::Function(function) if matches!(function.role, Role::TakesAngle | Role::GivesAngle)),
            ),
            conversion: has(&|it| it.is("π"))
                && has(&|it| it.kind == Kind::Digits && &text[it.span.clone()] == "180"),
            calculus,
            sets: has(&|it| {
                it.is_any(&["∪", "∩", "∖", "△", "∅", "⊂", "⊃", "⊄", "⊈", "#"])
                    || matches!(it.kind, Kind::Relation(relation) if relation.expects_set() && relation != Relation::In)
            }) || has(&|it| it.is_any(&["⟨", "{"]))
                && has(&|it| {
                    it.is_any(&[":", ",", "|"]) || it.kind == Kind::Relation(Relation::Divides)
                }),
            euler: is_analytic
                || calculus
                || has(&|it| it.is("∞"))
                || compares && !is_general && !has(&|it| it.kind == Kind::Letter('d'))
                || (0..tokens.len().saturating_sub(2))
                    .any(|at| is_exponential(&tokens[at..tokens.len().min(at + 4)]))
                || has_other
                    && tokens
                        .windows(2)
                        .any(|run| run[0].kind == Kind::Letter('e') && run[1].is("^"))
                    && !has(&|it| it.kind == Kind::Letter('d')),
            typed_variable: tokens
                .windows(2)
                .any(|run| run[0].is(":") && matches!(run[1].kind, Kind::Property(_))),
        }
    }
}

impl<'a> Parser<'a> {
    /// `tokens` end with `End`.
    pub(crate) fn new(text: &'a str, tokens: &[Token], choices: &'a mut Choices) -> Self {
        Self {
            text,
            rest: tokens.iter().rev().cloned().collect(),
            previous: Token {
                kind: Kind::End,
                span: 0..0,
                spaced: false,
                tex: false,
                prose: false,
            },
            choices,
            mentions: Mentions::of(text, tokens),
            depth: 0,
            in_bars: false,
            in_list: false,
            is_answer: false,
            references: BTreeMap::new(),
            uses: Uses::default(),
            definitions: Vec::new(),
        }
    }

    /// All of the text, as a term or a statement.
    pub(crate) fn whole(&mut self) -> Read<Expr> {
        self.refuse_list_marker()?;
        if self.eat("so") {
            self.eat(",");
        }
        self.take_definitions();
        let expr = self.statements()?;
        if self.peek().kind != Kind::End {
            return self.unexpected("is not expected here");
        }
        let expr = formula::under_its_conditions(expr, self.choices);
        let expr = self.with_identities(formula::with_own_range(expr, false))?;
        let expr = crate::complex::with_imaginary_unit(expr, self.choices)?;
        Ok(angles::in_radians(expr, self.choices))
    }

    /// All of the text, as a final answer. There `e` and `i` are never unknowns, and `a(b + c)` is a product.
    pub(crate) fn answer(&mut self) -> Read<Expr> {
        (self.mentions.euler, self.is_answer) = (true, true);
        let expr = self.statements()?;
        if self.peek().kind != Kind::End {
            return self.unexpected("is not expected here");
        }
        self.refuse_calls()?;
        let expr = crate::complex::with_imaginary_unit(expr, &mut Choices::default())?;
        Ok(angles::in_radians(expr, self.choices))
    }

    fn refuse_list_marker(&self) -> Read<()> {
        let [first, second, third, fourth] = [0, 1, 2, 3].map(|count| self.ahead(count));
        let is_bullet = first.is("-") && second.spaced;
        let is_label = first.is("(")
            && matches!(second.kind, Kind::Digits | Kind::Letter(_))
            && third.is(")")
            && fourth.spaced
            && (self.starts_factor(3) || fourth.is_any(&["-", "+"]) && !self.ahead(4).spaced);
        match (first.tex, is_bullet, is_label) {
            (false, true, _) => crate::error::unclear(
                &first.span,
                "could be a minus or a bullet; remove it, or the space",
            ),
            (false, _, true) => crate::error::unclear(
                &(first.span.start..third.span.end),
                "could number the line; remove it",
            ),
            _ => Ok(()),
        }
    }

    fn ahead(&self, count: usize) -> &Token {
        let index = self.rest.len().saturating_sub(count + 1);
        self.rest.get(index).unwrap_or(&self.previous)
    }

    fn peek(&self) -> &Token {
        self.ahead(0)
    }

    /// The tokens from the next one on.
    fn upcoming(&self) -> impl Iterator<Item = &Token> {
        self.rest.iter().rev()
    }

    fn advance(&mut self) -> Token {
        let next = self.peek().clone();
        if next.kind != Kind::End {
            self.rest.pop();
            self.previous = next.clone();
        }
        next
    }

    fn skip(&mut self, count: usize) {
        for _ in 0..count {
            self.advance();
        }
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let is_next = self.peek().is(symbol);
        if is_next {
            self.advance();
        }
        is_next
    }

    /// Takes a symbol, and any comma before it.
    fn eat_after_comma(&mut self, symbol: &str) -> bool {
        if self.peek().is(",") && self.ahead(1).is(symbol) {
            self.advance();
        }
        self.eat(symbol)
    }

    fn spelling(&self, token: &Token) -> &'a str {
        &self.text[token.span.clone()]
    }

    fn start(&self) -> usize {
        self.peek().span.start
    }

    fn since(&self, start: usize) -> Span {
        start..self.previous.span.end.max(start)
    }

    fn made(&self, node: Node, start: usize) -> Expr {
        Expr::new(node, &self.since(start))
    }

    /// A word of English, known or not.
    fn is_prose(&self, token: &Token) -> bool {
        let spelling = self.spelling(token);
        !matches!(token.kind, Kind::Function(_) | Kind::Defined)
            && spelling.len() > 1
            && spelling.starts_with(|first: char| first.is_ascii_alphabetic())
    }

    /// Blames the next token, for what it is if that is the trouble.
    fn unexpected<T>(&self, cause: &'static str) -> Read<T> {
        let token = self.peek();
        let (reason, cause) = match token.kind {
            Kind::End if self.previous.kind == Kind::End => (Reason::ParseFailure, "is empty"),
            Kind::End => {
                return crate::error::unclear(
                    &self.previous.span,
                    "ends the text, though more must follow",
                );
            }
            Kind::Beyond => (
                Reason::MissingAxiom,
                "needs mathematics that is not built in; write the claim in Lean, with a library",
            ),
            Kind::Word if self.is_prose(&self.previous) || self.is_prose(self.ahead(1)) => (
                Reason::OutOfScope,
                "is not a word or a function that is read; English is read only in set phrases, such as `is even` and `for all integers n,`, so write the rest as a formula",
            ),
            Kind::Word => (
                Reason::OutOfScope,
                "is not a word or a function that is read; write `*` between variables",
            ),
            Kind::Unknown if token.span.len() > 2 && self.spelling(token).starts_with('\\') => (
                Reason::UnsupportedSyntax,
                "is a LaTeX command that is not read",
            ),
            Kind::Symbol("%") => (
                Reason::ParseFailure,
                "follows no number; write `mod` for a remainder",
            ),
            Kind::Symbol(":") if self.previous.kind == Kind::Digits || self.previous.is(")") => (
                Reason::ParseFailure,
                "is not expected here; to divide, write `/`",
            ),
            _ => (Reason::ParseFailure, cause),
        };
        Err(Fault::new(reason, &token.span, cause))
    }

    /// Some forms repeat a part, so nesting them would double the tree at each level.
    fn within_size(&self, expr: Expr) -> Read<Expr> {
        if expr.parts().nth(100 + 8 * expr.span.len()).is_some() {
            return unsupported(
                &expr.span,
                "is past the limit on the size of a claim once it is written out",
            );
        }
        Ok(expr)
    }

    /// Counts one more level of the tree, until the enclosing `nested` ends.
    fn deepen(&mut self) -> Read<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return unsupported(
                &self.peek().span,
                "nests deeper than the limit of 50 levels",
            );
        }
        Ok(())
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        let depth = self.depth;
        self.deepen()?;
        let parsed = parse(self)?;
        self.depth = depth;
        Ok(parsed)
    }
}
