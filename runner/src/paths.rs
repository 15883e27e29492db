//! Small helpers for paths.

use std::io;
use std::path::{Path, PathBuf};

/// The same error, saying which file it is about.
pub(crate) fn naming(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

/// Every file below `directory`, sorted.
pub fn files_under(directory: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(directory).sort_by_file_name().into_iter().flatten();
    let is_file = |it: &walkdir::DirEntry| {
        it.file_type().is_file() || (it.path_is_symlink() && it.path().is_file())
    };
    entries.filter(is_file).map(walkdir::DirEntry::into_path).collect()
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

/// Where banrye keeps what it can make or fetch again: `$BANRYE_CACHE_DIR`, or the platform's place.
pub fn cache_directory() -> Option<PathBuf> {
    let chosen = std::env::var_os("BANRYE_CACHE_DIR").filter(|path| !path.is_empty());
    let usual = || dirs::cache_dir().filter(|_| dirs::home_dir().is_none_or(|home| home.exists()));
    std::path::absolute(chosen.map(PathBuf::from).or_else(|| Some(usual()?.join("banrye")))?).ok()
}
