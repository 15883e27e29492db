//! C and C++. Each is linked twice: once as a judge would, and once with the fork server. So the
//! program that is judged holds nothing of ours.

use std::fs;
use std::path::{Path, PathBuf};

use crate::build::{BuildError, FORK_SERVER, Job, Words, dependency_list};
use crate::program::Program;
use crate::text::pattern;

/// Searched last, so it serves only where the library has no such header.
const ALL_HEADERS: (&str, &str) =
    ("fallback/bits/stdc++.h", include_str!("../../hosts/all_headers.h"));
const WARNINGS: &str = "warnings.txt";
/// These add to the places where the compiler looks.
const SEARCH_VARIABLES: [&str; 4] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"];

/// What older compilers let pass. C89 would too, but there `main` does not return 0 by itself.
const OLD_HABITS: &str = "-std=gnu17 -fgnu89-inline \
    -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
    -Wno-incompatible-pointer-types -Wno-return-mismatch -Wno-declaration-missing-parameter-type";
/// Code that one standard rejects was often accepted under another, so each is tried in turn.
const C_DIALECTS: [&str; 4] =
    ["-std=gnu17", OLD_HABITS, "-std=gnu2x", "-std=gnu17 -Drestrict=restrict_"];
const CPP_DIALECTS: [&str; 5] =
    ["-std=gnu++20", "-std=gnu++2b", "-std=gnu++17", "-std=gnu++14", "-std=gnu++11"];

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

pub(super) fn build_c(job: Job<'_>) -> Result<Program, BuildError> {
    build(&job, &["gcc", "cc", "clang"], &C_DIALECTS)
}

pub(super) fn build_cpp(job: Job<'_>) -> Result<Program, BuildError> {
    build(&job, &["g++", "c++", "clang++"], &CPP_DIALECTS)
}

fn build(job: &Job<'_>, compilers: &[&str], dialects: &[&str]) -> Result<Program, BuildError> {
    let compiler = job.compiler(compilers)?;
    let own = std::path::absolute(&job.source.path)?.with_file_name("");
    let key = format!("{}{}", job.version(&compiler, "--version")?, where_it_looks(job, &own)?);
    let files = [&[FORK_SERVER, ALL_HEADERS], job.options.headers].concat();
    let built = job.cached(&compiler, &key, &files, |directory| {
        let tools = Tools::new(job, &compiler, directory)?;
        let warnings = tools.compile_and_link(&own, dialects)?;
        fs::write(directory.join(WARNINGS), warnings)?;
        tools.link_with_the_server()?;
        fs::remove_file(directory.join("main.o"))?;
        Ok(dependency_list(&directory.join("main.d"))?)
    })?;
    let warnings = fs::read(built.directory.join(WARNINGS)).unwrap_or_default();
    let warnings = job.source.restore_name(&String::from_utf8_lossy(&warnings));
    let grave = pattern(
        r"warning: .*\[-W(return-type|format=?|return-local-addr|aggressive-loop-optimizations)\]",
    );
    Ok(Program {
        environment: Vec::from_iter(job.options.sanitize.then_some(SANITIZER_SETTINGS)),
        warning: warnings.lines().find(|line| grave.is_match(line)).map(String::from),
        ..job.executable(built)
    })
}

/// What decides which file an `#include` finds. The cache itself watches the files that were found.
/// The source's directory counts only where it can matter, so that a copy elsewhere is not rebuilt.
fn where_it_looks(job: &Job<'_>, own: &Path) -> std::io::Result<String> {
    let variables = SEARCH_VARIABLES.map(std::env::var_os);
    let directive = pattern(r#"(?m)^[ \t]*#[ \t]*include[ \t]*(?:["<]([^">\n]+))?"#);
    let includes_a_neighbour = directive
        .captures_iter(&job.source.text)
        .any(|found| found.get(1).is_none_or(|name| own.join(name.as_str()).is_file()));
    let looks_around =
        includes_a_neighbour || job.flags_name_files() || variables.iter().any(Option::is_some);
    let places = looks_around.then(std::env::current_dir).transpose()?.map(|here| (here, own));
    Ok(format!("{variables:?}{places:?}"))
}

/// The steps of one build.
struct Tools<'a> {
    job: &'a Job<'a>,
    compiler: &'a Words,
    directory: &'a Path,
    /// The compiler with the flags that every step takes.
    common: Words,
}

impl<'a> Tools<'a> {
    fn new(job: &'a Job<'a>, compiler: &'a Words, directory: &'a Path) -> Result<Self, BuildError> {
        let mut common =
            compiler.and(["-O2", "-DONLINE_JUDGE=1", "-DBOJ=1", "-Wformat", "-Wno-unused-result"]);
        if job.options.sanitize {
            let probe = compiler.and([PATTERN_LOCALS, "-fsyntax-only", "-x", "c", "/dev/null"]);
            let has_patterns = job.run_optional(&probe, directory)?;
            common = common.and(SANITIZERS).and(has_patterns.then_some(PATTERN_LOCALS));
        }
        Ok(Self { job, compiler, directory, common })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.join(name)
    }

    fn link(&self, objects: &[&str], output: &str) -> Words {
        let objects = self.common.and(objects.iter().map(|name| self.path(name)));
        let linked = objects.with("-o", self.path(output)).and(&self.job.options.flags);
        linked.and(["-lm", "-pthread"])
    }

    /// Makes `main` in the first dialect that will do. Returns the compiler's warnings.
    fn compile_and_link(&self, own: &Path, dialects: &[&str]) -> Result<String, BuildError> {
        let (job, options) = (self.job, self.job.options);
        let ours = (!options.headers.is_empty()).then(|| self.directory.to_owned());
        let mut compile = self.common.clone();
        for first in ours.iter().chain(&options.include_first) {
            compile = compile.with("-iquote", first).with("-I", first);
        }
        let compile = (compile.with("-iquote", own).with("-idirafter", self.path("fallback")))
            .with("-c", self.path(&job.source.copy_name))
            .with("-o", self.path("main.o"))
            .and(["-MD", "-MT", "main"])
            .with("-MF", self.path("main.d"));

        let tagged = options.tag.as_deref().and_then(dialect_of_tag);
        let dialects = tagged.as_deref().into_iter().chain(dialects.iter().copied());
        let is_chosen = options.flags.iter().any(|flag| flag.starts_with("-std="));
        let flags = options.flags.iter().filter(|flag| !is_for_the_linker(flag));
        job.first_that_builds(dialects.take(if is_chosen { 1 } else { usize::MAX }), |dialect| {
            let words = compile.and(dialect.split(' ')).and(flags.clone());
            let said = job.run(&words, self.directory)?;
            job.run(&self.link(&["main.o"], "main"), self.directory)?;
            Ok(said.stderr)
        })
    }

    fn link_with_the_server(&self) -> Result<(), BuildError> {
        let run = |words: &Words| self.job.run_optional(words, self.directory);
        let server = self.compiler.and(["-O2", "-x", "c"]).with("-c", self.path(FORK_SERVER.0));
        if run(&server.with("-o", self.path("server.o")))? {
            // A static process has few mappings, which makes it much cheaper to fork.
            let warm = self.link(&["main.o", "server.o"], "warm");
            if self.job.options.sanitize || !run(&warm.and(["-static", "-s"]))? {
                run(&warm)?;
            }
        }
        Ok(())
    }
}

/// `cpp17` is `-std=gnu++17`, and `c99` is `-std=gnu99`.
fn dialect_of_tag(tag: &str) -> Option<String> {
    let version = tag.strip_prefix('c')?.replace("pp23", "pp2b").replace("pp", "++");
    Some(format!("-std=gnu{version}"))
}

/// Whether a word among the user's flags is one more source file.
fn is_for_the_linker(flag: &str) -> bool {
    !flag.starts_with('-') && [".c", ".cc", ".cpp", ".cxx"].iter().any(|it| flag.ends_with(it))
}
