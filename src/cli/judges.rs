//! The judges by name.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::judge::Judge;
use crate::rules::{BarnBoard, JumpBoard, MazeBoard, barn, maze, traverse};

#[derive(Clone, Copy)]
pub(super) enum AnyJudge {
    Traverse(&'static Judge<JumpBoard>),
    Maze(&'static Judge<MazeBoard>),
    Barn(&'static Judge<BarnBoard>),
}

/// Evaluates `$body` with `$judge` bound to the typed judge inside an [`AnyJudge`].
macro_rules! with_judge {
    ($any:expr, |$judge:ident| $body:expr) => {
        match $any {
            $crate::cli::judges::AnyJudge::Traverse($judge) => $body,
            $crate::cli::judges::AnyJudge::Maze($judge) => $body,
            $crate::cli::judges::AnyJudge::Barn($judge) => $body,
        }
    };
}
pub(super) use with_judge;

pub(super) static ALL: [AnyJudge; 7] = [
    AnyJudge::Traverse(&traverse::TRAVERSE),
    AnyJudge::Maze(&maze::MAZE),
    AnyJudge::Barn(&barn::BARN),
    AnyJudge::Traverse(&traverse::PASCAL),
    AnyJudge::Traverse(&traverse::BOJ1890),
    AnyJudge::Traverse(&traverse::BOI_JUMP),
    AnyJudge::Maze(&maze::LUOGU1605),
];

impl AnyJudge {
    pub(super) fn name(self) -> &'static str {
        with_judge!(self, |judge| judge.name)
    }

    /// The judges that the problems are named after, which are the default.
    pub(super) fn originals() -> Vec<Self> {
        ALL.into_iter()
            .filter(|&any| with_judge!(any, |judge| judge.name == judge.about.rules))
            .collect()
    }
}

impl ValueEnum for AnyJudge {
    fn value_variants<'a>() -> &'a [Self] {
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}
