//! `banrye solve`.

use anyhow::{Context, Result, anyhow};
use banrye_harness::builtin::Builtin;
use banrye_harness::builtin::implementation::Implementation;
use banrye_harness::outcome::Subject;
use banrye_harness::with_builtin;

use crate::cli::Solve;
use crate::exit::Exit;
use crate::input::UserFile;
use crate::terminal;

pub fn run(args: &Solve) -> Result<Exit> {
    with_builtin!(args.problem, B => solve::<B>(args))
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
