//! Capacity faults for `barn`. A set of cells is a bit mask.

use super::graph::{Corridor, Graph};
use super::limit::Limit;
use std::collections::HashMap;

/// The field, and the K - 1 moves that a path must make. The goal ends the first row.
fn parse(input: &str) -> (Graph, usize) {
    let words: Vec<&str> = input.split_whitespace().collect();
    let (width, cells) = (words[3].len(), words[2].parse::<usize>().expect("K"));
    let open: Vec<bool> = words[3..].concat().bytes().map(|cell| cell == b'.').collect();
    let start = open.len() - width;
    (Graph::grid(width, open, start, width - 1), cells - 1)
}

fn unseen(field: &Graph, cell: usize, seen: u32) -> impl Iterator<Item = usize> {
    field.around(cell).filter(move |next| seen >> next & 1 == 0)
}

/// Counts the ways to the goal in `left` moves. `far` is a lower bound on each cell's distance.
fn count(field: &Graph, far: &[usize], cell: usize, seen: u32, left: usize) -> u64 {
    if cell == field.goal {
        return u64::from(left == 0);
    }
    let moves = unseen(field, cell, seen).filter(|&next| far[next] < left);
    moves.map(|next| count(field, far, next, seen | 1 << cell, left - 1)).sum()
}

/// Searches depth first with a stack of untried moves. The stack keeps only 16.
pub fn move_stack(input: &str, slip: bool) -> u64 {
    let ((field, moves), limit) = (parse(input), Limit::new(slip, 16));
    let (mut stack, mut total) = (vec![(field.start, 0, moves)], 0);
    while let Some((cell, seen, left)) = stack.pop() {
        if cell == field.goal || left == 0 {
            total += u64::from(cell == field.goal && left == 0);
            continue;
        }
        for next in unseen(&field, cell, seen) {
            limit.offer(&mut stack, (next, seen | 1 << cell, left - 1));
        }
    }
    total
}

/// Prunes by distances to the goal, which it relaxes in rounds. It stops after 12.
pub fn distance_rounds(input: &str, slip: bool) -> u64 {
    let ((field, moves), limit) = (parse(input), Limit::new(slip, 12));
    let mut far = vec![field.open.len(); field.open.len()];
    far[field.goal] = 0;
    for _ in (1..=moves).take_while(|&round| limit.holds(round)) {
        let old = far.clone();
        for cell in field.nodes() {
            far[cell] = field.around(cell).map(|next| old[next] + 1).fold(old[cell], usize::min);
        }
    }
    count(&field, &far, field.start, 0, moves)
}

/// Fills in dead ends from a stack, then searches. The stack has room for 8.
pub fn dead_end_stack(input: &str, slip: bool) -> u64 {
    let ((mut field, moves), limit) = (parse(input), Limit::new(slip, 8));
    let dead = |field: &Graph, cell: usize| !field.is_end(cell) && field.around(cell).count() == 1;
    let mut stack: Vec<usize> = field.nodes().filter(|&cell| dead(&field, cell)).collect();
    limit.check(stack.len());
    while let Some(cell) = stack.pop() {
        field.open[cell] = false;
        stack.extend(field.around(cell).filter(|&next| dead(&field, next)));
    }
    count(&field, &[0; 25], field.start, 0, moves)
}

/// Contracts corridors and searches the junctions. A corridor's length has four bits.
pub fn corridor_length(input: &str, slip: bool) -> u64 {
    fn walk(exits: &[Vec<Corridor>], goal: usize, cell: usize, seen: u32, left: usize) -> u64 {
        if cell == goal {
            return u64::from(left == 0);
        }
        let ways = exits[cell].iter().filter(|way| seen >> way.to & 1 == 0 && way.steps <= left);
        ways.map(|way| walk(exits, goal, way.to, seen | 1 << cell, left - way.steps)).sum()
    }
    let ((field, moves), limit) = (parse(input), Limit::new(slip, 15));
    let mut exits: [Vec<Corridor>; 25] = Default::default();
    for way in field.corridors() {
        exits[way.from].push(Corridor { steps: limit.wrap(way.steps), ..way });
    }
    walk(&exits, field.goal, field.start, 0, moves)
}

/// Joins half paths from the two ends at their last cell. A cell keeps only 400 from each end.
pub fn half_bucket(input: &str, slip: bool) -> u64 {
    let ((field, moves), limit) = (parse(input), Limit::new(slip, 400));
    let halves = |end: usize, length: usize| {
        let mut buckets: [Vec<u32>; 25] = Default::default();
        buckets[end].push(1 << end);
        for _ in 0..length {
            for (cell, bucket) in std::mem::take(&mut buckets).into_iter().enumerate() {
                for seen in bucket {
                    for next in unseen(&field, cell, seen) {
                        limit.offer(&mut buckets[next], seen | 1 << next);
                    }
                }
            }
        }
        buckets
    };
    let (heads, tails) = (halves(field.start, moves / 2), halves(field.goal, moves.div_ceil(2)));
    let fits = |cell: usize, head: u32| tails[cell].iter().filter(move |&t| head & t == 1 << cell);
    let joins = |cell: usize| heads[cell].iter().flat_map(move |&head| fits(cell, head));
    field.nodes().flat_map(joins).count() as u64
}

/// Searches one straight run at a time. It has room for 18 runs.
pub fn run_stack(input: &str, slip: bool) -> u64 {
    let ((field, moves), limit) = (parse(input), Limit::new(slip, 18));
    let (mut stack, mut total) = (vec![(field.start, 0, 1 << field.start, 0)], 0);
    while let Some((corner, heading, seen, runs)) = stack.pop() {
        let made = u32::count_ones(seen) as usize - 1;
        total += u64::from(corner == field.goal && made == moves);
        if corner == field.goal || made >= moves || !limit.holds(runs + 1) {
            continue;
        }
        let steps = unseen(&field, corner, seen).map(|next| next.wrapping_sub(corner));
        for step in steps.filter(|&step| step != heading) {
            let (mut cell, mut seen) = (corner, seen);
            while unseen(&field, cell, seen).any(|next| next == cell.wrapping_add(step)) {
                cell = cell.wrapping_add(step);
                seen |= 1 << cell;
                stack.push((cell, step, seen, runs + 1));
            }
        }
    }
    total
}

/// Recurses with a memo keyed by the cell, the moves left and a flood fill of what is left.
/// The key has three bits for the moves.
pub fn memo_key(input: &str, slip: bool) -> u64 {
    type State = (usize, u32, usize);
    type Memo = HashMap<State, u64>;
    fn flood(field: &Graph, cell: usize, seen: u32) -> u32 {
        let spread = |seen: u32, next: usize| flood(field, next, seen);
        if seen >> cell & 1 == 1 { seen } else { field.around(cell).fold(seen | 1 << cell, spread) }
    }
    fn walk(field: &Graph, state: State, memo: &mut Memo, limit: Limit) -> u64 {
        let (cell, seen, left) = state;
        if cell == field.goal || left == 0 {
            return u64::from(cell == field.goal && left == 0);
        }
        let closed = seen | 1 << cell | !flood(field, field.goal, seen | 1 << cell);
        if left > closed.count_zeros() as usize {
            return 0;
        }
        let key = (cell, closed, limit.wrap(left));
        if let Some(&ways) = memo.get(&key) {
            return ways;
        }
        let moves = unseen(field, cell, closed);
        let ways = moves.map(|next| walk(field, (next, closed, left - 1), memo, limit)).sum();
        memo.insert(key, ways);
        ways
    }
    let (field, moves) = parse(input);
    walk(&field, (field.start, 0, moves), &mut Memo::new(), Limit::new(slip, 7))
}

/// Advances all paths a move at a time, checking a list of the trees. The list keeps only 12.
pub fn tree_list(input: &str, slip: bool) -> u64 {
    let ((field, moves), limit) = (parse(input), Limit::new(slip, 12));
    let (cells, mut trees) = (field.open.len(), Vec::new());
    (0..cells).filter(|&cell| !field.open[cell]).for_each(|cell| limit.offer(&mut trees, cell));
    let open = (0..cells).map(|cell| !trees.contains(&cell)).collect();
    let field = Graph::grid(field.goal + 1, open, field.start, field.goal);
    let mut paths = vec![(field.start, 0)];
    for _ in 0..moves {
        for (cell, seen) in std::mem::take(&mut paths) {
            let onward = unseen(&field, cell, seen).filter(|_| cell != field.goal);
            paths.extend(onward.map(|next| (next, seen | 1 << cell)));
        }
    }
    paths.iter().filter(|path| path.0 == field.goal).count() as u64
}
