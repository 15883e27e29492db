//! What has been downloaded of a git archive: a partial clone of one commit, with no file's contents but
//! those that were asked for, and beside it the folders that have been written out.
//!
//! Each is made under another name and then renamed, so an interrupted download leaves nothing half done.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use banrye_core::engine::files::short_hash;
use banrye_runner::cache_directory;

use super::git::git;

const CLONE: &str = "clone.git";
const STAGING: &str = "staging";
/// In each folder that was written out.
const COMMIT: &str = ".commit";

pub(super) struct Mirror<'a> {
    url: &'a OsStr,
    pub root: PathBuf,
}

/// A plain file of the commit.
struct Entry {
    object: String,
    path: String,
    is_executable: bool,
}

pub(super) fn all_roots() -> Option<PathBuf> {
    cache_directory().map(|it| it.join("archives"))
}

pub(super) fn commit_of(folder: &Path) -> Option<String> {
    Some(fs::read_to_string(folder.join(COMMIT)).ok()?.trim().into())
}

impl<'a> Mirror<'a> {
    pub fn of(url: &'a OsStr) -> io::Result<Self> {
        let roots = all_roots()
            .ok_or_else(|| io::Error::other("there is no cache directory: set BANRYE_CACHE_DIR"))?;
        let named = Path::new(url).canonicalize().unwrap_or_else(|_| url.into());
        Ok(Self { url, root: roots.join(short_hash(named.as_os_str().as_encoded_bytes())) })
    }

    pub fn exists(&self) -> bool {
        self.root.join(CLONE).is_dir()
    }

    fn git(&self, arguments: &[&dyn AsRef<OsStr>], input: &str) -> io::Result<Vec<u8>> {
        git(Some(&self.root.join(CLONE)), arguments, input)
    }

    /// Keeps other runs out, and makes the clone if there is none or a new one is wanted.
    fn open(&self, is_stale: bool) -> io::Result<File> {
        fs::create_dir_all(&self.root)?;
        let lock = File::create(self.root.join("lock"))?;
        lock.lock()?;
        if is_stale || !self.exists() {
            self.replace(&self.root.join(CLONE), |staging| {
                git(
                    None,
                    &[
                        &"clone",
                        &"--quiet",
                        &"--bare",
                        &"--depth=1",
                        &"--filter=blob:none",
                        &"--",
                        &self.url,
                        &staging,
                    ],
                    "",
                )
                .map(drop)
            })?;
        }
        Ok(lock)
    }

    pub fn refresh(&self) -> io::Result<()> {
        self.open(true).map(drop)
    }

    /// Has `make` fill a directory, which then takes the place of `target`.
    fn replace(&self, target: &Path, make: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let staging = self.root.join(STAGING);
        let (new, old) = (staging.join("new"), staging.join("old"));
        let _ = fs::remove_dir_all(&staging);
        fs::create_dir_all(&new)?;
        make(&new)?;
        fs::create_dir_all(target.with_file_name(""))?;
        let _ = fs::rename(target, old);
        fs::rename(new, target)?;
        fs::remove_dir_all(staging)
    }

    /// Links and submodules are left out, since they could lead anywhere.
    fn entries(&self, directory: &str, is_recursive: bool) -> io::Result<Vec<Entry>> {
        let depth = if is_recursive { "-rz" } else { "-z" };
        let listing =
            self.git(&[&"ls-tree", &depth, &"HEAD", &"--", &format!("{directory}/")], "")?;
        let entry = |line: &[u8]| {
            let (about, path) = str::from_utf8(line).ok()?.split_once('\t')?;
            let [mode @ ("100644" | "100755"), _, object] =
                about.split(' ').collect::<Vec<_>>()[..]
            else {
                return None;
            };
            let path = path.strip_prefix(directory)?.strip_prefix('/')?.to_owned();
            Some(Entry { object: object.into(), path, is_executable: mode == "100755" })
        };
        Ok(listing.split(|&it| it == 0).filter_map(entry).collect())
    }

    /// Their contents. Those that are not here are downloaded in one request.
    fn contents(&self, directory: &str, entries: &[Entry]) -> io::Result<Vec<Vec<u8>>> {
        let listing = self.git(
            &[&"rev-list", &"--objects", &"--missing=print", &format!("HEAD:{directory}")],
            "",
        )?;
        let listing = String::from_utf8_lossy(&listing);
        let missing =
            rustc_hash::FxHashSet::from_iter(listing.lines().filter_map(|it| it.strip_prefix('?')));
        let lines = |is_wanted: &dyn Fn(&str) -> bool| {
            String::from_iter(
                entries
                    .iter()
                    .filter(|it| is_wanted(&it.object))
                    .map(|it| format!("{}\n", it.object)),
            )
        };
        let wanted = lines(&|it| missing.contains(it));
        if !wanted.is_empty() {
            self.git(
                &[
                    &"fetch",
                    &"--quiet",
                    &"--no-tags",
                    &"--no-write-fetch-head",
                    &"--filter=blob:none",
                    &"--stdin",
                    &"origin",
                ],
                &wanted,
            )?;
        }
        let output = self.git(&[&"cat-file", &"--batch=%(objectsize)"], &lines(&|_| true))?;
        let mut rest = &output[..];
        let next = |_| {
            let (size, after) = rest.split_at(rest.iter().position(|&it| it == b'\n')?);
            let (contents, after) =
                after[1..].split_at_checked(str::from_utf8(size).ok()?.parse().ok()?)?;
            rest = after.get(1..)?;
            Some(contents.to_vec())
        };
        entries
            .iter()
            .map(next)
            .collect::<Option<_>>()
            .ok_or_else(|| io::Error::other("git has not delivered a file"))
    }

    /// Writes out the files of one directory, unless they are there. `None` if the commit has none.
    pub fn export(&self, directory: &str, anew: bool) -> io::Result<Option<PathBuf>> {
        let (_lock, target) = (self.open(false)?, self.root.join(directory));
        if target.join(COMMIT).is_file() && !anew {
            return Ok(Some(target));
        }
        let mut entries = self.entries(directory, false)?;
        entries.retain(|it| !it.path.starts_with('.') && !it.path.contains('/'));
        if entries.is_empty() {
            return Ok(None);
        }
        let (contents, commit) =
            (self.contents(directory, &entries)?, self.git(&[&"rev-parse", &"HEAD"], "")?);
        self.replace(&target, |staging| {
            for (entry, contents) in entries.iter().zip(contents) {
                let (path, mode) =
                    (staging.join(&entry.path), if entry.is_executable { 0o755 } else { 0o644 });
                fs::write(&path, contents)
                    .and_then(|()| fs::set_permissions(&path, fs::Permissions::from_mode(mode)))?;
            }
            fs::write(staging.join(COMMIT), commit)
        })?;
        Ok(Some(target))
    }

    /// Each directory below `directory` that has a file of this name, with that file's contents.
    pub fn files_named(&self, directory: &str, name: &str) -> io::Result<Vec<(String, Vec<u8>)>> {
        let (_lock, ending) = (self.open(false)?, format!("/{name}"));
        let mut entries = self.entries(directory, true)?;
        entries.retain(|it| it.path.ends_with(&ending));
        let contents =
            if entries.is_empty() { Vec::new() } else { self.contents(directory, &entries)? };
        Ok(entries
            .iter()
            .map(|it| it.path.trim_end_matches(&ending).into())
            .zip(contents)
            .collect())
    }
}
