//! Hunts for the maze, within the promise or past it, that the optimized solver takes longest on.
//!
//! Each new level of running time counts as new coverage, so libFuzzer keeps the board and climbs
//! from it. Each record goes to `slowest.in` in the working folder. The times are those of an
//! instrumented build: the speed benchmark measures the boards in `benches/slow-mazes`.

#![no_main]

use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use gridfuzz::MazeBoard;

const CELLS: usize = 400;
static RECORD_NANOS: AtomicU64 = AtomicU64::new(0);

/// Four bytes place the ends, and each further one is a cell: a wall three times in ten.
fn text(bytes: &[u8]) -> Option<String> {
    let (&[a, b, c, d], walls) = bytes.split_first_chunk()?;
    let is_wall = |cell: usize| walls.get(cell).is_some_and(|byte| byte % 10 >= 7);
    let mut cells: Vec<&str> =
        (0..CELLS).map(|cell| if is_wall(cell) { "-1" } else { "0" }).collect();
    cells[usize::from(u16::from_le_bytes([a, b])) % CELLS] = "1";
    cells[usize::from(u16::from_le_bytes([c, d])) % CELLS] = "-2";
    let rows: Vec<String> = cells.chunks(20).map(|row| row.join(" ") + "\n").collect();
    Some(format!("20\n{}", rows.concat()))
}

fn nanos(board: &MazeBoard) -> u64 {
    let started = Instant::now();
    black_box(board.count());
    started.elapsed().as_nanos() as u64
}

/// One branch for each tenth more time, from 100 µs up.
fn mark_level(nanos: u64) {
    let level = (nanos as f64 / 1e5).log(1.1) as u32;
    macro_rules! branches {
        ($($tens:literal)*) => { $(branches!($tens: 0 1 2 3 4 5 6 7 8 9);)* };
        ($tens:literal: $($ones:literal)*) => { $(if black_box(level) == [$tens * 10, $ones].iter().sum() { black_box(()); })* };
    }
    branches!(0_u32 1_u32 2_u32 3_u32 4_u32 5_u32 6_u32);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(text) = text(bytes) else { return };
    let Ok(board) = text.parse::<MazeBoard>() else { return };
    // The least of several runs, so that a hiccup of the machine is no record.
    let time = (0..3).map(|_| nanos(&board)).min().unwrap_or(0);
    mark_level(time);
    if RECORD_NANOS.fetch_max(time, Ordering::Relaxed) < time {
        println!("record: {} µs", time / 1000);
        std::fs::write("slowest.in", text).expect("the working folder is writable");
    }
});
