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
mod generator;
mod helper;
mod lists;
mod literals;
mod metadata;
mod problem;
mod reduce;
mod reference;
mod reply;
mod roles;
mod sequence;
mod structure;
mod supplies;
mod text;
mod validator;
mod walk;
mod warnings;
mod workshop;

use std::sync::Arc;
use std::time::Duration;

use banrye_runner::{BuildError, Builder, Language, Mode};

pub use contents::{Contents, ContentsError};
pub use text::Text;
pub use workshop::TestlibSource;

use crate::compare::Comparison;
use crate::files::name_of;
use answers::Answers;
use supplies::Supplies;
use validator::Validator;
use warnings::Warnings;
use workshop::Workshop;

/// More stored answers than a statement has samples are checked only as the search comes to them.
const MAX_SAMPLES: usize = 8;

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
    /// Overrules the comparison that suits each expected output.
    pub comparison: Option<Comparison>,
    /// The search time, by which a hanging generator, validator or checker is measured.
    pub budget: Option<Duration>,
    /// The command that runs solutions, and its language where its name does not tell.
    pub interpreter: (Vec<String>, Option<&'static Language>),
    /// Opens a folder that has no correct solution too. Nothing can be checked against it.
    pub inputs_suffice: bool,
    /// Refuses a folder whose only source of random inputs does not build.
    pub needs_random_inputs: bool,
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
    choices: &'a Choices,
    workshop: Workshop<'a>,
    validator: Validator<'a>,
    answers: Answers,
    supplies: Supplies,
    warnings: Arc<Warnings>,
}

impl<'a> Folder<'a> {
    /// Builds the programs, on the current rayon pool.
    pub fn open(
        contents: &'a Contents,
        builder: &'a Builder,
        choices: &'a Choices,
        testlib: TestlibSource<'a>,
    ) -> Result<Self, FolderError> {
        let (workshop, warnings) =
            (Workshop { builder, contents, choices, testlib }, Arc::<Warnings>::default());
        for (path, why) in &contents.unused {
            warnings.add(format!("{} is not used", name_of(path)), why);
        }
        contents.metadata.remarks.iter().for_each(|remark| warnings.add(remark.clone(), ""));
        let (validator, (answers, supplies)) = rayon::join(
            || Validator::build(workshop, &warnings),
            || {
                rayon::join(
                    || Answers::build(workshop, choices, &warnings),
                    || Supplies::build(workshop, &warnings),
                )
            },
        );
        let mut folder = Self {
            contents,
            choices,
            workshop,
            validator: validator?,
            answers: answers?,
            supplies,
            warnings,
        };
        let is_indispensable = choices.needs_random_inputs
            && folder.supplies.generators.is_empty()
            && !folder.validator.describes();
        if let Some(refusal) = folder.supplies.refusal.take().filter(|_| is_indispensable) {
            return Err(refusal.into());
        }
        if !folder.has_inputs() {
            let reason = "there is no source of inputs: \
                give a testlib validator, a generator or a fixed input";
            return Err(folder.warnings.explaining(reason));
        }
        Ok(folder)
    }

    /// Its files and limits.
    pub fn contents(&self) -> &Contents {
        self.contents
    }

    /// Does what must not count as search time, nor depend on the inputs that the search gets to:
    /// holds the solutions to the small stored answers, and makes the first draws.
    pub fn prepare(&self) {
        let is_sample = |(path, text): &&(_, String)| {
            text.len() <= text::SMALL_BYTES
                && self.supplies.has_answer(std::path::PathBuf::as_path(path))
        };
        let samples = self.supplies.fixed.iter().filter(is_sample).take(MAX_SAMPLES);
        for input in samples.filter_map(|it| self.fixed(it)) {
            // What a vote brings to light, the answers keep.
            if self.answers.is_within_reach(&input.text) && self.answers.breakdown.get().is_none() {
                let _ = self.vote(&input, Mode::Audited);
            }
        }
        self.draws();
    }

    /// What the user should know about the folder, from all that has run so far.
    pub fn warnings(&self) -> Vec<String> {
        let hosts = self.answers.references.iter().flat_map(|it| {
            it.runner.step_downs().into_iter().map(move |step| format!("{} {step}", it.name))
        });
        if let Some(what) = self.validator.unsupported() {
            self.warnings.add(format!("the validator {}", validator::UNSUPPORTED), what);
        }
        self.warnings.all().into_iter().chain(hosts).collect()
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
