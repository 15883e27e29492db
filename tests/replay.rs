//! The regression corpus: every stored answer still holds, and no known fault gets past it.

use std::path::Path;

use banrye_harness::corpus::{Corpus, Reach, replay};
use banrye_harness::problems::BuiltinId;
use banrye_harness::with_builtin;

fn corpus() -> Corpus {
    let mut corpus = Corpus::default();
    corpus.read_directory(&Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus")).unwrap();
    assert!(corpus.damaged.is_empty(), "{:#?}", corpus.damaged);
    corpus
}

#[test]
fn every_sound_implementation_gives_the_stored_answers() {
    let corpus = corpus();
    for id in BuiltinId::ALL {
        let (mismatches, runs) = with_builtin!(id, B => replay::<B>(corpus.of(id)));
        assert!(runs > 0, "{} has no cases", id.name());
        if let Some(found) = mismatches.first() {
            let (case, actual) = (found.case, found.actual.summary());
            panic!(
                "{} gives {actual} on {}:\n{}expected:\n{}",
                found.implementation,
                case.name(),
                case.input,
                case.answer
            );
        }
    }
}

#[test]
fn with_the_extreme_families_it_refutes_every_fault_and_reaches_every_behaviour() {
    let corpus = corpus();
    for id in BuiltinId::ALL {
        let reach = with_builtin!(id, B => Reach::of::<B>(corpus.of(id)));
        assert_eq!((reach.surviving, reach.unreached), (vec![], vec![]), "{}", id.name());
    }
}
