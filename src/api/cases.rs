//! The public case types: one for each judge, so that a type names the inputs to generate.

use std::fmt;
use std::hash::Hash;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use arbitrary::Unstructured;
use smallvec::SmallVec;

use super::JudgeFile;
use super::boards::{JumpBoard, LatticeBoard, WallBoard};
use crate::board::{Choices, Count, WallOrder};
use crate::generate::fuzzer_input;
use crate::generate::random::random_case;
use crate::judge::{Case, Judge, ParseError, builtin};
use crate::rules::{Algorithm, BarnBoard, MazeBoard};

/// A valid input for one judge.
///
/// A value comes only from parsing or generating, so it always keeps the judge's bounds and
/// promises. `Display` gives the judge's exact format, and `FromStr` reads it leniently.
/// Under quickcheck no side is longer than `Gen::size`, unless the judge has no board so small.
/// The trait is sealed.
#[expect(private_bounds, reason = "the private supertrait seals the trait and hides its workings")]
pub trait Problem:
    Typed
    + Eq
    + Hash
    + Send
    + Sync
    + fmt::Display
    + fmt::Debug
    + FromStr<Err = ParseError>
    + quickcheck::Arbitrary
    + for<'a> arbitrary::Arbitrary<'a>
{
    /// The judge's name on the command line and in a corpus.
    fn name() -> &'static str {
        &Self::judge().name
    }

    /// Reads an input from a file's bytes: UTF-8, or UTF-16 with a byte-order mark.
    fn from_bytes(bytes: &[u8]) -> Result<Self, ParseError> {
        Self::judge().parse(bytes).map(|case| Self::wrap(&case))
    }

    /// The optimized solver's answer for each board of the input, modulo the judge's modulus.
    /// It is 0 where the judge wants words for no path.
    fn solve(&self) -> Vec<Count> {
        self.case()
            .answer(Algorithm::Optimized)
            .lines()
            .iter()
            .map(|line| line.count().cloned().unwrap_or_default())
            .collect()
    }
}

pub(crate) trait Typed {
    fn judge() -> &'static Arc<Judge>;
    fn wrap(case: &Case) -> Self;
    fn case(&self) -> Case;
}

/// A case whose boards are views.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Views<B> {
    boards: SmallVec<[B; 1]>,
    wall_order: WallOrder,
}

/// The standard traits of a type that wraps a case.
macro_rules! case_impls {
    ($name:ident $(<$file:ident>)?, $judge:expr) => {
        impl$(<$file: JudgeFile>)? Typed for $name$(<$file>)? {
            fn judge() -> &'static Arc<Judge> {
                $judge
            }

            fn wrap(case: &Case) -> Self {
                let boards = case.boards().iter().map(From::from).collect();
                Self(Views { boards, wall_order: case.wall_order().clone() })
            }

            fn case(&self) -> Case {
                let boards = self.0.boards.iter().cloned().map(Into::into).collect();
                Case::new(Self::judge(), boards).in_order(self.0.wall_order.clone())
            }
        }

        impl$(<$file: JudgeFile>)? Problem for $name$(<$file>)? {}

        impl$(<$file: JudgeFile>)? FromStr for $name$(<$file>)? {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                Self::from_bytes(text.as_bytes())
            }
        }

        impl$(<$file: JudgeFile>)? fmt::Display for $name$(<$file>)? {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.case().text())
            }
        }

        impl$(<$file: JudgeFile>)? fmt::Debug for $name$(<$file>)? {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({:?})", stringify!($name), self.case().text())
            }
        }

        impl<'a $(, $file: JudgeFile)?> arbitrary::Arbitrary<'a> for $name$(<$file>)? {
            fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
                fuzzer_input::case_from_prefix(Self::judge(), bytes).map(|case| Self::wrap(&case))
            }

            fn arbitrary_take_rest(bytes: Unstructured<'a>) -> arbitrary::Result<Self> {
                Ok(from_fuzzer(bytes.take_rest()))
            }
        }

        impl$(<$file: JudgeFile>)? quickcheck::Arbitrary for $name$(<$file>)? {
            fn arbitrary(source: &mut quickcheck::Gen) -> Self {
                from_quickcheck(source)
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                shrink_steps(self)
            }
        }
    };
}

macro_rules! case_type {
    ($(#[$doc:meta])* $name:ident derefs to $board:ty = $judge:expr) => {
        case_type!($(#[$doc])* $name holds $board = $judge);

        impl Deref for $name {
            type Target = $board;

            fn deref(&self) -> &$board {
                &self.0.boards[0]
            }
        }
    };
    ($(#[$doc:meta])* $name:ident holds $board:ty = $judge:expr) => {
        $(#[$doc])*
        #[derive(Clone, PartialEq, Eq, Hash)]
        pub struct $name(Views<$board>);

        case_impls!($name, {
            static JUDGE: LazyLock<Arc<Judge>> = LazyLock::new(|| $judge);
            &JUDGE
        });
    };
}

fn built_in(name: &str) -> Arc<Judge> {
    builtin::named(name).expect("it is built in")
}

fn from_fuzzer<P: Typed>(bytes: &[u8]) -> P {
    P::wrap(&fuzzer_input::case(P::judge(), &P::judge().constraints, bytes))
}

fn from_quickcheck<P: Typed>(source: &mut quickcheck::Gen) -> P {
    let seed = std::array::from_fn(|_| <u8 as quickcheck::Arbitrary>::arbitrary(source));
    let constraints = P::judge().constraints.narrowed_to(source.size());
    P::wrap(&random_case(
        P::judge(),
        &constraints,
        &mut Choices::seeded(u64::from_le_bytes(seed), 0),
    ))
}

fn shrink_steps<P: Typed + 'static>(typed: &P) -> Box<dyn Iterator<Item = P>> {
    let case = typed.case();
    let steps = case.steps().into_iter();
    Box::new(steps.filter_map(move |step| {
        case.after(&step, &P::judge().constraints).map(|case| P::wrap(&case))
    }))
}

case_type! {
    /// SPOJ TRAVERSE: a board of jumps, up to 10×10.
    Traverse derefs to JumpBoard = built_in("traverse")
}
case_type! {
    /// Contester 50776: a maze up to 20×20 with at most 10,000 paths.
    Maze derefs to MazeBoard = built_in("maze")
}
case_type! {
    /// BOJ 1189, "Back to the Barn": paths of exactly K cells in a field up to 5×5.
    Barn derefs to BarnBoard = built_in("barn")
}
case_type! {
    /// POJ 2704, "Pascal's Travels": 1 to 30 boards of jumps, 4×4 to 34×34, with counts below 2⁶³.
    Pascal holds JumpBoard = built_in("pascal")
}
case_type! {
    /// BOJ 1890: a board of jumps, 4×4 to 100×100, with a 0 on the target and a count below 2⁶³.
    Boj1890 derefs to JumpBoard = built_in("boj1890")
}
case_type! {
    /// Baltic OI 2006, "Jump the Board": a board of jumps, 4×4 to 100×100, with any count.
    BoiJump derefs to JumpBoard = built_in("boi-jump")
}
case_type! {
    /// Luogu P1605: a maze up to 5×5 with 1 to 10 walls, one of which may be the goal.
    Luogu1605 derefs to MazeBoard = built_in("luogu1605")
}

case_type! {
    /// CSES 1638: a square up to 1000×1000, whose ends may be walls. Answers are modulo 10⁹ + 7.
    Cses1638 derefs to LatticeBoard = built_in("cses1638")
}
case_type! {
    /// AtCoder Educational DP H: a board of 2×2 to 1000×1000. Answers are modulo 10⁹ + 7.
    AtcoderDpH derefs to LatticeBoard = built_in("atcoder-dp-h")
}
case_type! {
    /// Kattis, "Robots on a Grid": a square up to 1000×1000. An answer is modulo 2³¹ − 1, or with
    /// no path `THE GAME IS A LIE` if four-way moves reach the goal, and else `INCONCEIVABLE`.
    KattisRobots derefs to LatticeBoard = built_in("kattis-robots")
}

case_type! {
    /// Open cells and walls, 1×1 to 100×100, with a start and a goal on any open cells, even the same.
    /// It has no rules, and is for [`compare`](crate::compare).
    ///
    /// Its text is the rows and the columns; the start's and the goal's row and column, from 1; and
    /// the rows, with `.` for an open cell and `#` for a wall.
    Walls derefs to WallBoard = Arc::new(Judge::load(include_bytes!("walls.toml")).expect("it is valid"))
}

impl Pascal {
    /// The boards, in the order of the input. A solver gives one count for each.
    pub fn boards(&self) -> &[JumpBoard] {
        &self.0.boards
    }
}

/// A valid input for the judge of a [`judge_file!`](crate::judge_file). It works wherever the
/// built-in case types do, and derefs to its first board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CaseOf<J: JudgeFile>(Views<J::Board>);

case_impls!(CaseOf<J>, &J::loaded().0);

impl<J: JudgeFile> CaseOf<J> {
    /// The boards, in the order of the input. A solver gives one answer for each.
    pub fn boards(&self) -> &[J::Board] {
        &self.0.boards
    }
}

impl<J: JudgeFile> Deref for CaseOf<J> {
    type Target = J::Board;

    fn deref(&self) -> &J::Board {
        &self.boards()[0]
    }
}

impl FromStr for MazeBoard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let judge = Maze::judge();
        let case = judge.parse_within(&judge.constraints.without_promise(), text.as_bytes())?;
        Ok(Self::from(&case.boards()[0]))
    }
}
