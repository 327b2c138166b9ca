//! Integer relations, by LLL reduction in doubles, with the digits fed in a few at a time.
//!
//! A row is a vector of coefficients and its residual, the sum that they make of the numbers.
//! Each round magnifies the residuals, works them out afresh, and reduces the rows again. The
//! leading bits of a residual have cancelled, so 128 bits of each number are enough for a round.

use dashu_base::{BitTest, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use rei_checker_support::deadline::Deadline;

use crate::ball::{Ball, signed};
use crate::error::Fault;

/// The search looks at this many leading bits of a value. A match is confirmed on all of them.
pub(super) const SEARCH_BITS: usize = 1000;
pub(super) const FRACTION_BITS: usize = 1400;
/// Numbers are searched only between 2 to minus and plus this power.
pub(super) const MAX_SIZE_BITS: i64 = 350;
const BITS_PER_ROUND: usize = 20;
/// How much of a window lies below the point.
const GUARD_BITS: usize = 48;
/// Coefficients stay exact in a double.
const MAX_COEFFICIENT: f64 = (1u64 << 42) as f64;

/// A number and its uncertainty, in fixed point.
#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub(super) middle: IBig,
    pub(super) error: UBig,
    chunks: Vec<u128>,
}

impl Entry {
    pub(super) fn new(ball: &Ball) -> Self {
        let (middle, error) = ball.in_units(-signed(FRACTION_BITS));
        let chunks = (&middle).unsigned_abs().to_chunks(128);
        let chunks = chunks
            .iter()
            .map(|chunk| u128::try_from(chunk).unwrap_or_default());
        Self {
            chunks: chunks.collect(),
            middle,
            error,
        }
    }

    /// 128 bits from this one up.
    fn window(&self, lowest: usize) -> i128 {
        let chunk = |index: usize| self.chunks.get(index).copied().unwrap_or(0);
        let (index, offset) = (lowest / 128, lowest % 128);
        let size = (chunk(index) >> offset | chunk(index + 1) << 1 << (127 - offset)).cast_signed();
        match self.middle.sign() {
            Sign::Positive => size,
            Sign::Negative => size.wrapping_neg(),
        }
    }
}

/// Small integers that make the sum of the entries zero, to within their uncertainty. The first
/// is positive. `is_simple` turns most chance relations away before the costlier exact check.
pub(super) fn relation(
    entries: &[&Entry],
    is_simple: impl Fn(&[i64]) -> bool,
    deadline: &Deadline,
) -> Result<Option<Vec<i64>>, Fault> {
    let size = entries.iter().map(|entry| entry.middle.bit_len()).max();
    let noise = entries.iter().map(|entry| entry.error.bit_len()).max();
    let (mut unit, noise) = (size.unwrap_or(0), noise.unwrap_or(0).max(GUARD_BITS));
    let mut lattice = Lattice::identity(entries.len());
    let mut windows = vec![0; entries.len()];
    while unit > noise && lattice.is_exact() {
        unit = unit.saturating_sub(BITS_PER_ROUND).max(noise);
        for (window, entry) in windows.iter_mut().zip(entries) {
            *window = entry.window(unit - GUARD_BITS);
        }
        lattice.set_residuals(&windows);
        lattice.reduce(deadline)?;
    }
    let shortest = lattice.rows.chunks(lattice.width).find(|row| row[0] != 0.0);
    let Some(row) = shortest.filter(|row| is_exact(&row[..entries.len()])) else {
        return Ok(None);
    };
    let coefficients = row[..entries.len()]
        .iter()
        .map(|c| whole(c * row[0].signum()));
    let coefficients: Vec<i64> = coefficients.collect();
    Ok((is_simple(&coefficients) && holds(&coefficients, entries)).then_some(coefficients))
}

fn holds(coefficients: &[i64], entries: &[&Entry]) -> bool {
    let terms = || coefficients.iter().zip(entries);
    let sum: IBig = terms().map(|(c, entry)| &entry.middle * c).sum();
    let error: UBig = terms()
        .map(|(c, entry)| &entry.error * c.unsigned_abs())
        .sum();
    sum.unsigned_abs() <= error
}

fn is_exact(coefficients: &[f64]) -> bool {
    coefficients.iter().all(|c| c.abs() <= MAX_COEFFICIENT)
}

#[expect(clippy::cast_possible_truncation, reason = "rounds towards zero")]
pub(super) fn whole(number: f64) -> i64 {
    number as i64
}

/// Rows of coefficients, each with its residual last.
struct Lattice {
    width: usize,
    rows: Vec<f64>,
    /// The Gram–Schmidt vectors, and their squared lengths.
    orthogonal: Vec<f64>,
    norms: Vec<f64>,
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

fn subtract(from: &mut [f64], factor: f64, row: &[f64]) {
    for (target, source) in from.iter_mut().zip(row) {
        *target -= factor * source;
    }
}

impl Lattice {
    fn identity(count: usize) -> Self {
        let width = count + 1;
        let mut rows = vec![0.0; count * width];
        rows.iter_mut()
            .step_by(width + 1)
            .for_each(|one| *one = 1.0);
        Self {
            width,
            orthogonal: rows.clone(),
            rows,
            norms: vec![0.0; count],
        }
    }

    fn is_exact(&self) -> bool {
        self.rows
            .chunks(self.width)
            .all(|row| is_exact(&row[..self.width - 1]))
    }

    fn set_residuals(&mut self, windows: &[i128]) {
        for row in self.rows.chunks_mut(self.width) {
            let terms = row
                .iter()
                .zip(windows)
                .map(|(&c, w)| w.wrapping_mul(whole(c).into()));
            let residual = terms.fold(0, i128::wrapping_add) as f64;
            row[windows.len()] = residual / (1u64 << GUARD_BITS) as f64;
        }
    }

    fn reduce(&mut self, deadline: &Deadline) -> Result<(), Fault> {
        let (width, mut k) = (self.width, 0);
        // Rounding could make it cycle.
        for step in 0..100 * width * width {
            if k == self.norms.len() {
                break;
            }
            if step % 256 == 0 {
                deadline.check()?;
            }
            let (earlier, row) = self.rows[..(k + 1) * width].split_at_mut(k * width);
            let (axes, axis) = self.orthogonal[..(k + 1) * width].split_at_mut(k * width);
            for j in (0..k).rev() {
                let along = dot(row, &axes[j * width..]) / self.norms[j];
                if along.abs() > 0.51 {
                    let nearest = whole(along + 0.5f64.copysign(along)) as f64;
                    subtract(row, nearest, &earlier[j * width..]);
                }
            }
            axis.copy_from_slice(row);
            let mut along = 0.0;
            for j in 0..k {
                along = dot(axis, &axes[j * width..]) / self.norms[j];
                subtract(axis, along, &axes[j * width..]);
            }
            self.norms[k] = dot(axis, axis);
            // Lovász's condition.
            if k > 0 && self.norms[k] < (0.9 - along * along) * self.norms[k - 1] {
                row.swap_with_slice(&mut earlier[(k - 1) * width..]);
                k -= 1;
            } else {
                k += 1;
            }
        }
        Ok(())
    }
}
