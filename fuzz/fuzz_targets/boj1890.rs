//! Holds the optimized solver to the reference and the relations, on `boj1890` inputs.

#![no_main]

use gridfuzz::{Boj1890, BuiltIn, verify_and_shrink};

libfuzzer_sys::fuzz_target!(|case: Boj1890| verify_and_shrink(&case, BuiltIn).assert_pass());
