//! What is known about a language, apart from how to build it. The table is in `languages/`.

use std::time::Duration;

use crate::execution::Limits;

/// One language, as one judge's runtime runs it.
#[derive(Debug)]
pub struct Language {
    /// Its name in reports.
    pub name: &'static str,
    /// The extensions of its source files, the usual one first.
    pub extensions: &'static [&'static str],
    /// Its names under `codes` in a folder's metadata.
    pub tags: &'static [&'static str],
    /// Whether it can be built with sanitizers.
    pub has_sanitizers: bool,
    /// Whether it can be built to guide the search.
    pub can_guide: bool,
    /// Flags that shorten the build of a program whose own speed hardly matters.
    pub quick_flags: &'static [&'static str],
    pub(crate) companions: Companions,
    /// The commands that run it, without a version number.
    pub(crate) runtimes: &'static [&'static str],
    /// What a judge makes of the time limit, in seconds.
    pub(crate) time: Extra,
    /// What a judge makes of the memory limit, in MiB.
    pub(crate) memory: Extra,
    /// Whether it keeps garbage resident until its heap is full. Then the heap is limited instead.
    pub(crate) has_own_heap: bool,
    /// A pattern for its comments.
    pub(crate) comments: &'static str,
    pub(crate) signs: Signs,
}

/// A limit is multiplied by the first number, and the second is added.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extra(pub u32, pub u64);

/// What a runtime prints on standard error when it dies.
#[derive(Debug)]
pub(crate) struct Signs {
    /// Of an exception that nothing caught, where the exit status does not tell.
    pub uncaught: &'static [&'static str],
    /// Of a full heap.
    pub full_heap: &'static [&'static str],
    /// Of something that is not installed: its kind, and a pattern that captures its name.
    pub missing: &'static [(&'static str, &'static str)],
}

impl Signs {
    pub const NONE: Self = Self { uncaught: &[], full_heap: &[], missing: &[] };
}

/// What becomes of a program's further source files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Companions {
    Refused,
    /// Its compiler takes them among its flags.
    Compiled,
    /// They lie beside it when it runs.
    Imported,
}

impl Language {
    /// What a row of the table starts from: a compiled language with no extra.
    pub(crate) const NATIVE: Self = Self {
        name: "",
        extensions: &[],
        tags: &[],
        has_sanitizers: false,
        can_guide: false,
        quick_flags: &[],
        companions: Companions::Refused,
        runtimes: &[],
        time: Extra(1, 0),
        memory: Extra(1, 0),
        has_own_heap: false,
        comments: r"//.*|(?s:/\*.*?\*/)",
        signs: Signs::NONE,
    };

    /// A problem's limits as they apply to this language.
    pub fn allowance(&self, limits: Limits) -> Limits {
        let (Extra(times, seconds), Extra(fold, mebibytes)) = (self.time, self.memory);
        let time = times * limits.time + Duration::from_secs(seconds);
        let memory = limits.memory.saturating_mul(fold.into()).saturating_add(mebibytes << 20);
        Limits { memory, ..limits.with_time(time) }
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
