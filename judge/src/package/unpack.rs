//! A zip, unpacked into the cache. Nothing is written outside its directory, or past a bound.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use banrye_core::engine::files::name_of;
use banrye_runner::Kept;
use zip::ZipArchive;

use super::loading::invalid;
use crate::folder::ContentsError;

const MAX_BYTES: u64 = 1 << 30;
const MAX_FILES: usize = 50_000;
const MAX_LINK_BYTES: u64 = 4 << 10;

pub(super) fn unpack(path: &Path) -> Result<Kept, ContentsError> {
    let kept = || {
        let hash = blake3::Hasher::new().update_reader(File::open(path)?)?.finalize();
        Kept::make(&hash, |directory| extract(File::open(path)?, directory, MAX_BYTES))
    };
    kept().map_err(|error| invalid(path, format!("it cannot be unpacked: {error}")))
}

/// The problem's own directory, which may be the zip's only one.
pub(super) fn root_in(directory: &Path) -> PathBuf {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten().map(|it| it.path());
    match &Vec::from_iter(
        entries.filter(|it| !name_of(it).starts_with('.') && !it.ends_with("__MACOSX")),
    )[..]
    {
        [only] if only.is_dir() => only.clone(),
        _ => directory.into(),
    }
}

fn extract(zip: File, directory: &Path, most: u64) -> io::Result<()> {
    let mut archive = ZipArchive::new(io::BufReader::new(zip))?;
    let too_much =
        || io::Error::other(format!("it holds more than {} MiB or {MAX_FILES} files", most >> 20));
    if archive.len() > MAX_FILES || archive.decompressed_size().is_some_and(|it| it > most.into()) {
        return Err(too_much());
    }
    let (mut left, mut links) = (most, Vec::new());
    let escape = |name: &str| io::Error::other(format!("`{name}` leads out of it"));
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let name = entry.name().to_owned();
        let path = directory.join(entry.enclosed_name().ok_or_else(|| escape(&name))?);
        fs::create_dir_all(if entry.is_dir() {
            &path
        } else {
            path.parent().unwrap_or(directory)
        })?;
        if entry.is_symlink() {
            links.push((name, path, io::read_to_string(entry.take(MAX_LINK_BYTES))?));
        } else if entry.is_file() {
            let (mut file, may_run) =
                (File::create(&path)?, entry.unix_mode().is_some_and(|it| it & 0o111 != 0));
            file.set_permissions(fs::Permissions::from_mode(if may_run { 0o755 } else { 0o644 }))?;
            // The sizes that it states may be false.
            left = left
                .checked_sub(io::copy(&mut (&mut entry).take(left + 1), &mut file)?)
                .ok_or_else(too_much)?;
        }
    }
    // Links come last, so nothing is written through one. The cache keeps each as a copy of its file.
    links.iter().try_for_each(|(_, path, target)| symlink(target, path))?;
    let root = directory.canonicalize()?;
    for (name, path, _) in &links {
        let target = path
            .canonicalize()
            .ok()
            .filter(|it| it.starts_with(&root))
            .ok_or_else(|| escape(name))?;
        if target.is_dir() {
            return Err(io::Error::other(format!("`{name}` is a link to a directory")));
        }
        left = left.checked_sub(target.metadata()?.len()).ok_or_else(too_much)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::{Seek, Write};

    use zip::write::SimpleFileOptions;

    use super::*;

    /// A text that starts with `->` makes a link.
    fn extracted(entries: &[(&str, &str)]) -> Result<tempfile::TempDir, String> {
        let mut zip = zip::ZipWriter::new(tempfile::tempfile().unwrap());
        for (name, text) in entries {
            match text.strip_prefix("->") {
                Some(target) => {
                    zip.add_symlink(*name, target, SimpleFileOptions::default()).unwrap()
                }
                None => {
                    zip.start_file(*name, SimpleFileOptions::default()).unwrap();
                    zip.write_all(text.as_bytes()).unwrap();
                }
            }
        }
        let (mut file, around) = (zip.finish().unwrap(), tempfile::tempdir().unwrap());
        file.rewind().unwrap();
        fs::create_dir(around.path().join("in")).unwrap();
        let result = extract(file, &around.path().join("in"), 100);
        assert_eq!(fs::read_dir(around.path()).unwrap().count(), 1, "nothing is written beside it");
        result.map(|()| around).map_err(|it| it.to_string())
    }

    #[test]
    fn nothing_leads_out_and_nothing_passes_the_bound() {
        let whole = extracted(&[("p/a", "text"), ("p/b/c", "->../a")]).unwrap();
        assert_eq!(
            fs::read_to_string(root_in(&whole.path().join("in")).join("b/c")).unwrap(),
            "text"
        );
        assert!(extracted(&[("../a", "text")]).unwrap_err().contains("leads out"));
        assert!(extracted(&[("a", "->..")]).unwrap_err().contains("leads out"));
        assert!(extracted(&[("a", "->.."), ("a/b", "text")]).is_err());
        let long = "x".repeat(60);
        assert!(extracted(&[("a", &long), ("b", &long)]).unwrap_err().contains("more than"));
        assert!(extracted(&[("a", &long), ("b", "->a")]).unwrap_err().contains("more than"));
    }
}
