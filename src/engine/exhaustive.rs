//! Tries every valid input of the smallest shapes.

use std::ops::{ControlFlow, Range};

use super::oracle::{compare, confirmed};
use super::parallel::in_order;
use super::{Bench, Outcome};
use crate::board::{Counts, Shape, WallOrder};
use crate::judge::{Case, Judge};
use crate::rules::{Bounds, Coverage, Rules};

/// About half a minute of a compiled program's starts.
const COSTLY_INPUTS: usize = 60_000;
const LAYOUTS_A_BATCH: u64 = 512;

/// The valid boards of a shape, each as a case in reading order.
fn boards<R: Rules>(
    judge: &'static Judge<R>,
    shape: Shape,
    bounds: Bounds<R>,
    coverage: Coverage,
) -> impl Iterator<Item = Case<R>> {
    let layouts = 0..R::layouts(shape, coverage).unwrap_or(0);
    layouts
        .flat_map(move |layout| with_layout(shape, &bounds, coverage, layout))
        .map(|board| Case::single(judge, board))
}

/// The walls of a case whose every order an enumeration tries.
fn walls_to_permute<R: Rules>(case: &Case<R>, coverage: Coverage) -> usize {
    if coverage == Coverage::Every { case.listed_walls() } else { 0 }
}

/// The valid inputs of a shape that have one board.
pub(super) fn cases<R: Rules>(
    judge: &'static Judge<R>,
    shape: Shape,
    bounds: Bounds<R>,
    coverage: Coverage,
) -> impl Iterator<Item = Case<R>> {
    boards(judge, shape, bounds, coverage).flat_map(move |case| {
        WallOrder::all(walls_to_permute(&case, coverage))
            .map(move |order| case.clone().in_order(order))
    })
}

fn with_layout<R: Rules>(
    shape: Shape,
    bounds: &Bounds<R>,
    coverage: Coverage,
    layout: u64,
) -> Vec<R> {
    let mut boards = R::with_layout(shape, coverage, layout);
    boards.retain(|board| board.keeps(bounds) && !bounds.is_past_promise(board));
    boards
}

/// The smallest shapes, as many as have at most `budget` inputs between them.
pub(super) fn shapes_within<R: Rules>(
    judge: &'static Judge<R>,
    bounds: &Bounds<R>,
    coverage: Coverage,
    mut budget: usize,
) -> Vec<Shape> {
    let mut fits = |&shape: &Shape| -> Option<()> {
        // Counting is slow, so a shape that is plainly too large is not counted.
        let layouts = usize::try_from(R::layouts(shape, coverage)?).ok()?;
        let at_most = layouts.checked_mul(R::with_layout(shape, coverage, 0).len())?;
        let orders = |case: Case<R>| WallOrder::count(walls_to_permute(&case, coverage));
        let count =
            || boards(judge, shape, *bounds, coverage).map(orders).fold(0, usize::saturating_add);
        let inputs = (at_most / 8 <= budget).then(count)?;
        budget = budget.checked_sub(inputs)?;
        Some(())
    };
    bounds.shapes().into_iter().take_while(|shape| fits(shape).is_some()).collect()
}

/// The shapes that an exhaustive check covers, the smallest first. A costly subject gets fewer.
pub(crate) fn shapes<R: Rules>(
    judge: &'static Judge<R>,
    bounds: &Bounds<R>,
    is_costly: bool,
) -> Vec<Shape> {
    let mut shapes = if is_costly {
        shapes_within(judge, bounds, Coverage::Classes, COSTLY_INPUTS)
    } else {
        bounds.shapes()
    };
    shapes.retain(|shape| shape.cells() <= judge.exhaustive_cells);
    shapes
}

fn layouts<R: Rules>(shapes: &[Shape]) -> u64 {
    shapes.iter().filter_map(|&shape| R::layouts(shape, Coverage::Classes)).sum()
}

/// Compares the subject with the reference on every input of `shapes`, up to the first failure.
pub(crate) fn exhaust<R: Rules>(
    bench: &Bench<R>,
    judge: &'static Judge<R>,
    shapes: &[Shape],
) -> Outcome<R> {
    let step = if bench.subject.is_costly() { 1 } else { LAYOUTS_A_BATCH };
    let batches = shapes.iter().flat_map(|&shape| {
        let end = layouts::<R>(&[shape]);
        (0..end).step_by(step as usize).map(move |first| (shape, first..end.min(first + step)))
    });
    let run_batch = |(shape, layouts): (Shape, Range<u64>)| {
        let mut stretch = Outcome::new();
        let _ = layouts
            .clone()
            .try_for_each(|layout| run_layout(bench, judge, shape, layout, &mut stretch));
        (stretch, layouts.end - layouts.start)
    };
    let (mut outcome, mut done, all_layouts) = (Outcome::new(), 0, layouts::<R>(shapes));
    in_order(
        bench.jobs,
        batches.take_while(|_| !bench.monitor.is_stopped()),
        run_batch,
        |(stretch, layouts)| {
            done += layouts;
            let flow = outcome.append(stretch);
            bench.monitor.advance(outcome.tally.cases, done as f64 / all_layouts as f64);
            flow
        },
    );
    outcome
}

fn run_layout<R: Rules>(
    bench: &Bench<R>,
    judge: &'static Judge<R>,
    shape: Shape,
    layout: u64,
    outcome: &mut Outcome<R>,
) -> ControlFlow<()> {
    let boards = with_layout(shape, &bench.subject.bounds(judge), Coverage::Classes, layout);
    let references = R::references(&boards);
    for (board, count) in boards.into_iter().zip(references) {
        let case = Case::single(judge, board);
        let exam = confirmed(|| {
            compare(&case, bench.subject.reply(&case), Counts::from_buf([count.clone()]))
        });
        outcome.record(&case, exam)?;
    }
    ControlFlow::Continue(())
}
