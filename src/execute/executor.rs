//! The solver under test, wherever it runs.

use rustc_hash::FxHashSet;

use super::{Kind, Symptom};
use crate::board::{Answer, Count, Line};
use crate::generate::fingerprint::fingerprint;
use crate::judge::{Case, Judge};
use crate::oracle::verdict::Reference;
use crate::panics::Panic;
use crate::rules::{Algorithm, Board, Constraints, Relation};
use crate::{panics, watchdog};

/// How closely a run must follow the way in which a judge runs a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// A warm runtime may pass the case.
    Quick,
    /// As `Quick`, and the run is cut off well before its time limit.
    Hurried,
    /// A new process with its whole time limit.
    Faithful,
}

pub(crate) trait Subject<B: Board>: Sync {
    /// `None` if the run was cut off from outside, and says nothing about the solver. Knowing what
    /// is `expected`, a subject may take a short cut to that reply, but to no other.
    fn reply(&self, case: &Case<B>, expected: Option<&Answer>, mode: Mode) -> Option<Reply>;

    /// A fault that shows although the answer is right.
    fn audit(&self, _case: &Case<B>, _answer: &Answer) -> Option<Symptom> {
        None
    }

    /// The user's own reference, if that and not our rules gives the expected answers.
    fn reference(&self) -> Option<&dyn Reference<B>> {
        None
    }

    /// Whether this is the optimized solver itself, which then cannot vouch for its own answers.
    fn is_built_in(&self) -> bool {
        false
    }

    /// The boards that it must cope with. Only a user's solver may rely on the promise.
    fn constraints(&self, judge: &Judge) -> Constraints {
        if self.is_built_in() { judge.constraints.without_promise() } else { judge.constraints }
    }

    /// Whether a run costs milliseconds, so that each case has to earn its place.
    fn is_costly(&self) -> bool {
        false
    }
}

pub(crate) enum Reply {
    /// From the built-in solver.
    Answer(Answer),
    /// What a user's solver printed, and the end of a program's standard error.
    Output {
        text: String,
        stderr: String,
    },
    Fault(Box<Symptom>),
}

impl Reply {
    pub(crate) fn output(text: String) -> Self {
        Self::Output { text, stderr: String::new() }
    }

    pub(crate) fn fault(symptom: impl Into<Symptom>) -> Self {
        Self::Fault(Box::new(symptom.into()))
    }

    pub(crate) fn is(&self, expected: &Answer) -> bool {
        match self {
            Self::Answer(answer) => answer == expected || expected.matches(&answer.to_string()),
            Self::Output { text, .. } => expected.matches(text),
            Self::Fault(_) => false,
        }
    }

    /// How a reply that is not the expected one fails. Words are a wrong answer only where an
    /// answer may have them.
    pub(crate) fn symptom(self, takes_text: bool) -> Symptom {
        let (output, stderr) = match self {
            Self::Answer(answer) => return Symptom::new(Kind::WrongAnswer, answer.to_string(), ""),
            Self::Output { text, stderr } => (text, stderr),
            Self::Fault(symptom) => return *symptom,
        };
        let tokens: Vec<&str> = output.split_ascii_whitespace().collect();
        let is_integer = |token: &&str| {
            let digits = token.strip_prefix(['-', '+']).unwrap_or(token);
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
        };
        let symptom = if tokens.is_empty() {
            Symptom::identified(Kind::BadOutput, "", "it printed nothing")
        } else if takes_text {
            Symptom::new(Kind::WrongAnswer, output.trim_ascii(), "")
        } else if tokens.iter().all(is_integer) {
            Symptom::new(Kind::WrongAnswer, tokens.join("\n"), "")
        } else {
            Symptom::identified(
                Kind::BadOutput,
                output.trim_end(),
                "it printed something other than integers",
            )
        };
        Symptom { stderr, ..symptom }
    }
}

/// Calls an in-process subject, so that a panic or a hang in it is a finding on `input`.
pub(crate) fn guarded<T>(
    input: &(impl Clone + Send + 'static),
    call: impl FnOnce() -> T,
) -> Result<T, Panic> {
    watchdog::watch(input, || panics::catch(call))
}

/// The optimized solver, which must also keep its problem's relations.
pub(crate) struct Optimized<B: 'static> {
    pub(crate) relations: &'static [Relation<B>],
}

impl<B: Board> Optimized<B> {
    pub(crate) const BUILT_IN: Self = Self { relations: B::RELATIONS };

    pub(crate) fn broken_relation(
        &self,
        case: &Case<B>,
        answer: &Answer,
        solve: fn(&B) -> Count,
    ) -> Option<Symptom> {
        let broken = |(board, line): (&B, &Line)| {
            // Relations hold between counts, which a modulus hides.
            let known = line.count().filter(|_| case.judge().prints_the_count());
            self.relations.iter().find_map(|relation| {
                relation(board, &known.cloned().unwrap_or_else(|| solve(board)), solve)
            })
        };
        let mut tried = FxHashSet::default();
        let is_new = |&(board, _): &(&B, &Line)| {
            case.boards().len() == 1 || tried.insert(fingerprint(board))
        };
        match guarded(case, || {
            case.boards().iter().zip(answer.lines()).filter(is_new).find_map(broken)
        }) {
            Ok(broken) => broken.map(|how| Symptom::new(Kind::Relation, answer.to_string(), how)),
            Err(panic) => {
                let symptom = Symptom::from(panic);
                Some(Symptom {
                    detail: format!("on a related board: {}", symptom.detail),
                    ..symptom
                })
            }
        }
    }
}

impl<B: Board> Subject<B> for Optimized<B> {
    fn reply(&self, case: &Case<B>, _: Option<&Answer>, _: Mode) -> Option<Reply> {
        Some(
            guarded(case, || case.answer(Algorithm::Optimized))
                .map_or_else(Reply::fault, Reply::Answer),
        )
    }

    fn audit(&self, case: &Case<B>, answer: &Answer) -> Option<Symptom> {
        self.broken_relation(case, answer, B::optimized_count)
    }

    fn is_built_in(&self) -> bool {
        true
    }
}
