//! Turns a source file into a [`Program`], as a judge would.

mod cache;
mod includes;
mod java;
mod job;
mod native;
mod scripts;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::paths::naming;
use crate::{Language, Program, SourceFile, Workspace};
use cache::Cache;
use job::Job;

/// What the user may change about a build.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Replaces the usual compiler.
    pub compiler: Vec<String>,
    /// Replaces the usual interpreter or JVM.
    pub interpreter: Vec<String>,
    /// Follow the usual flags, and so overrule them.
    pub flags: Vec<String>,
    /// The C or C++ standard to try first, such as `gnu++17`.
    pub standard: Option<String>,
    /// Searched for headers before the source's own directory.
    pub include_first: Vec<PathBuf>,
    /// Builds C or C++ with the sanitizers and pattern-initialised locals.
    pub sanitize: bool,
}

/// Why there is no program.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// A compiler or interpreter is not installed.
    #[error(
        "cannot find `{tool}`, which {language} needs: install it, or name another with {flag}"
    )]
    MissingTool {
        /// The command.
        tool: String,
        /// The language's name.
        language: &'static str,
        /// The flag that overrides it.
        flag: &'static str,
    },
    /// The tool refused the source.
    #[error("{name} does not build:\n{message}")]
    Rejected {
        /// The source file.
        name: String,
        /// The tool's own message.
        message: String,
    },
    /// It is neither a known kind of source nor an executable.
    #[error(
        "{0} is not executable, and is not a .c, .cpp, .py, .java, .rs or .js file; \
         for another language, give its command after `--`"
    )]
    UnknownKind(String),
    /// The user interrupted.
    #[error("interrupted")]
    Interrupted,
    /// A file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Builds programs in a workspace, through the cache.
pub struct Builder {
    workspace: Arc<Workspace>,
    cache: Cache,
}

impl Builder {
    /// Uses the cache in `$BANRYE_CACHE_DIR`, or else in the platform's cache directory.
    pub fn new(workspace: &Arc<Workspace>) -> Self {
        Self { workspace: Arc::clone(workspace), cache: Cache::locate() }
    }

    /// The workspace in which its programs run.
    pub fn workspace(&self) -> &Arc<Workspace> {
        &self.workspace
    }

    /// Builds a source file, or takes an executable as it is.
    pub fn build(&self, path: &Path, options: &BuildOptions) -> Result<Program, BuildError> {
        let name = path.display().to_string();
        let metadata = fs::metadata(path).map_err(|error| naming(path, error))?;
        match Language::of(path) {
            Some(language) => self.build_source(SourceFile::read(path, language)?, options),
            None if metadata.is_file() && metadata.permissions().mode() & 0o111 != 0 => Ok(
                Program::new(name, script_language(path), vec![std::path::absolute(path)?.into()]),
            ),
            None => Err(BuildError::UnknownKind(name)),
        }
    }

    fn build_source(
        &self,
        source: SourceFile,
        options: &BuildOptions,
    ) -> Result<Program, BuildError> {
        let job = Job { builder: self, source: &source, options };
        let program = match source.language {
            Language::C | Language::Cpp => native::c_family(&job),
            Language::Rust => native::rust(&job),
            Language::Java => java::build(&job),
            Language::Python => scripts::python(&job),
            Language::JavaScript => scripts::javascript(&job),
        }?;
        Ok(Program { source: Some(source), ..program })
    }

    /// Any command. It runs in the current directory, since its words may be relative paths.
    pub fn command(&self, words: &[OsString]) -> Result<Program, BuildError> {
        let first = words.first().cloned().unwrap_or_default();
        let not_found =
            |_| naming(first.as_ref(), io::Error::other("command not found, or not executable"));
        let found = std::path::absolute(which::which(&first).map_err(not_found)?)?;
        let name = words.join(OsStr::new(" ")).to_string_lossy().into_owned();
        let language = Language::of_interpreter(&found).or_else(|| script_language(&found));
        let words = std::iter::once(found.into()).chain(words[1..].iter().cloned()).collect();
        Ok(Program {
            directory: Some(std::env::current_dir()?),
            ..Program::new(name, language, words)
        })
    }
}

/// The language that a script's `#!` line names, so that it gets that language's extra time.
fn script_language(path: &Path) -> Option<Language> {
    let mut start = [0; 128];
    let length = io::Read::read(&mut fs::File::open(path).ok()?, &mut start).ok()?;
    let line =
        String::from_utf8_lossy(start[..length].strip_prefix(b"#!")?).lines().next()?.to_owned();
    line.split_whitespace().find_map(|word| Language::of_interpreter(word.as_ref()))
}

/// Whether a command is on the `PATH`.
pub fn is_installed(command: &str) -> bool {
    which::which(command).is_ok()
}
