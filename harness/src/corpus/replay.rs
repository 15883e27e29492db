//! Whether the implementations still give the stored answers.

use banrye_model::Domain;

use super::Case;
use crate::builtin::Builtin;
use crate::builtin::family::extremes;
use crate::builtin::implementation::{Implementation, Run};
use crate::builtin::panel::PROOF_WORK;
use crate::outcome::Outcome;

/// A sound implementation that does not give a stored answer.
#[derive(Debug)]
pub struct Mismatch<'a> {
    /// The case.
    pub case: &'a Case,
    /// The implementation's name.
    pub implementation: &'static str,
    /// What it does.
    pub actual: Outcome,
}

/// Runs every implementation that is sound for each case against its stored answer. Returns the
/// mismatches and the number of runs.
pub fn replay<'a, B: Builtin>(cases: impl Iterator<Item = &'a Case>) -> (Vec<Mismatch<'a>>, u64) {
    let mut instances: Vec<_> = B::IMPLEMENTATIONS.iter().map(Implementation::start).collect();
    let (mut mismatches, mut runs) = (Vec::new(), 0);
    let largest = extremes::<B>(Domain::Strict, usize::MAX)[0].build();
    for case in cases {
        let input = case.typed::<B>();
        // A bug may need what a larger input has left in the solver's scratch state.
        instances[0].answer(&largest, 0);
        for instance in instances.iter_mut().filter(|it| it.entry.is_sound_in(case.domain)) {
            let actual = match instance.answer(&input, PROOF_WORK) {
                Run::GaveUp => continue,
                run => Outcome::from(run),
            };
            runs += 1;
            if actual.failure(&case.answer).is_some() {
                mismatches.push(Mismatch { case, implementation: instance.entry.name, actual });
            }
        }
    }
    (mismatches, runs)
}
