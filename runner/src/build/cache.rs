//! Finished builds, kept by content within a size bound.
//!
//! An entry appears by one rename, so it is whole or absent. A process that uses one holds a shared
//! lock on it, which keeps others from evicting it. The cache only saves time: when it cannot be
//! read or written, the build runs from the workspace.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::paths::files_under;

const MAX_BYTES: u64 = 512 << 20;
const LOCK: &str = ".lock";
/// A half-written entry that is this old belongs to a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

pub(super) struct Cache {
    root: Option<PathBuf>,
    max_bytes: u64,
}

impl Cache {
    pub fn locate() -> Self {
        let chosen = std::env::var_os("BANRYE_CACHE_DIR").filter(|path| !path.is_empty());
        let usual =
            || dirs::cache_dir().filter(|_| dirs::home_dir().is_none_or(|home| home.exists()));
        let root = chosen.map(PathBuf::from).or_else(|| Some(usual()?.join("banrye")));
        Self {
            root: root.and_then(|it| std::path::absolute(it.join("builds")).ok()),
            max_bytes: MAX_BYTES,
        }
    }

    /// The entry's directory, and the lock that keeps it there.
    pub fn find(&self, key: &str) -> Option<(PathBuf, File)> {
        let entry = self.root.as_ref()?.join(key);
        let lease = File::open(entry.join(LOCK)).ok()?;
        lease.try_lock_shared().ok()?;
        // The time only orders evictions.
        let _ = lease.set_modified(SystemTime::now());
        let recorded: u64 = fs::read_to_string(entry.join(LOCK)).ok()?.parse().unwrap_or(0);
        if recorded != size_of(&entry) {
            // Something outside has taken files from it, and running the rest could accuse someone.
            let _ = discard(&entry);
            return None;
        }
        Some((entry, lease))
    }

    pub fn publish(&self, key: &str, built: &Path) {
        let Some(root) = &self.root else { return };
        let copy = || {
            fs::create_dir_all(root)?;
            let staged = tempfile::tempdir_in(root)?;
            copy_tree(built, staged.path())?;
            fs::write(staged.path().join(LOCK), size_of(built).to_string())?;
            fs::rename(staged.path(), root.join(key))
        };
        let _ = copy();
        let _ = self.evict(root);
    }

    /// Removes the least recently used entries until the rest fit.
    fn evict(&self, root: &Path) -> io::Result<()> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(root)?.flatten().map(|entry| entry.path()) {
            let modified = |path: &Path| fs::metadata(path).and_then(|it| it.modified());
            match (modified(&entry.join(LOCK)), modified(&entry)) {
                (Ok(used), _) => entries.push((used, size_of(&entry), entry)),
                (_, Ok(made)) if made.elapsed().is_ok_and(|age| age > ABANDONED_AFTER) => {
                    discard(&entry)?
                }
                _ => {}
            }
        }
        entries.sort();
        let mut total: u64 = entries.iter().map(|(_, size, _)| size).sum();
        for (_, size, entry) in entries {
            if total <= self.max_bytes {
                break;
            }
            let lock = File::open(entry.join(LOCK))?;
            if lock.try_lock().is_ok() {
                discard(&entry)?;
                total -= size;
            }
        }
        Ok(())
    }
}

/// The lock goes first, so that a half-removed entry is never found.
fn discard(entry: &Path) -> io::Result<()> {
    let _ = fs::remove_file(entry.join(LOCK));
    fs::remove_dir_all(entry)
}

fn size_of(directory: &Path) -> u64 {
    files_under(directory)
        .iter()
        .filter(|it| !it.ends_with(LOCK))
        .flat_map(fs::metadata)
        .map(|it| it.len())
        .sum()
}

fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    for file in files_under(from) {
        let copy = to.join(file.strip_prefix(from).map_err(io::Error::other)?);
        copy.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::copy(&file, copy)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cache_with_room_for_two() -> (tempfile::TempDir, Cache, PathBuf) {
        let directory = tempfile::tempdir().unwrap();
        let built = directory.path().join("built");
        fs::create_dir(&built).unwrap();
        fs::write(built.join("main"), [0; 100]).unwrap();
        let cache = Cache { root: Some(directory.path().join("cache")), max_bytes: 200 };
        (directory, cache, built)
    }

    #[test]
    fn the_oldest_entry_that_is_not_in_use_is_evicted() {
        let (_directory, cache, built) = cache_with_room_for_two();
        let age = |key, seconds| {
            let (_, lease) = cache.find(key).unwrap();
            lease.set_modified(SystemTime::now() - Duration::from_secs(seconds)).unwrap();
            lease
        };
        cache.publish("in-use", &built);
        cache.publish("old", &built);
        let _lease = age("in-use", 20);
        drop(age("old", 10));
        cache.publish("new", &built);
        assert_eq!(
            ["in-use", "old", "new"].map(|key| cache.find(key).is_some()),
            [true, false, true]
        );
    }

    #[test]
    fn a_damaged_entry_is_not_used_and_can_be_replaced() {
        let (_directory, cache, built) = cache_with_room_for_two();
        cache.publish("key", &built);
        fs::write(cache.find("key").unwrap().0.join("main"), [0; 7]).unwrap();
        assert!(cache.find("key").is_none());
        cache.publish("key", &built);
        assert!(cache.find("key").is_some());
    }
}
