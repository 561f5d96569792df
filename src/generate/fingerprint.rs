//! Fingerprints of cases, and a set of them that takes constant memory.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;

/// 8 MiB, which a run can spare.
const WORDS: usize = 1 << 20;
/// Past this many cases the filter would skip more than one new case in a hundred, so it restarts.
const CAPACITY: usize = 4_000_000;

pub(crate) fn fingerprint(case: &impl Hash) -> u64 {
    // The quick hash reads a million cells in no time, and the strong one spreads its bits.
    let mut hasher = DefaultHasher::new();
    hasher.write_u64(FxBuildHasher.hash_one(case));
    hasher.finish()
}

/// A Bloom filter with each case's bits in one word. It may take a new case for an old one, which
/// only skips that case, but never an old one for new.
pub(crate) struct FingerprintSet {
    words: Vec<u64>,
    cases: usize,
}

impl FingerprintSet {
    pub(crate) fn new() -> Self {
        Self { words: vec![0; WORDS], cases: 0 }
    }

    pub(crate) fn contains(&self, fingerprint: u64) -> bool {
        let (word, bits) = place(fingerprint);
        self.words[word] & bits == bits
    }

    /// Whether the fingerprint is new.
    pub(crate) fn insert(&mut self, fingerprint: u64) -> bool {
        if self.cases == CAPACITY {
            self.words.fill(0);
            self.cases = 0;
        }
        let (is_new, (word, bits)) = (!self.contains(fingerprint), place(fingerprint));
        self.words[word] |= bits;
        self.cases += usize::from(is_new);
        is_new
    }
}

/// A fingerprint's word, and its six bits in that word.
fn place(fingerprint: u64) -> (usize, u64) {
    let bits = (0..6).fold(0, |bits, part| bits | 1 << ((fingerprint >> (28 + 6 * part)) % 64));
    (fingerprint as usize % WORDS, bits)
}
