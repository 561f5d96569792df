//! The fixed-size arrays in which contest programs keep their stacks, queues and lists.

use std::ops::Deref;

/// A list that panics, as an indexed array does, when it outgrows its capacity.
#[derive(Clone)]
pub struct FixedVec<T> {
    items: Vec<T>,
    capacity: usize,
}

impl<T> FixedVec<T> {
    /// An empty list with `capacity` slots if `limited`, and with room for anything otherwise.
    pub fn limited_if(limited: bool, capacity: usize) -> Self {
        Self { items: Vec::new(), capacity: if limited { capacity } else { usize::MAX } }
    }

    pub fn push(&mut self, item: T) {
        let (index, capacity) = (self.items.len(), self.capacity);
        assert!(index < capacity, "no slot {index} in an array of {capacity}");
        self.items.push(item);
    }

    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }
}

impl<T> Extend<T> for FixedVec<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(item));
    }
}

impl<T> Deref for FixedVec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}
