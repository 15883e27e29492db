//! What an input makes happen. Guided search, the corpus and the reports all speak in these terms.
//!
//! Behaviours describe the problem and not our catalogue of faults, since users' bugs are not in
//! the catalogue.

/// Something that may happen in a run.
pub struct Behaviour {
    /// A short name.
    pub name: &'static str,
    /// A sentence.
    pub meaning: &'static str,
    /// Whether only the relaxed domain has it.
    pub relaxed_only: bool,
}

/// How many quantities an observation has room for.
pub const MEASURES: usize = 8;

/// How many behaviours a problem may have.
pub const MAX_BEHAVIOURS: usize = 32;

/// A subset of a problem's behaviours, by their places in its list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BehaviourSet(u64);

impl BehaviourSet {
    /// Adds the behaviour numbered `index` if it `happened`.
    pub fn note(&mut self, index: impl Into<usize>, happened: bool) {
        self.0 |= u64::from(happened) << index.into();
    }

    /// Adds all of `other`.
    pub fn merge(&mut self, other: Self) {
        self.0 |= other.0;
    }

    /// Whether it has the behaviour numbered `index`.
    pub fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    /// The names of its members, given the problem's list.
    pub fn names(self, all: &[Behaviour]) -> Vec<&'static str> {
        (0..all.len()).filter(|&index| self.has(index)).map(|index| all[index].name).collect()
    }
}

/// What one input exercises.
#[derive(Clone, Copy, Debug, Default)]
pub struct Observation {
    /// What happened.
    pub behaviours: BehaviourSet,
    /// Quantities whose extremes are worth seeking, such as the length of the longest path.
    pub measures: [usize; MEASURES],
}

/// Declares a problem's `BEHAVIOURS`, and the enum `Seen` that indexes them.
macro_rules! behaviours {
    ($($variant:ident, $domain:ident, $name:literal, $meaning:literal;)*) => {
        #[derive(Clone, Copy)]
        enum Seen { $($variant),* }

        impl From<Seen> for usize {
            fn from(seen: Seen) -> usize {
                seen as usize
            }
        }

        pub(super) const BEHAVIOURS: &[$crate::builtin::behaviour::Behaviour] = &[$(
            $crate::builtin::behaviour::Behaviour {
                name: $name,
                meaning: $meaning,
                relaxed_only: matches!(
                    banrye_model::Domain::$domain,
                    banrye_model::Domain::Relaxed
                ),
            }
        ),*];
    };
}
pub(crate) use behaviours;
