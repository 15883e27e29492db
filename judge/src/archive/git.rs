//! Runs git on a bare repository.

use std::ffi::OsStr;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::Command;

/// The variables by which a hook or a shell would point git at the user's own repository.
const REDIRECTIONS: [&str; 4] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"];

/// Its standard output, or what it has said of its failure.
pub(super) fn git(
    repository: Option<&Path>,
    arguments: &[&dyn AsRef<OsStr>],
    input: &str,
) -> io::Result<Vec<u8>> {
    let (mut command, mut stdin) = (Command::new("git"), tempfile::tempfile()?);
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind())?;
    REDIRECTIONS.into_iter().for_each(|it| _ = command.env_remove(it));
    command.args(repository.into_iter().flat_map(|it| ["--git-dir".as_ref(), it.as_os_str()]));
    // A transfer that has stalled for half a minute is given up, and nobody is asked for a password.
    let settings = [
        "http.lowSpeedLimit=100",
        "http.lowSpeedTime=30",
        "fetch.negotiationAlgorithm=noop",
        "gc.auto=0",
        "maintenance.auto=false",
    ];
    command
        .args(settings.into_iter().flat_map(|it| ["-c", it]))
        .args(arguments.iter().map(|it| it.as_ref()));
    let output = command.env("GIT_TERMINAL_PROMPT", "0").stdin(stdin).output();
    let output = output.map_err(|error| io::Error::other(format!("cannot run git: {error}")))?;
    let said = String::from_utf8_lossy(&output.stderr);
    let cause = said.lines().find(|line| line.starts_with("fatal")).unwrap_or(said.trim());
    let cause = if cause.is_empty() { "git was stopped" } else { cause };
    output.status.success().then_some(output.stdout).ok_or_else(|| io::Error::other(cause))
}
