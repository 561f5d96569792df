//! Holds the optimized solver to the reference and the relations, on `maze` inputs.

#![no_main]

use gridfuzz::{BuiltIn, Maze, verify_and_shrink};

libfuzzer_sys::fuzz_target!(|case: Maze| verify_and_shrink(&case, BuiltIn).assert_pass());
