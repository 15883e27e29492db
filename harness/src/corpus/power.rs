//! What the cases do: the faults that they refute, the behaviours that they reach, and whether the
//! implementations still give their answers.

use std::collections::BTreeMap;

use banrye_model::{Domain, TextInput};

use super::Case;
use crate::builtin::Builtin;
use crate::builtin::behaviour::Behaviour;
use crate::builtin::fault::Quarry;
use crate::builtin::generate::extremes;
use crate::builtin::implementation::{Implementation, Run};
use crate::builtin::panel::PROOF_WORK;
use crate::outcome::Outcome;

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
    pub left_to_families: Vec<&'static str>,
    /// The faults that nothing refutes.
    pub surviving: Vec<&'static str>,
    /// The behaviours that no case reaches.
    pub unreached: Vec<&'static str>,
}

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

impl Case {
    /// The input, parsed. `B` must be the case's problem.
    pub fn typed<B: Builtin>(&self) -> B::Input {
        B::Input::parse(&self.input).expect("a case's input was printed from a parsed one")
    }
}

/// The cases that can go without changing the behaviours reached, the faults refuted, or the size
/// of the smallest case that refutes each fault. A pinned case is never among them.
pub fn prunable<'a>(reach: &Reach<'a>) -> Vec<&'a Case> {
    let power = |kept: &[bool]| {
        let mut power = BTreeMap::new();
        for ((case, Power { refutes, reaches }), _) in
            reach.cases.iter().zip(kept).filter(|it| *it.1)
        {
            for &fault in refutes {
                let smallest = power.entry((true, fault)).or_insert(case.size);
                *smallest = case.size.min(*smallest);
            }
            power.extend(reaches.iter().map(|&behaviour| ((false, behaviour), 0)));
        }
        power
    };
    let mut kept = vec![true; reach.cases.len()];
    let whole = power(&kept);
    // The largest go first, since the smallest are the easiest to read.
    for index in (0..kept.len()).rev().filter(|&index| !reach.cases[index].0.is_pinned()) {
        kept[index] = false;
        kept[index] = power(&kept) != whole;
    }
    reach.cases.iter().zip(kept).filter(|(_, kept)| !kept).map(|((case, _), _)| *case).collect()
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

fn refuted_by<B: Builtin>(input: &B::Input, quarries: Vec<Quarry<B>>) -> Vec<&'static str> {
    let Run::Answered(expected) = Implementation::<B>::solver().start().answer(input, 0) else {
        return Vec::new();
    };
    let refuted = |mut quarry: Quarry<B>| quarry.fails_on(input, expected).map(|_| quarry.name());
    quarries.into_iter().filter_map(refuted).collect()
}
