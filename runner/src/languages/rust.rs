//! Rust. Like C, it is linked once as a judge would, and once with the fork server.

use crate::build::{BuildError, FORK_SERVER, Job, Words, dependency_list};
use crate::program::Program;

const EDITIONS: [&str; 3] = ["2021", "2024", "2018"];

pub(super) fn build(job: Job<'_>) -> Result<Program, BuildError> {
    let (compiler, flags) = (job.compiler(&["rustc"])?, &job.options.flags);
    let version = job.version(&compiler, "--version")?;
    let built = job.cached(&compiler, &version, &[FORK_SERVER], |directory| {
        let path = |name: &str| directory.join(name);
        let common = compiler.and([path("main.rs")]).and(["-O", "-Awarnings", "-Cstrip=symbols"]);
        let has_edition = flags.iter().any(|flag| flag.starts_with("--edition"));
        let editions = EDITIONS.into_iter().take(if has_edition { 1 } else { usize::MAX });
        let judge = job.first_that_builds(editions, |edition| {
            let words =
                common.and(flags).and((!has_edition).then(|| format!("--edition={edition}")));
            job.run(&words.and(["--emit=link,dep-info"]).with("--out-dir", directory), directory)?;
            Ok(words)
        })?;
        if let Ok(cc) = which::which("cc") {
            let server = Words::of(cc).and(["-O2", "-fPIC"]).with("-c", path(FORK_SERVER.0));
            if job.run_optional(&server.with("-o", path("server.o")), directory)? {
                let warm = judge.and([format!("-Clink-arg={}", path("server.o").display())]);
                let warm = warm.with("-o", path("warm"));
                if !job.run_optional(&warm.and(["-Ctarget-feature=+crt-static"]), directory)? {
                    job.run_optional(&warm, directory)?;
                }
            }
        }
        Ok(dependency_list(&path("main.d"))?)
    })?;
    Ok(Program { environment: vec![("RUST_BACKTRACE", "0")], ..job.executable(built) })
}
