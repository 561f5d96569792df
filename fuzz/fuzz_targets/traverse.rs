//! Holds the optimized solver to the reference and the relations, on `traverse` inputs.

#![no_main]

use gridfuzz::{BuiltIn, Traverse, verify_and_shrink};

libfuzzer_sys::fuzz_target!(|case: Traverse| verify_and_shrink(&case, BuiltIn).assert_pass());
