//! Optimized solvers, each with one slip that random inputs seldom expose.

mod barn;
mod capacity;
mod maze;
mod traverse;

/// A right solver with a shortcut, and a slip in that shortcut that can be switched on.
pub struct RareFault {
    /// Kebab-case, starting with the name of the problem.
    pub name: &'static str,
    /// A valid input, in the judge's format, on which the slip gives a wrong answer or a panic.
    pub witness: &'static str,
    /// Solves a valid input. With `slip` false this is the mended solver.
    pub solve: fn(input: &str, slip: bool) -> u64,
}

/// Each set of faults, with its name.
pub fn sets() -> [(&'static str, Vec<&'static RareFault>); 2] {
    let shortcuts = traverse::FAULTS.iter().chain(maze::FAULTS).chain(barn::FAULTS);
    [("shortcuts", shortcuts.collect()), ("capacities", capacity::FAULTS.iter().collect())]
}
