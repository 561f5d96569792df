//! Solvers that take the judge's text, and so serve any rules: as the subject, or as the reference.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::by_rules::{CaseResult, compare};
use super::slow_sizes::SlowSizes;
use super::verdict;
use super::verdict::Reference;
use crate::board::Answer;
use crate::execute::{Kind, Mode, Optimized, Reply, Subject, Symptom};
use crate::generate::fingerprint::fingerprint;
use crate::judge::Case;
use crate::search::run::OwnedSubject;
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

fn run(
    solver: &dyn TextSolver,
    case: &Case,
    expected: Option<&Answer>,
    mode: Mode,
) -> Option<Reply> {
    solver.reply(Request { input: &case.text(), boards: case.boards().len(), mode, expected })
}

impl Subject for Arc<dyn TextSolver> {
    fn reply(&self, case: &Case, expected: Option<&Answer>, mode: Mode) -> Option<Reply> {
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
    history: Arc<Mutex<History>>,
}

/// What the reference did so far, with each case by its fingerprint.
#[derive(Default)]
struct History {
    /// The short answers, for the next solver that gets the case. `None` is out of reach.
    answers: FxHashMap<u64, Option<Answer>>,
    /// The fingerprint of the first answer to each case.
    first_answers: FxHashMap<u64, u64>,
    slow_sizes: SlowSizes,
}

impl TextReference {
    pub(crate) fn new(name: String, solver: Arc<dyn TextSolver>) -> Self {
        Self { name, solver, history: Arc::default() }
    }

    /// An answer that may be remembered or come from a warm runtime. Once the reference has been
    /// too slow for a case, it gets less time, and fewer of the sizes on which it is slow.
    fn quick_answer(&self, case: &Case) -> Result<Answer, CaseResult> {
        /// These keep a long run's memory flat.
        const MOST_CASES: usize = 20_000;
        const LONGEST_KEPT: usize = 200;
        let (key, side) = (fingerprint(case), case.shape().longer_side());
        let mode = {
            let history = &mut *lock(&self.history);
            match history.answers.get(&key) {
                Some(known) => return known.clone().ok_or(CaseResult::OutOfReach),
                None if history.slow_sizes.skips(side) => return Err(CaseResult::OutOfReach),
                None if history.slow_sizes.has_any() => Mode::Hurried,
                None => Mode::Quick,
            }
        };
        let answer = self.answer_in(case, mode);
        let history = &mut *lock(&self.history);
        match &answer {
            Ok(_) => history.slow_sizes.add_answer(side),
            Err(CaseResult::OutOfReach) => history.slow_sizes.add_slow_run(side),
            Err(_) => return answer,
        }
        let is_long = answer.as_ref().is_ok_and(|answer| answer.to_string().len() > LONGEST_KEPT);
        if !is_long && history.answers.len() < MOST_CASES {
            history.answers.insert(key, answer.as_ref().ok().cloned());
        }
        answer
    }

    /// An answer that a second run, in a new process, has repeated.
    pub(crate) fn answer(&self, case: &Case) -> Result<Answer, CaseResult> {
        self.quick_answer(case).and_then(|_| self.answer_in(case, Mode::Faithful))
    }

    /// Its answer, or what becomes of a case that has none.
    fn answer_in(&self, case: &Case, mode: Mode) -> Result<Answer, CaseResult> {
        let symptom = match run(&*self.solver, case, None, mode).ok_or(CaseResult::Stopped)? {
            reply if reply.is(&Answer::default()) => reply.symptom(true),
            Reply::Output { text, .. } if self.is_consistent(case, &text) => {
                return Ok(Answer::read(&text));
            }
            Reply::Output { .. } => Symptom::identified(
                Kind::Undecided,
                "",
                "it gave different answers to the same input",
            ),
            reply => reply.symptom(true),
        };
        Err(match symptom.kind {
            Kind::Timeout | Kind::Memory => CaseResult::OutOfReach,
            _ => CaseResult::Failed(Box::new(verdict::broken(&self.name, case, symptom))),
        })
    }

    /// Whether an output has the tokens of the first one for its case.
    fn is_consistent(&self, case: &Case, output: &str) -> bool {
        /// Some megabytes. Answers are compared soon after each other, so the old ones may go.
        const MOST_CASES: usize = 500_000;
        let answer = fingerprint(&output.split_ascii_whitespace().collect::<Vec<_>>());
        let first_answers = &mut lock(&self.history).first_answers;
        if first_answers.len() == MOST_CASES {
            first_answers.clear();
        }
        *first_answers.entry(fingerprint(case)).or_insert(answer) == answer
    }
}

/// The subject for a solver, where `None` is the built-in one.
pub(crate) fn subject(
    solver: Option<Arc<dyn TextSolver>>,
    reference: Option<&TextReference>,
) -> OwnedSubject {
    let subject: OwnedSubject = match solver {
        Some(solver) => Box::new(solver),
        None => Box::new(Optimized::BUILT_IN),
    };
    match reference.cloned() {
        Some(reference) => Box::new(WithReference { subject, reference }),
        None => subject,
    }
}

struct WithReference {
    subject: OwnedSubject,
    reference: TextReference,
}

impl Subject for WithReference {
    fn reply(&self, case: &Case, expected: Option<&Answer>, mode: Mode) -> Option<Reply> {
        self.subject.reply(case, expected, mode)
    }

    fn reference(&self) -> Option<&dyn Reference> {
        Some(self)
    }

    fn is_costly(&self) -> bool {
        true
    }
}

impl Reference for WithReference {
    fn name(&self) -> &str {
        &self.reference.name
    }

    fn evaluate(&self, case: &Case, mode: Mode) -> CaseResult {
        let answer = match mode {
            Mode::Faithful => self.reference.answer_in(case, mode),
            _ => self.reference.quick_answer(case),
        };
        let result = match answer {
            Ok(expected) => compare(self, case, expected, mode),
            // It must still give some answer, within its limits.
            Err(CaseResult::OutOfReach) => match compare(self, case, Answer::default(), mode) {
                CaseResult::Passed(_) => CaseResult::OutOfReach,
                result => result,
            },
            Err(undecided) => undecided,
        };
        // Only an answer that a new process repeats may accuse the subject.
        let is_accused = matches!(&result, CaseResult::Failed(failure) if failure.symptom.kind == Kind::WrongAnswer);
        is_accused
            .then(|| self.reference.answer_in(case, Mode::Faithful).err())
            .flatten()
            .unwrap_or(result)
    }
}
