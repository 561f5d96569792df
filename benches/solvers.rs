//! Each optimized solver beside its peer, on the same boards. `benches/speed` prints the ratios.

#[path = "../tests/library/peer.rs"]
#[expect(dead_code, reason = "only mazes are counted with petgraph here")]
mod peer;

use divan::{Bencher, black_box};
use gridfuzz::{Barn, ExactCounter, Maze, MazeBoard, Problem, Traverse};

fn main() {
    divan::main();
}

fn stored<P: Problem>(name: &str) -> P {
    let path = format!("{}/corpus/{}/{name}.in", env!("CARGO_MANIFEST_DIR"), P::name());
    P::from_bytes(&std::fs::read(path).expect("the corpus has it")).expect("the corpus is valid")
}

mod maze_corridors {
    use super::*;

    #[divan::bench(args = 0..10)]
    fn optimized(bencher: Bencher, number: usize) {
        let maze: Maze = stored(&format!("corridors-{number}"));
        bencher.bench(|| black_box(&maze).count());
    }

    #[divan::bench(args = 0..10, sample_count = 10)]
    fn petgraph(bencher: Bencher, number: usize) {
        let grid = peer::Grid::of_maze(&stored::<Maze>(&format!("corridors-{number}")));
        bencher.bench(|| black_box(&grid).path_lengths().count());
    }
}

/// A module with the optimized and the reference solver on one corpus entry.
macro_rules! against_the_reference {
    ($group:ident, $problem:ty, $entry:literal) => {
        mod $group {
            use super::*;

            #[divan::bench]
            fn optimized(bencher: Bencher) {
                let case: $problem = stored($entry);
                bencher.bench(|| black_box(&case).count());
            }

            #[divan::bench]
            fn reference(bencher: Bencher) {
                let case: $problem = stored($entry);
                bencher.bench(|| black_box(&case).reference_count());
            }
        }
    };
}

against_the_reference!(barn_open, Barn, "every-cell-5x5");
against_the_reference!(traverse_ones, Traverse, "all-ones-10");

#[divan::bench(args = [7, 10, 13], sample_count = 5)]
fn exact_open_square(bencher: Bencher, side: usize) {
    let board: MazeBoard =
        format!("{side} 1 {} -2", "0 ".repeat(side * side - 2)).parse().expect("it is a maze");
    bencher.bench(|| ExactCounter::new().count(black_box(&board)));
}
