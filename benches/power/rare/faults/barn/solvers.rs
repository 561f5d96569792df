use std::collections::{BTreeMap, HashMap};

use super::field::{Field, MAX_CELLS, bit, members};

/// Remembers counts by reachable region, position and moves left, packed into one key.
/// The slip's key has 32 bits, which leaves two for the moves.
pub fn packed_state(input: &str, slip: bool) -> u64 {
    struct Memo {
        key_mask: u64,
        counts: HashMap<u64, u64>,
    }
    fn count(field: &Field, memo: &mut Memo, at: usize, free: u32, moves: usize) -> u64 {
        if at == field.goal || moves == 0 {
            return u64::from(at == field.goal && moves == 0);
        }
        let region = field.flood(field.goal, free & !bit(at));
        if (region.count_ones() as usize) < moves {
            return 0;
        }
        // The position fixes the parity of the moves, so their lowest bit is left out.
        let key =
            (u64::from(region) | ((at as u64) << 25) | ((moves as u64 / 2) << 30)) & memo.key_mask;
        if let Some(&known) = memo.counts.get(&key) {
            return known;
        }
        let steps = members(field.adjacent[at] & region);
        let total = steps.map(|next| count(field, memo, next, region, moves - 1)).sum();
        memo.counts.insert(key, total);
        total
    }
    let field = Field::parse(input);
    let key_mask = if slip { u64::from(u32::MAX) } else { u64::MAX };
    let mut memo = Memo { key_mask, counts: HashMap::new() };
    count(&field, &mut memo, field.start, field.open, field.moves)
}

/// On a square field that is symmetric about the line through both ends, doubles the step right.
/// The slip tests for symmetry about the other diagonal.
pub fn wrong_diagonal(input: &str, slip: bool) -> u64 {
    let field = Field::parse(input);
    let last = field.rows - 1;
    let symmetric = field.rows == field.cols
        && field.rows > 2
        && members(field.open).all(|cell| {
            let (r, c) = (cell / field.cols, cell % field.cols);
            if slip { field.is_open(c, r) } else { field.is_open(last - c, last - r) }
        });
    if !symmetric {
        return field.count();
    }
    2 * field.count_where(|from, to, _, _| from != field.start || to == from + 1)
}

/// When the path must be a shortest one, counts by a table of moves up and right.
/// The slip takes the shortest length from a flood fill, though a detour needs other moves.
pub fn shortest_is_monotone(input: &str, slip: bool) -> u64 {
    let field = Field::parse(input);
    let shortest = if slip {
        field.layers(field.start, field.open).position(|layer| layer & bit(field.goal) != 0)
    } else {
        Some(field.rows + field.cols - 2)
    };
    if shortest != Some(field.moves) {
        return field.count();
    }
    let mut ways = vec![0; field.cols];
    ways[0] = 1;
    for r in (0..field.rows).rev() {
        let mut from_left = 0;
        for (c, count) in ways.iter_mut().enumerate() {
            *count = if field.is_open(r, c) { *count + from_left } else { 0 };
            from_left = *count;
        }
    }
    ways[field.cols - 1]
}

/// A path alternates chessboard colours, so it stops when either colour runs short.
/// The slip colours by the parity of the cell number, which gives stripes on an even width.
pub fn striped_colours(input: &str, slip: bool) -> u64 {
    let field = Field::parse(input);
    if field.rows.min(field.cols) < 4 {
        // Too few paths for the bound to pay.
        return field.count();
    }
    let parity =
        |cell: usize| (if slip { cell } else { cell / field.cols + cell % field.cols }) % 2;
    let black: u32 = members(field.open).filter(|&cell| parity(cell) == 0).map(bit).sum();
    field.count_where(|_, _, free, moves| {
        let scarcer = (free & black).count_ones().min((free & !black).count_ones());
        scarcer as usize >= moves / 2
    })
}

/// Meets in the middle, joining the half paths from both ends by their sets of cells.
/// The slip keeps the goal's halves in a set, so two orders of the same cells count as one.
pub fn merged_halves(input: &str, slip: bool) -> u64 {
    let field = Field::parse(input);
    let mut halves = [const { Vec::new() }; MAX_CELLS];
    let half = field.moves / 2;
    field.walk(field.goal, field.open, half, &mut |middle, free| {
        let cells = field.open & !free & !bit(middle);
        if !(slip && halves[middle].contains(&cells)) {
            halves[middle].push(cells);
        }
    });
    let mut total = 0;
    field.walk(field.start, field.open, field.moves - half, &mut |middle, free| {
        total += halves[middle].iter().filter(|&&cells| cells & !free == 0).count() as u64;
    });
    total
}

/// Cuts off a path through every open cell when it hits the border or itself with both sides free.
/// The slip also cuts it off at a tree, which does not split the field.
pub fn split_at_tree(input: &str, slip: bool) -> u64 {
    let field = Field::parse(input);
    if field.moves + 1 != field.open.count_ones() as usize {
        return field.count();
    }
    field.count_where(|from, to, free, _| {
        let [(from_r, from_c), (r, c)] = [from, to].map(|at| (at / field.cols, at % field.cols));
        let (ahead_r, ahead_c) = ((2 * r).wrapping_sub(from_r), (2 * c).wrapping_sub(from_c));
        let blocked = if field.is_open(ahead_r, ahead_c) {
            free & bit(ahead_r * field.cols + ahead_c) == 0
        } else {
            slip || ahead_r >= field.rows || ahead_c >= field.cols
        };
        !blocked || (field.adjacent[to] & free).count_ones() < 2
    })
}

struct Corridor {
    end: usize,
    moves: usize,
    copies: u64,
}

/// Contracts corridors, and merges parallel ones into one with a multiplicity.
/// The slip merges them even when their lengths differ.
pub fn parallel_corridors(input: &str, slip: bool) -> u64 {
    fn count(exits: &[Vec<Corridor>], at: usize, goal: usize, seen: u32, moves: usize) -> u64 {
        if at == goal {
            return u64::from(moves == 0);
        }
        let seen = seen | bit(at);
        let usable = exits[at].iter().filter(|way| seen & bit(way.end) == 0 && way.moves <= moves);
        usable.map(|way| way.copies * count(exits, way.end, goal, seen, moves - way.moves)).sum()
    }
    let field = Field::parse(input);
    if field.open.count_ones() < 16 {
        // Too few paths for the contraction to pay.
        return field.count();
    }
    let is_junction = |cell: usize| {
        cell == field.start || cell == field.goal || field.adjacent[cell].count_ones() != 2
    };
    let mut exits: [Vec<Corridor>; MAX_CELLS] = Default::default();
    for junction in members(field.open).filter(|&cell| is_junction(cell)) {
        for first in members(field.adjacent[junction]) {
            let (mut behind, mut end, mut moves) = (junction, first, 1);
            while !is_junction(end) {
                let ahead = (field.adjacent[end] & !bit(behind)).trailing_zeros() as usize;
                (behind, end, moves) = (end, ahead, moves + 1);
            }
            let known = &mut exits[junction];
            match known.iter_mut().find(|way| way.end == end && (slip || way.moves == moves)) {
                Some(twin) => twin.copies += 1,
                None => known.push(Corridor { end, moves, copies: 1 }),
            }
        }
    }
    count(&exits, field.start, field.goal, 0, field.moves)
}

/// Prunes by distances to the goal, kept four bits a cell with 15 for "unreachable".
/// The slip lets long distances saturate at that marker, not just below it.
pub fn nibble_distances(input: &str, slip: bool) -> u64 {
    const UNREACHABLE: usize = 15;
    let field = Field::parse(input);
    let ceiling = if slip { UNREACHABLE } else { UNREACHABLE - 1 };
    let mut packed = u128::MAX;
    for (distance, layer) in field.layers(field.goal, field.open).enumerate() {
        for cell in members(layer) {
            packed ^= ((UNREACHABLE ^ distance.min(ceiling)) as u128) << (4 * cell);
        }
    }
    field.count_where(|_, to, _, moves| {
        let distance = (packed >> (4 * to)) as usize & 0xf;
        distance != UNREACHABLE && distance < moves
    })
}

/// Splits at the cells every path visits and convolves the stages' counts by length.
/// The slip swaps its two buffers without clearing, which shows from the third branching stage.
pub fn stale_convolution(input: &str, slip: bool) -> u64 {
    fn tally(field: &Field, at: usize, end: usize, free: u32, by_moves: &mut [u64]) {
        if at == end {
            by_moves[0] += 1;
            return;
        }
        for next in members(field.adjacent[at] & free) {
            tally(field, next, end, free & !bit(at), &mut by_moves[1..]);
        }
    }
    let field = Field::parse(input);
    let reaches_goal = |free| field.flood(field.start, free) & bit(field.goal) != 0;
    if !reaches_goal(field.open) {
        return 0;
    }
    let by_distance = field.layers(field.start, field.open).flat_map(members);
    let gates: Vec<usize> = by_distance
        .filter(|&cell| cell == field.start || !reaches_goal(field.open & !bit(cell)))
        .collect();
    let mut forced_moves = 0;
    let mut stages = Vec::new();
    for pair in gates.windows(2) {
        let mut by_moves = [0; MAX_CELLS];
        tally(&field, pair[0], pair[1], field.open, &mut by_moves);
        if by_moves.iter().sum::<u64>() == 1 {
            forced_moves += 1;
        } else {
            stages.push(by_moves);
        }
    }
    let Some((&first, rest)) = stages.split_first() else {
        return u64::from(forced_moves == field.moves);
    };
    let (mut current, mut next) = (first, [0; MAX_CELLS]);
    for stage in rest {
        if !slip {
            next.fill(0);
        }
        for (moves, count) in next.iter_mut().enumerate() {
            *count += (0..=moves).map(|own| stage[own] * current[moves - own]).sum::<u64>();
        }
        std::mem::swap(&mut current, &mut next);
    }
    field.moves.checked_sub(forced_moves).map_or(0, |moves| current[moves])
}

/// What crosses one edge of the frontier between the cells decided and the rest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Plug {
    Empty,
    /// The left end of a strand with both ends on the frontier.
    Opening,
    /// The right end of such a strand.
    Closing,
    /// A strand that leads to the start or the goal.
    Loose,
}

type Frontier = [Plug; 6];

/// A broken-profile dynamic program over bracket sequences.
/// The slip ignores nesting when it scans leftwards for a bracket's partner.
pub fn nested_plugs(input: &str, slip: bool) -> u64 {
    let field = Field::parse(input);
    if field.start == field.goal {
        return 1;
    }
    let empty: Frontier = [Plug::Empty; 6];
    let mut states = BTreeMap::from([((empty, 0), 1)]);
    for cell in 0..field.rows * field.cols {
        let (r, c) = (cell / field.cols, cell % field.cols);
        for ((mut frontier, moves), ways) in std::mem::take(&mut states) {
            if c == 0 {
                frontier.rotate_right(1);
            }
            for after in plug_steps(&field, cell, frontier, slip) {
                let [down, right] = [after[c], after[c + 1]].map(|plug| plug != Plug::Empty);
                let moves = moves + usize::from(down) + usize::from(right);
                let fits =
                    (!down || field.is_open(r + 1, c)) && (!right || field.is_open(r, c + 1));
                if fits && moves <= field.moves {
                    *states.entry((after, moves)).or_default() += ways;
                }
            }
        }
    }
    states.get(&(empty, field.moves)).copied().unwrap_or(0)
}

/// The frontiers that can follow `before` once `cell` is decided, whether or not they fit.
fn plug_steps(field: &Field, cell: usize, before: Frontier, slip: bool) -> Vec<Frontier> {
    use Plug::{Closing, Empty, Loose, Opening};
    let c = cell % field.cols;
    let leaving = |down, right| {
        let mut after = before;
        (after[c], after[c + 1]) = (down, right);
        after
    };
    let relabelled = |slot, plug| {
        let mut after = leaving(Empty, Empty);
        after[partner(&before, slot, slip)] = plug;
        vec![after]
    };
    let is_end = cell == field.start || cell == field.goal;
    match (is_end, before[c], before[c + 1]) {
        (true, Empty, Empty) => vec![leaving(Loose, Empty), leaving(Empty, Loose)],
        (false, Empty, Empty) if field.open & bit(cell) == 0 => vec![before],
        (false, Empty, Empty) => vec![before, leaving(Opening, Closing)],
        (false, Empty, plug) | (false, plug, Empty) => {
            vec![leaving(plug, Empty), leaving(Empty, plug)]
        }
        (true, Loose, Empty) | (true, Empty, Loose) => vec![leaving(Empty, Empty)],
        (false, Loose, Loose) | (false, Closing, Opening) => vec![leaving(Empty, Empty)],
        (true, _, Empty) | (false, _, Loose) => relabelled(c, Loose),
        (true, Empty, _) | (false, Loose, _) => relabelled(c + 1, Loose),
        (false, Opening, Opening) => relabelled(c + 1, Opening),
        (false, Closing, Closing) => relabelled(c, Closing),
        // A closed loop, or two strands at an end of the path.
        (false, Opening, Closing) | (true, _, _) => Vec::new(),
    }
}

fn partner(frontier: &Frontier, slot: usize, slip: bool) -> usize {
    let own = frontier[slot];
    let (mut at, mut depth) = (slot, 1);
    while depth > 0 {
        at = if own == Plug::Opening { at + 1 } else { at - 1 };
        match frontier[at] {
            Plug::Empty | Plug::Loose => {}
            plug if plug != own => depth -= 1,
            _ => depth += usize::from(!slip || own == Plug::Opening),
        }
    }
    at
}
