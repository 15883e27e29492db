//! One module for each command: it turns arguments into a call to the harness, and picks the output.

mod generate;
mod list;
mod show;
mod solve;
mod verify;

use anyhow::{Context, Result, ensure};
use banrye_harness::builtin::Builtin;
use banrye_harness::builtin::generate::smallest_size;
use banrye_model::Domain;
use clap::CommandFactory;

use crate::cli::{Cli, Command};
use crate::exit::Exit;
use crate::terminal;

pub fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Verify(args) => verify::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::List(args) => list::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "banrye", &mut script);
            terminal::print_plain(&String::from_utf8_lossy(&script))?;
            Ok(Exit::Clean)
        }
    }
}

fn use_threads(jobs: Option<u16>) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0).into());
    pool.build_global().context("cannot start the threads")
}

/// The cap of `--max-size`, which must leave room for some input.
fn size_cap<B: Builtin>(max_size: Option<usize>, domain: Domain) -> Result<usize> {
    let (cap, smallest) = (max_size.unwrap_or(usize::MAX), smallest_size::<B>(domain));
    let name = B::ABOUT.name;
    ensure!(
        cap >= smallest,
        "--max-size {cap} is too low: the smallest {domain} {name} input has size {smallest}"
    );
    Ok(cap)
}
