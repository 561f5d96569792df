//! A planted fault under libFuzzer, on cases from the uniform generator.

#![no_main]

#[path = "../../power/baseline.rs"]
mod baseline;
mod trial;

use std::sync::LazyLock;

use baseline::Uniform;
use libfuzzer_sys::arbitrary::Unstructured;
use trial::Target;
use trial::planted::{self, Catalogue};

fn target<P: Uniform>(catalogue: Catalogue<P>) -> Option<Target> {
    let read = |bytes: &[u8]| {
        let mut bytes = Unstructured::new(bytes);
        P::uniform(&mut |count| bytes.choose_index(count).unwrap_or(0))
    };
    trial::target(catalogue, read, baseline::CAP)
}

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let found = target(planted::TRAVERSE)
        .or_else(|| target(planted::MAZE))
        .or_else(|| target(planted::BARN));
    found.expect("FAULT names a planted fault")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));
