//! Capacity faults for `traverse`.

use super::limit::Limit;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// Cells are numbered in reading order, so every jump goes to a higher number.
struct Board {
    n: usize,
    digits: Vec<usize>,
    goal: usize,
}

impl Board {
    fn parse(input: &str) -> Self {
        let rows = input.split_whitespace().skip(1).flat_map(str::bytes);
        let digits: Vec<usize> = rows.map(|digit| usize::from(digit - b'0')).collect();
        Self { n: digits.len().isqrt(), goal: digits.len() - 1, digits }
    }

    fn right(&self, cell: usize) -> Option<usize> {
        let jump = self.digits[cell];
        (jump > 0 && cell % self.n + jump < self.n).then_some(cell + jump)
    }

    fn down(&self, cell: usize) -> Option<usize> {
        let jump = self.digits[cell];
        (jump > 0 && cell / self.n + jump < self.n).then_some(cell + jump * self.n)
    }

    fn jumps(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.right(cell).into_iter().chain(self.down(cell))
    }

    /// A table of counts that is 1 at `cell` and 0 elsewhere.
    fn one_at(&self, cell: usize) -> Vec<u64> {
        (0..=self.goal).map(|other| u64::from(other == cell)).collect()
    }
}

/// Sweeps a table backwards from the target. The counts are kept in an `i16`.
pub fn short_count(input: &str, slip: bool) -> u64 {
    let (board, limit) = (Board::parse(input), Limit::new(slip, i16::MAX as usize));
    let mut ways = board.one_at(board.goal);
    for cell in (0..board.goal).rev() {
        ways[cell] = board.jumps(cell).map(|next| ways[next]).sum();
        limit.check(ways[cell] as usize);
    }
    ways[0]
}

/// Sums each cell over a list of the cells that jump to it. A list keeps only 8.
pub fn source_list(input: &str, slip: bool) -> u64 {
    let (board, limit) = (Board::parse(input), Limit::new(slip, 8));
    let mut sources: Vec<Vec<usize>> = vec![Vec::new(); board.goal + 1];
    let mut ways = board.one_at(0);
    for cell in 0..=board.goal {
        ways[cell] += sources[cell].iter().map(|&source| ways[source]).sum::<u64>();
        board.jumps(cell).for_each(|next| limit.offer(&mut sources[next], cell));
    }
    ways[board.goal]
}

/// Advances all paths one jump at a time, merged by cell. A layer has room for 40 cells.
pub fn layer_width(input: &str, slip: bool) -> u64 {
    let (board, limit) = (Board::parse(input), Limit::new(slip, 40));
    let (mut layer, mut total) = (BTreeMap::from([(0, 1)]), 0);
    while !layer.is_empty() {
        total += layer.get(&board.goal).unwrap_or(&0);
        for (cell, ways) in std::mem::take(&mut layer) {
            board.jumps(cell).for_each(|next| *layer.entry(next).or_insert(0) += ways);
        }
        limit.check(layer.len());
    }
    total
}

/// Passes new paths on through a work list. The list never reuses its 256 slots.
pub fn work_list(input: &str, slip: bool) -> u64 {
    let (board, limit) = (Board::parse(input), Limit::new(slip, 256));
    let (mut list, mut head, mut fresh) = (vec![0], 0, board.one_at(0));
    while let Some(&cell) = list.get(head) {
        head += 1;
        let ways = if cell == board.goal { 0 } else { std::mem::take(&mut fresh[cell]) };
        for next in board.jumps(cell) {
            if fresh[next] == 0 {
                limit.offer(&mut list, next);
            }
            fresh[next] += ways;
        }
    }
    fresh[board.goal]
}

/// Takes jumps from a heap by landing cell and merges them there. The heap has 40 slots.
pub fn jump_heap(input: &str, slip: bool) -> u64 {
    let (board, limit) = (Board::parse(input), Limit::new(slip, 40));
    let mut heap = BinaryHeap::from([(Reverse(0), 1)]);
    while let Some((Reverse(cell), mut ways)) = heap.pop() {
        while let Some(&(_, more)) = heap.peek().filter(|top| top.0 == Reverse(cell)) {
            ways += more;
            heap.pop();
        }
        if cell == board.goal {
            return ways;
        }
        heap.extend(board.jumps(cell).map(|next| (Reverse(next), ways)));
        limit.check(heap.len());
    }
    0
}

/// Meets in the middle, on the jumps that reach the long antidiagonal. It keeps only 32.
pub fn crossing_list(input: &str, slip: bool) -> u64 {
    let (board, limit) = (Board::parse(input), Limit::new(slip, 32));
    let early = |cell: usize| cell == 0 || cell / board.n + cell % board.n + 1 < board.n;
    let (mut before, mut after) = (board.one_at(0), board.one_at(board.goal));
    let mut crossings = Vec::new();
    for cell in (0..board.goal).filter(|&cell| early(cell)) {
        for next in board.jumps(cell) {
            if early(next) {
                before[next] += before[cell];
            } else if before[cell] > 0 {
                limit.offer(&mut crossings, (cell, next));
            }
        }
    }
    for cell in (0..board.goal).rev().filter(|&cell| !early(cell)) {
        after[cell] = board.jumps(cell).map(|next| after[next]).sum();
    }
    after[0] + crossings.iter().map(|&(from, to)| before[from] * after[to]).sum::<u64>()
}

/// Slides all paths along the rows, then down the columns, in rounds. It stops after 8.
pub fn slide_rounds(input: &str, slip: bool) -> u64 {
    let (board, limit) = (Board::parse(input), Limit::new(slip, 8));
    let cells = board.goal + 1;
    // The paths at each cell that have yet to try a jump right, and a jump down.
    let mut waiting = [board.one_at(0), board.one_at(0)];
    let (mut total, mut round) = (u64::from(cells == 1), 1);
    while waiting.iter().flatten().any(|&ways| ways > 0) && limit.holds(round) {
        for (side, jump) in [Board::right, Board::down].into_iter().enumerate() {
            for cell in 0..cells {
                let ways = std::mem::take(&mut waiting[side][cell]);
                match jump(&board, cell) {
                    Some(next) if next == board.goal => total += ways,
                    Some(next) => waiting.iter_mut().for_each(|table| table[next] += ways),
                    None => {}
                }
            }
        }
        round += 1;
    }
    total
}

/// Recurses with a memo in a hash table of 101 slots. It gives up after 32 linear probes.
pub fn memo_probes(input: &str, slip: bool) -> u64 {
    fn count(board: &Board, cell: usize, memo: &mut [Option<(usize, u64)>], limit: Limit) -> u64 {
        let (mut slot, mut probes) = ((cell / board.n * 31 + cell % board.n) % memo.len(), 1);
        while let Some((key, ways)) = memo[slot] {
            if key == cell {
                return ways;
            }
            (slot, probes) = ((slot + 1) % memo.len(), probes + 1);
            limit.check(probes);
        }
        memo[slot] = Some((cell, 0));
        let onward: u64 = board.jumps(cell).map(|next| count(board, next, memo, limit)).sum();
        let ways = onward + u64::from(cell == board.goal);
        memo[slot] = Some((cell, ways));
        ways
    }
    count(&Board::parse(input), 0, &mut [None; 101], Limit::new(slip, 32))
}
