//! Counterexamples that earlier checks saved: `PROBLEM-HASH.in` and `.out`, as plain text.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use banrye_core::engine::files::{self, FileError, short_hash};
use banrye_core::engine::finding::Finding;

/// The PROBLEM of a folder or a reference, called `name`, at the canonical `path`. Contests number
/// their problems alike and many have a `brute.py`, so the name alone would mix them up.
pub fn problem_at(path: &Path, name: &OsStr) -> String {
    format!("{}.{}", name.to_string_lossy(), &short_hash(path.as_os_str().as_encoded_bytes())[..6])
}

/// Saves the input and its expected output. Returns the input's path.
pub fn save(directory: &Path, problem: &str, found: &Finding) -> Result<PathBuf, FileError> {
    let path =
        |extension| directory.join(format!("{problem}-{}.{extension}", short_hash(&found.input)));
    files::replace(&path("out"), &found.expected)?;
    files::replace(&path("in"), &found.input)?;
    Ok(path("in"))
}

/// The inputs saved for `problem`, the shortest first. Their answers are worked out afresh.
pub fn list(directory: &Path, problem: &str) -> Result<Vec<PathBuf>, FileError> {
    let is_ours = |path: &PathBuf| {
        let name = files::name_of(path);
        name.strip_suffix(".in")
            .and_then(|it| it.rsplit_once('-'))
            .is_some_and(|(owner, _)| owner == problem)
    };
    let mut paths: Vec<_> = files::list(directory)?.into_iter().filter(is_ours).collect();
    paths.sort_by_cached_key(|path| path.metadata().map_or(0, |it| it.len()));
    Ok(paths)
}
