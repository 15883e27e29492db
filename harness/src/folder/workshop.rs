//! Builds a folder's programs, and puts their failures into a line.

use std::path::{Path, PathBuf};
use std::time::Duration;

use banrye_runner::{BuildError, BuildOptions, Builder, Execution, Language, Limits, Runner};
use rayon::prelude::*;

use super::{Contents, Warnings};
use crate::files::{self, name_of};

pub(super) const HELPER_LIMITS: Limits = Limits::new(Duration::from_secs(20), 2048);
const TESTLIB_HOME: &str = "https://github.com/MikeMirzayanov/testlib";

/// What a program is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Built as a judge would build it.
    Solution,
    /// A generator, validator or checker. These spend their time compiling, so they are built
    /// quickly.
    Helper,
}

#[derive(Clone, Copy)]
pub(super) struct Workshop<'a> {
    pub builder: &'a Builder,
    pub contents: &'a Contents,
    pub cold: bool,
}

impl Workshop<'_> {
    pub fn build(&self, path: &Path, role: Role) -> Result<Runner, BuildError> {
        let mut options = self.contents.build_options(path);
        if role == Role::Helper && Language::of(path) == Some(Language::Cpp) {
            options.flags.push("-O0".into());
        }
        let needs_testlib = files::read(path)
            .is_ok_and(|it| it.windows(10).any(|it| it == b"testlib.h\"" || it == b"testlib.h>"));
        if needs_testlib && self.contents.testlib.is_none() {
            let message = format!(
                "it needs testlib.h: get it from {TESTLIB_HOME}, \
                 and put it in the folder or name it with --testlib"
            );
            return Err(BuildError::Rejected { name: path.display().to_string(), message });
        }
        self.build_with(path, &options)
    }

    pub fn build_with(&self, path: &Path, options: &BuildOptions) -> Result<Runner, BuildError> {
        let runner = Runner::new(self.builder.build(path, options)?, self.builder.workspace());
        Ok(if self.cold { runner.cold_only() } else { runner })
    }

    /// Those that build. One that does not is a warning, since the others may be enough.
    pub fn build_all(&self, paths: &[PathBuf], role: Role, warnings: &Warnings) -> Vec<Runner> {
        let build = |path: &PathBuf| {
            self.build(path, role).map_err(|error| warnings.leave_out(path, &gist(&error))).ok()
        };
        paths.par_iter().filter_map(build).collect()
    }
}

/// The line of a build error that says most.
pub(super) fn gist(error: &BuildError) -> String {
    let text = match error {
        BuildError::Rejected { message, .. } => message.clone(),
        other => other.to_string(),
    };
    let line = text.lines().find(|line| line.contains("error") || line.contains("Error"));
    line.or(text.lines().next()).unwrap_or_default().chars().take(240).collect()
}

/// A program's file name.
pub(super) fn short_name(runner: &Runner) -> String {
    name_of(runner.program().name.as_ref())
}

/// Why a helper failed, in its own words if it has any.
pub(super) fn complaint(run: &Execution) -> String {
    let stderr = String::from_utf8_lossy(&run.stderr);
    let said = stderr
        .lines()
        .rfind(|line| !line.trim().is_empty())
        .map(|line| line.chars().take(200).collect());
    said.unwrap_or_else(|| format!("it {}", run.ending.describe(HELPER_LIMITS)))
}
