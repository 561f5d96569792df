//! The `pathfinding` crate's A*, set up to be quick: a flat map with a border, built once; small
//! nodes; whole costs; successors that allocate nothing; and the octile distance as its estimate.

use pathfinding::prelude::astar;

use crate::maps::{Map, Pos};

/// Their ratio is √2 to ten digits.
const STRAIGHT: u32 = 80_782;
const DIAGONAL: u32 = 114_243;
const STEPS: [(i16, i16); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

pub struct Peer {
    width: usize,
    is_open: Vec<bool>,
}

impl Peer {
    pub fn new(map: &Map) -> Self {
        let width = map[0].len() + 2;
        let mut is_open = vec![false; (map.len() + 2) * width];
        for (padded, row) in is_open.chunks_mut(width).skip(1).zip(map) {
            padded[1..width - 1].copy_from_slice(row);
        }
        Self { width, is_open }
    }

    pub fn path(&self, ends: [Pos; 2]) -> Option<Vec<Pos>> {
        let [start, goal] = ends.map(|(row, col)| (row as i16 + 1, col as i16 + 1));
        let is_open = |row: i16, col: i16| self.is_open[row as usize * self.width + col as usize];
        let successors = |&(row, col): &(i16, i16)| {
            STEPS.iter().filter_map(move |&(down, right)| {
                let next = (row + down, col + right);
                let is_straight = down == 0 || right == 0;
                let is_legal = is_open(next.0, next.1)
                    && (is_straight || is_open(row, next.1) && is_open(next.0, col));
                is_legal.then_some((next, if is_straight { STRAIGHT } else { DIAGONAL }))
            })
        };
        let estimate = |&(row, col): &(i16, i16)| {
            let [rows, cols] = [row.abs_diff(goal.0), col.abs_diff(goal.1)].map(u32::from);
            rows.max(cols) * STRAIGHT + rows.min(cols) * (DIAGONAL - STRAIGHT)
        };
        let (path, _) = astar(&start, successors, estimate, |&cell| cell == goal)?;
        Some(path.into_iter().map(|(row, col)| (row as usize - 1, col as usize - 1)).collect())
    }
}
