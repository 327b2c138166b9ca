//! Cap sets: points of (ℤ/3)ⁿ with no three on a line.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};

use super::{Score, tenths};
use crate::error::Fault;
use crate::python::Program;

type Point = Vec<i64>;

pub(super) fn description(dimension: usize) -> String {
    format!(
        "Build a large cap set. Write `solve(n)`, which is called with n = {dimension} and returns \
         distinct points, each a tuple of n coordinates from 0, 1 and 2. No three of the points \
         may add up to the zero vector modulo 3. The score is the number of points."
    )
}

pub(crate) async fn score(mut program: Program, dimension: usize) -> Result<Score, Fault> {
    let answer = program.ask(&json!({"n": dimension})).await?;
    check(&answer, dimension).map_err(Fault::Invalid)
}

/// Stops at the first line, so the work is bounded by the largest cap, whatever the answer's size.
fn check(answer: &Value, dimension: usize) -> Result<Score, String> {
    let listed = answer.as_array().ok_or("the answer is not a list")?;
    let (mut cap, mut members) = (Vec::<Point>::new(), HashSet::new());
    for value in listed {
        let point = point(value, dimension).ok_or_else(|| {
            let shown = value.to_string();
            format!("a point must be {dimension} integers, but one is {shown:.100}")
        })?;
        if members.contains(&point) {
            return Err(format!("the point {point:?} occurs twice, modulo 3"));
        }
        for first in &cap {
            let second = third_on_line(first, &point);
            if members.contains(&second) {
                return Err(format!(
                    "not a cap set: {first:?}, {second:?} and {point:?} are on a line"
                ));
            }
        }
        members.insert(point.clone());
        cap.push(point);
    }
    let zeros = |point: &Point| point.iter().filter(|&&x| x == 0).count();
    let zero_counts: BTreeSet<_> = cap.iter().map(zeros).collect();
    let zero_share = tenths(cap.iter().map(zeros).sum(), cap.len() * dimension);
    Ok(Score {
        value: cap.len() as f64,
        behavior: vec![zero_share, zero_counts.len()],
    })
}

fn point(value: &Value, dimension: usize) -> Option<Point> {
    let coordinates = value.as_array().filter(|list| list.len() == dimension)?;
    let residue = |x: &Value| Some(x.as_i64()?.rem_euclid(3));
    coordinates.iter().map(residue).collect()
}

fn third_on_line(a: &Point, b: &Point) -> Point {
    a.iter().zip(b).map(|(a, b)| (6 - a - b) % 3).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every subset of the plane, against the definition.
    #[test]
    fn accepts_exactly_the_caps_of_the_plane() {
        let mut by_size = [0; 10];
        for subset in 0..512 {
            let chosen = (0..9).filter(|index| subset >> index & 1 == 1);
            let points: Vec<[i32; 2]> = chosen.map(|index| [index / 3, index % 3]).collect();
            let on_line = |a: &[i32; 2], b: &[i32; 2], c: &[i32; 2]| {
                a < b && b < c && (0..2).all(|i| (a[i] + b[i] + c[i]) % 3 == 0)
            };
            let all = || points.iter();
            let has_line = all().any(|a| all().any(|b| all().any(|c| on_line(a, b, c))));
            let score = check(&json!(points), 2).ok().map(|score| score.value);
            assert_eq!(score, (!has_line).then_some(points.len() as f64));
            by_size[points.len()] += usize::from(score.is_some());
        }
        assert_eq!(by_size, [1, 9, 36, 72, 54, 0, 0, 0, 0, 0]);
    }
}
