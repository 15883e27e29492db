//! The subcommands of `corpus`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::flags::{DomainFlag, FolderFlags};

#[derive(Subcommand)]
pub enum Corpus {
    /// List the cases, with why each is kept
    #[command(after_help = "Example:\n  banrye corpus list robot")]
    List {
        #[command(flatten)]
        cases: Cases,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Draw a case, and say what it refutes and reaches
    #[command(after_help = "Example:\n  banrye corpus show astronaut one-way-gate")]
    Show {
        /// A case's label, file name or the start of its hash, optionally after its problem
        #[arg(value_name = "CASE", num_args = 1..=2, required = true)]
        case: Vec<String>,
        /// Use the cases in this directory as well as the shipped ones [default, for your own problems: corpus]
        #[arg(long, value_name = "DIR")]
        corpus: Option<PathBuf>,
        #[command(flatten)]
        folder: FolderFlags,
    },
    /// Store inputs or libFuzzer artifacts, with their answers
    #[command(
        after_help = "Example:\n  banrye corpus add robot room.txt --reason 'It backs into a corner.'"
    )]
    Add(Add),
    /// Check every sound implementation against the stored answers
    #[command(after_help = "Example:\n  banrye corpus replay --corpus my-corpus")]
    Replay {
        #[command(flatten)]
        cases: Cases,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Propose a smaller set of cases with the same power
    #[command(after_help = "Example:\n  banrye corpus prune --corpus corpus --delete")]
    Prune {
        /// Problems' numbers, problem folders, or voyager, astronaut and robot [default: the built-ins]
        #[arg(value_name = "PROBLEM")]
        problems: Vec<PathBuf>,
        #[command(flatten)]
        folder: FolderFlags,
        /// Judge this directory on its own [default: the shipped cases]
        #[arg(long, value_name = "DIR")]
        corpus: Option<PathBuf>,
        /// Delete the cases instead of only naming them
        #[arg(long, requires = "corpus")]
        delete: bool,
    },
    /// Say what the cases cover and what they miss
    #[command(after_help = "Example:\n  banrye corpus report --html corpus.html")]
    Report {
        #[command(flatten)]
        cases: Cases,
        /// Also write a page with the matrix of cases against faults, and a picture of each case
        #[arg(long, value_name = "FILE")]
        html: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct Cases {
    /// Built-in problems, problem folders, or the names of other problems in the corpus [default: all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<PathBuf>,
    /// Use the cases in this directory as well as the shipped ones [default, for your own problems: corpus]
    #[arg(long, value_name = "DIR")]
    pub corpus: Option<PathBuf>,
    #[command(flatten)]
    pub folder: FolderFlags,
}

#[derive(Args)]
pub struct Add {
    /// A problem's number or address, a folder or a package, or voyager, astronaut or robot
    pub problem: PathBuf,
    /// Input texts or libFuzzer artifacts [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Store the cases in this directory
    #[arg(long, value_name = "DIR", default_value = "corpus")]
    pub corpus: PathBuf,
    /// A few words for the file name; a known case keeps its own [default: the name of FILE]
    #[arg(long, value_name = "WORDS")]
    pub label: Option<String>,
    /// A sentence on why the case is kept
    #[arg(long, value_name = "TEXT")]
    pub reason: Option<String>,
    /// Record that the case once exposed a real bug
    #[arg(long)]
    pub bug: bool,
    /// Take FILE for libFuzzer bytes even if it is not named like an artifact
    #[arg(long)]
    pub artifact: bool,
    #[command(flatten)]
    pub domain: DomainFlag,
    #[command(flatten)]
    pub folder: FolderFlags,
}
