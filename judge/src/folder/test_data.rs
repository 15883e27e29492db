//! The inputs that a folder brings: its files, its generators, and their stored answers.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use banrye_runner::Purpose;
use parking_lot::Mutex;

use super::answers::Stored;
use super::builds::FolderBuilder;
use super::deferred::Deferred;
use super::generator::Generator;
use super::text::Text;
use super::warnings::Warnings;
use banrye_core::engine::files::{self, name_of, short_hash};

pub(super) struct TestData<'a> {
    pub generators: Vec<Deferred<'a, Generator>>,
    pub single_generators: Vec<Deferred<'a, Generator>>,
    /// Each with its file's path, the shortest first.
    pub fixed: Vec<(PathBuf, String)>,
    /// By the path of the file that holds or prints the input.
    answers_by_source: BTreeMap<PathBuf, Arc<Stored>>,
    /// By the hash of the input, as far as the inputs have been seen.
    answers_by_input: Mutex<BTreeMap<String, Arc<Stored>>>,
}

impl<'a> TestData<'a> {
    pub fn read(builds: FolderBuilder<'a>, warnings: &Arc<Warnings>) -> Self {
        let contents = builds.contents;
        let read = |path: &Path| read_text(path).map_err(|why| warnings.leave_out(path, &why)).ok();
        let mut fixed: Vec<_> =
            contents.fixed.iter().filter_map(|path| Some((path.clone(), read(path)?))).collect();
        fixed.sort_by_key(|(_, text)| text.len());
        let stored = |(source, file): (&PathBuf, &PathBuf)| {
            Some((source.clone(), Arc::new(Stored { file: name_of(file), answer: read(file)? })))
        };
        let build = move |path: &Path| builds.helper(path, Purpose::Cold, &[]).map(Generator::new);
        let defer = |paths: &'a [PathBuf]| {
            paths.iter().map(|it| Deferred::optional(it, warnings, build)).collect()
        };
        let data = Self {
            generators: defer(&contents.generators),
            single_generators: defer(&contents.single_generators),
            fixed,
            answers_by_source: contents.answers.iter().filter_map(stored).collect(),
            answers_by_input: Mutex::default(),
        };
        data.fixed.iter().for_each(|(path, text)| data.note_answer(path, text));
        data
    }

    /// Remembers the stored answer, if there is one, of the input that `source` holds or prints.
    pub fn note_answer(&self, source: &Path, input: &str) {
        if let Some(stored) = self.answers_by_source.get(source) {
            self.answers_by_input.lock().insert(key(input), Arc::clone(stored));
        }
    }

    pub fn programs(&self) -> impl Iterator<Item = &Deferred<'a, Generator>> {
        self.generators.iter().chain(&self.single_generators)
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
    Ok(files::exact_text(&bytes)?.into_owned())
}
