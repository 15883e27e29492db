//! What the PROBLEM on a command line stands for, and opening it if it is a folder.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use banrye_harness::folder::{Choices, Contents, Folder};
use banrye_harness::problems::BuiltinId;

use super::workbench::Workbench;
use crate::cli::{FolderFlags, Search, TestlibFlag, builtin_names};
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

pub fn use_testlib(contents: &mut Contents, flag: &TestlibFlag) -> Result<()> {
    let Some(path) = &flag.testlib else { return Ok(()) };
    let header = if path.is_dir() { path.join("testlib.h") } else { path.clone() };
    ensure!(
        header.is_file() && header.ends_with("testlib.h"),
        "--testlib: there is no testlib.h at {}",
        path.display()
    );
    contents.testlib = std::path::absolute(header)?.parent().map(Path::to_owned);
    Ok(())
}

pub fn folder_choices(search: &Search, flags: &FolderFlags) -> Choices {
    let (seed, max_size, exhaust) = (search.seed, search.max_size, search.exhaust.map(usize::from));
    Choices { seed, max_size, exhaust, tolerance: flags.tolerance, ..Choices::default() }
}

pub fn read_folder(path: &Path, testlib: &TestlibFlag) -> Result<Contents> {
    let mut contents = Contents::read(path)?;
    use_testlib(&mut contents, testlib)?;
    Ok(contents)
}

/// Builds the programs of the folder at `path`.
pub fn open_folder<'a>(
    path: &Path,
    contents: &'a Contents,
    choices: Choices,
    bench: &'a Workbench,
) -> Result<Folder<'a>> {
    bench.progress.show(&format!("{}: building", path.display()), 0);
    Ok(Folder::open(contents, &bench.builder, choices)?)
}

/// A flag for the other kind of problem is no error, so that one script can serve both kinds.
pub fn warn_if_ignored(flag: &str, is_given: bool, applies_to: &str) {
    if is_given {
        terminal::warn(format!("{flag} is ignored: it applies to {applies_to} only"));
    }
}
