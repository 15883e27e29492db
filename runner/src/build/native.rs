//! C, C++ and Rust. Each is linked twice: once as a judge would, and once with the fork server. So
//! the program that is judged holds nothing of ours.

use std::fs;
use std::path::Path;

use super::BuildError;
use super::includes::{absolute_flags, include_path, local_headers};
use super::job::{Job, Words};
use crate::program::Host;
use crate::source::pattern;
use crate::{Language, Program};

const FORK_SERVER: (&str, &str) = ("fork_server.c", include_str!("../../hosts/fork_server.c"));

const WARNINGS: &str = "warnings.txt";

/// Code that one standard rejects was often accepted under another, so each is tried in turn.
const C_STANDARDS: [&str; 2] = ["gnu17", "gnu89"];
const CPP_STANDARDS: [&str; 4] = ["gnu++20", "gnu++23", "gnu++17", "gnu++14"];
const RUST_EDITIONS: [&str; 3] = ["2021", "2024", "2018"];

/// The checks that are left out fire on habits that judges accept, such as a hash that overflows.
/// An overflow that does harm gives a wrong answer in the judge's build.
/// Without `-no-pie`, older runtimes crash at random on kernels with wide address randomization.
const SANITIZERS: [&str; 6] = [
    "-O1",
    "-g",
    "-no-pie",
    "-fsanitize=address,undefined",
    "-fno-sanitize=alignment,vla-bound,nonnull-attribute,shift,signed-integer-overflow,vptr",
    "-fno-sanitize-recover=all",
];
const PATTERN_LOCALS: &str = "-ftrivial-auto-var-init=pattern";
/// The runtime would refuse to start under any `LD_PRELOAD` if it checked the link order.
const SANITIZER_SETTINGS: (&str, &str) = (
    "ASAN_OPTIONS",
    "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
     verify_asan_link_order=0:print_legend=0:color=never",
);

pub(super) fn c_family(job: &Job<'_>) -> Result<Program, BuildError> {
    let (usual, standards) = match job.source.language {
        Language::C => (["gcc", "cc", "clang"], &C_STANDARDS[..]),
        _ => (["g++", "c++", "clang++"], &CPP_STANDARDS[..]),
    };
    let compiler = job.compiler(&usual)?;
    let (flags, includes) = (absolute_flags(&job.options.flags)?, include_path(job)?);
    let key =
        [version(job, &compiler)?.as_bytes(), &local_headers(job, &includes, &flags)].concat();
    let (directory, lease) = job.cached(&compiler, &key, &[FORK_SERVER], |directory| {
        let mut common =
            compiler.and(["-O2", "-DONLINE_JUDGE", "-DBOJ", "-Wformat", "-Wno-unused-result"]);
        if job.options.sanitize {
            common = common.and(SANITIZERS);
            let probe = compiler.and([PATTERN_LOCALS, "-fsyntax-only", "-x", "c", FORK_SERVER.0]);
            common = common.and(job.run_optional(&probe, directory)?.then_some(PATTERN_LOCALS));
        }
        let searched = includes.iter().flat_map(|path| ["-iquote".as_ref(), path.as_os_str()]);
        let first = includes[..job.options.include_first.len()]
            .iter()
            .flat_map(|path| ["-I".as_ref(), path.as_os_str()]);
        let compile =
            common.and(searched).and(first).and(["-c", &job.source.copy_name, "-o", "main.o"]);
        let standards =
            job.options.standard.as_deref().into_iter().chain(standards.iter().copied());
        let attempts =
            if flags.iter().any(|flag| flag.starts_with("-std=")) { 1 } else { usize::MAX };
        let standards = standards.take(attempts);
        let (_, warnings) = first_that_builds(
            job,
            directory,
            standards.map(|it| compile.and([format!("-std={it}")]).and(&flags)),
        )?;
        fs::write(directory.join(WARNINGS), warnings)?;

        let libraries = ["-lm", "-pthread"];
        job.run(&common.and(["main.o", "-o", "main"]).and(libraries).and(&flags), directory)?;
        let server = compiler.and(["-O2", "-x", "c", "-c", FORK_SERVER.0, "-o", "server.o"]);
        if job.run_optional(&server, directory)? {
            // A static process has few mappings, which makes it much cheaper to fork.
            let warm = common.and(["main.o", "server.o", "-o", "warm"]).and(libraries).and(&flags);
            if job.options.sanitize || !job.run_optional(&warm.and(["-static", "-s"]), directory)? {
                job.run_optional(&warm, directory)?;
            }
        }
        Ok(fs::remove_file(directory.join("main.o"))?)
    })?;
    let environment = Vec::from_iter(job.options.sanitize.then_some(SANITIZER_SETTINGS));
    let warnings =
        job.source.restore_name(&fs::read_to_string(directory.join(WARNINGS)).unwrap_or_default());
    let grave = pattern(
        r"warning: .*\[-W(return-type|format=?|return-local-addr|aggressive-loop-optimizations)\]",
    );
    let warning = warnings.lines().find(|line| grave.is_match(line)).map(String::from);
    Ok(Program { environment, warning, _lease: lease, ..executables(job, &directory) })
}

pub(super) fn rust(job: &Job<'_>) -> Result<Program, BuildError> {
    let compiler = job.compiler(&["rustc"])?;
    let key = version(job, &compiler)?;
    let (directory, lease) =
        job.cached(&compiler, key.as_bytes(), &[FORK_SERVER], |directory| {
            let common = compiler
                .and(["main.rs", "-O", "-Awarnings", "-Cstrip=symbols"])
                .and(&job.options.flags);
            let has_edition = job.options.flags.iter().any(|flag| flag.starts_with("--edition"));
            let editions = RUST_EDITIONS
                .map(|it| common.and((!has_edition).then(|| format!("--edition={it}"))));
            let (judge, _) = first_that_builds(job, directory, editions)?;
            let Ok(cc) = which::which("cc") else { return Ok(()) };
            let server =
                Words(vec![cc.into()]).and(["-O2", "-fPIC", "-c", FORK_SERVER.0, "-o", "server.o"]);
            if job.run_optional(&server, directory)? {
                let warm = judge.and(["-Clink-arg=server.o", "-o", "warm"]);
                if !job.run_optional(&warm.and(["-Ctarget-feature=+crt-static"]), directory)? {
                    job.run_optional(&warm, directory)?;
                }
            }
            Ok(())
        })?;
    let environment = vec![("RUST_BACKTRACE", "0")];
    Ok(Program { environment, _lease: lease, ..executables(job, &directory) })
}

fn executables(job: &Job<'_>, directory: &Path) -> Program {
    let warm = Some(directory.join("warm")).filter(|path| path.exists());
    let hosts = warm.map(|path| Host { name: "a fork server", words: vec![path.into()] });
    Program {
        hosts: hosts.into_iter().collect(),
        ..job.program(Words::default().and([directory.join("main")]))
    }
}

/// The first command that succeeds, with its warnings, or else the first one's refusal.
fn first_that_builds(
    job: &Job<'_>,
    directory: &Path,
    attempts: impl IntoIterator<Item = Words>,
) -> Result<(Words, String), BuildError> {
    let mut first_refusal = None;
    for words in attempts {
        match job.run(&words, directory) {
            Ok(said) => return Ok((words, said.stderr)),
            Err(refusal @ BuildError::Rejected { .. }) => {
                first_refusal = first_refusal.or(Some(refusal))
            }
            Err(other) => return Err(other),
        }
    }
    Err(first_refusal.expect("there is at least one attempt"))
}

/// The file at a compiler's path may be a proxy that stays the same from version to version.
fn version(job: &Job<'_>, compiler: &Words) -> Result<String, BuildError> {
    Ok(job.run(&compiler.and(["--version"]), &job.builder.workspace.directory()?)?.stdout)
}
