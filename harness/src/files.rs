//! Writing files so that a reader, or a crash, sees all of one or none of it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, os::unix::fs::PermissionsExt};

/// An I/O error that names its path.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", path.display())]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: io::Error,
}

/// For `map_err`: "cannot `action` `path`".
pub fn cannot(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> FileError {
    let path = path.to_owned();
    move |cause| FileError { action, path, cause }
}

/// Writes the file, making its directory and replacing what was there.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    // Renaming over a device or a pipe would replace it rather than write to it.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, contents).map_err(cannot("write", path));
    }
    let written = stage(path, contents.as_ref()).and_then(|file| Ok(file.persist(path)?));
    written.map(drop).map_err(cannot("write", path))
}

/// Writes the file unless it exists. Returns whether it did.
pub fn create(path: &Path, contents: impl AsRef<[u8]>) -> Result<bool, FileError> {
    match stage(path, contents.as_ref()).and_then(|file| Ok(file.persist_noclobber(path)?)) {
        Ok(_) => Ok(true),
        Err(_) if path.is_file() => Ok(false),
        Err(error) => Err(cannot("write", path)(error)),
    }
}

/// The files in `directory` that are not hidden, sorted. A missing directory has none.
pub fn list(directory: &Path) -> Result<Vec<PathBuf>, FileError> {
    let entries = match fs::read_dir(directory) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<io::Result<Vec<_>>>),
    };
    let paths = entries.map_err(cannot("read", directory))?.into_iter().map(|entry| entry.path());
    let mut paths: Vec<_> =
        paths.filter(|it| !it.is_dir() && !name_of(it).starts_with('.')).collect();
    paths.sort();
    Ok(paths)
}

/// A path's last part.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The first twelve hexadecimal digits of the BLAKE3 hash, by which stored files are named.
pub fn short_hash(contents: impl AsRef<[u8]>) -> String {
    blake3::hash(contents.as_ref()).to_hex()[..12].to_owned()
}

fn stage(path: &Path, contents: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let directory = path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(directory)?;
    let mut builder = tempfile::Builder::new();
    let mut file = builder.permissions(fs::Permissions::from_mode(0o666)).tempfile_in(directory)?;
    file.as_file_mut().write_all(contents)?;
    file.as_file().sync_all()?;
    Ok(file)
}
