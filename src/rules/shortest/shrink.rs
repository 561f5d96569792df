//! The edits that shrink a map of costs and the lines after it.

use std::ops::Range;

use super::queries;
use crate::board::{Cell, Grid, Query};
use crate::rules::Constraints;
use crate::rules::edits::{Edit, change, general};

pub(super) fn edits(board: &Grid, constraints: &Constraints) -> Vec<Edit> {
    let Some(bounds) = constraints.queries() else { return Vec::new() };
    let lines = board.queries.len();
    let run_lengths = std::iter::successors(Some(lines.div_ceil(2)), |&length| {
        (length > 1).then(|| length.div_ceil(2))
    });
    let runs = run_lengths.filter(|_| lines > 1).flat_map(|length| {
        (0..lines).step_by(length).map(move |first| first..lines.min(first + length))
    });
    let mut edits: Vec<Edit> = runs.flat_map(|run| without_lines(board, run)).collect();
    edits.extend([0, 1, 3].map(|margin| change(move |board| around_the_queries(board, margin))));
    edits.extend(general(board, constraints));
    for (line, &query) in board.queries.iter().enumerate() {
        if let Query::Set(pos, value) = query {
            let with_value =
                |value: Cell| change(move |board| with_line(board, line, Query::Set(pos, value)));
            edits.extend(constraints.plainer(value).into_iter().map(with_value));
        }
    }
    let repaired = |edit: Edit| -> Edit {
        Box::new(move |board, constraints| {
            Some(queries::repair(edit(board, constraints)?, &bounds))
        })
    };
    edits.into_iter().map(repaired).collect()
}

/// Drops a run of lines. If it has edits, a second try makes those on the map itself instead.
fn without_lines(board: &Grid, run: Range<usize>) -> Vec<Edit> {
    let has_edits = board.queries[run.clone()].iter().any(|query| matches!(query, Query::Set(..)));
    let edit = |keeps_edits: bool| {
        let run = run.clone();
        change(move |board| {
            let mut shorter = board.clone();
            for query in shorter.queries.drain(run.clone()).collect::<Vec<Query>>() {
                if let (Query::Set(pos, value), true) = (query, keeps_edits) {
                    shorter.set(pos, value);
                }
            }
            shorter
        })
    };
    has_edits.then(|| edit(true)).into_iter().chain([edit(false)]).collect()
}

fn with_line(board: &Grid, line: usize, query: Query) -> Grid {
    let mut changed = board.clone();
    changed.queries[line] = query;
    changed
}

/// Keeps the rectangle that holds every cell that a line names, and a margin around it.
fn around_the_queries(board: &Grid, margin: usize) -> Grid {
    let named = board.queries.iter().flat_map(|&query| match query {
        Query::Path(ends) => ends,
        Query::Set(pos, _) => [pos; 2],
    });
    let ((top, left), (bottom, right)) =
        named.fold(((usize::MAX, usize::MAX), (0, 0)), |(least, most), (row, col)| {
            ((least.0.min(row), least.1.min(col)), (most.0.max(row), most.1.max(col)))
        });
    let (bottom, right) = board.shape.nearest((bottom + margin, right + margin));
    board
        .without(&(bottom + 1..board.shape.rows), &(right + 1..board.shape.cols))
        .without(&(0..top.saturating_sub(margin)), &(0..left.saturating_sub(margin)))
}
