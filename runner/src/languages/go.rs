//! Go. It has no warm host: its runtime starts threads before any code of ours could fork.

use std::process::Command;

use crate::build::{BuildError, Job};
use crate::program::Program;

/// One file, with no module around it and nothing downloaded.
const SETTINGS: [(&str, &str); 3] =
    [("GO111MODULE", "off"), ("GOTOOLCHAIN", "local"), ("GOFLAGS", "")];

pub(super) fn build(mut job: Job<'_>) -> Result<Program, BuildError> {
    job.environment = &SETTINGS;
    let go = job.compiler(&["go"])?;
    let built = job.cached(&go, &job.version(&go, "version")?, &[], |directory| {
        // Without the mode, a package that is not `main` would give an archive.
        let build = go.and(["build", "-buildmode=exe"]).with("-o", directory.join("main"));
        job.run(&build.and(&job.options.flags).and([directory.join("main.go")]), directory)?;
        Ok(Vec::new())
    })?;
    Ok(Program { limit_heap: Some(limit_heap), ..job.executable(built, Vec::new()) })
}

/// Makes the collector work harder near the limit, as it does on the judge.
fn limit_heap(command: &mut Command, mebibytes: u64) {
    command.env("GOMEMLIMIT", format!("{}MiB", mebibytes * 9 / 10));
}
