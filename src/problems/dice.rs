//! The one source of choices for every generator.
//!
//! Choices come from a fuzzer's bytes while they last, so that a small mutation is a small change
//! to the board. After that they come from a seeded stream. `arbitrary` alone would give the
//! lowest value for ever, and every short input would be the same dull board.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rustc_hash::FxBuildHasher;

pub(crate) struct Dice<'a> {
    bytes: Unstructured<'a>,
    stream: Xoshiro256PlusPlus,
    fixed_variant: Option<usize>,
}

impl<'a> Dice<'a> {
    pub(crate) fn from_bytes(bytes: &'a [u8]) -> Self {
        Self { bytes: Unstructured::new(bytes), ..Self::seeded(FxBuildHasher.hash_one(bytes), 0) }
    }

    /// Each `index` of a seed is a stream of its own, so cases can be made in any order.
    pub(crate) fn seeded(seed: u64, index: u64) -> Self {
        let scrambled = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        let stream = Xoshiro256PlusPlus::seed_from_u64(scrambled ^ index);
        Self { bytes: Unstructured::new(&[]), stream, fixed_variant: None }
    }

    pub(crate) fn bytes_left(&self) -> usize {
        self.bytes.len()
    }

    /// Decides the next [`Self::variant`], which lets a sweep visit a style's variants in turn.
    pub(crate) fn fix_variant(&mut self, variant: usize) {
        self.fixed_variant = Some(variant);
    }

    /// A style's main choice, in `0..count`. By convention variant 0 is the most extreme.
    pub(crate) fn variant(&mut self, count: usize) -> usize {
        match self.fixed_variant.take() {
            Some(variant) => variant % count,
            None => self.below(count),
        }
    }

    /// A number in `0..count`; `count` must not be 0.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        if self.bytes.is_empty() {
            // Not rand's own range sampling, whose results may change between its versions.
            ((u64::from(self.stream.next_u32()) * count as u64) >> 32) as usize
        } else {
            self.bytes.choose_index(count).unwrap_or(0)
        }
    }

    pub(crate) fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub(crate) fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub(crate) fn coin(&mut self) -> bool {
        self.below(2) == 1
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
