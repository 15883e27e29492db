//! `banrye solve`.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use banrye_harness::builtin::Builtin;
use banrye_harness::builtin::implementation::Implementation;
use banrye_harness::check::Exam;
use banrye_harness::folder::{Choices, Contents};
use banrye_harness::with_builtin;
use banrye_model::Domain;

use super::problem::{BUILTINS, Named, refuse_if_missing, warn_if_ignored, with_folder};
use super::workbench::Workbench;
use crate::cli::Solve;
use crate::exit::Exit;
use crate::input::UserFile;
use crate::{interrupt, terminal};

pub fn run(args: &Solve) -> Result<Exit> {
    match Named::resolve(&args.problem)? {
        Named::Builtin(id) => with_builtin!(id, B => solve::<B>(args)),
        Named::Folder(path) => solve_with_folder(path, args),
    }
}

fn solve_with_folder(path: &Path, args: &Solve) -> Result<Exit> {
    let file = UserFile::read(args.file.as_deref())?;
    warn_if_ignored("--relaxed", args.domain.get() == Domain::Relaxed, BUILTINS);
    let (contents, bench) = (Contents::read(path)?, Workbench::open()?);
    let answer = with_folder(contents, (&Choices::default(), &args.testlib), &bench, |folder| {
        let input = folder.read(&file.bytes).map_err(|it| anyhow!("{}: {it}", file.name))?;
        let with = args.with.as_deref();
        let missing =
            || format!("the folder has no correct solution `{}`", with.unwrap_or_default());
        folder.solve(&input, with).with_context(missing)
    })?;
    bench.progress.clear();
    match answer {
        Ok(answer) => terminal::print_plain(&answer).map(|()| Exit::Clean),
        Err(doubt) => {
            refuse_if_missing(&doubt)?;
            terminal::error(&anyhow!("{}\n{}", doubt.reason, doubt.evidence));
            Ok(if interrupt::happened() { Exit::Interrupted } else { Exit::CannotJudge })
        }
    }
}

fn solve<B: Builtin>(args: &Solve) -> Result<Exit> {
    let entry = match &args.with {
        None => Implementation::<B>::solver(),
        Some(name) => Implementation::named(name).with_context(|| {
            let names: Vec<_> = B::IMPLEMENTATIONS.iter().map(|entry| entry.name).collect();
            format!("{} has no implementation `{name}`; it has {}", B::ABOUT.name, names.join(", "))
        })?,
    };
    let input = UserFile::read(args.file.as_deref())?.parse(args.domain.get())?;
    let outcome = entry.start().run(&input);
    terminal::print_plain(&outcome.output)?;
    let Some(mishap) = outcome.mishap else { return Ok(Exit::Clean) };
    terminal::error(&anyhow!("{} gives no answer: it {}", entry.name, mishap.detail));
    Ok(Exit::Finding)
}
