//! Holds the optimized solver to the reference and the relations, on `luogu1605` inputs.

#![no_main]

use gridfuzz::{BuiltIn, Luogu1605, verify_and_shrink};

libfuzzer_sys::fuzz_target!(|case: Luogu1605| verify_and_shrink(&case, BuiltIn).assert_pass());
