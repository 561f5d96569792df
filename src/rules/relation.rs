//! Checks relations between the counts of related boards. They need no reference, so they also
//! catch a misreading of the statement that both solvers share.

use crate::board::Count;

/// Takes a board, its count and the solver that gave it, and says how the relation is broken.
pub(crate) type Relation<B> = fn(&B, &Count, CountFn<B>) -> Option<String>;
pub(crate) type CountFn<B> = fn(&B) -> Count;

pub(super) fn same(change: &str, count: &Count, changed: &Count) -> Option<String> {
    (changed != count).then(|| format!("{change} changes the count from {count} to {changed}"))
}

pub(super) fn no_more(change: &str, count: &Count, changed: &Count) -> Option<String> {
    (changed > count).then(|| format!("{change} raises the count from {count} to {changed}"))
}
