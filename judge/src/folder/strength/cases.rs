//! A problem's tests as files, with any that a generator prints and any answer that is missing.

use std::io;
use std::path::{Path, PathBuf};

use banrye_core::engine::files::{self, cannot};
use banrye_core::engine::plan::{Plan, Stage};
use banrye_runner::{Kept, Limits, Mode, Purpose, Request};
use rayon::prelude::*;
use serde::Serialize;

use crate::compare::unix_lines;
use crate::folder::builds::{FolderBuilder, Partnered};
use crate::folder::deferred::{Deferred, build_all};
use crate::folder::generator::{Call, Generator};
use crate::folder::helper::HELPER_LIMITS;
use crate::folder::interactor;
use crate::folder::terms::{Origin, Test};
use crate::folder::warnings::FolderError;

/// The longest input or answer of a test.
const MAX_BYTES: usize = 512 << 20;
const MADE: &str = "made.txt";

/// One test. The fields that are serialized are part of the promised JSON.
#[derive(Serialize)]
pub struct Case {
    /// As its package calls it.
    pub name: String,
    /// The length of its input.
    pub bytes: u64,
    /// Those for the checker or the interactor.
    #[serde(skip)]
    pub(super) arguments: Vec<String>,
    #[serde(skip)]
    input: File,
    #[serde(skip)]
    answer: Option<File>,
}

struct File {
    path: PathBuf,
    /// What its contents depend on.
    key: String,
    _kept: Option<Kept>,
}

impl File {
    fn stored(path: &Path) -> Result<Self, FolderError> {
        let hash = || {
            let file = std::fs::File::open(path)?;
            if file.metadata()?.len() > MAX_BYTES as u64 {
                return Err(io::Error::other(format!("it is longer than {} MiB", MAX_BYTES >> 20)));
            }
            Ok(blake3::Hasher::new().update_reader(file)?.finalize().to_string())
        };
        let key = hash().map_err(|error| unusable(cannot("read", path)(error)))?;
        Ok(Self { path: path.into(), key, _kept: None })
    }

    fn made(
        key: String,
        make: impl FnOnce() -> Result<Vec<u8>, String>,
    ) -> Result<Self, FolderError> {
        let write = |it: &Path| std::fs::write(it.join(MADE), make().map_err(io::Error::other)?);
        let kept = Kept::make(&key, write).map_err(unusable)?;
        Ok(Self { path: kept.path().join(MADE), key, _kept: Some(kept) })
    }

    fn text(&self) -> io::Result<String> {
        Ok(unix_lines(&files::text(&std::fs::read(&self.path)?)))
    }
}

impl Case {
    /// Reads its input.
    pub fn input(&self) -> io::Result<String> {
        self.input.text()
    }

    /// Reads its answer. An interactive problem may have none.
    pub fn answer(&self) -> io::Result<String> {
        self.answer.as_ref().map_or(Ok(String::new()), File::text)
    }

    pub(super) fn key(&self) -> (&str, Option<&str>, &[String]) {
        (&self.input.key, self.answer.as_ref().map(|it| &*it.key), &self.arguments)
    }
}

fn unusable(why: impl ToString) -> FolderError {
    FolderError::Unusable(why.to_string())
}

/// A test that cannot be made is an error, since the others would seem weaker than the whole.
pub(super) fn all(
    builds: FolderBuilder<'_>,
    partner: &Partnered,
    plan: &Plan<'_>,
) -> Result<Vec<Case>, FolderError> {
    let (contents, tests) = (builds.contents, builds.contents.tests());
    let build =
        |path| Deferred::new(move || builds.helper(path, Purpose::Cold, &[]).map(Generator::new));
    let generators = Vec::from_iter(contents.single_generators.iter().map(|it| (it, build(it))));
    let solve = |path: &'_ PathBuf| builds.solution(path, Purpose::Cold, partner);
    // A solution may build only where it was written. Its own row says so.
    let reference = contents.correct.split_first().map(|(first, others)| {
        let other = move || others.iter().find_map(|it| solve(it).ok());
        Deferred::new(move || solve(first).or_else(|error| other().ok_or(error)))
    });
    build_all(generators.iter().map(|it| &it.1));
    (plan.progress)(Stage::Validating, 0);

    let input = |test: &Test| match &test.origin {
        Origin::File(path) => File::stored(path),
        Origin::Printed(path, words) => {
            let (_, generator) = generators.iter().find(|it| it.0 == path).expect("each is listed");
            let generator = generator.get().map_err(Clone::clone)?;
            let key = format!("{} {words:?}", generator.helper.runner.program().fingerprint());
            let print = || generator.print(Call::Once(words), MAX_BYTES);
            File::made(key, || {
                print().map(|it| it.0.into()).map_err(|it| format!("{}: {}", test.name, it.reason))
            })
        }
    };
    let answer = |test: &Test, input: &File| {
        let lacking =
            || unusable(format!("{} has no answer, and no correct solution gives one", test.name));
        let reference = reference.as_ref().ok_or_else(lacking)?.get().map_err(Clone::clone)?;
        let limits = Limits {
            output: MAX_BYTES,
            memory: HELPER_LIMITS.memory.max(reference.limits.memory),
            ..HELPER_LIMITS.with_time(HELPER_LIMITS.time.max(2 * reference.limits.time))
        };
        let key = (
            reference.runner.program().fingerprint(),
            partner.as_ref().map(|it| it.fingerprint()),
            &input.key,
        );
        File::made(format!("{key:?}"), || {
            let run = input.text().and_then(|it| {
                reference.runner.run(Request::new(it.as_bytes(), limits, Mode::Cold))
            });
            let run = run.map_err(|error| error.to_string())?;
            let failure =
                format!("{} {} on {}", reference.name, run.ending.describe(limits), test.name);
            match (run.succeeded(), partner) {
                (false, _) => Err(failure),
                (_, None) => Ok(run.stdout),
                _ => Ok(interactor::result(&String::from_utf8_lossy(&run.stdout)).into()),
            }
        })
    };
    let case = |test: &Test| {
        let input = input(test)?;
        let answer = match &test.answer {
            Some(path) => Some(File::stored(path)?),
            None if partner.is_some() && contents.checker.is_none() => None,
            None => Some(answer(test, &input)?),
        };
        let bytes = input.path.metadata().map_or(0, |it| it.len());
        Ok(Case {
            name: test.name.clone(),
            bytes,
            arguments: test.arguments.checker.clone(),
            input,
            answer,
        })
    };
    match tests.is_empty() {
        true => Err(unusable("it has no tests")),
        false => tests.par_iter().map(case).collect(),
    }
}
