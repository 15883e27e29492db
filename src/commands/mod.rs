//! One module for each command: it calls the harness with its arguments, and picks the output.

mod check;
mod corpus;
mod generate;
mod list;
mod new;
mod overnight;
mod problem;
mod show;
mod solve;
mod testlib;
mod verify;
mod workbench;

use anyhow::{Context, Result, ensure};
use banrye_harness::builtin::Builtin;
use banrye_harness::builtin::generate::smallest_size;
use banrye_harness::corpus::Corpus;
use banrye_model::Domain;
use clap::CommandFactory;

use crate::cli::{Cli, Command, CorpusChoice};
use crate::exit::Exit;
use crate::{shipped, terminal};

pub fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Verify(args) => verify::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::List(args) => list::run(&args),
        Command::New { directory } => new::run(&directory),
        Command::Corpus(args) => corpus::run(&args),
        Command::Overnight(args) => overnight::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "banrye", &mut script);
            terminal::print_plain(&String::from_utf8_lossy(&script))?;
            Ok(Exit::Clean)
        }
    }
}

fn use_threads(jobs: Option<u16>) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cores(jobs));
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

fn cores(jobs: Option<u16>) -> usize {
    jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
}

fn chosen_corpus(choice: &CorpusChoice) -> Result<Corpus> {
    if choice.no_corpus { Ok(Corpus::default()) } else { shipped::with(choice.corpus.as_deref()) }
}
