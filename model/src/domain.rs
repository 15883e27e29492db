//! The two input domains, and the rules that tell them apart.

use std::fmt;

/// Which inputs count as valid. The order is inclusion: every strict input is also relaxed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Domain {
    /// What the statement guarantees. Only such an input can prove a submission wrong.
    Strict,
    /// The same format with some guarantees dropped.
    Relaxed,
}

impl Domain {
    /// Both domains, the narrower first.
    pub const ALL: [Self; 2] = [Self::Strict, Self::Relaxed];

    /// The name used in reports and stored files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Strict => "strict",
            Self::Relaxed => "relaxed",
        }
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A rule of the strict domain that an input breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    /// The statement promises it.
    Guarantee(&'static str),
    /// The statement is silent, and accepted solutions disagree without it.
    Assumption(&'static str),
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Guarantee(rule) => write!(f, "the statement's guarantee that {rule}"),
            Self::Assumption(rule) => write!(f, "the assumption that {rule}"),
        }
    }
}
