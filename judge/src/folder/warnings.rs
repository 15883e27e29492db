//! Things that the user should know about a folder, each said once.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use banrye_runner::BuildError;
use parking_lot::Mutex;

use banrye_core::engine::files::name_of;

/// Why a folder cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    /// A program that it needs does not build, or the user interrupted.
    #[error(transparent)]
    Build(#[from] Arc<BuildError>),
    /// It lacks something, for the reasons given.
    #[error("{0}")]
    Unusable(String),
}

#[derive(Default)]
pub(super) struct Warnings(Mutex<BTreeMap<String, String>>);

impl Warnings {
    /// Only the first `detail` for each `message` is kept.
    pub fn add(&self, message: String, detail: &str) {
        self.0.lock().entry(message).or_insert_with(|| detail.into());
    }

    /// The file at `path` cannot be used, though the others may be enough.
    pub fn leave_out(&self, path: &Path, reason: &str) {
        self.add(format!("{} is left out", name_of(path)), reason);
    }

    /// The folder is unusable for this reason, and the warnings so far may say why that is so.
    pub fn explaining(&self, reason: &str) -> FolderError {
        let warnings = self.all().into_iter().map(|warning| format!("\n  {warning}"));
        FolderError::Unusable(format!("{reason}{}", warnings.collect::<String>()))
    }

    pub fn all(&self) -> Vec<String> {
        let warnings = self.0.lock();
        let join = |(message, detail): (&String, &String)| match detail.as_str() {
            "" => message.clone(),
            _ => format!("{message}: {detail}"),
        };
        warnings.iter().map(join).collect()
    }
}
