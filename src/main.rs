//! The `banrye` command line: arguments in, and terminal, JSON and HTML output out.

mod checked;
mod cli;
mod commands;
mod exit;
mod html;
mod input;
mod interrupt;
mod json;
mod shipped;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use exit::Exit;

fn main() -> ExitCode {
    let exit = commands::run(cli::Cli::parse().command).unwrap_or_else(|error| {
        terminal::error(&error);
        if interrupt::happened() { Exit::Interrupted } else { Exit::Usage }
    });
    ExitCode::from(exit as u8)
}
