//! What the PROBLEM on a command line stands for, and opening it if it is a folder.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use banrye_harness::folder::{Choices, Contents, Folder};
use banrye_harness::problems::BuiltinId;

use super::bench::Bench;
use crate::cli::{FolderFlags, Search, TestlibFlag, builtin_names};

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

/// Builds a folder's programs, and lends it to `work`.
pub fn with_folder<T>(
    path: &Path,
    testlib: &TestlibFlag,
    choices: Choices,
    bench: &Bench,
    work: impl FnOnce(&Folder<'_>) -> Result<T>,
) -> Result<T> {
    let mut contents = Contents::read(path)?;
    use_testlib(&mut contents, testlib)?;
    bench.progress.show(&format!("{}: building", path.display()), 0);
    work(&Folder::open(&contents, &bench.builder, choices)?)
}
