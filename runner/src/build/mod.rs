//! Turns a source file into a [`Program`], as a judge would.

mod cache;
mod java;
mod native;
mod scripts;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use crate::process::InputFile;
use crate::workspace::naming;
use crate::{Ending, Language, Limits, Program, Source, Workspace, cold};
use cache::Cache;

const TOOL_LIMITS: Limits = Limits::new(Duration::from_secs(120), 8 << 10);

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
            Some(language) => self.build_source(Source::read(path, language)?, options),
            None if metadata.is_file() && metadata.permissions().mode() & 0o111 != 0 => Ok(
                Program::new(name, script_language(path), vec![std::path::absolute(path)?.into()]),
            ),
            None => Err(BuildError::UnknownKind(name)),
        }
    }

    /// Builds a source that has been read.
    pub fn build_source(
        &self,
        source: Source,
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

/// A command line under construction.
#[derive(Clone, Default)]
struct Words(Vec<OsString>);

impl Words {
    fn and<W: AsRef<OsStr>>(&self, more: impl IntoIterator<Item = W>) -> Self {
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
struct Said {
    stdout: String,
    stderr: String,
}

/// One build, with the steps that all languages share.
struct Job<'a> {
    builder: &'a Builder,
    source: &'a Source,
    options: &'a BuildOptions,
}

impl Job<'_> {
    fn compiler(&self, usual: &[&str]) -> Result<Words, BuildError> {
        self.tool(&self.options.compiler, usual, "--compiler")
    }

    fn interpreter(&self, usual: &[&str]) -> Result<Words, BuildError> {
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
    fn directory(&self, extras: &[(&str, &str)]) -> io::Result<PathBuf> {
        let directory = self.builder.workspace.directory()?;
        for (name, text) in
            extras.iter().chain([&(self.source.copy_name().as_str(), self.source.text.as_str())])
        {
            let path = directory.join(name);
            fs::write(&path, text).map_err(|error| naming(&path, error))?;
        }
        Ok(directory)
    }

    fn run(&self, words: &Words, directory: &Path) -> Result<Said, BuildError> {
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
            ending => Err(self.rejection(&format!("{}: {ending:?}\n{said}", words.0[0].display()))),
        }
    }

    /// Runs a step that the build can do without. Returns whether it worked.
    fn run_optional(&self, words: &Words, directory: &Path) -> Result<bool, BuildError> {
        match self.run(words, directory) {
            Err(BuildError::Rejected { .. }) => Ok(false),
            other => other.map(|_| true),
        }
    }

    fn rejection(&self, message: &str) -> BuildError {
        BuildError::Rejected {
            name: self.source.path.display().to_string(),
            message: self.source.restore_name(message),
        }
    }

    /// The directory that `make` fills, from the cache if it has one for this source, these options,
    /// this compiler and `key`.
    fn cached(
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

    fn program(&self, cold: Words) -> Program {
        Program::new(self.source.path.display().to_string(), Some(self.source.language), cold.0)
    }
}

/// Hangul in a class name or a path must not depend on the user's locale.
const UTF8_LOCALE: (&str, &str) = ("LC_ALL", "C.UTF-8");

/// Every file below `directory`, sorted.
fn files_under(directory: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(directory).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

/// Whether a command is on the `PATH`.
pub fn is_installed(command: &str) -> bool {
    which::which(command).is_ok()
}
