//! Any problem, given as a folder of programs: a correct solution, and a validator or generators.
//!
//! A testlib validator is a description of the input. Compiled against our own header (see
//! `harness/testlib/`), it can also draw inputs, enumerate them, and say which number in an input
//! counts what. That is all that the shared search and shrinking need.

mod answers;
pub mod audit;
mod checker;
mod contents;
mod count;
mod drawing;
mod exam;
mod lists;
mod literals;
mod metadata;
mod problem;
mod reduce;
mod reply;
mod sequence;
mod structure;
mod supplies;
mod text;
mod validator;
mod walk;
mod warnings;
mod workshop;

use banrye_runner::{BuildError, Builder};

pub use contents::{Contents, ContentsError};
pub use text::Text;

use answers::Answers;
use supplies::Supplies;
use validator::Validator;
use warnings::Warnings;
use workshop::{Workshop, short_name};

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
    supplies: Supplies,
    warnings: Warnings,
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
        let (validator, (answers, supplies)) = rayon::join(
            || Validator::build(workshop, &warnings),
            || {
                rayon::join(
                    || Answers::build(workshop, &choices, &warnings),
                    || Supplies::build(workshop, &warnings),
                )
            },
        );
        let folder = Self {
            contents,
            choices,
            validator: validator?,
            answers: answers?,
            supplies,
            warnings,
        };
        if !folder.has_inputs() {
            let reasons: String =
                folder.warnings().iter().map(|warning| format!("\n  {warning}")).collect();
            let what = "there is no source of inputs: \
                give a testlib validator, a generator or a fixed input";
            return Err(FolderError::Unusable(format!("{what}{reasons}")));
        }
        Ok(folder)
    }

    /// What the user should know about the folder, from all that has run so far.
    pub fn warnings(&self) -> Vec<String> {
        let hosts = self.answers.references.iter().flat_map(|it| {
            it.step_downs().into_iter().map(move |step| format!("{} {step}", short_name(it)))
        });
        if let Some(what) = self.validator.unsupported() {
            self.warnings.add(format!("the validator {}", validator::UNSUPPORTED), what);
        }
        self.warnings.all().into_iter().chain(self.supplies.seed_warnings()).chain(hosts).collect()
    }
}

/// Gives the bytes to each parser of this module, for the `parse` fuzz target.
pub(crate) fn parse_everything(bytes: &[u8]) {
    let _ = metadata::Metadata::parse(bytes);
    let _ = reply::Step::parse(bytes);
    // A reply, a zero byte, and the text that the reply is about.
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (reply, text) = (
        parts.next().unwrap_or_default(),
        String::from_utf8_lossy(parts.next().unwrap_or_default()),
    );
    let recorded = reply::Reply::parse(reply)
        .ok()
        .and_then(|it| structure::Structure::recorded(&text, &it.atoms));
    let structure =
        std::rc::Rc::new(recorded.unwrap_or_else(|| structure::Structure::guessed(&text)));
    reduce::edits(&structure).iter().step_by(7).take(64).for_each(|edit| drop(edit()));
}
