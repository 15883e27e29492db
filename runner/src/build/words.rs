//! A command line under construction.

use std::ffi::{OsStr, OsString};

#[derive(Clone, Debug)]
pub(crate) struct Words(pub Vec<OsString>);

impl Words {
    pub fn of(program: impl AsRef<OsStr>) -> Self {
        Self(vec![program.as_ref().into()])
    }

    pub fn and<W: AsRef<OsStr>>(&self, more: impl IntoIterator<Item = W>) -> Self {
        let more = more.into_iter().map(|word| word.as_ref().into());
        Self(self.0.iter().cloned().chain(more).collect())
    }

    /// These words, then a flag and its value.
    pub fn with(&self, flag: &str, value: impl AsRef<OsStr>) -> Self {
        self.and([flag.as_ref(), value.as_ref()])
    }
}
