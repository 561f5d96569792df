//! Solvers that take the judge's text, and so serve any rules: as the subject, or as the reference.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::oracle::{CaseResult, compare};
use super::pipeline::OwnedSubject;
use super::reference::{self, Reference};
use super::seen::fingerprint;
use super::{Kind, Mode, Optimized, Reply, Subject};
use crate::board::Answer;
use crate::judge::Case;
use crate::rules::Board;
use crate::watchdog::lock;

/// The cause of a failure in which a program printed too much.
pub(crate) const FLOODED: &str = "it flooded its output and was cut off";

/// One run that the engine asks of a solver.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) input: &'a str,
    pub(crate) boards: usize,
    pub(crate) mode: Mode,
    /// `None` if nobody knows the answer: the solver is the reference, or that was too slow.
    pub(crate) expected: Option<&'a Answer>,
}

impl Request<'_> {
    /// Whether an output passes the case.
    pub(crate) fn accepts(&self, output: &str) -> bool {
        self.expected.map_or(!output.trim_ascii().is_empty(), |expected| expected.matches(output))
    }
}

pub(crate) trait TextSolver: Send + Sync {
    fn reply(&self, request: Request) -> Option<Reply>;
}

fn run<B: Board>(
    solver: &dyn TextSolver,
    case: &Case<B>,
    expected: Option<&Answer>,
    mode: Mode,
) -> Option<Reply> {
    solver.reply(Request { input: &case.text(), boards: case.boards().len(), mode, expected })
}

impl<B: Board> Subject<B> for Arc<dyn TextSolver> {
    fn reply(&self, case: &Case<B>, expected: Option<&Answer>, mode: Mode) -> Option<Reply> {
        run(&**self, case, expected, mode)
    }

    fn is_costly(&self) -> bool {
        true
    }
}

#[derive(Clone)]
pub(crate) struct TextReference {
    name: String,
    solver: Arc<dyn TextSolver>,
    /// By a case's fingerprint, for the next solver that gets it. `None` is out of reach.
    remembered: Arc<Mutex<FxHashMap<u64, Option<Answer>>>>,
}

impl TextReference {
    pub(crate) fn new(name: String, solver: Arc<dyn TextSolver>) -> Self {
        Self { name, solver, remembered: Arc::default() }
    }

    /// An answer that may be remembered, or come from a warm runtime.
    fn quick_answer<B: Board>(&self, case: &Case<B>) -> Result<Answer, CaseResult<B>> {
        /// These keep a long run's memory flat.
        const MOST_CASES: usize = 20_000;
        const LONGEST_KEPT: usize = 200;
        let key = fingerprint(case);
        if let Some(known) = lock(&self.remembered).get(&key) {
            return known.clone().ok_or(CaseResult::OutOfReach);
        }
        let answer = self.answer_in(case, Mode::Quick);
        let is_kept = match &answer {
            Ok(answer) => answer.to_string().len() <= LONGEST_KEPT,
            Err(result) => matches!(result, CaseResult::OutOfReach),
        };
        let remembered = &mut *lock(&self.remembered);
        if is_kept && remembered.len() < MOST_CASES {
            remembered.insert(key, answer.as_ref().ok().cloned());
        }
        answer
    }

    /// Its answer, or what becomes of a case that has none.
    pub(super) fn answer<B: Board>(&self, case: &Case<B>) -> Result<Answer, CaseResult<B>> {
        self.answer_in(case, Mode::Faithful)
    }

    fn answer_in<B: Board>(&self, case: &Case<B>, mode: Mode) -> Result<Answer, CaseResult<B>> {
        let symptom = match run(&*self.solver, case, None, mode).ok_or(CaseResult::Stopped)? {
            Reply::Output { text, .. } if !text.trim_ascii().is_empty() => {
                return Ok(Answer::read(&text));
            }
            reply => reply.symptom(true),
        };
        Err(match symptom.kind {
            Kind::Timeout | Kind::Memory => CaseResult::OutOfReach,
            _ if symptom.identity == FLOODED => CaseResult::OutOfReach,
            _ => CaseResult::Failed(Box::new(reference::broken(&self.name, case, symptom))),
        })
    }
}

/// The subject for a solver, where `None` is the built-in one.
pub(super) fn subject<B: Board>(
    solver: Option<Arc<dyn TextSolver>>,
    reference: Option<&TextReference>,
) -> OwnedSubject<B> {
    let subject: OwnedSubject<B> = match solver {
        Some(solver) => Box::new(solver),
        None => Box::new(Optimized::BUILT_IN),
    };
    match reference.cloned() {
        Some(reference) => Box::new(WithReference { subject, reference }),
        None => subject,
    }
}

struct WithReference<B: Board> {
    subject: OwnedSubject<B>,
    reference: TextReference,
}

impl<B: Board> Subject<B> for WithReference<B> {
    fn reply(&self, case: &Case<B>, expected: Option<&Answer>, mode: Mode) -> Option<Reply> {
        self.subject.reply(case, expected, mode)
    }

    fn reference(&self) -> Option<&dyn Reference<B>> {
        Some(self)
    }

    fn is_costly(&self) -> bool {
        true
    }
}

impl<B: Board> Reference<B> for WithReference<B> {
    fn name(&self) -> &str {
        &self.reference.name
    }

    fn evaluate(&self, case: &Case<B>, mode: Mode) -> CaseResult<B> {
        let result = || {
            // A quick answer may acquit the subject, but only one from a new process accuses it.
            let quick = self.reference.quick_answer(case)?;
            let result = compare(self, case, quick.clone(), mode);
            if !matches!(result, CaseResult::Failed(_)) {
                return Ok(result);
            }
            let expected = self.reference.answer(case)?;
            Ok(if expected == quick { result } else { compare(self, case, expected, mode) })
        };
        result().unwrap_or_else(|undecided| undecided)
    }
}
