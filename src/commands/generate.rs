//! `banrye gen`.

use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use banrye_harness::builtin::generate::generate;
use banrye_harness::source::Seeded;
use banrye_harness::with_builtin;

use super::size_cap;
use crate::cli::Gen;
use crate::exit::Exit;
use crate::terminal;

pub fn run(args: &Gen) -> Result<Exit> {
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let domain = args.domain.get();
    let text = with_builtin!(args.problem, B => {
        let max_size = size_cap::<B>(args.max_size, domain)?;
        generate::<B>(&mut Seeded::new(seed, 0), domain, max_size).to_string()
    });
    terminal::print_plain(&text)?;
    Ok(Exit::Clean)
}
