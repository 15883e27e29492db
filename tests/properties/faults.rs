//! Each known fault is found, and shrinks to what enumeration proves least.

use banrye_harness::builtin::Builtin;
use banrye_harness::builtin::fault::Quarry;
use banrye_harness::builtin::generate::generate;
use banrye_harness::builtin::implementation::{Implementation, Run};
use banrye_harness::builtin::sweep::Block;
use banrye_harness::outcome::FailureKind;
use banrye_harness::problems::{Astronaut, Robot, Voyager};
use banrye_harness::shrink::Effort;
use banrye_harness::source::Seeded;
use banrye_harness::stop::Stop;
use banrye_model::{Domain, TextInput};

use crate::{for_each_problem, input, seed};

/// These need more cells than can be enumerated.
const LARGE: [&str; 4] = ["cutoff-10000", "cutoff-250000", "one-way-gate", "visited-when-queued"];

for_each_problem!(small_faults_shrink_to_the_least_size);

fn small_faults_shrink_to_the_least_size<B: Builtin>() {
    let mut solver = Implementation::<B>::solver().start();
    for (entry, fault) in Implementation::<B>::faulty().filter(|(it, _)| !LARGE.contains(&it.name))
    {
        let mut quarry = Quarry::new(entry);
        let mut failure = |input: &B::Input| {
            let Run::Answered(expected) = solver.answer(input, 0) else { panic!("{input}") };
            quarry.fails_on(input, expected)
        };
        let random = (0..100_000)
            .map(|case| generate::<B>(&mut Seeded::new(seed(), case), fault.domain, 200));
        let (large, kind) = random
            .filter(|input| input.cells() >= 40)
            .find_map(|input| failure(&input).map(|kind| (input, kind)))
            .unwrap_or_else(|| panic!("{} was not found", entry.name));
        let ascending = (1..).flat_map(|size| B::of_size(size, fault.domain));
        let least = ascending.flat_map(Block::into_inputs).find(|it| failure(it) == Some(kind));

        let found = quarry.refute(large, Effort::in_process(Stop::default())).unwrap().unwrap();
        let wanted = (least.unwrap().cells(), true, kind);
        assert_eq!((found.size, found.minimal, found.kind), wanted, "{}", entry.name);
    }
}

fn run<B: Builtin>(name: &str, text: &str) -> String {
    Implementation::<B>::named(name).unwrap().start().run(&input(text)).summary()
}

#[test]
fn the_debug_print_was_the_bug() {
    let smallest = r"2 2, .\, \/, 1 1";
    assert_eq!(run::<Voyager>("notes-1", smallest), "0 0 R 5");
    assert_eq!(run::<Voyager>("notes-1-no-print", smallest), "R 5");
}

#[test]
fn the_stop_counter_passes_3_before_a_signal_is_endless() {
    assert_eq!(run::<Voyager>("notes-1", r"2 3, /.\, \./, 1 2"), "0 1 2 3 R Voyager");
}

#[test]
fn the_robot_leaves_an_open_room() {
    let open = "3 3, 1 1 0, 1 0 1, 1 0 1, 1 1 1";
    assert_eq!(run::<Robot>("naive", open), "2");
    assert_eq!(run::<Robot>("notes-3-unbounded", open), "never stops");
    for checked in ["notes-1", "notes-2-zeroed", "notes-3-checked"] {
        assert_eq!(run::<Robot>(checked, open), "reads grid[-1][1]");
    }
    assert_eq!(run::<Robot>("notes-2", open), "21847");
}

#[test]
fn the_needles_have_witnesses() {
    let gate_back = "3 8 6 10 8, 8 6, 0 0, 1 1, 2 9 1, 2 6 0, 1 2 0";
    let overtaking = "4 8 8 10 10, 7 7, 0 1, 2 2, 2 9 6, 2 0 7, 1 2 0, 2 6 1";
    assert_eq!(
        ["naive", "one-way-gate"].map(|it| run::<Astronaut>(it, gate_back)),
        ["23", "hing..."]
    );
    assert_eq!(
        ["naive", "visited-when-queued"].map(|it| run::<Astronaut>(it, overtaking)),
        ["22", "24"]
    );
}

#[test]
fn the_needles_shrink_out_of_their_local_minima() {
    let witnesses = [
        ("one-way-gate", "3 8 6 10 8, 8 6, 0 0, 1 1, 2 9 1, 2 6 0, 1 2 0", 96),
        ("one-way-gate", "2 6 6 8 8, 6 1, 0 0, 0 0, 1 1 0, 2 4 0", 96),
        ("visited-when-queued", "4 8 8 10 10, 7 7, 0 1, 2 2, 2 9 6, 2 0 7, 1 2 0, 2 6 1", 163),
    ];
    for (name, witness, at_most) in witnesses {
        let mut quarry = Quarry::<Astronaut>::new(Implementation::named(name).unwrap());
        let found =
            quarry.refute(input(witness), Effort::in_process(Stop::default())).unwrap().unwrap();
        assert!(found.size <= at_most && !found.minimal, "{name}: {}", found.size);
    }
}

#[test]
fn a_huge_counterexample_shrinks_within_its_family_and_is_not_called_minimal() {
    let extremes = banrye_harness::builtin::family::extremes::<Voyager>(Domain::Strict, usize::MAX);
    let mut quarry = Quarry::<Voyager>::new(Implementation::named("cutoff-250000").unwrap());
    let found =
        quarry.refute(extremes[0].build(), Effort::in_process(Stop::default())).unwrap().unwrap();
    assert!((125_000..127_000).contains(&found.size), "{}", found.size);
    assert_eq!((found.minimal, found.kind), (false, FailureKind::WrongAnswer));
}
