//! What someone else's code may touch: no network, no writing but in one directory, and of the homes only
//! the toolchains that are installed there.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Arc, LazyLock};

use crate::paths::cache_directory;
use crate::platform;

/// The parts of an installation, beside its `bin`. The rest of `~/.cargo` or `~/.local` holds secrets.
const INSTALLED: [&str; 11] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "pkg",
    "src",
    "versions",
    "version",
    "pyvenv.cfg",
];

/// What a confined program may read, beside the system: its own folder, and the headers that it includes.
pub type Confinement = Arc<[PathBuf]>;

/// A command, and how to confine it if at all.
pub(crate) type Launch<'a> = (Command, Option<Cell<'a>>);

/// One process to confine.
pub(crate) struct Cell<'a> {
    pub own: &'a [PathBuf],
    pub workspace: &'a Path,
    pub writable: Vec<PathBuf>,
    /// Whether it is a compiler. That runs none of the code, and must set its output's mode.
    pub is_tool: bool,
}

/// Why this system cannot confine a program, if it cannot.
pub fn obstacle_to_confinement() -> Option<String> {
    let probe = std::thread::spawn(|| platform::confine_this_thread(&[], &[], false));
    probe.join().expect("confining does not panic").err().map(|it| it.to_string())
}

/// Starts a command. A child takes over the limits of the thread that starts it, and no other thread has them.
pub(crate) fn spawn(command: &mut Command, cell: Option<&Cell<'_>>) -> io::Result<Child> {
    let Some(cell) = cell else { return command.spawn() };
    let mut readable = [&SYSTEM[..], cell.own, &[cell.workspace.to_owned()]].concat();
    readable.extend(installation(command.get_program().as_ref()));
    let confined = || {
        platform::confine_this_thread(&readable, &cell.writable, cell.is_tool)
            .and_then(|()| command.spawn())
    };
    std::thread::scope(|scope| scope.spawn(confined).join().expect("confining does not panic"))
}

static HOMES: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let homes =
        dirs::home_dir().into_iter().chain(["/home", "/root", "/run/user"].map(PathBuf::from));
    homes.filter_map(|it| it.canonicalize().ok()).filter(|it| it.parent().is_some()).collect()
});

/// Everything but the homes, and in those the tools.
static SYSTEM: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let above = BTreeSet::from_iter(
        HOMES.iter().flat_map(|it| it.ancestors().skip(1)).chain([Path::new("/")]),
    );
    let outside = above.into_iter().filter(|it| !is_in_a_home(it));
    let beside =
        outside.flat_map(|it| it.read_dir().into_iter().flatten().flatten()).map(|it| it.path());
    // A link would open whatever it leads to, and that is listed itself if it may be read.
    let system = beside.filter(|it| !it.is_symlink() && !holds_a_home(it));
    let tools =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>();
    let rustup = std::env::var_os("RUSTUP_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::home_dir()?.join(".rustup")));
    let builds = cache_directory().map(|it| it.join("builds"));
    let tools = tools
        .iter()
        .filter(|it| it.ends_with("bin") || it.ends_with("shims"))
        .flat_map(|it| parts_around(it));
    system.chain(tools).chain(rustup).chain(builds).collect()
});

fn is_in_a_home(path: &Path) -> bool {
    HOMES.iter().any(|home| path.starts_with(home))
}

fn holds_a_home(path: &Path) -> bool {
    HOMES.iter().any(|home| home.starts_with(path))
}

/// A tool, which may be a link into an installation elsewhere, with what it needs.
fn installation(tool: &Path) -> Vec<PathBuf> {
    let places = [Some(tool.to_owned()), tool.canonicalize().ok()].into_iter().flatten();
    places.flat_map(|it| parts_around(&it.with_file_name(""))).collect()
}

fn parts_around(directory: &Path) -> Vec<PathBuf> {
    let Ok(directory) = directory.canonicalize() else { return Vec::new() };
    // An installation may lie within another, as a JVM does in conda's `lib`.
    let prefixes =
        directory.ancestors().skip(1).take_while(|it| is_in_a_home(it) && !holds_a_home(it));
    let parts = prefixes
        .filter(|it| it.join("bin").is_dir())
        .flat_map(|prefix| INSTALLED.map(|it| prefix.join(it)));
    parts.chain([directory.clone()]).filter(|it| is_in_a_home(it) && !holds_a_home(it)).collect()
}
