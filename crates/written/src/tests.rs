//! Seeded properties of the reader alone. The claims in `tests/claims/` test it through Lean.

use dashu_ratio::RBig;
use fastrand::Rng;

use crate::claim::readings;
use crate::parse::Parser;
use crate::print::printed;
use crate::solution::{Goal, Line, Solution, rows_of};
use crate::tree::Expr;
use crate::value::value_at;
use crate::{Route, lex, route};

/// How tightly a spelling holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Sum,
    Product,
    Power,
    Atom,
}

/// A random term in some spelling, and its value where `x` is 3 and `α` is -2.
struct Spelled(String, Level, RBig);

struct Speller {
    rng: Rng,
    tex: bool,
}

impl Speller {
    fn one(&mut self, plain: &[&'static str], tex: &[&'static str]) -> &'static str {
        let options = if self.tex { tex } else { plain };
        options[self.rng.usize(..options.len())]
    }

    fn at(&mut self, term: &Spelled, least: Level) -> String {
        if term.1 >= least {
            return term.0.clone();
        }
        self.one(
            &["(#)", "( # )", "（#）"],
            &["(#)", r"\left(#\right)", r"\bigl(#\bigr)"],
        )
        .replace('#', &term.0)
    }

    fn leaf(&mut self) -> Spelled {
        let (n, ratio) = (self.rng.i64(2..10), |a: i64, b: i64| {
            RBig::from(a) / RBig::from(b)
        });
        let (pattern, level, value) = match self.rng.u8(..10) {
            0 => (
                self.one(&["x", "𝑥"], &["x", "{x}"]),
                Level::Atom,
                ratio(3, 1),
            ),
            1 => (
                self.one(&["α", "alpha"], &[r"\alpha ", "α"]),
                Level::Atom,
                ratio(-2, 1),
            ),
            2 => (
                self.one(&["#.25", "#.250"], &["#.25", "#{,}25"]),
                Level::Power,
                ratio(4 * n + 1, 4),
            ),
            3 => (
                self.one(
                    &["#,000,000", "#e6"],
                    &["#{,}000{,}000", r"#,\!000,\!000", r"#\,000\,000"],
                ),
                Level::Product,
                ratio(n * 1_000_000, 1),
            ),
            4 => (
                self.one(&["# 1/2", "#½"], &[r"#\frac12", r"#\tfrac{1}{2}"]),
                Level::Sum,
                ratio(2 * n + 1, 2),
            ),
            5 => (
                self.one(&["#.333..."], &[r"#.\overline{3}", r"#.\bar3"]),
                Level::Product,
                ratio(3 * n + 1, 3),
            ),
            6 => (
                self.one(&["1#_16", "1#₁₆"], &["1#_{16}"]),
                Level::Product,
                ratio(16 + n, 1),
            ),
            7 => (
                self.one(&["#%", "# percent"], &[r"#\%"]),
                Level::Sum,
                ratio(n, 100),
            ),
            _ => ("#", Level::Atom, ratio(n, 1)),
        };
        Spelled(pattern.replace('#', &n.to_string()), level, value)
    }

    fn term(&mut self, depth: u8) -> Spelled {
        if depth == 0 {
            return self.leaf();
        }
        let (left, shallower) = (self.term(depth - 1), self.rng.u8(..depth));
        let right = self.term(shallower);
        let (pattern, levels, value) = match self.rng.u8(..7) {
            0 => (
                self.one(&["# + @", "# plus @"], &["#+@", "# + @"]),
                [Level::Sum, Level::Sum, Level::Product],
                &left.2 + &right.2,
            ),
            1 => (
                self.one(&["# - @", "# − @"], &["#-@", "# - @"]),
                [Level::Sum, Level::Sum, Level::Product],
                &left.2 - &right.2,
            ),
            2 => (
                self.one(
                    &["# * @", "# × @", "# times @"],
                    &[r"#\cdot @", r"# \times @"],
                ),
                [Level::Product, Level::Product, Level::Power],
                &left.2 * &right.2,
            ),
            3 => (
                self.one(&["((#)(@))"], &[r"(#)\left(@\right)"]),
                [Level::Product, Level::Sum, Level::Sum],
                &left.2 * &right.2,
            ),
            4 if right.2 != RBig::ZERO && self.tex => (
                self.one(&[], &[r"\frac{#}{@}", r"\dfrac {#} {@}"]),
                [Level::Power, Level::Sum, Level::Sum],
                &left.2 / &right.2,
            ),
            4 if right.2 != RBig::ZERO => (
                self.one(&["# / @", "# ÷ @"], &[]),
                [Level::Product, Level::Product, Level::Power],
                &left.2 / &right.2,
            ),
            5 => (
                self.one(&["#^2", "#**2", "#²", "# squared"], &["#^2", "#^{2}"]),
                [Level::Power, Level::Atom, Level::Sum],
                &left.2 * &left.2,
            ),
            _ => (
                "-#",
                [Level::Sum, Level::Product, Level::Sum],
                -left.2.clone(),
            ),
        };
        let (before, after) = pattern.split_once('#').unwrap();
        let text = format!(
            "{before}{}{}",
            self.at(&left, levels[1]),
            after.replace('@', &self.at(&right, levels[2]))
        );
        Spelled(text, levels[0], value)
    }
}

/// The readings that a true claim must be true in.
fn trees(text: &str) -> Vec<Expr> {
    let text = lex::plain(text);
    let tokens = lex::tokens(&text, &[]).unwrap();
    let all = readings(|choices| Parser::new(&text, &tokens, choices).whole());
    let all = all.unwrap_or_else(|fault| panic!("{text}: {}", crate::Unread::new(&text, &fault)));
    all.into_iter()
        .filter(|(choices, _)| !choices.is_rival())
        .map(|(_, tree)| tree)
        .collect()
}

#[test]
fn a_term_has_its_value_in_any_spelling_and_is_read_back_as_it_is_printed() {
    let variable = |name: &str| Some(RBig::from(if name == "x" { 3 } else { -2 }));
    for seed in 0..1500 {
        let mut speller = Speller {
            rng: Rng::with_seed(seed),
            tex: seed % 2 == 0,
        };
        let Spelled(term, _, value) = speller.term(3);
        let text = speller
            .one(
                &["#", "# .", "`#`"],
                &["$#$", r"\[ # \]", r"\(#.\)", r"$$\boxed{#}$$"],
            )
            .replace('#', &term);
        for tree in trees(&text) {
            assert_eq!(value_at(&tree, &variable), Some(value.clone()), "{text}");
            let again = trees(&printed(&tree));
            assert_eq!(again.len(), 1, "{text} as {}", printed(&tree));
            assert_eq!(
                value_at(&again[0], &variable),
                Some(value.clone()),
                "{text} as {}",
                printed(&tree)
            );
        }
    }
}

const SCRAPS: &str = r"0 1 2 12 100 000 x y e i n k AB dx α = = = < ≈ ≡ != + - ± +- * / ÷ ^ ^ _ ! % ° . , , ; : ... ( ( ) ) [ ] { } { } | | $ $ ² ₁ ½ é
    \frac \sqrt √ \binom \log \ln \gcd \sum_{k=1}^n \prod \cdots \left \right \text{ \mathrm{ \boxed \overline \pmod mod \{ \} \lfloor \rfloor
    \\ & \quad \begin{align} \end{align} \( \) \mathbb{R} ∈ ∪ ⊆ ∞ ∀ ∃ ⇒ → ⇔ and or not if then for is real prime of to sum( round( C(
    cm hours per choose remainder between coprime base with";

#[test]
fn no_text_makes_the_reader_panic() {
    let scraps: Vec<_> = SCRAPS
        .split_whitespace()
        .chain([" ", " ", " ", " ", "\n"])
        .collect();
    let mut planned = 0;
    for seed in 0..6000 {
        let mut speller = Speller {
            rng: Rng::with_seed(seed),
            tex: seed % 2 == 0,
        };
        let sound = format!("{} = {}", speller.term(1).0, speller.term(1).0);
        let rng = &mut speller.rng;
        let mut text = if seed % 3 == 0 { String::new() } else { sound };
        for _ in 0..rng.usize(1..if text.is_empty() { 10 } else { 4 }) {
            let at = text.floor_char_boundary(rng.usize(..=text.len()));
            text.insert_str(
                at,
                &format!(
                    "{}{}",
                    scraps[rng.usize(..scraps.len())],
                    [" ", ""][rng.usize(..2)]
                ),
            );
        }
        if let Route::Either(plan) | Route::Written(plan) = route(&text, "") {
            planned += usize::from(plan.goal.is_some());
        }
        let steps = [rows_of(&text), vec![format!("= {text}"), text.clone()]].concat();
        let Some(solution) = Solution::read(&steps, if seed % 5 == 0 { &text } else { "" }, "")
        else {
            continue;
        };
        for line in &solution.lines {
            if let Line::Statement(statement, _) | Line::Link(statement) = line {
                let claims = solution.claims(&[statement], Goal::Fails(statement));
                assert!(
                    claims
                        .iter()
                        .all(|claims| claims.required <= claims.texts.len()),
                    "{text}"
                );
            }
        }
    }
    assert!(planned > 300, "only {planned} texts were read to the end");
}

#[test]
fn deep_nesting_is_refused_and_long_text_is_read() {
    let refusal = |text: String| {
        let tokens = lex::tokens(&text, &[]).unwrap();
        crate::claim::plan(&text, &tokens)
            .err()
            .map(|fault| fault.cause)
    };
    for (opening, closing) in [
        ("(", ")"),
        (r"\sqrt{", "}"),
        ("2^", ""),
        ("-", ""),
        ("not ", ""),
        ("ln ", ""),
        (r"\frac1", ""),
        ("", "°"),
    ] {
        let cause = refusal(format!(
            "{}2{} = 2",
            opening.repeat(5000),
            closing.repeat(5000)
        ));
        assert_eq!(
            cause,
            Some("nests deeper than the limit of 50 levels"),
            "{opening}"
        );
    }
    assert_eq!(
        refusal(format!("{}2{} = 2", "(".repeat(45), ")".repeat(45))),
        None
    );
    assert_eq!(refusal(format!("{}x = 2", "2(x+1) + ".repeat(5000))), None);
}
