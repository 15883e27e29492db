//! How much the search finds: needles from nothing, faults that it was not tuned for, and how far
//! the needles shrink.

#![expect(clippy::print_stdout)]

use std::path::Path;
use std::time::Instant;

use banrye_harness::builtin::Builtin;
use banrye_harness::builtin::fault::Quarry;
use banrye_harness::builtin::implementation::{Fault, Implementation, Run};
use banrye_harness::builtin::sequence::{Choices, Sequence};
use banrye_harness::corpus::{Case, Corpus};
use banrye_harness::problems::BuiltinId;
use banrye_harness::verify::{Options, verify};
use banrye_harness::with_builtin;

const SEEDS: std::ops::RangeInclusive<u64> = 1..=10;
const MAX_CASES: usize = 2_000;
const NEEDLES: [&str; 2] = ["one-way-gate", "visited-when-queued"];

/// For each fault, the place in `check`'s sequence of the first input that refutes it. The sequence
/// does not consult the catalogue, so leaving a fault out means leaving out its corpus cases.
fn first_refutations<B: Builtin>(cases: &[&Case], seed: u64) -> Vec<(&'static str, Option<usize>)> {
    let first = |(entry, fault): (&'static Implementation<B>, Fault)| {
        let is_for_it = |case: &&&Case| {
            case.records.iter().any(|it| it.faults.iter().any(|name| name == entry.name))
        };
        let stored: Vec<_> =
            cases.iter().filter(|case| !is_for_it(case)).map(|case| case.typed::<B>()).collect();
        let choices = Choices { seed, domain: fault.domain, max_size: usize::MAX, exhaust: None };
        let (mut quarry, mut solver) = (Quarry::new(entry), Implementation::<B>::solver().start());
        let mut inputs = Sequence::<B>::new(choices, &stored)
            .take(MAX_CASES)
            .filter_map(|ticket| (ticket.make)());
        let refutes = |input: B::Input| match solver.answer(&input, 0) {
            Run::Answered(answer) => quarry.fails_on(&input, answer).is_some(),
            _ => false,
        };
        (entry.name, inputs.position(refutes).map(|index| index + 1))
    };
    Implementation::<B>::faulty().map(first).collect()
}

fn leave_one_out(title: &str, corpus: &Corpus) {
    println!("\n{title}: faults refuted within {MAX_CASES} of check's inputs");
    for seed in SEEDS {
        let of = |id| {
            let cases: Vec<_> = corpus.of(id).collect();
            with_builtin!(id, B => first_refutations::<B>(&cases, seed))
        };
        let mut results: Vec<_> = BuiltinId::ALL.into_iter().flat_map(of).collect();
        results.sort_by_key(|(_, place)| std::cmp::Reverse(place.unwrap_or(usize::MAX)));
        let refuted = results.iter().filter(|(_, place)| place.is_some()).count();
        println!(
            "  seed {seed:>2}: {refuted} of {}; the latest: {:?}",
            results.len(),
            &results[..2]
        );
    }
}

fn main() {
    println!("\nverify with no corpus and the default budget");
    for seed in SEEDS {
        let began = Instant::now();
        let reports = verify(
            &BuiltinId::ALL,
            &Options { seed, ..Options::default() },
            &Corpus::default(),
            |_, _| {},
        );
        let faults: Vec<_> = reports.iter().flat_map(|report| &report.faults).collect();
        let size =
            |name| faults.iter().find(|it| it.name == name)?.refutation.as_ref().map(|it| it.size);
        let refuted = faults.iter().filter(|fault| fault.refutation.is_some()).count();
        let sizes = NEEDLES.map(|name| {
            format!("{name} {}", size(name).map_or("survives".into(), |it| format!("{it} cells")))
        });
        println!(
            "  seed {seed:>2}: {refuted} of {} in {:.1?}; {}",
            faults.len(),
            began.elapsed(),
            sizes.join(", ")
        );
    }
    let mut corpus = Corpus::default();
    leave_one_out("no corpus", &corpus);
    corpus
        .read_directory(&Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus"))
        .expect("the corpus is readable");
    leave_one_out("leave one out", &corpus);
}
