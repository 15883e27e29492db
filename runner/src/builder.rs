//! Turns a source file into a [`Program`], as a judge would.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;

use crate::build::{BuildError, BuildOptions, Cache, Job};
use crate::language::Language;
use crate::languages::TABLE;
use crate::paths::naming;
use crate::program::Program;
use crate::source::SourceFile;
use crate::workspace::Workspace;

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
    #[tracing::instrument(level = "debug", skip_all, fields(?path, options.sanitize))]
    pub fn build(&self, path: &Path, options: &BuildOptions) -> Result<Program, BuildError> {
        let name = path.display().to_string();
        let metadata = fs::metadata(path).map_err(|error| naming(path, error))?;
        match Language::of(path) {
            Some(language) => self.build_source(path, language, options),
            None if metadata.is_file() && metadata.permissions().mode() & 0o111 != 0 => Ok(
                Program::new(name, script_language(path), vec![std::path::absolute(path)?.into()]),
            ),
            None => {
                let mut extensions: Vec<_> = Language::all().map(|it| it.extensions[0]).collect();
                extensions.dedup();
                Err(BuildError::UnknownKind {
                    name,
                    extensions: format!(".{}", extensions.join(" .")),
                })
            }
        }
    }

    fn build_source(
        &self,
        path: &Path,
        usual: &'static Language,
        options: &BuildOptions,
    ) -> Result<Program, BuildError> {
        let mut options = options.clone();
        if options.interpreter.first().is_some_and(|it| usual.is_run_by(it.as_ref()) == Some(false))
        {
            options.interpreter.clear();
        }
        let mut rows = TABLE.iter().filter(|(it, _)| it.extensions == usual.extensions);
        let is_tagged =
            |it: &Language| options.tag.as_deref().is_some_and(|tag| it.tags.contains(&tag));
        let tagged = rows.clone().find(|(it, _)| is_tagged(it));
        let (language, build) = tagged.or(rows.next()).expect("a language is in the table");
        options.tag = options.tag.take().filter(|_| tagged.is_some());

        let (workspace, cache) = (&*self.workspace, &self.cache);
        let source = SourceFile::read(path, language)?;
        let program = build(Job { workspace, cache, source, options: &options, environment: &[] })?;
        // A virtual environment's `python` may be PyPy, which has more memory.
        let runtime = fs::canonicalize(&program.cold[0]).unwrap_or_default();
        let actual = Language::run_by(&runtime).find(|it| it.extensions == usual.extensions);
        Ok(Program { language: actual.or(program.language), ..program })
    }

    /// Any command. It runs in the current directory, since its words may be relative paths.
    pub fn command(&self, words: &[OsString]) -> Result<Program, BuildError> {
        let first = words.first().cloned().unwrap_or_default();
        let not_found =
            |_| naming(first.as_ref(), io::Error::other("command not found, or not executable"));
        let found = std::path::absolute(which::which(&first).map_err(not_found)?)?;
        let name = words.join(OsStr::new(" ")).to_string_lossy().into_owned();
        let language = Language::run_by(&found).next().or_else(|| script_language(&found));
        let words = std::iter::once(found.into()).chain(words[1..].iter().cloned()).collect();
        Ok(Program {
            directory: Some(std::env::current_dir()?),
            ..Program::new(name, language, words)
        })
    }
}

/// The language that a script's `#!` line names, so that it gets that language's extra time.
fn script_language(path: &Path) -> Option<&'static Language> {
    let mut start = [0; 128];
    let length = io::Read::read(&mut fs::File::open(path).ok()?, &mut start).ok()?;
    let line =
        String::from_utf8_lossy(start[..length].strip_prefix(b"#!")?).lines().next()?.to_owned();
    line.split_whitespace().find_map(|word| Language::run_by(word.as_ref()).next())
}
