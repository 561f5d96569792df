//! Tries every valid input of the smallest shapes.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::log::Outcome;
use crate::board::{Count, Shape, WallOrder};
use crate::execute::Mode;
use crate::execute::parallel::in_order;
use crate::finding::Harness;
use crate::judge::{Case, Judge};
use crate::oracle::by_rules::{compare, confirmed, evaluate};
use crate::rules::{Algorithm, Board, Constraints, Enumeration, Rules};
use crate::{panics, watchdog};

/// About half a minute of a compiled program's starts.
const COSTLY_INPUTS: usize = 60_000;
/// Enough that threads seldom meet at the lock, and few enough to stop soon.
const ARRANGEMENTS_A_BATCH: u64 = 512;

/// The valid boards of a shape, each as a case in reading order.
fn boards<B: Board>(
    judge: &Arc<Judge>,
    shape: Shape,
    constraints: Constraints,
    enumeration: Enumeration,
) -> impl Iterator<Item = Case<B>> {
    let arrangements = 0..B::arrangements(shape, enumeration).unwrap_or(0);
    arrangements
        .flat_map(move |arrangement| arranged(shape, &constraints, enumeration, arrangement))
        .map(|board| Case::single(judge, board))
}

/// The walls of a case whose every order an enumeration tries.
fn walls_to_permute<B: Board>(case: &Case<B>, enumeration: Enumeration) -> usize {
    if enumeration == Enumeration::EveryInput { case.listed_walls() } else { 0 }
}

/// The valid inputs of a shape that have one board.
pub(crate) fn cases<B: Board>(
    judge: &Arc<Judge>,
    shape: Shape,
    constraints: Constraints,
    enumeration: Enumeration,
) -> impl Iterator<Item = Case<B>> {
    boards(judge, shape, constraints, enumeration).flat_map(move |case| {
        WallOrder::all(walls_to_permute(&case, enumeration))
            .map(move |order| case.clone().in_order(order))
    })
}

fn arranged<B: Board>(
    shape: Shape,
    constraints: &Constraints,
    enumeration: Enumeration,
    arrangement: u64,
) -> Vec<B> {
    let mut boards = B::arranged(shape, constraints, enumeration, arrangement);
    boards.retain(|board| {
        board.has_valid_contents(constraints) && !constraints.is_past_promise(board)
    });
    boards
}

/// The smallest shapes, as many as have at most `budget` inputs between them.
pub(crate) fn shapes_within<B: Board>(
    judge: &Arc<Judge>,
    constraints: &Constraints,
    enumeration: Enumeration,
    mut budget: usize,
) -> Vec<Shape> {
    let mut fits = |&shape: &Shape| -> Option<()> {
        // Counting is slow, so a shape that is plainly too large is not counted.
        let arrangements = usize::try_from(B::arrangements(shape, enumeration)?).ok()?;
        let at_most =
            arrangements.checked_mul(B::arranged(shape, constraints, enumeration, 0).len())?;
        let orders = |case: Case<B>| WallOrder::count(walls_to_permute(&case, enumeration));
        let count = || {
            boards::<B>(judge, shape, *constraints, enumeration)
                .map(orders)
                .fold(0, usize::saturating_add)
        };
        let inputs = (at_most / 8 <= budget).then(count)?;
        budget = budget.checked_sub(inputs)?;
        Some(())
    };
    constraints
        .shapes()
        .take_while(|shape| constraints.has_few_k(*shape) && fits(shape).is_some())
        .collect()
}

/// The shapes that an exhaustive check covers, the smallest first. A costly subject gets fewer.
pub(crate) fn shapes<B: Board>(
    judge: &Arc<Judge>,
    constraints: &Constraints,
    is_costly: bool,
) -> Vec<Shape> {
    let mut shapes = if is_costly {
        shapes_within::<B>(judge, constraints, Enumeration::OnePerClass, COSTLY_INPUTS)
    } else {
        constraints.shapes().take_while(|shape| shape.cells() <= B::EXHAUSTIVE_CELLS).collect()
    };
    shapes.retain(|&shape| shape.cells() <= B::EXHAUSTIVE_CELLS && constraints.has_few_k(shape));
    shapes
}

fn arrangements<B: Board>(shapes: &[Shape]) -> u64 {
    shapes.iter().filter_map(|&shape| B::arrangements(shape, Enumeration::OnePerClass)).sum()
}

/// Compares the subject with the reference on every input of `shapes`, up to the first failure.
pub(crate) fn exhaust<B: Board>(
    harness: &Harness<B>,
    judge: &Arc<Judge>,
    shapes: &[Shape],
) -> Outcome<B> {
    let step = if harness.subject.is_costly() { 1 } else { ARRANGEMENTS_A_BATCH };
    let batches = shapes.iter().flat_map(|&shape| {
        let end = arrangements::<B>(&[shape]);
        (0..end).step_by(step as usize).map(move |first| (shape, first..end.min(first + step)))
    });
    let run_batch = |(shape, arrangements): (Shape, Range<u64>)| {
        let mut stretch = Outcome::new();
        let _ = arrangements.clone().try_for_each(|arrangement| {
            run_arrangement(harness, judge, shape, arrangement, &mut stretch)
        });
        (stretch, arrangements.end - arrangements.start)
    };
    let (mut outcome, mut done, all_arrangements) = (Outcome::new(), 0, arrangements::<B>(shapes));
    in_order(
        harness.jobs,
        batches.take_while(|_| !harness.monitor.is_stopped()),
        run_batch,
        |(stretch, arrangements)| {
            done += arrangements;
            let flow = outcome.append(stretch);
            harness.monitor.advance(outcome.tally.cases, done as f64 / all_arrangements as f64);
            flow
        },
    );
    outcome
}

fn run_arrangement<B: Board>(
    harness: &Harness<B>,
    judge: &Arc<Judge>,
    shape: Shape,
    arrangement: u64,
    outcome: &mut Outcome<B>,
) -> ControlFlow<()> {
    let boards =
        arranged(shape, &harness.subject.constraints(judge), Enumeration::OnePerClass, arrangement);
    if harness.subject.reference().is_some() || B::RULES == Rules::None {
        let mut cases = boards.into_iter().map(|board| Case::single(judge, board));
        return cases.try_for_each(|case| {
            outcome.record(
                &case,
                confirmed(Mode::Quick, |mode| evaluate(harness.subject, &case, mode)),
            )
        });
    }
    let references = B::references(&boards);
    if passes_at_once(harness, &boards, &references) {
        outcome.tally.record_passes(shape, &references);
        return ControlFlow::Continue(());
    }
    for (board, count) in boards.into_iter().zip(references) {
        let expected = judge.line(&board, count, Algorithm::Reference);
        let case = Case::single(judge, board);
        outcome.record(
            &case,
            confirmed(Mode::Quick, |mode| {
                compare(harness.subject, &case, expected.clone().into(), mode)
            }),
        )?;
    }
    ControlFlow::Continue(())
}

/// Whether the built-in solver gives all these counts. Making a case of each board would take longer
/// than solving it does, so that is left for a failure, or for a judge that changes the count.
fn passes_at_once<B: Board>(harness: &Harness<B>, boards: &[B], references: &[Count]) -> bool {
    let agrees = |(board, count): (&B, &Count)| board.optimized_count() == *count;

    harness.subject.is_built_in()
        && harness.judge.prints_the_count()
        && harness.judge.constraints.promise.is_none()
        && !watchdog::is_watching()
        && panics::catch(|| boards.iter().zip(references).all(agrees)).unwrap_or(false)
}

/// What [`Enumeration::OnePerClass`] treats as one, if anything.
pub(crate) fn classes<B: Board>(judge: &Judge) -> Option<&'static str> {
    B::CLASSES.or(judge.layout.lists_walls().then_some("the walls are listed in one order"))
}

/// Says exactly what an exhaustive check of `shapes`, the smallest first, covers.
pub(crate) fn scope<B: Board>(judge: &Judge, shapes: &[Shape]) -> String {
    let names: Vec<String> = shapes.iter().map(Shape::to_string).collect();
    let sizes = match shapes.iter().copied().eq(judge.constraints.shapes()) {
        true => format!("every size, up to {}", judge.constraints.largest()),
        false => format!("size {}", names.join(", ")),
    };
    let remarks = classes::<B>(judge)
        .into_iter()
        .chain((judge.layout.max_boards > 1).then_some("each input has one board"));
    remarks
        .fold(format!("every valid input of {sizes}"), |scope, remark| format!("{scope}; {remark}"))
}
