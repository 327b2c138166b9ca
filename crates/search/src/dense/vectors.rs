//! Vectors as rows of a file, and the exact search for the nearest.
//!
//! A row is a little-endian `f32` scale and then an `i8` for each dimension: a quarter of the
//! memory of floats, for an error of about 0.001 in a cosine. A row of zeros stands for no vector.

const SCALE_BYTES: usize = 4;

pub(super) fn row_bytes(dimensions: usize) -> usize {
    SCALE_BYTES + dimensions
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "the scale keeps each within 127"
)]
pub(super) fn row(vector: &[f32]) -> Vec<u8> {
    let scale = vector.iter().fold(0.0, |most, x| x.abs().max(most)) / 127.0;
    let steps = vector
        .iter()
        .map(|x| ((x / scale).round() as i8).cast_unsigned());
    scale.to_le_bytes().into_iter().chain(steps).collect()
}

/// A query's vector, ready to be compared with rows.
pub(crate) struct Probe {
    scale: f32,
    steps: Vec<i16>,
}

impl Probe {
    #[expect(
        clippy::cast_possible_truncation,
        reason = "a unit vector has no part above 1"
    )]
    pub(super) fn new(unit_vector: &[f32]) -> Self {
        // By Cauchy and Schwarz, a sum of products then fits 32 bits for any real model.
        const STEPS: f32 = 16384.0;
        let steps = unit_vector.iter().map(|x| (x * STEPS).round() as i16);
        Self {
            scale: 1.0 / STEPS,
            steps: steps.collect(),
        }
    }

    /// The cosine with the row at a position, if that has a vector.
    pub(crate) fn similarity_at(&self, rows: &[u8], position: u32) -> Option<f32> {
        self.similarity(self.split(rows).nth(position as usize)?)
    }

    /// The positions of the `k` nearest rows among those admitted, with their cosines.
    pub(crate) fn nearest(
        &self,
        rows: &[u8],
        admitted: Option<&[bool]>,
        k: usize,
    ) -> Vec<(u32, f32)> {
        let mut best: Vec<(u32, f32)> = Vec::new();
        for (position, row) in (0u32..).zip(self.split(rows)) {
            if admitted.is_none_or(|admitted| admitted.get(position as usize) == Some(&true))
                && let Some(similarity) = self.similarity(row)
                && (best.len() < k || best.last().is_some_and(|last| similarity > last.1))
            {
                let place = best.partition_point(|other| other.1 >= similarity);
                best.insert(place, (position, similarity));
                best.truncate(k);
            }
        }
        best
    }

    fn split<'a>(&self, rows: &'a [u8]) -> std::slice::ChunksExact<'a, u8> {
        rows.chunks_exact(row_bytes(self.steps.len()))
    }

    fn similarity(&self, row: &[u8]) -> Option<f32> {
        let (scale, steps) = row.split_first_chunk::<SCALE_BYTES>()?;
        let scale = Some(f32::from_le_bytes(*scale)).filter(|scale| scale.is_normal())?;
        // Checks for overflow would keep the compiler from using vector instructions.
        let pairs = steps.iter().zip(&self.steps);
        let products = pairs.map(|(&a, &b)| i32::from(a.cast_signed()).wrapping_mul(b.into()));
        let cosine = products.fold(0, i32::wrapping_add) as f32 * scale * self.scale;
        Some(cosine.clamp(-1.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_rows_are_those_of_exact_arithmetic() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut unit_vector = || {
            let parts: Vec<f32> = (0..384).map(|_| random.f32() - 0.5).collect();
            let length = parts.iter().map(|x| x * x).sum::<f32>().sqrt();
            parts.iter().map(|x| x / length).collect::<Vec<_>>()
        };
        let vectors: Vec<_> = (0..200).map(|_| unit_vector()).collect();
        let mut rows: Vec<u8> = vectors.iter().flat_map(|vector| row(vector)).collect();
        rows.extend(vec![0; row_bytes(384) + 5]);
        let exact = |at: u32| {
            let pairs = vectors[7].iter().zip(&vectors[at as usize]);
            pairs.map(|(a, b)| a * b).sum::<f32>()
        };
        let probe = Probe::new(&vectors[7]);

        let all = probe.nearest(&rows, None, 500);
        assert_eq!((all.len(), all[0].0), (200, 7));
        assert!(all.is_sorted_by(|a, b| a.1 >= b.1));
        assert!(
            all.iter()
                .all(|&(at, cosine)| (cosine - exact(at)).abs() < 0.002)
        );
        assert_eq!(probe.nearest(&rows, None, 5), all[..5]);
        assert_eq!(probe.similarity_at(&rows, 200), None);

        let even: Vec<bool> = (0..200).map(|at| at % 2 == 0).collect();
        let expected = all.iter().filter(|(at, _)| at % 2 == 0).take(5);
        assert!(probe.nearest(&rows, Some(&even), 5).iter().eq(expected));
    }
}
