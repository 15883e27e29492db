//! Reasons to set an input aside.

/// Why an input cannot be used to judge a program. It is never the program's fault.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// How much it matters.
    pub weight: Weight,
    /// A phrase that names the cause, the same for every input that it applies to.
    pub reason: String,
    /// The input, and whatever else helps to mend the cause.
    pub evidence: String,
}

impl Doubt {
    /// A doubt with no evidence.
    pub fn new(weight: Weight, reason: impl Into<String>) -> Self {
        Self { weight, reason: reason.into(), evidence: String::new() }
    }

    /// The witnesses have changed their minds since the input was judged.
    pub fn outdated() -> Self {
        Self::new(Weight::Outdated, "its expected answer was outvoted")
    }

    /// The same, with as much of `evidence` as a report has room for.
    pub fn showing(self, evidence: &str) -> Self {
        Self { evidence: evidence[..evidence.floor_char_boundary(4096)].into(), ..self }
    }
}

/// How much a [`Doubt`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// It is to be expected: a brute force is too slow for a large input.
    Routine,
    /// Something is broken. If it keeps happening, nothing can be judged.
    Fault,
    /// The references contradict each other, so a pass would mean nothing.
    Conflict,
    /// The input deserves to be judged again.
    Outdated,
    /// Something is so broken that the search ends at once.
    Fatal,
    /// This machine lacks something that a program needs. That ends the search too.
    Missing,
}
