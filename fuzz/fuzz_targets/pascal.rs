//! Holds the optimized solver to the reference and the relations, on `pascal` inputs.

#![no_main]

use gridfuzz::{BuiltIn, Pascal, verify_and_shrink};

libfuzzer_sys::fuzz_target!(|case: Pascal| verify_and_shrink(&case, BuiltIn).assert_pass());
