//! Decides which boards to keep from a user's reference, once it has been too slow for some.
//!
//! One slow case may be a hang that has nothing to do with its size, so no size is ruled out. The
//! more often a size is slow, the more of its boards are skipped before the next is tried.

use rustc_hash::FxHashMap;

/// Up to this side an exponential search may manage one size and not the next. Past it, sides
/// within a factor of two share their record.
const LONGEST_EXACT_SIDE: usize = 12;
/// So many answers make up for one slow run, and each slow run that is not made up for multiplies
/// the skipped boards by as much.
const BACKOFF: u64 = 8;

#[derive(Default)]
pub(crate) struct SlowSizes(FxHashMap<usize, Record>);

#[derive(Default)]
struct Record {
    answered: u64,
    slow: u64,
    to_skip: u64,
}

impl SlowSizes {
    fn record_of(&mut self, side: usize) -> &mut Record {
        let class = if side <= LONGEST_EXACT_SIDE { side } else { side.next_power_of_two() };
        self.0.entry(class).or_default()
    }

    pub(crate) fn has_any(&self) -> bool {
        self.0.values().any(|record| record.slow > 0)
    }

    /// Whether to skip the next board with this longer side.
    pub(crate) fn skips(&mut self, side: usize) -> bool {
        let record = self.record_of(side);
        record.to_skip.checked_sub(1).map(|left| record.to_skip = left).is_some()
    }

    pub(crate) fn add_answer(&mut self, side: usize) {
        self.record_of(side).answered += 1;
    }

    pub(crate) fn add_slow_run(&mut self, side: usize) {
        let record = self.record_of(side);
        record.slow += 1;
        record.to_skip = match record.slow.saturating_sub(1 + record.answered / BACKOFF) {
            0 => 0,
            excess => 2 * BACKOFF.pow(excess.min(6) as u32),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::SlowSizes;

    /// How many of 5,000 boards of one size are tried, if `is_slow` says which runs are slow.
    fn tried(is_slow: fn(usize) -> bool) -> usize {
        let (mut sizes, mut tried) = (SlowSizes::default(), 0);
        for _ in 0..5_000 {
            if !sizes.skips(9) {
                if is_slow(tried) {
                    sizes.add_slow_run(9)
                } else {
                    sizes.add_answer(9)
                }
                tried += 1;
            }
        }
        assert!(!sizes.skips(8));
        tried
    }

    #[test]
    fn only_a_size_that_keeps_being_slow_is_mostly_skipped() {
        assert_eq!(tried(|run| run % 10 == 0), 5_000);
        assert_eq!(tried(|_| true), 5);
    }
}
