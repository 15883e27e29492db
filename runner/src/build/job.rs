//! The steps that the builds of all languages share: finding tools, running them, and caching.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::{BuildError, BuildOptions, Builder};
use crate::paths::naming;
use crate::process::InputFile;
use crate::{Ending, Limits, Program, SourceFile, cold};

const TOOL_LIMITS: Limits = Limits::new(Duration::from_secs(120), 8 << 10);

/// Hangul in a class name or a path must not depend on the user's locale.
pub(super) const UTF8_LOCALE: (&str, &str) = ("LC_ALL", "C.UTF-8");

/// A command line under construction.
#[derive(Clone, Default)]
pub(super) struct Words(pub Vec<OsString>);

impl Words {
    pub fn and<W: AsRef<OsStr>>(&self, more: impl IntoIterator<Item = W>) -> Self {
        Self(
            self.0
                .iter()
                .cloned()
                .chain(more.into_iter().map(|word| word.as_ref().into()))
                .collect(),
        )
    }
}

/// The output of a tool that succeeded.
pub(super) struct Said {
    pub stdout: String,
    pub stderr: String,
}

/// One build, with the steps that all languages share.
pub(super) struct Job<'a> {
    pub builder: &'a Builder,
    pub source: &'a SourceFile,
    pub options: &'a BuildOptions,
}

impl Job<'_> {
    pub fn compiler(&self, usual: &[&str]) -> Result<Words, BuildError> {
        self.tool(&self.options.compiler, usual, "--compiler")
    }

    pub fn interpreter(&self, usual: &[&str]) -> Result<Words, BuildError> {
        self.tool(&self.options.interpreter, usual, "--interpreter")
    }

    /// The user's choice, or else the first of the usual tools that is installed.
    fn tool(
        &self,
        chosen: &[String],
        usual: &[&str],
        flag: &'static str,
    ) -> Result<Words, BuildError> {
        let names = chosen.first().map_or(usual.to_vec(), |name| vec![name]);
        let missing = || BuildError::MissingTool {
            tool: names[0].into(),
            language: self.source.language.name(),
            flag,
        };
        let path = names.iter().find_map(|name| which::which(name).ok()).ok_or_else(missing)?;
        Ok(Words(vec![std::path::absolute(path)?.into()]).and(chosen.iter().skip(1)))
    }

    /// A new directory holding our copy of the source, and `extras`.
    pub fn directory(&self, extras: &[(&str, &str)]) -> io::Result<PathBuf> {
        let directory = self.builder.workspace.directory()?;
        for (name, text) in
            extras.iter().chain([&(self.source.copy_name.as_str(), self.source.text.as_str())])
        {
            let path = directory.join(name);
            fs::write(&path, text).map_err(|error| naming(&path, error))?;
        }
        Ok(directory)
    }

    pub fn run(&self, words: &Words, directory: &Path) -> Result<Said, BuildError> {
        let mut command = Command::new(&words.0[0]);
        command
            .args(&words.0[1..])
            .current_dir(directory)
            .env("TMPDIR", directory)
            .envs([UTF8_LOCALE]);
        let (input, workspace) = (&mut InputFile::create(directory)?, &self.builder.workspace);
        let run = cold::run(command, input, TOOL_LIMITS, workspace, &|| false)?;
        let [stdout, stderr] =
            [&run.stdout, &run.stderr].map(|it| String::from_utf8_lossy(it).into_owned());
        let said = format!("{stdout}{stderr}").trim_end().to_owned();
        match run.ending {
            Ending::Exited(0) => Ok(Said { stdout, stderr }),
            Ending::Cancelled => Err(BuildError::Interrupted),
            Ending::Exited(_) if !said.is_empty() => Err(self.rejection(&said)),
            ending => {
                let (tool, how) = (words.0[0].display(), ending.describe(TOOL_LIMITS));
                Err(self.rejection(format!("{tool} {how}\n{said}").trim_end()))
            }
        }
    }

    /// Runs a step that the build can do without. Returns whether it worked.
    pub fn run_optional(&self, words: &Words, directory: &Path) -> Result<bool, BuildError> {
        match self.run(words, directory) {
            Err(BuildError::Rejected { .. }) => Ok(false),
            other => other.map(|_| true),
        }
    }

    pub fn rejection(&self, message: &str) -> BuildError {
        BuildError::Rejected {
            name: self.source.path.display().to_string(),
            message: self.source.restore_name(message),
        }
    }

    /// The directory that `make` fills, from the cache if it has one for this source, these
    /// options, this compiler and `key`.
    pub fn cached(
        &self,
        compiler: &Words,
        key: &[u8],
        extras: &[(&str, &str)],
        make: impl FnOnce(&Path) -> Result<(), BuildError>,
    ) -> Result<(PathBuf, Option<fs::File>), BuildError> {
        let installed =
            fs::metadata(&compiler.0[0]).and_then(|it| Ok((it.len(), it.modified()?)))?;
        let BuildOptions { flags, standard, sanitize, .. } = self.options;
        let settings =
            (env!("CARGO_PKG_VERSION"), &compiler.0, installed, flags, standard, sanitize);
        let identity = format!("{:?}", (settings, extras, self.source.language, &self.source.text));
        let key = blake3::Hasher::new().update(identity.as_bytes()).update(key).finalize().to_hex();
        if let Some((directory, lease)) = self.builder.cache.find(&key[..32]) {
            return Ok((directory, Some(lease)));
        }
        let directory = self.directory(extras)?;
        make(&directory)?;
        self.builder.cache.publish(&key[..32], &directory);
        Ok((directory, None))
    }

    pub fn program(&self, cold: Words) -> Program {
        Program::new(self.source.path.display().to_string(), Some(self.source.language), cold.0)
    }
}
