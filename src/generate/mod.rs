//! Generators answer one question: which case comes next?

pub(crate) mod answers;
pub(crate) mod enumerate;
pub(crate) mod fingerprint;
pub(crate) mod fuzzer_input;
pub(crate) mod mutate;
mod novelty;
pub(crate) mod plan;
pub(crate) mod random;
pub(crate) mod stream;
mod structure;
pub(crate) mod variants;
