//! Things that the user should know about a folder, each said once.

use std::collections::BTreeMap;
use std::path::Path;

use parking_lot::Mutex;

use crate::files::name_of;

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

    pub fn all(&self) -> Vec<String> {
        let warnings = self.0.lock();
        let join = |(message, detail): (&String, &String)| match detail.as_str() {
            "" => message.clone(),
            _ => format!("{message}: {detail}"),
        };
        warnings.iter().map(join).collect()
    }
}
