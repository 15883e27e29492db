//! The inputs that a folder supplies: its files, and what its generators print.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use banrye_model::encoding::decode;
use banrye_runner::BuildError;
use parking_lot::Mutex;

use super::answers::Stored;
use super::drawing::Lessons;
use super::generator::Generator;
use super::workshop::Workshop;
use super::{Folder, Text, Warnings};
use crate::files::{self, name_of, short_hash};

pub(super) struct Supplies {
    pub generators: Vec<Generator>,
    pub single_generators: Vec<Generator>,
    /// Why the first generator that does not build does not.
    pub refusal: Option<BuildError>,
    /// Each with its file's path, the shortest first.
    pub fixed: Vec<(PathBuf, String)>,
    /// By the path of the file that holds or prints the input.
    answers_by_source: BTreeMap<PathBuf, Arc<Stored>>,
    /// By the hash of the input, as far as the inputs have been seen.
    answers_by_input: Mutex<BTreeMap<String, Arc<Stored>>>,
    pub lessons: OnceLock<Option<Lessons>>,
}

impl Supplies {
    pub fn build(workshop: Workshop<'_>, warnings: &Warnings) -> Self {
        let contents = workshop.contents;
        let read = |path: &Path| read_text(path).map_err(|why| warnings.leave_out(path, &why)).ok();
        let mut fixed: Vec<_> =
            contents.fixed.iter().filter_map(|path| Some((path.clone(), read(path)?))).collect();
        fixed.sort_by_key(|(_, text)| text.len());
        let stored = |(source, file): (&PathBuf, &PathBuf)| {
            Some((source.clone(), Arc::new(Stored { file: name_of(file), answer: read(file)? })))
        };
        let build = |paths| {
            warnings.those_that_build(paths, |path| workshop.helper(path, &[]).map(Generator::new))
        };
        let (generators, refusal) = build(&contents.generators);
        let supplies = Self {
            generators,
            single_generators: build(&contents.single_generators).0,
            refusal,
            fixed,
            answers_by_source: contents.answers.iter().filter_map(stored).collect(),
            answers_by_input: Mutex::default(),
            lessons: OnceLock::new(),
        };
        supplies.fixed.iter().for_each(|(path, text)| supplies.note_answer(path, text));
        supplies
    }

    /// Remembers the stored answer, if there is one, of the input that `source` holds or prints.
    fn note_answer(&self, source: &Path, input: &str) {
        if let Some(stored) = self.answers_by_source.get(source) {
            self.answers_by_input.lock().insert(key(input), Arc::clone(stored));
        }
    }

    pub fn has_answer(&self, source: &Path) -> bool {
        self.answers_by_source.contains_key(source)
    }

    pub fn stored_answer(&self, input: &Text) -> Option<Arc<Stored>> {
        let key = (!self.answers_by_source.is_empty()).then(|| key(&input.text))?;
        self.answers_by_input.lock().get(&key).cloned()
    }
}

/// Only line ends are evened out: where spaces are part of the input, they may change the answer.
fn key(input: &str) -> String {
    short_hash(input.trim_end_matches(['\r', '\n']).replace("\r\n", "\n"))
}

fn read_text(path: &Path) -> Result<String, String> {
    let bytes = files::read(path).map_err(|error| error.to_string())?;
    Ok(decode(&bytes).map_err(|error| error.to_string())?.into_owned())
}

impl Folder<'_> {
    pub(super) fn has_inputs(&self) -> bool {
        let Supplies { generators, single_generators, fixed, .. } = &self.supplies;
        self.contents.metadata.has_no_input
            || self.validator.describes()
            || generators.len() + single_generators.len() + fixed.len() > 0
    }

    /// A text as a valid input, if need be without the white space that editors and pasting add.
    pub(super) fn validated(&self, text: &str) -> Result<Text, String> {
        let unix = text.replace("\r\n", "\n").replace('\r', "\n");
        // Our own build first, so that tidying does not wait for the real one to compile.
        let is_admitted = |form: &str| self.validator.describes() && self.validator.admits(form);
        if is_admitted(&unix) {
            return Ok(Text::new(unix));
        }
        let lines = |keep: fn(&str) -> String| {
            unix.trim_end().lines().map(|line| keep(line) + "\n").collect::<String>()
        };
        let squeezed = lines(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        let dense: String = squeezed.split_inclusive('\n').filter(|line| *line != "\n").collect();
        let mut tidied = vec![lines(|line| line.trim_end().into()), squeezed, dense];
        tidied.dedup();
        tidied.retain(|form| *form != unix);
        if let Some(form) = tidied.iter().find(|form| is_admitted(form)) {
            return Ok(Text::new(form.clone()));
        }
        let Err(refusal) = self.validator.check(&unix) else { return Ok(Text::new(unix)) };
        tidied
            .into_iter()
            .find(|form| self.validator.check(form).is_ok())
            .map(Text::new)
            .ok_or(refusal)
    }

    /// The input that the file at `source` holds or has printed, if it is valid.
    fn supplied(&self, source: &Path, text: &str) -> Result<Text, String> {
        let input = self.validated(text)?;
        self.supplies.note_answer(source, &input.text);
        Ok(input)
    }

    /// One of the fixed inputs. One that is invalid is a warning.
    pub(super) fn fixed(&self, (path, text): &(PathBuf, String)) -> Option<Text> {
        let invalid =
            |why: String| self.warnings.add(format!("{} is an invalid input", name_of(path)), &why);
        self.supplied(path, text).map_err(invalid).ok()
    }

    pub(super) fn generated(&self, generator: &Generator, seed: Option<u64>) -> Option<Text> {
        let source = generator.helper.runner.program().name.as_ref();
        generator.generate(seed, &self.warnings, |text| self.supplied(source, text))
    }
}
