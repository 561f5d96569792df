//! The optimized pathfinder against the `pathfinding` crate's A*, on the same queries in one run.
//!
//! `cargo bench --bench shortest -- [FILE.scen]` takes a Moving AI benchmark, and without one a
//! generated 512×512 maze.

mod maps;
mod peer;

use std::f64::consts::SQRT_2;
use std::time::{Duration, Instant};

use gridfuzz::{MovingAi, PathProblem};

use maps::{Map, Pos};
use peer::Peer;

fn main() {
    let file = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let (map, queries) = file.as_ref().map_or_else(maps::generated, |file| {
        maps::published(file.as_ref()).expect("it is a .scen file with its map beside it")
    });
    let (case, peer) = (as_a_case(&map, queries[0][0]), Peer::new(&map));
    let (mut ours, mut theirs) = (Duration::ZERO, Duration::ZERO);
    // In turns, so that a busy spell of the machine slows both.
    for &[start, goal] in &queries {
        let our_length = timed(&mut ours, || MovingAi::cheapest_path(&case, start, goal));
        let their_length = timed(&mut theirs, || peer.path([start, goal]));
        assert!((our_length - their_length).abs() < 1e-6, "from {start:?} to {goal:?}");
    }
    let [ours, theirs] = [ours, theirs].map(|time| time.as_secs_f64() * 1e3 / queries.len() as f64);
    println!(
        "{}, {} queries: mean {ours:.2} ms, pathfinding's A* {theirs:.2} ms: {:.1}x",
        file.as_deref().unwrap_or("generated 512x512 maze"),
        queries.len(),
        theirs / ours
    );
}

/// A case needs one query, so it gets one from an open cell to itself.
fn as_a_case(map: &Map, (row, col): Pos) -> MovingAi {
    let cells: String =
        map.iter().flatten().map(|&is_open| if is_open { "1 " } else { "0 " }).collect();
    let text = format!("{} {} {cells} 1 path {row} {col} {row} {col}", map.len(), map[0].len());
    text.parse().expect("the judge allows this map")
}

/// Adds the time of a search to `total`, and gives the length of its path, or 0 for none.
fn timed(total: &mut Duration, search: impl FnOnce() -> Option<Vec<Pos>>) -> f64 {
    let started = Instant::now();
    let path = search().unwrap_or_default();
    *total += started.elapsed();
    let is_diagonal = |step: &[Pos]| step[0].0 != step[1].0 && step[0].1 != step[1].1;
    path.windows(2).map(|step| if is_diagonal(step) { SQRT_2 } else { 1.0 }).sum()
}
