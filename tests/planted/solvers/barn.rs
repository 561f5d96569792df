//! Barn by a depth-first search that lists every route of the wanted length.

use std::collections::HashMap;

use gridfuzz::BarnBoard;

use self::Mistake::*;
use super::fixed_vec::FixedVec;
use super::{Cell, cells};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    CallCounterOf16Bits,
    DownThenLeftPruned,
    HomeSealedByDiagonal,
    KReadAsOneDigit,
    MaskStrideOf4,
    MemoBy16BitMask,
    MemoWithoutPosition,
    MirrorsByHalfTurn,
    RouteIn32Bits,
    RoutesOf2048,
    RunsOf18,
    ShortestKRejected,
    SidesSwapped,
    SlackUnderflows,
    StopsAtFirstRoute,
    TreeCostsTwoCells,
    TreesOf20,
    WalksThroughHome,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Move {
    Up,
    Right,
    Down,
    Left,
}

/// A route from the start, as far as it has got.
#[derive(Clone, Copy)]
struct Route {
    end: Cell,
    cells: usize,
    visited: u32,
    /// Two bits for each move, the first move lowest.
    moves: u64,
}

pub fn solve(board: &BarnBoard, mistake: Option<Mistake>) -> String {
    Solver::read(board, mistake).count().to_string()
}

struct Solver {
    mistake: Option<Mistake>,
    rows: usize,
    cols: usize,
    k: usize,
    open: Vec<Vec<bool>>,
    trees: usize,
    calls: u32,
    memo: HashMap<(Option<Cell>, usize, u32), usize>,
    /// The direction of each straight stretch of the current route.
    runs: FixedVec<Move>,
    /// The moves of each finished route.
    routes: FixedVec<u64>,
}

impl Solver {
    fn read(board: &BarnBoard, mistake: Option<Mistake>) -> Self {
        let (rows, cols) = (board.rows(), board.cols());
        let mut trees = FixedVec::limited_if(mistake == Some(TreesOf20), 20);
        trees.extend(cells(rows, cols).filter(|&(row, col)| !board.is_open(row, col)));
        let mut open = match mistake {
            Some(SidesSwapped) => vec![vec![true; rows]; cols],
            _ => vec![vec![true; cols]; rows],
        };
        for &(row, col) in trees.iter() {
            open[row][col] = false;
        }
        let k = match mistake {
            Some(KReadAsOneDigit) if board.k() >= 10 => board.k() / 10,
            _ => board.k(),
        };
        Self {
            mistake,
            rows,
            cols,
            k,
            open,
            trees: trees.len(),
            calls: 0,
            memo: HashMap::new(),
            runs: FixedVec::limited_if(mistake == Some(RunsOf18), 18),
            routes: FixedVec::limited_if(mistake == Some(RoutesOf2048), 2048),
        }
    }

    fn makes(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    fn count(&mut self) -> usize {
        if self.is_hopeless() {
            return 0;
        }
        let start = (self.rows - 1, 0);
        let route = Route { end: start, cells: 1, visited: self.bit(start), moves: 0 };
        if self.makes(MirrorsByHalfTurn) && self.survives_half_turn() {
            return 2 * self.step(route, Move::Right);
        }
        self.walk(route)
    }

    /// Whether the answer is 0 without a search.
    fn is_hopeless(&self) -> bool {
        let (k, area) = (self.k, self.rows * self.cols);
        let shortest = self.rows + self.cols - 1;
        let ruled_out = match self.mistake {
            Some(SlackUnderflows) => (k - shortest) % 2 == 1,
            Some(ShortestKRejected) => k <= shortest,
            Some(TreeCostsTwoCells) => k > shortest && k + 2 * self.trees > area,
            Some(HomeSealedByDiagonal) if self.rows > 1 && self.cols > 1 => {
                !self.open[0][self.cols - 2] && !self.open[1][self.cols - 2]
            }
            _ => false,
        };
        ruled_out || k < shortest || k % 2 != shortest % 2 || k + self.trees > area
    }

    fn survives_half_turn(&self) -> bool {
        let cells = self.open.iter().flatten();
        self.rows == self.cols && self.rows > 1 && cells.clone().eq(cells.rev())
    }

    fn bit(&self, (row, col): Cell) -> u32 {
        let stride = if self.makes(MaskStrideOf4) { 4 } else { 5 };
        1 << (row * stride + col)
    }

    fn home(&self) -> Cell {
        (0, self.cols - 1)
    }

    /// Counts the ways to finish `route`.
    fn walk(&mut self, route: Route) -> usize {
        self.calls = match self.mistake {
            Some(CallCounterOf16Bits) => u32::from(self.calls as u16 + 1),
            _ => self.calls + 1,
        };
        let at_home = route.end == self.home();
        if at_home && route.cells == self.k {
            self.routes.push(route.moves);
            return 1;
        }
        let distance_home = route.end.0 + (self.cols - 1 - route.end.1);
        if route.cells + distance_home > self.k || (at_home && !self.makes(WalksThroughHome)) {
            return 0;
        }
        let key = match self.mistake {
            Some(MemoWithoutPosition) => (None, route.cells, route.visited),
            Some(MemoBy16BitMask) => (Some(route.end), route.cells, route.visited & 0xffff),
            _ => return self.branch(route),
        };
        if let Some(&total) = self.memo.get(&key) {
            return total;
        }
        let total = self.branch(route);
        self.memo.insert(key, total);
        total
    }

    fn branch(&mut self, route: Route) -> usize {
        let mut total = 0;
        for direction in [Move::Up, Move::Right, Move::Down, Move::Left] {
            total += self.step(route, direction);
            if total > 0 && self.makes(StopsAtFirstRoute) {
                break;
            }
        }
        total
    }

    /// Counts the ways to finish `route` that begin with a move in `direction`.
    fn step(&mut self, route: Route, direction: Move) -> usize {
        let heading = self.runs.last().copied();
        let curls_back = heading == Some(Move::Down) && direction == Move::Left;
        if curls_back && self.makes(DownThenLeftPruned) {
            return 0;
        }
        let Some(longer) = self.extend(route, direction) else {
            return 0;
        };
        let earlier_runs = self.runs.len();
        if heading != Some(direction) {
            self.runs.push(direction);
        }
        let total = self.walk(longer);
        self.runs.truncate(earlier_runs);
        total
    }

    /// `route` with one more move, if the move is legal.
    fn extend(&self, route: Route, direction: Move) -> Option<Route> {
        let (row, col) = route.end;
        let end = match direction {
            Move::Up => (row.checked_sub(1)?, col),
            Move::Right => (row, col + 1),
            Move::Down => (row + 1, col),
            Move::Left => (row, col.checked_sub(1)?),
        };
        if end.0 >= self.rows || end.1 >= self.cols || !self.open[end.0][end.1] {
            return None;
        }
        let may_return = end == self.home() && self.makes(WalksThroughHome);
        if route.visited & self.bit(end) != 0 && !may_return {
            return None;
        }
        let shift = 2 * (route.cells - 1);
        let packed_move = match self.mistake {
            Some(RouteIn32Bits) => u64::from((direction as u32) << shift),
            _ => (direction as u64) << shift,
        };
        Some(Route {
            end,
            cells: route.cells + 1,
            visited: route.visited | self.bit(end),
            moves: route.moves | packed_move,
        })
    }
}
