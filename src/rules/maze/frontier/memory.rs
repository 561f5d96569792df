//! Allocation that is refused, rather than fatal, when memory runs short.

use std::collections::TryReserveError;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{MemoryLimitError, Result};

/// Charges each allocation against a limit before making it.
///
/// Nothing is refunded when a collection outgrows its buffer, so the total bounds the real peak.
pub(super) struct Allocator {
    limit: u64,
    spent: u64,
}

impl Allocator {
    pub(super) fn new(limit: u64) -> Self {
        Self { limit, spent: 0 }
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    pub(super) fn charge(&mut self, bytes: u64) -> Result<()> {
        self.spent += bytes;
        if self.spent > self.limit {
            return Err(self.refusal());
        }
        Ok(())
    }

    /// An empty vector with room for `capacity` items.
    pub(super) fn vec<T>(&mut self, capacity: usize) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.grow(&mut items, capacity)?;
        Ok(items)
    }

    /// Appends `item` and returns its index.
    #[inline]
    pub(super) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<usize> {
        let index = items.len();
        if index == items.capacity() {
            self.grow(items, index.max(16))?;
        }
        items.push(item);
        Ok(index)
    }

    /// Makes room for `additional` more entries in `map`.
    #[inline]
    pub(super) fn reserve<K: Eq + Hash, V>(
        &mut self,
        map: &mut FxHashMap<K, V>,
        additional: usize,
    ) -> Result<()> {
        let entries = map.len() + additional;
        if entries <= map.capacity() {
            return Ok(());
        }
        // The table has a power of two of slots, at most 7/8 full, each with a control byte.
        let slots = (entries * 8 / 7 + 1).next_power_of_two().max(16);
        self.allocate(slots, size_of::<(K, V)>() + 1, || map.try_reserve(additional))
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result<()> {
        self.allocate(items.len() + additional, size_of::<T>(), || {
            items.try_reserve_exact(additional)
        })
    }

    fn allocate(
        &mut self,
        items: usize,
        item_bytes: usize,
        try_reserve: impl FnOnce() -> Result<(), TryReserveError>,
    ) -> Result<()> {
        self.charge(items as u64 * item_bytes as u64)?;
        try_reserve().map_err(|_| self.refusal())
    }

    fn refusal(&self) -> MemoryLimitError {
        MemoryLimitError { needed: self.spent, limit: self.limit }
    }
}
