//! What the cases do: the faults that they refute, and the behaviours that they reach.

use banrye_model::{Domain, TextInput};

use super::Case;
use crate::builtin::Builtin;
use crate::builtin::behaviour::Behaviour;
use crate::builtin::family::extremes;
use crate::builtin::fault::Quarry;
use crate::builtin::implementation::{Implementation, Run};

/// What one input refutes and reaches. It is computed, so it cannot go stale.
#[derive(Clone, Debug, Default)]
pub struct Power {
    /// Known faults.
    pub refutes: Vec<&'static str>,
    /// Behaviours. One that strict inputs can have counts only on a strict input.
    pub reaches: Vec<&'static str>,
}

/// What a problem's cases do together.
pub struct Reach<'a> {
    /// Each case with its power.
    pub cases: Vec<(&'a Case, Power)>,
    /// Each known fault with the indices of the cases that refute it.
    pub faults: Vec<(&'static str, Vec<usize>)>,
    /// The faults that only the extreme families refute.
    left_to_families: Vec<&'static str>,
    /// The faults that nothing refutes.
    pub surviving: Vec<&'static str>,
    /// The behaviours that no case reaches.
    pub unreached: Vec<&'static str>,
}

impl Power {
    /// The power of an input.
    pub fn of<B: Builtin>(input: &B::Input) -> Self {
        let seen = B::observe(input).behaviours;
        let counts = |(index, behaviour): &(usize, &Behaviour)| {
            seen.has(*index) && (behaviour.relaxed_only || input.domain() == Domain::Strict)
        };
        let reaches = B::BEHAVIOURS.iter().enumerate().filter(counts).map(|(_, it)| it.name);
        Self { refutes: refuted_by(input, Quarry::<B>::all()), reaches: reaches.collect() }
    }
}

impl<'a> Reach<'a> {
    /// Measures the cases of problem `B`.
    pub fn of<B: Builtin>(cases: impl Iterator<Item = &'a Case>) -> Self {
        let cases: Vec<_> = cases.map(|case| (case, Power::of::<B>(&case.typed::<B>()))).collect();
        let refuting =
            |name| (0..cases.len()).filter(|&at| cases[at].1.refutes.contains(&name)).collect();
        let faults: Vec<(_, Vec<_>)> = Implementation::<B>::faulty()
            .map(|(entry, _)| (entry.name, refuting(entry.name)))
            .collect();

        let mut surviving: Vec<_> =
            faults.iter().filter(|it| it.1.is_empty()).map(|it| it.0).collect();
        let mut left_to_families = Vec::new();
        for member in extremes::<B>(Domain::Strict, usize::MAX).iter().take(B::FAMILIES.len()) {
            let alive = Quarry::<B>::all().into_iter().filter(|it| surviving.contains(&it.name()));
            left_to_families.extend(refuted_by(&member.build(), alive.collect()));
            surviving.retain(|name| !left_to_families.contains(name));
        }
        let is_reached = |name: &&str| cases.iter().any(|(_, power)| power.reaches.contains(name));
        let unreached =
            B::BEHAVIOURS.iter().map(|it| it.name).filter(|it| !is_reached(it)).collect();
        Self { cases, faults, left_to_families, surviving, unreached }
    }

    /// What a reviewer should look at, each list with its heading.
    pub fn gaps(&self) -> [(&'static str, Vec<&'static str>); 4] {
        let by_one_case = self.faults.iter().filter(|(_, cases)| cases.len() == 1).map(|it| it.0);
        [
            ("faults that nothing refutes", self.surviving.clone()),
            ("faults that only one case refutes", by_one_case.collect()),
            ("faults left to the extreme families", self.left_to_families.clone()),
            ("behaviours that no case reaches", self.unreached.clone()),
        ]
    }
}

fn refuted_by<B: Builtin>(input: &B::Input, quarries: Vec<Quarry<B>>) -> Vec<&'static str> {
    let Run::Answered(expected) = Implementation::<B>::solver().start().answer(input, 0) else {
        return Vec::new();
    };
    let refuted = |mut quarry: Quarry<B>| quarry.fails_on(input, expected).map(|_| quarry.name());
    quarries.into_iter().filter_map(refuted).collect()
}
