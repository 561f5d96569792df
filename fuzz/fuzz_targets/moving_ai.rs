//! Holds the optimized solver to the reference and the relations, on `moving-ai` boards from
//! gridfuzz's `fuzz_mutator!` and `fuzz_crossover!`.

#![no_main]

gridfuzz::fuzz_built_in!(gridfuzz::MovingAi);
