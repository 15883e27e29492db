//! A program that is ready to run.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Language, Limits, SourceFile};

/// What a JVM keeps resident beside its heap: itself, and a deep stack.
const JVM_OVERHEAD: u64 = 640 << 20;

/// The ways to start a built program.
#[derive(Debug)]
pub struct Program {
    /// The name by which the user knows it.
    pub name: String,
    /// Its language, where that is known.
    pub language: Option<Language>,
    /// Its source, if it was built from one.
    pub source: Option<SourceFile>,
    /// The compiler's first warning of undefined behaviour, such as a missing `return`.
    pub warning: Option<String>,
    pub(crate) cold: Vec<OsString>,
    /// Warm hosts, the fastest first.
    pub(crate) hosts: Vec<Host>,
    pub(crate) environment: Vec<(&'static str, &'static str)>,
    /// Where it runs, if not in a scratch directory.
    pub(crate) directory: Option<PathBuf>,
    /// Keeps its build in the cache.
    pub(crate) _lease: Option<File>,
}

/// A process that runs the program again and again.
#[derive(Debug)]
pub(crate) struct Host {
    /// What the reports call it.
    pub name: &'static str,
    pub words: Vec<OsString>,
}

impl Program {
    pub(crate) fn new(name: String, language: Option<Language>, cold: Vec<OsString>) -> Self {
        let (hosts, environment) = (Vec::new(), Vec::new());
        Self {
            name,
            language,
            source: None,
            warning: None,
            cold,
            hosts,
            environment,
            directory: None,
            _lease: None,
        }
    }

    /// A problem's limits as they apply to this program's language.
    pub fn allowance(&self, limits: Limits) -> Limits {
        self.language.map_or(limits, |language| language.allowance(limits))
    }

    /// The command that starts it once, outside any limits.
    pub fn plain_command(&self, scratch: &Path) -> Command {
        self.command(&self.cold, scratch, Limits::new(std::time::Duration::MAX, 1024))
    }

    /// Its standard error, with the user's name for the source file in place of our copy's.
    pub fn readable(&self, stderr: &[u8]) -> String {
        let text = String::from_utf8_lossy(stderr);
        self.source.as_ref().map_or_else(|| text.to_string(), |source| source.restore_name(&text))
    }

    pub(crate) fn command(&self, words: &[OsString], scratch: &Path, limits: Limits) -> Command {
        let mut command = Command::new(&words[0]);
        if self.language == Some(Language::Java) && self.source.is_some() {
            command.arg(format!("-Xmx{}m", (limits.memory >> 20).clamp(8, 1 << 16)));
        }
        command.args(&words[1..]).envs(self.environment.iter().copied()).env("TMPDIR", scratch);
        command.current_dir(self.directory.as_deref().unwrap_or(scratch));
        command
    }

    /// The limits to watch the process for. A JVM fills its heap with garbage before it collects
    /// any, so there the heap is limited instead, and resident memory is only a backstop.
    pub(crate) fn watched(&self, limits: Limits) -> Limits {
        let overhead = if self.language == Some(Language::Java) { JVM_OVERHEAD } else { 0 };
        Limits { memory: limits.memory.saturating_add(overhead), ..limits }
    }
}
