//! Writes a sample of the inputs that the properties run, with their agreed answers, to the
//! directory in the first argument. Mutation testing replays them: see `docs/testing.md`.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use banrye_harness::builtin::Builtin;
use banrye_harness::builtin::explore::Explorer;
use banrye_harness::builtin::family::extremes;
use banrye_harness::builtin::generate::generate;
use banrye_harness::builtin::panel::{Panel, SEARCH_WORK};
use banrye_harness::problems::BuiltinId;
use banrye_harness::source::Seeded;
use banrye_harness::with_builtin;
use banrye_model::Domain;

fn write<B: Builtin>(directory: &Path) -> Result<(), Box<dyn Error>> {
    let mut explorer = Explorer::<B>::new(Seeded::new(1, 0), Domain::Relaxed, usize::MAX);
    let guided = (0..300).map(|_| explorer.most_demanding(50));
    let cap = |case: u64| if case.is_multiple_of(3) { 3_000 } else { 200 };
    let random = (0..600).map(|case| {
        generate::<B>(&mut Seeded::new(2, case), Domain::ALL[case as usize % 2], cap(case))
    });
    let extreme = extremes::<B>(Domain::Relaxed, 5_000);
    let mut panel = Panel::<B>::new(SEARCH_WORK);
    fs::create_dir_all(directory)?;
    for (index, input) in
        guided.chain(random).chain(extreme.iter().map(|it| it.build())).enumerate()
    {
        let answer = panel.agree(&input).map_err(|found| found.to_string())?.answer;
        fs::write(directory.join(format!("{index:04}.in")), input.to_string())?;
        fs::write(directory.join(format!("{index:04}.out")), answer.to_string())?;
    }
    Ok(())
}

fn write_all(root: &Path) -> Result<(), Box<dyn Error>> {
    BuiltinId::ALL
        .into_iter()
        .try_for_each(|id| with_builtin!(id, B => write::<B>(&root.join(id.name()))))
}

fn main() -> Result<(), Box<dyn Error>> {
    write_all(&PathBuf::from(std::env::args_os().nth(1).ok_or("name a directory")?))
}

/// So that `cargo test` runs every input that mutation testing counts on.
#[test]
fn the_sound_implementations_agree_on_the_sample() {
    write_all(tempfile::tempdir().unwrap().path()).unwrap();
}
