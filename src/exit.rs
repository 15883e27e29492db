//! The exit statuses, which are part of the promised interface.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// Nothing was found.
    Clean = 0,
    /// A counterexample, a disagreement or a surviving fault.
    Finding = 1,
    /// Bad usage, bad input, or a program that does not build.
    Usage = 2,
    /// `check` cannot judge, because its references disagree or crash.
    CannotJudge = 3,
    /// Ctrl-C or a termination signal.
    Interrupted = 130,
}

impl Exit {
    pub fn of(interrupted: bool, finding: bool) -> Self {
        match (interrupted, finding) {
            (true, _) => Self::Interrupted,
            (false, true) => Self::Finding,
            (false, false) => Self::Clean,
        }
    }
}
