//! What the PROBLEM on a command line stands for, and opening it if it is a folder.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use banrye_harness::check::{Doubt, Weight, search_time};
use banrye_harness::folder::{Choices, Contents, Folder};
use banrye_harness::problems::BuiltinId;

use super::testlib::Testlib;
use super::workbench::Workbench;
use crate::cli::{FolderFlags, Search, TestlibFlags, builtin_names};
use crate::terminal;

pub const BUILTINS: &str = "the built-in problems";
pub const FOLDERS: &str = "problem folders";

pub enum Named<'a> {
    Builtin(BuiltinId),
    Folder(&'a Path),
}

impl<'a> Named<'a> {
    /// A built-in name wins over a folder of the same name.
    pub fn resolve(problem: &'a Path) -> Result<Self> {
        match problem.to_str().and_then(BuiltinId::find) {
            Some(id) => Ok(Self::Builtin(id)),
            None if problem.is_dir() => Ok(Self::Folder(problem)),
            None => {
                bail!("`{}` is neither a folder nor one of {}", problem.display(), builtin_names())
            }
        }
    }
}

pub fn folder_choices(search: &Search, flags: &FolderFlags) -> Choices {
    Choices {
        seed: search.seed,
        max_size: search.max_size,
        exhaust: search.exhaust.map(usize::from),
        budget: search_time(search.budget, search.cases),
        tolerance: flags.tolerance,
        comparison: flags.compare,
        ..Choices::default()
    }
}

/// Builds the programs of a folder, and lends it to `work`.
pub fn with_folder<T>(
    mut contents: Contents,
    (choices, flags): (&Choices, &TestlibFlags),
    bench: &Workbench,
    work: impl FnOnce(&Folder<'_>) -> Result<T>,
) -> Result<T> {
    let testlib = Testlib::new(flags);
    testlib.supply(&mut contents)?;
    bench.progress.show("building", 0);
    work(&Folder::open(&contents, &bench.builder, choices, &|| testlib.fetch(bench))?)
}

/// The error, with status 2, if what keeps a verdict from being given is this machine's lack.
pub fn refuse_if_missing(doubt: &Doubt) -> Result<()> {
    ensure!(doubt.weight != Weight::Missing, "{}", doubt.reason);
    Ok(())
}

/// A flag for the other kind of problem is no error, so that one script can serve both kinds.
pub fn warn_if_ignored(flag: &str, is_given: bool, applies_to: &str) {
    if is_given {
        terminal::warn(format!("{flag} is ignored: it applies to {applies_to} only"));
    }
}
