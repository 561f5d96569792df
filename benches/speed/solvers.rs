//! The optimized solvers against their peers.

use std::fs;
use std::hint::black_box;
use std::process::Command;

use gridfuzz::{Barn, ExactCounter, Maze, MazeBoard, Traverse};
use quickcheck::{Arbitrary, Gen};

use crate::peer::Grid;
use crate::{GRIDFUZZ, ROOT, median, run, seconds};

fn stored_mazes(folder: &str, prefix: &str) -> Vec<MazeBoard> {
    let files = fs::read_dir(format!("{ROOT}/{folder}")).expect("the folder exists").flatten();
    let inputs = files.filter(|file| {
        file.file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(prefix) && name.ends_with(".in"))
    });
    inputs
        .map(|file| {
            fs::read_to_string(file.path()).expect("it is text").parse().expect("it is a maze")
        })
        .collect()
}

fn generated_mazes() -> impl Iterator<Item = MazeBoard> {
    let mut source = Gen::from_size_and_seed(100, 1);
    std::iter::repeat_with(move || MazeBoard::clone(&Maze::arbitrary(&mut source)))
        .filter(|maze| maze.rows() == 20)
}

pub fn maze() {
    // As many paths as the stored ones, and no dead-end room, in which petgraph would never finish.
    let is_comparable =
        |maze: &MazeBoard| maze.count() >= Some(300.into()) && Grid::of_maze(maze).cycles() <= 24;
    let generated: Vec<MazeBoard> = generated_mazes().filter(is_comparable).take(30).collect();
    for (name, mazes) in
        [("stored", stored_mazes("corpus/maze", "corridors-")), ("generated", generated)]
    {
        let time_both = |maze: &MazeBoard| {
            let grid = Grid::of_maze(maze);
            assert_eq!(maze.count(), Some((grid.path_lengths().count() as u64).into()));
            (seconds(|| black_box(maze).count()), seconds(|| grid.path_lengths().count()))
        };
        let times: Vec<(f64, f64)> = mazes.iter().map(time_both).collect();
        let (ours, theirs) =
            (median(times.iter().map(|time| time.0)), median(times.iter().map(|time| time.1)));
        let count = mazes.len();
        println!(
            "maze, {count} {name} 20x20: median {:.0} µs, petgraph {:.1} ms: {:.0}x",
            ours * 1e6,
            theirs * 1e3,
            theirs / ours
        );
    }
}

pub fn slowest_maze() {
    for (name, mazes) in [
        ("hunted", stored_mazes("benches/slow-mazes", "")),
        ("generated", generated_mazes().take(1000).collect()),
    ] {
        let slowest =
            mazes.iter().map(|maze| seconds(|| black_box(maze).count())).fold(0.0, f64::max);
        println!("slowest of {} {name} mazes: {:.2} ms", mazes.len(), slowest * 1e3);
    }
}

pub fn barn() {
    let fields: Vec<Barn> = (1..=25)
        .map(|k| format!("5 5 {k} {}", "..... ".repeat(5)).parse().expect("it is valid"))
        .collect();
    let ours = fields.iter().map(|field| seconds(|| black_box(field).count())).fold(0.0, f64::max);
    let theirs = fields
        .iter()
        .map(|field| seconds(|| black_box(field).reference_count()))
        .fold(0.0, f64::max);
    println!(
        "barn, open 5x5, each one's slowest K: {:.0} µs, reference {:.0} µs: {:.0}x",
        ours * 1e6,
        theirs * 1e6,
        theirs / ours
    );
}

pub fn traverse() {
    let ones: Traverse = "1111111111\n".repeat(10).parse().expect("it is valid");
    let (ours, theirs) =
        (seconds(|| black_box(&ones).count()), seconds(|| black_box(&ones).reference_count()));
    println!(
        "traverse, 10x10 ones: {:.0} ns, reference {:.0} µs: {:.0}x",
        ours * 1e9,
        theirs * 1e6,
        theirs / ours
    );
}

pub fn exact() {
    let scratch = tempfile::tempdir().expect("there is a temporary folder");
    let file = scratch.path().join("maze.in");
    for (name, walls) in [("open", &[][..]), ("5 walls", &[30, 61, 84, 100, 137])] {
        let inner: Vec<&str> =
            (1..168).map(|cell| if walls.contains(&cell) { "-1" } else { "0" }).collect();
        fs::write(&file, format!("13 1 {} -2", inner.join(" "))).expect("the folder is writable");
        let ours = run(Command::new(GRIDFUZZ).args(["solve", "maze", "--exact"]).arg(&file))
            .expect("it counts");
        print!("exact, 13x13 {name}: {:.3} s and {:.0} MiB, ", ours.seconds, ours.peak_mib);
        let script = format!("{ROOT}/benches/speed/count_with_graphillion.py");
        match run(Command::new("python3").arg(script).arg(&file).env("OMP_NUM_THREADS", "1")) {
            Some(theirs) => {
                assert_eq!(ours.stdout, theirs.stdout);
                println!(
                    "Graphillion {:.1} s and {:.0} MiB: {:.0}x",
                    theirs.seconds,
                    theirs.peak_mib,
                    theirs.seconds / ours.seconds
                );
            }
            None => println!("Graphillion is missing"),
        }
    }
    let walled = stored_mazes("tests/data/maze-over-promise", "");
    let slowest =
        walled.iter().map(|maze| seconds(|| ExactCounter::new().count(maze))).fold(0.0, f64::max);
    println!("exact, slowest of {} walled 20x20: {:.0} ms", walled.len(), slowest * 1e3);
}
