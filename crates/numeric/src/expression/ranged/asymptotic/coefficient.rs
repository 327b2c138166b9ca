//! The numbers in an expansion. Each has an exact form beside its enclosure, since no enclosure can
//! show that `log(4) - 2*log(2)` is zero.

use std::collections::BTreeMap;
use std::f64::consts::LN_2;
use std::sync::atomic::{AtomicU64, Ordering};

use dashu_base::{BitTest, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use rei_checker_support::deadline::Deadline;

use super::super::size::Size;
use super::UNKNOWN;
use crate::ball::Ball;
use crate::error::Fault;
use crate::expression::Function;
use crate::real::Real;

pub(super) const BITS: usize = 256;
/// A form past one of these limits is forgotten, and only the enclosure is kept.
const MAX_TERMS: usize = 8;
const MAX_NAME_BYTES: usize = 600;
const MAX_FRACTION_BITS: usize = 8192;
/// Logarithms of whole numbers are split at the primes below this.
const MAX_PRIME: u32 = 100;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Atom {
    Pi,
    E,
    Whole(UBig),
    /// Two with the same name are the same number.
    Named(String),
    /// Equal only to itself.
    Unique(u64),
    Log(Box<Atom>),
}

/// A product of atoms, each with its power.
type Powers = BTreeMap<Atom, RBig>;
/// A sum of such products, each with its multiple.
type Form = BTreeMap<Powers, RBig>;

/// A constant, or a function that stays within the enclosure, as a sine does.
#[derive(Clone)]
pub(super) struct Coefficient {
    form: Form,
    pub(super) value: Real,
}

fn add<K: Ord>(map: &mut BTreeMap<K, RBig>, key: K, amount: &RBig) {
    let total = map.remove(&key).unwrap_or_default() + amount;
    if !total.is_zero() {
        map.insert(key, total);
    }
}

fn alone(atom: Atom) -> Powers {
    Powers::from([(atom, RBig::ONE)])
}

fn unique() -> Atom {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    Atom::Unique(COUNT.fetch_add(1, Ordering::Relaxed))
}

fn named(name: String) -> Atom {
    match name.len() <= MAX_NAME_BYTES {
        true => Atom::Named(name),
        false => unique(),
    }
}

/// Names have every digit, which `Debug` leaves out of a long number.
fn name_of_atom(atom: &Atom) -> String {
    match atom {
        Atom::Pi => "pi".into(),
        Atom::E => "e".into(),
        Atom::Whole(number) => number.to_string(),
        Atom::Named(name) => format!("[{name}]"),
        Atom::Unique(count) => format!("#{count}"),
        Atom::Log(atom) => format!("log {}", name_of_atom(atom)),
    }
}

fn name_of_powers(powers: &Powers) -> String {
    name_of_map(powers, name_of_atom)
}

fn name_of_map<K>(map: &BTreeMap<K, RBig>, name: fn(&K) -> String) -> String {
    let entries = map.iter().map(|(key, it)| format!("{}:{it}", name(key)));
    format!("{{{}}}", entries.collect::<Vec<_>>().join(","))
}

fn bits(fraction: &RBig) -> usize {
    fraction.numerator().bit_len() + fraction.denominator().bit_len()
}

/// Adds one term, with the whole powers of whole numbers moved into its multiple.
fn add_term(form: &mut Form, powers: Powers, mut multiple: RBig) {
    let mut kept = Powers::new();
    for (atom, mut power) in powers {
        if let Atom::Whole(base) = &atom
            && let Ok(count) = i8::try_from(power.floor())
        {
            multiple *= RBig::from(base.clone()).pow(count.into());
            power -= RBig::from(count);
        }
        add(&mut kept, atom, &power);
    }
    add(form, kept, &multiple);
}

fn add_logarithm(form: &mut Form, mut number: UBig, sign: i8) {
    let log = |base| alone(Atom::Log(Atom::Whole(base).into()));
    for prime in 2..MAX_PRIME {
        while &number % prime == 0 {
            number /= prime;
            add(form, log(prime.into()), &sign.into());
        }
    }
    if !number.is_one() {
        add(form, log(number), &sign.into());
    }
}

impl Coefficient {
    pub(super) fn fraction(above: impl Into<IBig>, below: u32) -> Self {
        Self::rational(RBig::from_parts(above.into(), below.into()))
    }

    pub(super) fn whole(number: impl Into<IBig>) -> Self {
        Self::fraction(number, 1)
    }

    fn rational(number: RBig) -> Self {
        let mut form = Form::new();
        add(&mut form, Powers::new(), &number);
        let value = Real::Exact(number);
        Self { form, value }
    }

    fn atom(atom: Atom, value: Real) -> Self {
        match value {
            Real::Exact(number) if bits(&number) <= MAX_FRACTION_BITS => Self::rational(number),
            value => Self {
                form: Form::from([(alone(atom), RBig::ONE)]),
                value: Real::Enclosed(value.ball(BITS)),
            },
        }
    }

    pub(super) fn named(name: String, value: Real) -> Self {
        Self::atom(named(name), value)
    }

    pub(super) fn unique(value: Real) -> Self {
        Self::atom(unique(), value)
    }

    pub(super) fn pi(deadline: &Deadline) -> Result<Self, Fault> {
        let value = crate::ball::Constant::Pi.enclose(BITS, deadline)?;
        Ok(Self::atom(Atom::Pi, Real::Enclosed(value)))
    }

    /// Any function with values in this range.
    pub(super) fn wave(low: i8, high: i8) -> Self {
        let range = Ball::between(&low.into(), &high.into(), 0, BITS);
        Self::unique(Real::Enclosed(range))
    }

    fn new(form: Form, value: Real) -> Result<Self, Fault> {
        let value = value.bounded(BITS)?;
        let is_short = |(powers, multiple): (&Powers, &RBig)| {
            powers.len() <= MAX_TERMS
                && (powers.values().chain([multiple])).all(|it| bits(it) <= MAX_FRACTION_BITS)
        };
        if value.exact().is_some() || form.len() > MAX_TERMS || !form.iter().all(is_short) {
            return Ok(Self::unique(value));
        }
        let number = Self { form, value };
        let rational = number.multiple_of(&Powers::new());
        Ok(rational.map_or(number, Self::rational))
    }

    fn single(&self) -> Option<(&Powers, &RBig)> {
        self.form.first_key_value().filter(|_| self.form.len() == 1)
    }

    fn multiple_of(&self, powers: &Powers) -> Option<RBig> {
        let is_multiple = self.form.keys().all(|own| own == powers);
        is_multiple.then(|| self.form.get(powers).cloned().unwrap_or_default())
    }

    pub(super) fn is_zero(&self) -> bool {
        self.form.is_empty()
    }

    /// The natural logarithm of its magnitude or of a bound on that, roughly.
    pub(super) fn size(&self) -> f64 {
        Size::of_ball(&self.value.ball(64)).log * LN_2
    }

    pub(super) fn negated(&self) -> Self {
        let form = self.form.iter().map(|(powers, it)| (powers.clone(), -it));
        Self {
            form: form.collect(),
            value: self.value.negated(),
        }
    }

    pub(super) fn plus(&self, other: &Self) -> Result<Self, Fault> {
        let mut form = self.form.clone();
        for (powers, multiple) in &other.form {
            add(&mut form, powers.clone(), multiple);
        }
        Self::new(form, self.value.plus(&other.value, BITS))
    }

    pub(super) fn times(&self, other: &Self) -> Result<Self, Fault> {
        let mut form = Form::new();
        for (left, a) in &self.form {
            for (right, b) in &other.form {
                let mut powers = left.clone();
                (right.iter()).for_each(|(atom, power)| add(&mut powers, atom.clone(), power));
                add_term(&mut form, powers, a * b);
            }
        }
        // So that 1 + sin(x)**2 keeps away from zero.
        let value = match self.form == other.form {
            true => self.value.abs().times(&other.value.abs(), BITS),
            false => self.value.times(&other.value, BITS),
        };
        Self::new(form, value)
    }

    /// All of a form as one atom.
    fn wrapped(&self) -> Atom {
        named(name_of_map(&self.form, name_of_powers))
    }

    pub(super) fn recip(&self) -> Result<Self, Fault> {
        let value = Real::integer(1).over(&self.value, BITS)?;
        let (powers, multiple) = match self.single() {
            Some((powers, multiple)) => (powers.clone(), multiple.clone()),
            None => (alone(self.wrapped()), RBig::ONE),
        };
        let inverse = powers.into_iter().map(|(atom, power)| (atom, -power));
        let mut form = Form::new();
        add_term(&mut form, inverse.collect(), RBig::ONE / multiple);
        Self::new(form, value)
    }

    /// A function of one argument.
    pub(super) fn under(&self, function: Function, deadline: &Deadline) -> Result<Self, Fault> {
        let value = function.apply(std::slice::from_ref(&self.value), BITS, deadline)?;
        let constant = |powers, multiple| {
            let mut form = Form::new();
            add_term(&mut form, powers, multiple);
            form
        };
        let form = match (function, self.rational_sine_squared()) {
            (Function::Log, _) => self.logarithm(),
            (Function::Exp, _) => constant(self.exponential(), RBig::ONE),
            (Function::Sin, Some(square)) if square.is_zero() => return Ok(square),
            (Function::Sin, Some(square)) => {
                let log = square.under(Function::Log, deadline)?;
                let root = (log.times(&Self::fraction(1, 2))?).under(Function::Exp, deadline)?;
                return root.times(&Self::whole(value.sign().ok_or(UNKNOWN)? * IBig::ONE));
            }
            (Function::Sin, None) => return Ok(self.sine(&value)),
            (Function::Atan, _) if self.value.abs().is(1) => {
                return self.times(&Self::pi(deadline)?.times(&Self::fraction(1, 4))?);
            }
            _ => {
                let name = format!("{function:?}{}", name_of_map(&self.form, name_of_powers));
                return Ok(Self::named(name, value));
            }
        };
        Self::new(form, value)
    }

    /// One name serves ±x plus any multiple of π, whose sines differ only in sign.
    fn sine(&self, value: &Real) -> Self {
        let reduced = |mut form: Form, sign: i8| {
            let turns = form.get(&alone(Atom::Pi)).map(RBig::floor);
            let turns = turns.unwrap_or_default();
            add(&mut form, alone(Atom::Pi), &(-&turns).into());
            (form, (turns % 2 == 0) == (sign > 0))
        };
        let (form, is_same) = reduced(self.form.clone(), 1).min(reduced(self.negated().form, -1));
        let name = format!("Sin{}", name_of_map(&form, name_of_powers));
        match is_same {
            true => Self::named(name, value.clone()),
            false => Self::named(name, value.negated()).negated(),
        }
    }

    /// The square of its sine, if it is a multiple of 30° or 45°.
    fn rational_sine_squared(&self) -> Option<Self> {
        let twelfths = self.multiple_of(&alone(Atom::Pi))? * IBig::from(12);
        let quarters = match twelfths.numerator().unsigned_abs() % 12u8 {
            0 => 0,
            2 | 10 => 1,
            3 | 9 => 2,
            4 | 8 => 3,
            6 => 4,
            _ => return None,
        };
        twelfths.is_int().then(|| Self::fraction(quarters, 4))
    }

    /// Of a positive number. Only a positive atom is ever put under a logarithm.
    fn logarithm(&self) -> Form {
        let is_positive = |atom: &Atom| matches!(atom, Atom::Pi | Atom::E | Atom::Whole(_));
        let single = self.single().filter(|it| it.0.keys().all(is_positive));
        let Some((powers, multiple)) = single.filter(|it| it.1.sign() == Sign::Positive) else {
            return Form::from([(alone(Atom::Log(self.wrapped().into())), RBig::ONE)]);
        };
        let mut form = Form::new();
        add_logarithm(&mut form, multiple.numerator().unsigned_abs(), 1);
        add_logarithm(&mut form, multiple.denominator().clone(), -1);
        for (atom, power) in powers {
            let log = (*atom != Atom::E).then(|| alone(Atom::Log(atom.clone().into())));
            add(&mut form, log.unwrap_or_default(), power);
        }
        form
    }

    fn exponential(&self) -> Powers {
        let mut result = Powers::new();
        for (powers, multiple) in &self.form {
            let base = match powers.first_key_value() {
                None => Atom::E,
                Some((Atom::Log(base), power)) if powers.len() == 1 && power.is_one() => {
                    (**base).clone()
                }
                Some(_) => named(format!("exp{}", name_of_powers(powers))),
            };
            add(&mut result, base, multiple);
        }
        result
    }
}
