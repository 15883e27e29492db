//! `banrye gen`.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, Result};
use banrye_harness::builtin::generate::generate;
use banrye_harness::folder::Choices;
use banrye_harness::source::Seeded;
use banrye_harness::with_builtin;

use super::bench::Bench;
use super::problem::{Named, with_folder};
use super::size_cap;
use crate::cli::Gen;
use crate::exit::Exit;
use crate::terminal;

pub fn run(args: &Gen) -> Result<Exit> {
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let domain = args.domain.get();
    let text = match Named::resolve(&args.problem)? {
        Named::Builtin(id) => with_builtin!(id, B => {
            let max_size = size_cap::<B>(args.max_size, domain)?;
            generate::<B>(&mut Seeded::new(seed, 0), domain, max_size).to_string()
        }),
        Named::Folder(path) => {
            let choices = Choices {
                seed,
                max_size: args.max_size,
                inputs_suffice: true,
                ..Choices::default()
            };
            with_folder(path, &args.testlib, choices, &Bench::open()?, |folder| {
                let reasons =
                    || folder.warnings().iter().map(|it| format!("\n  {it}")).collect::<String>();
                let input = folder
                    .any_input()
                    .with_context(|| format!("no valid input could be made{}", reasons()))?;
                Ok(input.text.to_string())
            })?
        }
    };
    terminal::print_plain(&text)?;
    Ok(Exit::Clean)
}
