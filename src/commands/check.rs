//! `banrye check`.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use banrye_harness::builtin::Builtin;
use banrye_harness::builtin::exam::BuiltinExam;
use banrye_harness::builtin::sequence::Choices;
use banrye_harness::check::{
    Candidate, Exam, InputOf, Plan, SanitizerBuild, Verdict, check, saved,
};
use banrye_harness::corpus::Case;
use banrye_harness::problem::Problem;
use banrye_harness::problems::BuiltinId;
use banrye_harness::with_builtin;
use banrye_runner::{BuildOptions, Language, Limits, Runner};

use super::bench::Bench;
use super::{chosen_corpus, cores, size_cap};
use crate::checked::Checked;
use crate::cli::check::Check;
use crate::exit::Exit;
use crate::input::UserFile;
use crate::terminal::{self, Page};
use crate::{html, json};

/// Flags with a value that concern the search or the output, and not whether an input fails.
const NOT_FOR_REPRODUCING: [&str; 6] =
    ["--input", "--budget", "--cases", "--exhaust", "--jobs", "--html"];

/// What `check` needs to know about the problem beside its exam.
struct Setting<'a> {
    name: &'a str,
    unit: &'static str,
    limits: Limits,
}

pub fn run(args: &Check) -> Result<Exit> {
    let problem = args
        .problem
        .as_deref()
        .context("name a problem and a program: banrye check voyager mine.py")?;
    let program = args.program.as_deref();
    match (program, args.command.is_empty()) {
        (None, true) => bail!("name the program to check, or give a command after `--`"),
        (Some(_), false) => bail!("give either a program or a command after `--`, not both"),
        _ => {}
    }
    let id = problem.to_str().and_then(BuiltinId::find).context("no such problem")?;
    let checked = with_builtin!(id, B => builtin::<B>(id, args, program))?;

    if args.json {
        json::print(&json::check(&checked))?;
    } else {
        let mut page = Page::default();
        page.check(&checked);
        page.print()?;
    }
    if let Some(path) = &args.html {
        html::check(&checked).write(path)?;
    }
    Ok(match checked.report.verdict {
        Verdict::CannotJudge(_) if !checked.interrupted => Exit::CannotJudge,
        _ => Exit::of(checked.interrupted, checked.counterexample().is_some()),
    })
}

fn builtin<B: Builtin>(id: BuiltinId, args: &Check, program: Option<&Path>) -> Result<Checked> {
    let domain = args.domain.get();
    let choices = Choices {
        seed: args.search.seed,
        domain,
        max_size: size_cap::<B>(args.search.max_size, domain)?,
        exhaust: args.search.exhaust.map(usize::from),
    };
    let stored = chosen_corpus(&args.corpus)?.of(id).map(Case::typed::<B>).collect();
    let exam = BuiltinExam::<B>::new(choices, stored);
    let limits = Limits::new(B::ABOUT.time_limit, B::ABOUT.memory_limit_mib);
    let given = read_given(args)?;
    let bench = Bench::open()?;
    let judge = build(&bench, args, program, false)?;
    let checked = conduct(
        &exam,
        &Setting { name: id.name(), unit: "cell", limits },
        given,
        &judge,
        &bench,
        args,
    )?;
    Ok(Checked { behaviours: Some(exam.behaviours()), ..checked })
}

/// Read before signals are caught, so that Ctrl-C still works while we wait for standard input.
fn read_given(args: &Check) -> Result<Option<UserFile>> {
    args.input.as_deref().map(|path| UserFile::read(Some(path))).transpose()
}

fn build(
    bench: &Bench,
    args: &Check,
    program: Option<&Path>,
    sanitize: bool,
) -> Result<Runner, banrye_runner::BuildError> {
    let running = &args.running;
    let options = BuildOptions {
        compiler: running.compiler.clone().unwrap_or_default().0,
        interpreter: running.interpreter.clone().unwrap_or_default().0,
        flags: running.flags.clone().unwrap_or_default().0,
        sanitize,
        ..BuildOptions::default()
    };
    if !sanitize {
        bench.progress.show("building", 0);
    }
    let built = program.map_or_else(
        || bench.builder.command(&args.command),
        |it| bench.builder.build(it, &options),
    )?;
    let runner = Runner::new(built, bench.builder.workspace());
    Ok(if running.cold { runner.cold_only() } else { runner })
}

fn conduct<E: Exam>(
    exam: &E,
    setting: &Setting<'_>,
    given: Option<UserFile>,
    judge: &Runner,
    bench: &Bench,
    args: &Check,
) -> Result<Checked> {
    let first = first_inputs(exam, setting.name, given, args)?;
    let allowed = judge.program().allowance(setting.limits);
    let limits = Limits {
        time: args.running.time_limit.unwrap_or(allowed.time),
        memory: args.running.memory_limit.map_or(allowed.memory, |mebibytes| mebibytes << 20),
        ..allowed
    };
    let search = &args.search;
    let plan = Plan {
        budget: search.budget,
        cases: search.cases,
        jobs: cores(search.jobs),
        limits,
        stop: bench.stop.clone(),
    };
    let source = judge.program().source.as_ref();
    let sanitizable = source.filter(|it| {
        matches!(it.language, Language::C | Language::Cpp) && !args.running.no_sanitizer
    });
    let sanitizer = sanitizable
        .map(|it| -> SanitizerBuild<'_> { Box::new(|| build(bench, args, Some(&it.path), true)) });
    let report = check(exam, &first, Candidate { judge, sanitizer }, &plan, &|stage, cases| {
        bench.progress.show(stage, cases)
    })
    .with_context(|| format!("cannot run {}", judge.program().name))?;
    bench.progress.clear();

    let mut checked = Checked {
        report,
        program: judge.program().name.clone(),
        seed: search.seed,
        interrupted: bench.stop.interrupted(),
        unit: setting.unit,
        host: judge.host(),
        behaviours: None,
        saved: None,
        reproduce: None,
    };
    // The report holds the input too, so failing to save it loses nothing.
    let saving = checked.counterexample().map(|found| saved::save(&args.save, setting.name, found));
    checked.saved = saving.and_then(|result| result.map_err(terminal::warn).ok());
    checked.reproduce = checked.saved.as_deref().map(reproduction);
    Ok(checked)
}

/// The input given with `--input`, then the counterexamples that earlier checks saved.
fn first_inputs<E: Exam>(
    exam: &E,
    problem: &str,
    given: Option<UserFile>,
    args: &Check,
) -> Result<Vec<(&'static str, InputOf<E>)>> {
    let read = |file: UserFile| {
        exam.read(&file.bytes).map_err(|message| anyhow!("{}: {message}", file.name))
    };
    let mut first = Vec::from_iter(given.map(read).transpose()?.map(|input| ("given", input)));
    for path in saved::list(&args.save, problem).map_err(terminal::warn).unwrap_or_default() {
        match UserFile::read(Some(&path)).and_then(read) {
            Ok(input)
                if args.search.max_size.is_some_and(|cap| exam.problem().size(&input) > cap) => {}
            Ok(input) if first.iter().any(|(_, known)| *known == input) => {}
            Ok(input) => first.push(("saved", input)),
            Err(error) => terminal::warn(format!("not replayed: {error:#}")),
        }
    }
    Ok(first)
}

/// This very command, made to run the saved input alone.
fn reproduction(saved: &Path) -> String {
    let mut given = std::env::args_os().skip(1);
    let mut words: Vec<OsString> = vec!["banrye".into()];
    let mut command = Vec::new();
    while let Some(word) = given.next() {
        let text = word.to_string_lossy();
        match text.split_once('=') {
            _ if text == "--" => {
                command = std::iter::once(word.clone()).chain(given.by_ref()).collect()
            }
            Some((flag, _)) if NOT_FOR_REPRODUCING.contains(&flag) => {}
            _ if NOT_FOR_REPRODUCING.contains(&&*text) => drop(given.next()),
            _ if text == "--json" => {}
            _ => words.push(word),
        }
    }
    words.extend(["--input".into(), saved.into(), "--cases".into(), "1".into()]);
    terminal::shell_line(words.iter().chain(&command).map(OsString::as_os_str))
}
