//! A map with pairs of ends: a Moving AI benchmark, or a maze like theirs.

use std::fs;
use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub type Pos = (usize, usize);
/// Whether each cell is open, row by row.
pub type Map = Vec<Vec<bool>>;

/// The scenarios of one map, which lies beside them. `gridfuzz replay` says what is wrong with a file.
pub fn published(scenarios: &Path) -> Option<(Map, Vec<[Pos; 2]>)> {
    let text = fs::read_to_string(scenarios).ok()?;
    let lines = text.lines().skip(1).map(|line| line.split_whitespace().collect::<Vec<_>>());
    let lines: Vec<Vec<&str>> = lines.filter(|fields| !fields.is_empty()).collect();
    let ends = |fields: &Vec<&str>| {
        let number = |index: usize| fields.get(index)?.parse().ok();
        Some([(number(5)?, number(4)?), (number(7)?, number(6)?)])
    };
    let name = Path::new(lines.first()?.get(1)?).file_name()?;
    let map = fs::read_to_string(scenarios.with_file_name(name)).ok()?;
    let row = |row: &str| row.chars().map(|cell| ".GS".contains(cell)).collect();
    Some((map.lines().skip(4).map(row).collect(), lines.iter().map(ends).collect::<Option<_>>()?))
}

/// A 512×512 maze with corridors 32 wide, dug depth first, and 200 pairs of ends.
pub fn generated() -> (Map, Vec<[Pos; 2]>) {
    const SIDE: usize = 512;
    /// A corridor and its wall.
    const PITCH: usize = 33;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut map = vec![vec![false; SIDE]; SIDE];
    // Each room is named by its top left cell.
    let mut trail = vec![(1_usize, 1_usize)];
    while let Some(&(row, col)) = trail.last() {
        let mut rooms = vec![
            (row, col + PITCH),
            (row + PITCH, col),
            (row, col.wrapping_sub(PITCH)),
            (row.wrapping_sub(PITCH), col),
        ];
        rooms.retain(|&(row, col)| row < SIDE && col < SIDE && !map[row][col]);
        if rooms.is_empty() {
            trail.pop();
            continue;
        }
        let next = rooms[random.random_range(0..rooms.len())];
        let span = |from: usize, to: usize| from.min(to)..SIDE.min(from.max(to) + PITCH - 1);
        map[span(row, next.0)].iter_mut().for_each(|cells| cells[span(col, next.1)].fill(true));
        trail.push(next);
    }
    let cells =
        std::iter::repeat_with(|| (random.random_range(0..SIDE), random.random_range(0..SIDE)));
    let open: Vec<Pos> = cells.filter(|&(row, col)| map[row][col]).take(400).collect();
    (map, open.chunks(2).map(|ends| [ends[0], ends[1]]).collect())
}
