//! The temporary directory of one run of banrye, and the janitor that clears up after it.

use std::fs;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

/// Judges give a program as much stack as memory.
const STACK_BYTES: u64 = 1 << 30;

/// Waits until our end of its input closes, which happens however we end, SIGKILL included. Then it
/// kills each process group that is still on record, and removes the directory.
const JANITOR: &str = r#"
trap '' INT TERM HUP
PATH=$PATH:/usr/bin:/bin
read -r _
for group in "$1"/groups/*; do kill -s KILL -- "-${group##*/}"; done
rm -rf -- "$1" || { sleep 1; chmod -R u+rwx -- "$1"; rm -rf -- "$1"; }
"#;

/// Where programs are built and run.
pub struct Workspace {
    root: PathBuf,
    directories: AtomicUsize,
    interrupt: Arc<AtomicBool>,
    janitor: Child,
}

impl Workspace {
    /// Makes the directory. Setting `interrupt` cancels whatever is running in it.
    ///
    /// This also raises the process's stack limit and turns off core dumps, for its children to
    /// inherit. Setting them for each child would rule out `posix_spawn`, which is much faster.
    pub fn create(interrupt: Arc<AtomicBool>) -> io::Result<Arc<Self>> {
        for (resource, wanted) in [(Resource::Stack, STACK_BYTES), (Resource::Core, 0)] {
            let maximum = getrlimit(resource).maximum;
            setrlimit(
                resource,
                Rlimit { current: Some(wanted.min(maximum.unwrap_or(wanted))), maximum },
            )?;
        }
        let directory = tempfile::Builder::new().prefix("banrye-").tempdir()?;
        let root = std::path::absolute(directory.path())?;
        let mut janitor = Command::new("/bin/sh");
        janitor
            .args(["-c", JANITOR, "banrye-janitor"])
            .arg(&root)
            .current_dir("/")
            .process_group(0);
        let janitor =
            janitor.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let _ = directory.keep();
        let workspace = Self { root, directories: AtomicUsize::new(0), interrupt, janitor };
        fs::create_dir(workspace.root.join("groups"))?;
        Ok(Arc::new(workspace))
    }

    /// A new empty directory.
    pub fn directory(&self) -> io::Result<PathBuf> {
        let path = self.root.join(self.directories.fetch_add(1, Ordering::Relaxed).to_string());
        fs::create_dir(&path).map_err(|error| naming(&path, error))?;
        Ok(path)
    }

    pub(crate) fn interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }

    /// The file whose presence tells the janitor that this process group is alive.
    pub(crate) fn record_of(&self, group: Pid) -> PathBuf {
        self.root.join("groups").join(group.to_string())
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        // Waiting closes the janitor's input, so a normal end takes the same path as a violent one.
        let _ = self.janitor.wait();
    }
}

/// The same error, saying which file it is about.
pub(crate) fn naming(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
