//! Holds the optimized solver to the reference and the relations, on `barn` inputs.

#![no_main]

use gridfuzz::{Barn, BuiltIn, verify_and_shrink};

libfuzzer_sys::fuzz_target!(|case: Barn| verify_and_shrink(&case, BuiltIn).assert_pass());
