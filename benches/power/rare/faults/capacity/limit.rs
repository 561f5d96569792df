//! The capacity that a slip gets wrong.

/// How much a queue, table or counter can hold. A mended solver has no limit.
#[derive(Clone, Copy)]
pub struct Limit(usize);

impl Limit {
    pub fn new(slip: bool, size: usize) -> Self {
        Self(if slip { size } else { usize::MAX })
    }

    pub fn holds(self, count: usize) -> bool {
        count <= self.0
    }

    /// Panics as an index past the end of an array would.
    pub fn check(self, count: usize) {
        assert!(self.holds(count), "capacity of {} exceeded", self.0);
    }

    /// Adds to a list that silently ignores what it has no room for.
    pub fn offer<T>(self, list: &mut Vec<T>, item: T) {
        if self.holds(list.len() + 1) {
            list.push(item);
        }
    }

    /// What is left of `count` in a field that wraps to zero past the limit.
    pub fn wrap(self, count: usize) -> usize {
        if self.holds(count) { count } else { count % (self.0 + 1) }
    }
}
