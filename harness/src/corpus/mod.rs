//! The regression corpus: small inputs as plain text, each with its answer and its reasons.
//!
//! A case is `ID-LABEL.in`, `ID-LABEL.out` and one or more `ID-LABEL.HASH.toml` records, where ID
//! is the hash of the input and HASH that of the record. Every name is thus decided by content, no
//! file is ever changed, and there is no index, so git merges never conflict.
//! `docs/corpus.md` specifies the format.

mod load;
mod power;
mod prune;
mod record;
mod replay;
mod store;

use std::collections::BTreeMap;
use std::path::PathBuf;

use banrye_model::{Domain, TextInput};

pub use load::StoredFile;
pub use power::{Power, Reach};
pub use prune::prunable;
pub use record::{Origin, Record};
pub use replay::{Mismatch, replay};
pub use store::{Added, Store, StoreError};

use crate::builtin::Builtin;
use crate::problems::BuiltinId;

/// The cases that were read, and the ones that could not be.
#[derive(Clone, Default)]
pub struct Corpus {
    /// By problem and hash.
    cases: BTreeMap<(BuiltinId, String), Case>,
    /// A damaged case is listed here, and hides no other.
    pub damaged: Vec<Damage>,
}

/// One stored input.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its problem.
    pub problem: BuiltinId,
    /// The hash of `input`.
    pub id: String,
    /// A few words for people.
    pub label: String,
    /// The input as problem text.
    pub input: String,
    /// The stored answer.
    pub answer: String,
    /// The narrowest domain that holds the input.
    pub domain: Domain,
    /// Its number of cells.
    pub size: usize,
    /// Why it is kept. There is at least one.
    pub records: Vec<Record>,
    /// Its files on disk, inputs first. A case that is only in the binary has none.
    pub files: Vec<PathBuf>,
}

/// A stored case that cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
#[error("damaged case {file}: {reason}")]
pub struct Damage {
    /// Its input file.
    pub file: String,
    /// What is wrong.
    pub reason: String,
}

impl Corpus {
    /// Every case, by problem and then by size.
    pub fn all(&self) -> impl Iterator<Item = &Case> {
        BuiltinId::ALL.into_iter().flat_map(|problem| self.of(problem))
    }

    /// One problem's cases, the smallest first.
    pub fn of(&self, problem: BuiltinId) -> impl Iterator<Item = &Case> {
        let mut cases: Vec<_> = self.cases.values().filter(|it| it.problem == problem).collect();
        cases.sort_by_key(|case| (case.size, &case.label));
        cases.into_iter()
    }
}

impl Case {
    /// The input, parsed. `B` must be the case's problem.
    pub fn typed<B: Builtin>(&self) -> B::Input {
        B::Input::parse(&self.input).expect("a case's input was printed from a parsed one")
    }

    /// Its files' name without the extension.
    pub fn name(&self) -> String {
        format!("{}-{}", self.id, self.label)
    }

    /// Whether a person added it or it once exposed a real bug. Such a case is never pruned.
    pub fn is_pinned(&self) -> bool {
        self.records.iter().any(|record| record.origin != Origin::Fuzzer)
    }
}
