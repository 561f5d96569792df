//! The oracle that takes its answers from a program of the user's own.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::slow_sizes::SlowSizes;
use super::verdict::wrong_output;
use super::{Expected, Failure, Oracle, Verdict};
use crate::board::Answer;
use crate::execute::{Executor, Kind, Mode, Outcome, Request, Symptom};
use crate::generate::fingerprint::fingerprint;
use crate::judge::Case;
use crate::watchdog::lock;

pub(crate) struct ByReference {
    name: String,
    reference: Arc<dyn Executor + Send>,
    history: Mutex<History>,
}

/// What the reference did so far, with each case by its fingerprint.
#[derive(Default)]
struct History {
    /// The short answers, for the next solver that gets the same case.
    answers: FxHashMap<u64, Answer>,
    /// The fingerprint of the first answer to each case.
    first_answers: FxHashMap<u64, u64>,
    slow_sizes: SlowSizes,
}

impl ByReference {
    pub(crate) fn new(name: String, reference: Arc<dyn Executor + Send>) -> Self {
        Self { name, reference, history: Mutex::default() }
    }

    /// The answer is empty if the reference passes its time or its memory.
    fn ask(&self, case: &Case, mode: Mode) -> Expected {
        let unknown = Answer::default();
        let accepts = &|output: &str| unknown.admits(output);
        let symptom = match self.reference.run(Request { case, mode, expected: &unknown, accepts })
        {
            Outcome::Answer(answer) => return Ok(answer),
            Outcome::Output { text, stderr } if !accepts(&text) => {
                Symptom { stderr, ..wrong_output(&text, true) }
            }
            Outcome::Output { text, .. } if self.is_consistent(case, &text) => {
                return Ok(Answer::read(&text));
            }
            Outcome::Output { .. } => Symptom::identified(
                Kind::Undecided,
                "",
                "it gave different answers to the same input",
            ),
            Outcome::Fault(symptom) if matches!(symptom.kind, Kind::Timeout | Kind::Memory) => {
                return Ok(unknown);
            }
            Outcome::Fault(symptom) => *symptom,
            Outcome::Stopped => return Err(Verdict::Stopped),
        };
        Err(Failure::of_the_reference(&self.name, case, symptom).into())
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

impl Oracle for ByReference {
    /// A quick answer may be remembered. Once the reference has been too slow for a case, it gets
    /// less time, and fewer boards of the sizes on which it is slow.
    fn expected(&self, case: &Case, mode: Mode) -> Expected {
        /// These keep a long run's memory flat.
        const MOST_CASES: usize = 20_000;
        const LONGEST_KEPT: usize = 200;
        let (key, side) = (fingerprint(case), case.shape().longer_side());
        let mut history = lock(&self.history);
        let mode = match history.answers.get(&key).cloned() {
            _ if mode == Mode::Faithful => mode,
            Some(known) => return Ok(known),
            None if history.slow_sizes.skips(side) => return Ok(Answer::default()),
            None if history.slow_sizes.has_any() => Mode::ShortLimit,
            None => Mode::Quick,
        };
        drop(history);
        let answer = self.ask(case, mode)?;
        let history = &mut *lock(&self.history);
        match answer.is_empty() {
            true => history.slow_sizes.add_slow_run(side),
            false => history.slow_sizes.add_answer(side),
        }
        if answer.to_string().len() <= LONGEST_KEPT && history.answers.len() < MOST_CASES {
            history.answers.insert(key, answer.clone());
        }
        Ok(answer)
    }

    fn verdict(&self, case: &Case, expected: Answer, outcome: Outcome) -> Verdict {
        match Verdict::by_comparing(self, case, expected, outcome) {
            Verdict::Pass(answer) if answer.is_empty() => Verdict::BeyondReference,
            // Only an answer that a new process repeats may accuse the solver.
            wrong if wrong.kind() == Some(Kind::WrongAnswer) => {
                match self.ask(case, Mode::Faithful) {
                    Ok(answer) if answer.is_empty() => Verdict::BeyondReference,
                    repeated => repeated.err().unwrap_or(wrong),
                }
            }
            verdict => verdict,
        }
    }

    fn reference(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn is_costly(&self) -> bool {
        true
    }
}
