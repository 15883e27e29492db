//! Any problem, given as a folder of programs: a correct solution, and a validator or generators.
//!
//! A testlib validator is a description of the input. Compiled against our own header (see
//! `harness/testlib/`), it can also draw inputs, enumerate them, and say which number in an input
//! counts what. That is all that the shared search and shrinking need.

mod answers;
pub mod audit;
mod contents;
mod count;
mod drawing;
mod exam;
mod inputs;
mod reduce;
mod structure;
mod validator;
mod walk;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use banrye_runner::{BuildError, BuildOptions, Builder, Language, Limits, Runner};
use rayon::prelude::*;

pub use contents::{Contents, ContentsError};
pub use structure::Text;

use crate::files::name_of;
use answers::Answers;
use inputs::Inputs;
use validator::Validator;

const TESTLIB_HOME: &str = "https://github.com/MikeMirzayanov/testlib";

/// What the user may choose about a folder's inputs and answers.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// Fixes the random inputs.
    pub seed: u64,
    /// No input has more tokens.
    pub max_size: Option<usize>,
    /// Enumerates up to this many tokens first.
    pub exhaust: Option<usize>,
    /// Numbers may differ by this much, absolutely or relatively.
    pub tolerance: Option<f64>,
    /// Opens a folder that has no correct solution too. Nothing can be checked against it.
    pub inputs_suffice: bool,
    /// Runs every program cold.
    pub cold: bool,
}

/// Why a folder cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    /// Its checker does not build, or the user interrupted.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// It lacks something, for the reasons given.
    #[error("{0}")]
    Unusable(String),
}

/// A folder with its programs built.
pub struct Folder<'a> {
    contents: &'a Contents,
    choices: Choices,
    validator: Validator<'a>,
    answers: Answers,
    inputs: Inputs,
    warnings: Warnings,
}

/// Things that the user should know about the folder, each once.
#[derive(Default)]
struct Warnings(Mutex<BTreeMap<String, String>>);

impl Warnings {
    /// Only the first `detail` for each `message` is kept.
    fn add(&self, message: String, detail: &str) {
        self.0
            .lock()
            .expect("inserting does not panic")
            .entry(message)
            .or_insert_with(|| detail.into());
    }

    fn all(&self) -> Vec<String> {
        let warnings = self.0.lock().expect("inserting does not panic");
        let join = |(message, detail): (&String, &String)| match detail.as_str() {
            "" => message.clone(),
            _ => format!("{message}: {detail}"),
        };
        warnings.iter().map(join).collect()
    }
}

/// Builds a folder's programs.
#[derive(Clone, Copy)]
struct Workshop<'a> {
    builder: &'a Builder,
    contents: &'a Contents,
    cold: bool,
}

impl Workshop<'_> {
    /// Builds a solution as a judge would, or a helper quickly: those spend their time compiling.
    fn build(&self, path: &Path, is_helper: bool) -> Result<Runner, BuildError> {
        let mut options = self.contents.build_options(path);
        if is_helper && Language::of(path) == Some(Language::Cpp) {
            options.flags.push("-O0".into());
        }
        let needs_testlib = std::fs::read(path)
            .is_ok_and(|it| it.windows(10).any(|it| it == b"testlib.h\"" || it == b"testlib.h>"));
        if needs_testlib && self.contents.testlib.is_none() {
            let message = format!(
                "it needs testlib.h: get it from {TESTLIB_HOME}, and put it in the folder or name it with --testlib"
            );
            return Err(BuildError::Rejected { name: path.display().to_string(), message });
        }
        self.build_with(path, &options)
    }

    fn build_with(&self, path: &Path, options: &BuildOptions) -> Result<Runner, BuildError> {
        let runner = Runner::new(self.builder.build(path, options)?, self.builder.workspace());
        Ok(if self.cold { runner.cold_only() } else { runner })
    }

    /// Those that build. One that does not is a warning, since the others may be enough.
    fn build_all(&self, paths: &[PathBuf], is_helper: bool, warnings: &Warnings) -> Vec<Runner> {
        let build = |path: &PathBuf| {
            let left_out =
                |error| warnings.add(format!("{} is left out", name_of(path)), &gist(&error));
            self.build(path, is_helper).map_err(left_out).ok()
        };
        paths.par_iter().filter_map(build).collect()
    }
}

/// The line of a build error that says most.
fn gist(error: &BuildError) -> String {
    let text = match error {
        BuildError::Rejected { message, .. } => message.clone(),
        other => other.to_string(),
    };
    let line = text.lines().find(|line| line.contains("error") || line.contains("Error"));
    line.or(text.lines().next()).unwrap_or_default().chars().take(240).collect()
}

/// A program's file name.
fn short_name(runner: &Runner) -> String {
    name_of(runner.program().name.as_ref())
}

impl<'a> Folder<'a> {
    /// Builds the programs, on the current rayon pool.
    pub fn open(
        contents: &'a Contents,
        builder: &'a Builder,
        choices: Choices,
    ) -> Result<Self, FolderError> {
        let (workshop, warnings) =
            (Workshop { builder, contents, cold: choices.cold }, Warnings::default());
        let (validator, (answers, inputs)) = rayon::join(
            || Validator::build(workshop, &warnings),
            || {
                rayon::join(
                    || Answers::build(workshop, &choices, &warnings),
                    || Inputs::build(workshop, &warnings),
                )
            },
        );
        let folder =
            Self { contents, choices, validator: validator?, answers: answers?, inputs, warnings };
        if !folder.has_inputs() {
            let reasons: String =
                folder.warnings().iter().map(|warning| format!("\n  {warning}")).collect();
            let what = "there is no source of inputs: give a testlib validator, a generator or a fixed input";
            return Err(FolderError::Unusable(format!("{what}{reasons}")));
        }
        Ok(folder)
    }

    /// The limits, before any extra for a language.
    pub fn limits(&self) -> Limits {
        self.contents.limits
    }

    /// What the user should know about the folder, from all that has run so far.
    pub fn warnings(&self) -> Vec<String> {
        let hosts = self.answers.references.iter().flat_map(|it| {
            it.step_downs().into_iter().map(move |step| format!("{} {step}", short_name(it)))
        });
        let lacking =
            "the validator uses something that banrye's testlib.h lacks, so it makes no inputs";
        self.validator
            .unsupported()
            .iter()
            .for_each(|what| self.warnings.add(lacking.into(), what));
        self.warnings.all().into_iter().chain(self.inputs.seed_warnings()).chain(hosts).collect()
    }
}

/// Gives the bytes to each parser of this module, for the `parse` fuzz target.
pub(crate) fn parse_everything(bytes: &[u8]) {
    let _ = Contents::default().apply_metadata(bytes);
    let _ = walk::Report::parse(bytes);
    // A reply, a zero byte, and the text that the reply is about.
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (reply, text) = (
        parts.next().unwrap_or_default(),
        String::from_utf8_lossy(parts.next().unwrap_or_default()),
    );
    let recorded = validator::Reply::parse(reply)
        .ok()
        .and_then(|it| structure::Structure::recorded(&text, &it.atoms));
    let structure =
        std::rc::Rc::new(recorded.unwrap_or_else(|| structure::Structure::guessed(&text)));
    reduce::edits(&structure).iter().step_by(7).take(64).for_each(|edit| drop(edit()));
}
