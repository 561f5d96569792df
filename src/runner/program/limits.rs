//! The limits that change from run to run.

use crate::board::Answer;

/// The most bytes that a run may print. A right one may spend many on white space.
pub(super) fn output(expected: Option<&Answer>) -> usize {
    const LEAST: usize = 8 << 20;
    const WITH_NO_ANSWER: usize = 64 << 20;
    expected.map_or(WITH_NO_ANSWER, |answer| LEAST.max(4 * answer.to_string().len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_output_limit_follows_a_long_answer() {
        assert_eq!(output(Some(&Answer::read("4"))), 8 << 20);
        assert_eq!(output(Some(&Answer::read(&"x".repeat(3 << 20)))), 12 << 20);
        assert_eq!(output(None), 64 << 20);
    }
}
