//! The engine for small and corridor-like boards: a hash map from words to counts.

use std::mem;

use rustc_hash::FxHashMap;

use super::word::Word;
use super::{MazeBoard, sweep};

/// With more words than this, the dense engine repays its planning.
const MAX_WORDS: u64 = 1024;

/// The most memory one word can cost: a slot in each of two maps and in a third that is being
/// outgrown, with room for two successors and for the maps' spare capacity.
const BYTES_PER_WORD: u64 = 512;

/// Counts the paths, or gives up when the words are too many or a count passes 128 bits.
pub(super) fn count_paths(board: &MazeBoard, memory_limit: u64) -> Option<u128> {
    let max_words = MAX_WORDS.min(memory_limit / BYTES_PER_WORD) as usize;
    if max_words == 0 {
        return None;
    }
    let mut counts = FxHashMap::<Word, u128>::default();
    let mut next_counts = FxHashMap::default();
    counts.try_reserve(1).ok()?;
    counts.insert(Word::BLANK, 1);

    for cell in sweep::cells(board) {
        if counts.len() > max_words {
            return None;
        }
        next_counts.clear();
        next_counts.try_reserve(2 * counts.len()).ok()?;
        for (word, &count) in &counts {
            for go_right in [false, true] {
                if let Some(next) = word.advance(cell, go_right) {
                    let total = next_counts.entry(next).or_insert(0u128);
                    *total = total.checked_add(count)?;
                }
            }
        }
        mem::swap(&mut counts, &mut next_counts);
    }
    Some(counts.get(&Word::CONNECTED).copied().unwrap_or(0))
}
