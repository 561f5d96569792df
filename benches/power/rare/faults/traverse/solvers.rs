use std::collections::HashMap;

use super::board::{Board, Cell, MAX_SIZE, START, Table};

/// A cell with only ones between it and the target is worth a binomial coefficient.
/// The slip recognises such a rectangle by its sum alone, so a 0 and a 2 cancel out.
pub fn ones_by_sum(input: &str, slip: bool) -> u64 {
    const WORTHWHILE_SIDE: usize = 7;
    let board = Board::parse(input);
    let size = board.size;
    let mut ways = Table::<u64>::default();
    ways[size - 1][size - 1] = 1;
    for (r, c) in board.cells().rev().skip(1) {
        let (height, width) = (size - r, size - c);
        let digits = || board.digits[r..size].iter().flat_map(|row| &row[c..size]);
        let only_ones = height.min(width) >= WORTHWHILE_SIDE
            && digits().sum::<usize>() == height * width
            && (slip || digits().all(|&digit| digit > 0));
        ways[r][c] = if only_ones {
            (1..height as u64).fold(1, |product, i| product * (width as u64 - 1 + i) / i)
        } else {
            board.jumps((r, c)).map(|(r, c)| ways[r][c]).sum()
        };
    }
    ways[0][0]
}

/// Equal rows share one matrix of the paths along the row, found by the row's packed digits.
/// The slip packs them into 32 bits, which pushes out all but the last eight.
pub fn row_cache_key(input: &str, slip: bool) -> u64 {
    let board = Board::parse(input);
    let size = board.size;
    let mut cache: HashMap<u64, Table<u64>> = HashMap::new();
    let mut arrivals = Table::<u64>::default();
    arrivals[0][0] = 1;
    let mut answer = 0;
    for (r, row) in board.digits[..size].iter().enumerate() {
        let packed = row[..size].iter().fold(0, |key, &digit| (key << 4) | digit as u64);
        let key = if slip { u64::from(packed as u32) } else { packed };
        let along = cache.entry(key).or_insert_with(|| paths_along(&row[..size]));
        for c in 0..size {
            let ways: u64 = (0..=c).map(|from| arrivals[r][from] * along[from][c]).sum();
            if let [_, Some((below, _))] = board.landings((r, c)) {
                arrivals[below][c] += ways;
            }
            if (r, c) == board.target() {
                answer = ways;
            }
        }
    }
    answer
}

fn paths_along(row: &[usize]) -> Table<u64> {
    let mut along = Table::default();
    for (from, reached) in along.iter_mut().enumerate() {
        let mut column = from;
        while let Some(&digit) = row.get(column) {
            reached[column] = 1;
            if digit == 0 {
                break;
            }
            column += digit;
        }
    }
    along
}

/// Each cell pulls its count from a fixed-size list of the cells that jump to it.
/// The slip sizes the list for one direction, though jumps come from the left and from above.
pub fn source_slots(input: &str, slip: bool) -> u64 {
    let board = Board::parse(input);
    let slots = if slip { MAX_SIZE } else { 2 * MAX_SIZE };
    let mut storage = vec![START; MAX_SIZE * MAX_SIZE * slots];
    let mut sources: Vec<&mut [Cell]> = storage.chunks_mut(slots).collect();
    let mut used = Table::<usize>::default();
    for from in board.cells() {
        for (r, c) in board.jumps(from) {
            sources[r * MAX_SIZE + c][used[r][c]] = from;
            used[r][c] += 1;
        }
    }
    let mut ways = Table::<u64>::default();
    ways[0][0] = 1;
    for (r, c) in board.cells().skip(1) {
        ways[r][c] = sources[r * MAX_SIZE + c][..used[r][c]].iter().map(|&(r, c)| ways[r][c]).sum();
    }
    ways[board.size - 1][board.size - 1]
}

/// Counts take twelve bits, and the all-ones value says that the count is in a side table.
/// The slip stores a count equal to that marker inline.
pub fn escape_marker(input: &str, slip: bool) -> u64 {
    const ESCAPE: u16 = 0xfff;
    let board = Board::parse(input);
    let mut inline = Table::<u16>::default();
    let mut large = Table::<u64>::default();
    let largest_inline = u64::from(if slip { ESCAPE } else { ESCAPE - 1 });
    let mut ways = 0;
    for (r, c) in board.cells().rev() {
        let read = |(r, c): Cell| match inline[r][c] {
            ESCAPE => large[r][c],
            small => u64::from(small),
        };
        ways = u64::from((r, c) == board.target()) + board.jumps((r, c)).map(read).sum::<u64>();
        if ways <= largest_inline {
            inline[r][c] = ways as u16;
        } else {
            inline[r][c] = ESCAPE;
            large[r][c] = ways;
        }
    }
    ways
}

/// Counts in bytes modulo two primes and joins the results by the Chinese remainder theorem.
/// The slip subtracts the first residue without reducing it by the smaller prime.
pub fn residue_underflow(input: &str, slip: bool) -> u64 {
    const LARGER: u64 = 251;
    const SMALLER: u64 = 241;
    // The inverse of LARGER modulo SMALLER.
    const INVERSE: u64 = 217;
    let board = Board::parse(input);
    let [first, second] = [LARGER, SMALLER].map(|prime| {
        let mut ways = Table::<u8>::default();
        ways[board.size - 1][board.size - 1] = 1;
        for (r, c) in board.cells().rev().skip(1) {
            let sum: u64 = board.jumps((r, c)).map(|(r, c)| u64::from(ways[r][c])).sum();
            ways[r][c] = (sum % prime) as u8;
        }
        u64::from(ways[0][0])
    });
    let reduced = if slip { first } else { first % SMALLER };
    first + LARGER * ((second + SMALLER - reduced) % SMALLER * INVERSE % SMALLER)
}

/// Sweeps the diagonals and gives up after a run of empty ones that no jump can clear.
/// The slip gives up after eight, which a 9 does clear.
pub fn empty_diagonals(input: &str, slip: bool) -> u64 {
    let board = Board::parse(input);
    let hopeless_run = if slip { 8 } else { 9 };
    let mut ways = Table::<u64>::default();
    ways[0][0] = 1;
    let mut run = 0;
    for sum in 0..2 * board.size - 1 {
        run += 1;
        for (r, c) in board.diagonal(sum) {
            if ways[r][c] > 0 {
                run = 0;
                for (to_r, to_c) in board.jumps((r, c)) {
                    ways[to_r][to_c] += ways[r][c];
                }
            }
        }
        if run == hopeless_run {
            return 0;
        }
    }
    ways[board.size - 1][board.size - 1]
}

/// If every cell reached after the first jump right equals its mirror image, doubles that half.
/// The slip compares only the reached cells above the diagonal, though a jump can cross it.
pub fn mirrored_half(input: &str, slip: bool) -> u64 {
    let board = Board::parse(input);
    let [Some(right), _] = board.landings(START) else { return board.count() };
    let ways = board.ways_from(right);
    let mirrored = board
        .cells()
        .filter(|&(r, c)| ways[r][c] > 0 && (!slip || r < c))
        .all(|(r, c)| board.digits[r][c] == board.digits[c][r]);
    if mirrored { 2 * ways[board.size - 1][board.size - 1] } else { board.count() }
}

/// Multiplies the counts between bottlenecks: reached cells alone on a diagonal no jump clears.
/// The slip looks for such jumps only on the last three occupied diagonals.
pub fn bottleneck_window(input: &str, slip: bool) -> u64 {
    let board = Board::parse(input);
    let window = if slip { 3 } else { 9 };
    let ways = board.ways_from(START);
    let mut farthest_landings = Vec::new();
    let (mut from, mut product) = (START, 1);
    for sum in 0..2 * board.size - 1 {
        let reached: Vec<Cell> = board.diagonal(sum).filter(|&(r, c)| ways[r][c] > 0).collect();
        if let [only] = reached[..]
            && farthest_landings.iter().rev().take(window).all(|&landing| landing <= sum)
        {
            product *= board.paths(from, only);
            from = only;
        }
        let landings = reached.iter().flat_map(|&cell| board.jumps(cell));
        farthest_landings.extend(landings.map(|(r, c)| r + c).max());
    }
    product * board.paths(from, board.target())
}

/// Shrinks the board by the common divisor of its side and its usable reached digits.
/// The slip also divides the digits that were too long, and rounding down can make one usable.
pub fn common_divisor(input: &str, slip: bool) -> u64 {
    let board = Board::parse(input);
    let ways = board.ways_from(START);
    let usable = |cell| board.jumps(cell).next().is_some();
    let divisor = board
        .cells()
        .filter(|&(r, c)| ways[r][c] > 0 && usable((r, c)))
        .fold(board.size - 1, |divisor, (r, c)| gcd(divisor, board.digits[r][c]));
    if divisor < 2 || !usable(START) || 2 * divisor >= board.size {
        return ways[board.size - 1][board.size - 1];
    }
    let mut small = Board { size: (board.size - 1) / divisor + 1, digits: Table::default() };
    for (r, c) in small.cells() {
        let cell = (r * divisor, c * divisor);
        if slip || usable(cell) {
            small.digits[r][c] = board.digits[cell.0][cell.1] / divisor;
        }
    }
    small.count()
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Cells with the same pair of successors share one node, as in a decision diagram.
/// The slip finds the node by `31 * right + down`, which is ambiguous past 31 nodes.
pub fn shared_nodes(input: &str, slip: bool) -> u64 {
    const DEAD: usize = 0;
    const ARRIVED: usize = 1;
    let board = Board::parse(input);
    let base = if slip { 31 } else { 127 };
    let mut node_of = Table::<usize>::default();
    node_of[board.size - 1][board.size - 1] = ARRIVED;
    let mut ways = vec![0, 1];
    let mut nodes = HashMap::new();
    for (r, c) in board.cells().rev().skip(1) {
        let [right, down] =
            board.landings((r, c)).map(|to| to.map_or(DEAD, |(r, c)| node_of[r][c]));
        node_of[r][c] = match (right, down) {
            (DEAD, only) | (only, DEAD) => only,
            _ => *nodes.entry(base * right + down).or_insert_with(|| {
                ways.push(ways[right] + ways[down]);
                ways.len() - 1
            }),
        };
    }
    ways[node_of[0][0]]
}
