//! The solver under test, wherever it runs.

use rustc_hash::FxHashSet;

use super::{Kind, Symptom};
use crate::board::{Answer, Grid, Line};
use crate::generate::fingerprint::fingerprint;
use crate::judge::{Case, Judge};
use crate::oracle::verdict::Reference;
use crate::panics::Panic;
use crate::rules::relations::CountFn;
use crate::rules::{Algorithm, Constraints};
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

pub(crate) trait Subject: Sync {
    /// `None` if the run was cut off from outside, and says nothing about the solver. Knowing what
    /// is `expected`, a subject may take a short cut to that reply, but to no other.
    fn reply(&self, case: &Case, expected: Option<&Answer>, mode: Mode) -> Option<Reply>;

    /// A fault that shows although the answer is right.
    fn audit(&self, _case: &Case, _answer: &Answer) -> Option<Symptom> {
        None
    }

    /// The user's own reference, if that and not our rules gives the expected answers.
    fn reference(&self) -> Option<&dyn Reference> {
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
pub(crate) fn guarded<I: Clone + Send + 'static, T>(
    input: &I,
    call: impl FnOnce() -> T,
) -> Result<T, Panic> {
    watchdog::watch_as::<I, _, _>(input, || panics::catch(call))
}

/// The optimized solver, which must also keep its problem's relations.
pub(crate) struct Optimized {
    /// The one relation to check, if not all.
    pub(crate) only_relation: Option<usize>,
}

impl Optimized {
    pub(crate) const BUILT_IN: Self = Self { only_relation: None };

    pub(crate) fn broken_relation(
        &self,
        case: &Case,
        answer: &Answer,
        solve: CountFn,
    ) -> Option<Symptom> {
        let all = case.judge().rules().solving.as_ref()?.relations;
        let relations =
            self.only_relation.map_or(all, |index| all.get(index..=index).unwrap_or_default());
        let broken = |(board, line): (&Grid, &Line)| {
            // Relations hold between counts, which a modulus hides.
            let known = line.count().filter(|_| case.judge().prints_the_count());
            relations.iter().find_map(|relation| {
                relation(board, &known.cloned().unwrap_or_else(|| solve(board)), solve)
            })
        };
        let mut tried = FxHashSet::default();
        let is_new = |&(board, _): &(&Grid, &Line)| {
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

impl Subject for Optimized {
    fn reply(&self, case: &Case, _: Option<&Answer>, _: Mode) -> Option<Reply> {
        Some(
            guarded(case, || case.answer(Algorithm::Optimized))
                .map_or_else(Reply::fault, Reply::Answer),
        )
    }

    fn audit(&self, case: &Case, answer: &Answer) -> Option<Symptom> {
        self.broken_relation(case, answer, &|board| {
            case.judge().constraints.count(board, Algorithm::Optimized).unwrap_or_default()
        })
    }

    fn is_built_in(&self) -> bool {
        true
    }
}
