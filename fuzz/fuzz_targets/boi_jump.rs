//! Holds the optimized solver to the reference and the relations, on `boi-jump` inputs.

#![no_main]

use gridfuzz::{BoiJump, BuiltIn, verify_and_shrink};

libfuzzer_sys::fuzz_target!(|case: BoiJump| verify_and_shrink(&case, BuiltIn).assert_pass());
