//! The public archive of problems, from which the real `testlib.h` comes.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use banrye_runner::{Workspace, cache_directory};

use banrye_core::engine::files;

/// Where the archive is, unless the user names another place.
pub const PUBLIC: &str = "https://github.com/testcase-ac/testcase-ac";
/// The directory of the archive that holds `testlib.h`.
pub const TESTLIB_DIRECTORY: &str = "third_party/testlib";

/// A directory or a git URL.
pub struct Archive(pub OsString);

impl Archive {
    /// The directory that holds its `testlib.h`, if that needs no download.
    pub fn testlib_at_hand(&self) -> Option<PathBuf> {
        let local = std::path::absolute(Path::new(&self.0).join(TESTLIB_DIRECTORY)).ok();
        local.into_iter().chain(kept_testlib()).find(|it| it.join("testlib.h").is_file())
    }

    /// Downloads that one file, and keeps it in the cache if there is one. Returns its directory.
    pub fn fetch_testlib(&self, workspace: &Workspace) -> io::Result<PathBuf> {
        let clone = workspace.directory()?;
        let options = ["clone", "--quiet", "--bare", "--depth=1", "--filter=blob:none", "--"];
        git(options.map(OsStr::new).into_iter().chain([&*self.0, clone.as_os_str()]))?;
        let file = format!("HEAD:{TESTLIB_DIRECTORY}/testlib.h");
        let header =
            git(["--git-dir".as_ref(), clone.as_os_str(), "show".as_ref(), file.as_ref()])?;
        let keep =
            |directory: &PathBuf| files::replace(&directory.join("testlib.h"), &header).is_ok();
        let mut places = kept_testlib().into_iter().chain([clone.clone()]);
        places.find(keep).ok_or_else(|| io::Error::other("there is no room for it"))
    }
}

fn kept_testlib() -> Option<PathBuf> {
    cache_directory().map(|cache| cache.join("testlib"))
}

fn git<'a>(arguments: impl IntoIterator<Item = &'a OsStr>) -> io::Result<Vec<u8>> {
    let mut command = Command::new("git");
    // A transfer that has stalled for half a minute is given up, and nobody is asked for a password.
    command.args(["-c", "http.lowSpeedLimit=100", "-c", "http.lowSpeedTime=30"]).args(arguments);
    let output = command.env("GIT_TERMINAL_PROMPT", "0").stdin(Stdio::null()).output();
    let output = output.map_err(|error| io::Error::other(format!("cannot run git: {error}")))?;
    let said = String::from_utf8_lossy(&output.stderr);
    let cause = said.lines().find(|line| line.starts_with("fatal")).unwrap_or(said.trim());
    output.status.success().then_some(output.stdout).ok_or_else(|| io::Error::other(cause))
}
