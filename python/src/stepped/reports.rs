//! The five arrays that a step returns, while they are written.

use std::marker::PhantomData;

use cardlab::sequential::Encoding;
use pyo3::prelude::*;

use super::buffers::Buffers;
use super::rows::{Array, shaped};
use super::slot::Step;
use crate::convert::array;

/// The rows of some consecutive games.
pub struct Reports<'a, G> {
    /// Observations, masks, rewards, terminated and truncated.
    arrays: [&'a mut [u8]; 5],
    game: PhantomData<G>,
}

impl<G: Encoding> Reports<'_, G> {
    /// The bytes of a row in each array.
    const WIDTHS: [usize; 5] = [G::OBSERVATION_MAX.len(), G::ACTIONS, size_of::<f32>(), 1, 1];

    /// Arrays of `count` rows, all of which `fill` must write.
    pub fn collect<'py>(
        py: Python<'py>,
        buffers: &mut Buffers,
        count: usize,
        fill: impl FnOnce(&mut Reports<'_, G>) -> PyResult<()>,
    ) -> PyResult<[Array<'py>; 5]> {
        let [a, b, c, d, e] = Self::WIDTHS.map(|width| buffers.take(py, count * width));
        let mut taken = [a?, b?, c?, d?, e?];
        fill(&mut Reports {
            arrays: taken.each_mut().map(|buffer| buffer.bytes()),
            game: PhantomData,
        })?;
        let [observations, masks, rewards, terminated, truncated] = taken.map(|it| it.finish());
        let (observations, masks) = shaped::<G>(observations, masks)?;
        Ok([
            observations,
            masks,
            array(rewards, "float32")?,
            array(terminated, "bool")?,
            array(truncated, "bool")?,
        ])
    }

    /// In parts of `size` rows.
    pub fn parts(&mut self, size: usize) -> impl Iterator<Item = Reports<'_, G>> {
        let mut rest = self.arrays.each_mut().map(|array| &mut **array);
        std::iter::from_fn(move || {
            let count = size.min(rest[0].len() / Self::WIDTHS[0]);
            let split = |at: usize| {
                (rest[at].split_off_mut(..count * Self::WIDTHS[at])).expect("no row is partial")
            };
            let (arrays, game) = (std::array::from_fn(split), PhantomData);
            (count > 0).then_some(Reports { arrays, game })
        })
    }

    /// `report` writes the observation and the mask of `row`, and returns the rest.
    #[inline(always)]
    pub fn write(&mut self, row: usize, report: impl FnOnce(&mut [u8], &mut [u8]) -> Step) {
        let [observations, masks, rewards, terminated, truncated] = &mut self.arrays;
        let [width, actions, ..] = Self::WIDTHS;
        let step = report(
            &mut observations[row * width..][..width],
            &mut masks[row * actions..][..actions],
        );
        rewards.as_chunks_mut().0[row] = step.reward.to_ne_bytes();
        terminated[row] = step.is_terminated.into();
        truncated[row] = step.is_truncated.into();
    }
}
