//! Holds the optimized solver to the reference and the relations, on `boj1520` boards from
//! gridfuzz's `fuzz_mutator!` and `fuzz_crossover!`.

#![no_main]

gridfuzz::fuzz_built_in!(gridfuzz::Boj1520);
