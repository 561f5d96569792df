//! The words between two cells of the sweep, stored as products of half words.
//!
//! A word is cut at a fixed middle column into a left half, a seam and a right half. Words with
//! the same seam, and the same number of unmatched brackets and of anchored tips on the left, form
//! a block, in which any left half fits any right half. A block therefore lists only its halves,
//! about the square root of its words, and its counts are a matrix with a row for each left half
//! and a column for each right half.
//!
//! Only halves that the sweep reaches are listed, so walls shrink the matrices. A pairing of
//! halves that no drawing has merely keeps a count of zero.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::memory::Allocator;
use super::word::Word;
use super::{MAX_SIDE, Result};

/// Which half of a word: an index into arrays of two.
pub(super) type Side = usize;
const LEFT: Side = 0;
const RIGHT: Side = 1;

/// Where words are cut.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    middle: usize,
    seam_mask: Word,
    half_masks: [Word; 2],
}

impl Cut {
    pub(super) fn at(middle: usize) -> Self {
        let seam_mask = Word::mask(middle, middle + 1) | Word::CONNECTED;
        let halves = [Word::mask(0, middle), Word::mask(middle + 1, MAX_SIDE)];
        Self { middle, seam_mask, half_masks: halves.map(|half| half | seam_mask) }
    }

    /// One half of `word` together with the seam, which makes it belong to just one block.
    pub(super) fn half(&self, word: Word, side: Side) -> Word {
        word & self.half_masks[side]
    }

    /// The side whose half holds both `column` and the next one, and then the other side.
    pub(super) fn near_and_far(&self, column: usize) -> (Side, Side) {
        if column < self.middle { (LEFT, RIGHT) } else { (RIGHT, LEFT) }
    }

    pub(super) fn block_key(&self, word: Word) -> BlockKey {
        let (depth, anchors) = self.half(word, LEFT).depth_and_anchors();
        (word & self.seam_mask, depth, anchors)
    }
}

/// The seam, and the bracket depth and anchored tips of the left half.
type BlockKey = (Word, i32, i32);

/// Every left half in the list, paired with every right half.
#[derive(Default)]
pub(super) struct Block {
    pub(super) halves: [Vec<Word>; 2],
    /// The number of words in earlier blocks.
    offset: u64,
}

impl Block {
    /// The numbers, within the layer, of the words in one row.
    pub(super) fn row(&self, row: u32) -> Range<usize> {
        let columns = self.halves[RIGHT].len();
        let start = self.offset as usize + row as usize * columns;
        start..start + columns
    }
}

/// A set of words, numbered block by block and row by row.
pub(super) struct Layer {
    pub(super) blocks: Vec<Block>,
    pub(super) words: u64,
}

impl Layer {
    /// The layer before the first cell.
    pub(super) fn blank() -> Self {
        let block = Block { halves: [vec![Word::BLANK], vec![Word::BLANK]], offset: 0 };
        Self { blocks: vec![block], words: 1 }
    }
}

/// Numbers blocks and halves in the order they are first met.
#[derive(Default)]
pub(super) struct LayerBuilder {
    blocks: Vec<Block>,
    block_indices: FxHashMap<BlockKey, usize>,
    half_indices: [FxHashMap<Word, u32>; 2],
}

impl LayerBuilder {
    /// A builder with room for a layer somewhat larger than `previous`.
    pub(super) fn after(previous: &Layer, allocator: &mut Allocator) -> Result<Self> {
        let mut builder = Self::default();
        for (side, indices) in builder.half_indices.iter_mut().enumerate() {
            let halves: usize = previous.blocks.iter().map(|b| b.halves[side].len()).sum();
            allocator.reserve(indices, halves + halves / 2)?;
        }
        Ok(builder)
    }

    /// The index of the block with this key.
    pub(super) fn block_of(&mut self, key: BlockKey, allocator: &mut Allocator) -> Result<usize> {
        allocator.reserve(&mut self.block_indices, 1)?;
        let index = *self.block_indices.entry(key).or_insert(self.blocks.len());
        if index == self.blocks.len() {
            allocator.push(&mut self.blocks, Block::default())?;
        }
        Ok(index)
    }

    /// The row or column of a half word in its block.
    #[inline(always)]
    pub(super) fn index_of(
        &mut self,
        block: usize,
        side: Side,
        half: Word,
        allocator: &mut Allocator,
    ) -> Result<u32> {
        let halves = &mut self.blocks[block].halves[side];
        let indices = &mut self.half_indices[side];
        allocator.reserve(indices, 1)?;
        let unused = u32::try_from(halves.len()).expect("twenty columns have under 2^32 halves");
        let index = *indices.entry(half).or_insert(unused);
        if index == unused {
            allocator.push(halves, half)?;
        }
        Ok(index)
    }

    pub(super) fn finish(self) -> Layer {
        let mut blocks = self.blocks;
        let mut words = 0;
        for block in &mut blocks {
            block.offset = words;
            words += block.halves[LEFT].len() as u64 * block.halves[RIGHT].len() as u64;
        }
        Layer { blocks, words }
    }
}
