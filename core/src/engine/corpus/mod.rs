//! The regression corpus: small inputs as plain text, each with its answer and its reasons.
//!
//! A case is `ID-LABEL.in`, `ID-LABEL.out` and one or more `ID-LABEL.HASH.toml` records, where ID
//! is the hash of the input and HASH that of the record. Every name is thus decided by content, no
//! file is ever changed, and there is no index, so git merges never conflict.
//! `docs/corpus.md` specifies the format.

mod case;
mod load;
mod plain;
mod power;
mod prune;
mod record;
mod replay;
mod store;

pub use case::{Case, Damage};
pub use load::{Corpus, StoredFile, problems_in};
pub use plain::PlainText;
pub use power::{Power, Reach};
pub use prune::prunable;
pub use record::{Origin, Record};
pub use replay::{Mismatch, Replay};
pub use store::{Added, Store, StoreError};

#[cfg(test)]
mod tests;
