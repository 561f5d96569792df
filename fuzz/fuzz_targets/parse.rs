//! Feeds raw bytes to the reader, for every layout. What parses must survive a round trip and pass the oracle.

#![no_main]

use gridfuzz::{
    AtcoderDpH, Barn, BarnBoard, BoiJump, Boj1520, Boj1890, Boj2178, BuiltIn, CaseOf, Cses1193,
    Cses1638, KattisRobots, Luogu1605, Maze, MazeBoard, MovingAi, Pascal, Pathfinder, Problem,
    Traverse, judge_file,
};

// Between them these use the parts of the reader that no built-in judge does.
judge_file!(CornerMazes: MazeBoard = include_str!("../../tests/data/judge-format-1/corner-mazes.toml"));
judge_file!(CountedFields: BarnBoard = include_str!("../../tests/data/judge-format-1/counted-fields.toml"));

fn check<P: Problem>(bytes: &[u8]) {
    if let Ok(case) = P::from_bytes(bytes) {
        assert_eq!(case.to_string().parse::<P>().as_ref(), Ok(&case));
        gridfuzz::verify_and_shrink(&case, BuiltIn).assert_pass();
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<Traverse>(bytes);
    check::<Maze>(bytes);
    check::<Barn>(bytes);
    check::<Pascal>(bytes);
    check::<Boj1890>(bytes);
    check::<BoiJump>(bytes);
    check::<Luogu1605>(bytes);
    check::<Cses1638>(bytes);
    check::<AtcoderDpH>(bytes);
    check::<KattisRobots>(bytes);
    check::<Pathfinder>(bytes);
    check::<MovingAi>(bytes);
    check::<Cses1193>(bytes);
    check::<Boj2178>(bytes);
    check::<Boj1520>(bytes);
    check::<CaseOf<CornerMazes>>(bytes);
    check::<CaseOf<CountedFields>>(bytes);
});
