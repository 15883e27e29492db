//! The directory in which a worker runs a program. Each run finds it empty.

use std::fs;
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use crate::paths::naming;
use crate::workspace::{DEVICES, Workspace};

pub(crate) struct Scratch {
    path: PathBuf,
    has_devices: bool,
}

impl Scratch {
    /// With `has_devices`, the directory holds one link, through which `./dev/stdin` works.
    pub fn create(workspace: &Workspace, has_devices: bool) -> io::Result<Self> {
        let scratch = Self { path: workspace.directory()?, has_devices };
        scratch.clear().map_err(|error| naming(&scratch.path, error))?;
        Ok(scratch)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Removes whatever the last run has left. The directory stays, as a warm host stands in it.
    pub fn clear(&self) -> io::Result<()> {
        let mut needs_link = self.has_devices;
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            match entry.file_type()? {
                kind if needs_link && kind.is_symlink() && entry.file_name() == DEVICES => {
                    needs_link = false
                }
                kind if kind.is_dir() => fs::remove_dir_all(entry.path())?,
                _ => fs::remove_file(entry.path())?,
            }
        }
        if needs_link {
            symlink(Path::new("..").join(DEVICES), self.path.join(DEVICES))?;
        }
        Ok(())
    }

    /// Writes files with these names and contents.
    pub fn put(&self, files: &[(&str, &[u8])]) -> io::Result<()> {
        files.iter().try_for_each(|(name, contents)| {
            let path = self.path.join(name);
            let directory = name.contains('/').then(|| fs::create_dir_all(path.with_file_name("")));
            directory
                .unwrap_or(Ok(()))
                .and_then(|()| fs::write(&path, contents))
                .map_err(|error| naming(&path, error))
        })
    }
}
