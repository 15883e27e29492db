//! What every loader needs: its refusals, and files that stay within the package.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use banrye_core::engine::files::cannot;
use banrye_runner::Kept;

use crate::folder::ContentsError;

pub(super) const UNKNOWN_LANGUAGE: &str = "it is in no language that banrye builds";

pub(super) fn invalid(path: &Path, reason: impl Display) -> ContentsError {
    ContentsError::Invalid { path: path.into(), reason: reason.to_string() }
}

/// What a package has and banrye lacks is refused, since any verdict could be wrong.
pub(super) fn unsupported(path: &Path, what: &str) -> ContentsError {
    invalid(path, format!("{what} not supported"))
}

/// Writes files that the package at `path` implies and does not hold.
pub(super) fn keep(path: &Path, files: &[(PathBuf, Vec<u8>)]) -> Result<Kept, ContentsError> {
    Ok(Kept::holding(files).map_err(cannot("prepare", path))?)
}

/// A file that a package's own text names. It must be within the package.
pub(super) fn within(root: &Path, file: &Path, name: &str) -> Result<PathBuf, ContentsError> {
    let is_plain = Path::new(name)
        .components()
        .all(|it| matches!(it, std::path::Component::Normal(_) | std::path::Component::CurDir));
    is_plain
        .then(|| root.join(name))
        .ok_or_else(|| invalid(file, format!("`{name}` leads out of the package")))
}
