//! The inputs that a folder supplies: its files, and what its generators print.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use banrye_model::encoding::decode;
use banrye_runner::{Ending, Mode, Request, Runner};
use parking_lot::Mutex;

use super::drawing::Lessons;
use super::workshop::{HELPER_LIMITS, Role, Workshop, complaint, short_name};
use super::{Contents, Folder, Text, Warnings};
use crate::files::{self, name_of, short_hash};
use crate::outcome::one_line;

/// A generator that gives one output for this many seeds ignores its seed.
const SEEDS_TO_TELL: usize = 8;

pub(super) struct Supplies {
    pub generators: Vec<Runner>,
    pub single_generators: Vec<Runner>,
    /// Each with its file's name, the shortest first.
    pub fixed: Vec<(String, String)>,
    /// The stored answer of each input that has one, by the hash of its tokens.
    stored_answers: Mutex<BTreeMap<String, (String, String)>>,
    /// The hashes of each generator's first few outputs.
    outputs: Mutex<BTreeMap<String, Vec<String>>>,
    pub lessons: OnceLock<Option<Lessons>>,
}

impl Supplies {
    pub fn build(workshop: Workshop<'_>, warnings: &Warnings) -> Self {
        let contents = workshop.contents;
        let read = |path: &PathBuf| {
            let left_out = |reason: String| warnings.leave_out(path, &reason);
            Some((path.display().to_string(), read_text(path).map_err(left_out).ok()?))
        };
        let mut fixed: Vec<_> = contents.fixed.iter().filter_map(read).collect();
        fixed.sort_by_key(|(_, text)| text.len());
        let supplies = Self {
            generators: workshop.build_all(&contents.generators, Role::Helper, warnings),
            single_generators: workshop.build_all(
                &contents.single_generators,
                Role::Helper,
                warnings,
            ),
            fixed,
            stored_answers: Mutex::default(),
            outputs: Mutex::default(),
            lessons: OnceLock::new(),
        };
        supplies.fixed.iter().for_each(|(path, text)| supplies.note_answer(path, text));
        supplies
    }

    /// Remembers the stored answer, if there is one, of the input that `path` holds or prints.
    fn note_answer(&self, path: &str, input: &str) {
        if let Some(file) = Contents::answer_file(path.as_ref())
            && let Ok(answer) = read_text(&file)
        {
            let mut stored = self.stored_answers.lock();
            stored.insert(short_hash(one_line(input)), (name_of(&file), answer));
        }
    }

    /// The stored answer of this input, with its file's name.
    pub fn stored_answer(&self, input: &Text) -> Option<(String, String)> {
        let key = short_hash(one_line(&input.text));
        self.stored_answers.lock().get(&key).cloned()
    }

    pub fn seed_warnings(&self) -> Vec<String> {
        let outputs = self.outputs.lock();
        let stuck = outputs
            .iter()
            .filter(|(_, it)| it.len() >= SEEDS_TO_TELL && it.iter().all(|hash| *hash == it[0]));
        stuck
            .map(|(name, _)| {
                format!("{name} seems to ignore its seed, which is its first argument")
            })
            .collect()
    }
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
        let lines = |keep: fn(&str) -> String| {
            unix.trim_end().lines().map(|line| keep(line) + "\n").collect::<String>()
        };
        let squeezed = lines(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        let dense: String = squeezed.split_inclusive('\n').filter(|line| *line != "\n").collect();
        let mut forms = vec![unix.clone(), lines(|line| line.trim_end().into()), squeezed, dense];
        forms.dedup();
        // Our own build first, so that tidying does not wait for the real one to compile.
        match forms.iter().find(|form| self.validator.describes() && self.validator.admits(form)) {
            Some(form) => Ok(Text::new(form.clone())),
            None => {
                let refusal = self.validator.check(&forms[0]).err();
                let valid = forms
                    .into_iter()
                    .find(|form| refusal.is_none() || self.validator.check(form).is_ok());
                valid.map(Text::new).ok_or(refusal.unwrap_or_default())
            }
        }
    }

    /// An input that the file at `path` holds or has printed. One that is invalid is a warning.
    pub(super) fn provided(&self, path: &str, text: &str) -> Option<Text> {
        let invalid = |reason: String| {
            self.warnings.add(format!("{} gives an invalid input", name_of(path.as_ref())), &reason)
        };
        let input = self.validated(text).map_err(invalid).ok()?;
        self.supplies.note_answer(path, text);
        Some(input)
    }

    pub(super) fn generated(&self, generator: &Runner, seed: Option<u64>) -> Option<Text> {
        let (name, arguments) =
            (short_name(generator), Vec::from_iter(seed.map(|seed| seed.to_string())));
        let run = generator
            .run(Request { arguments: &arguments, ..Request::new(b"", HELPER_LIMITS, Mode::Cold) });
        let text = match run {
            Ok(run) if run.ending == Ending::Cancelled => return None,
            Ok(run) if run.succeeded() => {
                String::from_utf8(run.stdout).map_err(|_| "its output is not UTF-8".into())
            }
            Ok(run) => Err(complaint(&run)),
            Err(error) => Err(error.to_string()),
        };
        let text =
            text.map_err(|reason| self.warnings.add(format!("{name} fails"), &reason)).ok()?;
        if seed.is_some() {
            let mut outputs = self.supplies.outputs.lock();
            let (hashes, hash) = (outputs.entry(name).or_default(), short_hash(&text));
            if hashes.len() < SEEDS_TO_TELL {
                hashes.push(hash);
            } else if hash != hashes[0] {
                hashes[1] = hash;
            }
        }
        self.provided(&generator.program().name, &text)
    }
}
