//! Small helpers for paths.

use std::io;
use std::path::{Path, PathBuf};

/// The same error, saying which file it is about.
pub(crate) fn naming(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

/// Every file below `directory`, sorted.
pub(crate) fn files_under(directory: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(directory).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

/// Writes files with these names and texts below `directory`.
pub(crate) fn write_all(directory: &Path, files: &[(&str, &str)]) -> io::Result<()> {
    files.iter().try_for_each(|(name, text)| {
        let path = directory.join(name);
        let written =
            std::fs::create_dir_all(path.with_file_name("")).and(std::fs::write(&path, text));
        written.map_err(|error| naming(&path, error))
    })
}
