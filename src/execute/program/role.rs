//! What a program is there for.

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Solver,
    Reference,
    Validator,
    Checker,
}

impl Role {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solver => "the solver",
            Self::Reference => "the reference",
            Self::Validator => "the validator",
            Self::Checker => "the checker",
        }
    }

    /// Whether it solves the problem, and so is built and run as the judge would do it.
    pub(super) fn solves(self) -> bool {
        matches!(self, Self::Solver | Self::Reference)
    }

    /// The exit status that is as good as 0. Kattis's input validators accept with 42.
    pub(super) fn success(self) -> i32 {
        if self == Self::Validator { 42 } else { 0 }
    }
}
