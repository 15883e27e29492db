//! Reading cases from files, on disk or in the binary.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use banrye_model::TextInput;
use banrye_model::encoding::decode;

use super::{Case, Corpus, Damage, Record};
use crate::builtin::Inputs;
use crate::files::{self, FileError, short_hash};
use crate::outcome::same_tokens;
use crate::problems::BuiltinId;
use crate::with_builtin;

/// A file of a problem's corpus.
pub struct StoredFile {
    /// Its path, or its name if it is in the binary.
    pub path: PathBuf,
    /// Its contents, if it is in the binary.
    pub embedded: Option<&'static [u8]>,
}

impl StoredFile {
    fn bytes(&self) -> Result<Cow<'static, [u8]>, String> {
        match self.embedded {
            Some(bytes) => Ok(bytes.into()),
            None => files::read(&self.path).map(Cow::from).map_err(|error| error.to_string()),
        }
    }

    fn has_extension(&self, extension: &str) -> bool {
        self.path.extension().is_some_and(|found| found == extension)
    }
}

impl Corpus {
    /// Adds the cases in `root/<problem>/`, once no [`Store`](super::Store) is changing them.
    pub fn read_directory(&mut self, root: &Path) -> Result<(), FileError> {
        let _lock =
            File::open(root).and_then(|directory| directory.lock_shared().map(|()| directory));
        self.read_unlocked(root)
    }

    pub(super) fn read_unlocked(&mut self, root: &Path) -> Result<(), FileError> {
        for problem in BuiltinId::ALL {
            let paths = files::list(&root.join(problem.name()))?;
            self.read(problem, paths.into_iter().map(|path| StoredFile { path, embedded: None }));
        }
        Ok(())
    }

    /// Adds the cases that `files` make up. A case that is already there gains their records.
    pub fn read(&mut self, problem: BuiltinId, files: impl IntoIterator<Item = StoredFile>) {
        let mut by_name = BTreeMap::<String, Vec<StoredFile>>::new();
        for file in files {
            let name = files::name_of(&file.path);
            by_name
                .entry(name.split('.').next().unwrap_or_default().into())
                .or_default()
                .push(file);
        }
        for (name, files) in by_name {
            // The input is written last and deleted first, so without it there is no case.
            let Some(input) = files.iter().find(|file| file.has_extension("in")) else { continue };
            let case = with_builtin!(problem, B => assemble::<B>(problem, &name, input, &files));
            if let Err(reason) = case.and_then(|case| self.merge(case)) {
                self.damaged.push(Damage { file: input.path.display().to_string(), reason });
            }
        }
    }

    fn merge(&mut self, case: Case) -> Result<(), String> {
        let key = (case.problem, case.id.clone());
        let Some(twin) = self.cases.get_mut(&key) else {
            self.cases.insert(key, case);
            return Ok(());
        };
        if !same_tokens(&twin.answer, &case.answer) {
            return Err(format!("its answer differs from that of {}, the same input", twin.name()));
        }
        twin.files.extend(case.files);
        for record in case.records {
            if !twin.records.contains(&record) {
                twin.records.push(record);
            }
        }
        Ok(())
    }
}

fn assemble<B: Inputs>(
    problem: BuiltinId,
    name: &str,
    input_file: &StoredFile,
    files: &[StoredFile],
) -> Result<Case, String> {
    let parsed = B::Input::from_bytes(&input_file.bytes()?).map_err(|error| error.to_string())?;
    let (input, domain) = (parsed.to_string(), parsed.domain());
    let id = short_hash(&input);
    let label = name.strip_prefix(&format!("{id}-")).ok_or_else(|| {
        format!(
            "its name does not start with {id}, the hash of its contents; \
             store it with `corpus add`"
        )
    })?;

    let answer =
        files.iter().find(|file| file.has_extension("out")).ok_or("it has no .out file")?;
    let answer =
        decode(&answer.bytes()?).map_err(|error| format!("in its .out file, {error}"))?.into();
    let mut records = Vec::new();
    for file in files.iter().filter(|file| file.has_extension("toml")) {
        let in_record = |reason| format!("its record {}: {reason}", files::name_of(&file.path));
        let record = Record::parse(&file.bytes()?).map_err(in_record)?;
        if record.domain != domain {
            return Err(in_record(format!("it says {}, but the input is {domain}", record.domain)));
        }
        records.push(record);
    }
    if records.is_empty() {
        return Err("it has no .toml record".into());
    }

    let is_ours =
        |file: &&StoredFile| ["in", "out", "toml"].iter().any(|it| file.has_extension(it));
    let on_disk = files.iter().filter(|file| file.embedded.is_none()).filter(is_ours);
    let mut files: Vec<_> = on_disk.map(|file| file.path.clone()).collect();
    files.sort_by_key(|path| *path != input_file.path);
    let (label, size) = (label.to_owned(), parsed.cells());
    Ok(Case { problem, id, label, input, answer, domain, size, records, files })
}
