//! Judges: a text format, constraints and limits over some rules. Each is a TOML file.

pub(crate) mod builtin;
mod case;
mod file;
pub(crate) mod layout;
mod load;
mod read;
pub(crate) mod salvage;
pub(crate) mod text;
mod write;

pub use text::ParseError;

pub(crate) use case::{Boards, Case};
#[cfg(feature = "cli")]
pub(crate) use file::{BuildFlags, Limits};

use crate::rules::{Constraints, Rules};
use layout::Layout;

#[derive(Debug)]
pub(crate) struct Judge {
    /// Also the name of its folder in a corpus.
    pub(crate) name: String,
    pub(crate) rules: Rules,
    pub(crate) constraints: Constraints,
    pub(crate) layout: Layout,
    /// A longer input is refused unread.
    pub(crate) max_input_bytes: usize,
    /// The built-in judge that it is or starts from, whose corpus it shares as far as that fits.
    pub(crate) relative: Option<String>,
    pub(crate) is_built_in: bool,
    #[cfg(feature = "cli")]
    pub(crate) about: About,
}

/// What only the command needs: how the judge runs a program, and where it comes from.
#[cfg(feature = "cli")]
#[derive(Clone, Debug)]
pub(crate) struct About {
    pub(crate) source: String,
    /// Its file, as written.
    pub(crate) text: String,
    pub(crate) limits: Limits,
    /// Where the judge is known to give slow runtimes less than usual.
    pub(crate) slow_runtime_limits: Option<Limits>,
    pub(crate) build_flags: BuildFlags,
    pub(crate) refuses_final_newline: bool,
}
