//! A problem that is given by flags, in whole or in part.

use std::path::Path;

use anyhow::{Result, ensure};
use banrye_judge::folder::Contents;
use banrye_judge::saved;

use crate::cli::check::OwnProblem;

/// Puts the files that the flags name in place of the folder's.
pub fn apply(own: &OwnProblem, program: Option<&Path>, contents: &mut Contents) -> Result<()> {
    for path in own.files() {
        ensure!(path.is_file(), "cannot find the file {}", path.display());
        contents.look_for_testlib(path.parent().unwrap_or(path));
    }
    if let Some(first) = own.reference.first() {
        (contents.correct, contents.is_brute_force) = (own.reference.clone(), true);
        if contents.name.is_empty() {
            let stem = first.file_stem().unwrap_or_default();
            contents.name = saved::problem_at(&first.canonicalize()?, stem);
        }
    }
    contents.validator = own.validator.clone().or(contents.validator.take());
    contents.checker = own.checker.clone().or(contents.checker.take());
    if !own.generator.is_empty() {
        contents.generators = own.generator.clone();
    }
    // A file that the command line gives a role has one.
    let named: Vec<_> =
        own.files().map(AsRef::as_ref).chain(program).flat_map(Path::canonicalize).collect();
    contents.unused.retain(|(path, _)| !path.canonicalize().is_ok_and(|it| named.contains(&it)));
    Ok(())
}
