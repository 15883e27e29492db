//! `banrye check`.

mod own_problem;
mod reproduction;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use banrye_harness::builtin::Builtin;
use banrye_harness::builtin::exam::BuiltinExam;
use banrye_harness::builtin::sequence::Choices;
use banrye_harness::check::{Exam, Examinee, InputOf, SanitizerBuild, Verdict, check, saved};
use banrye_harness::compare::Comparison;
use banrye_harness::corpus::Case;
use banrye_harness::folder::{self, Contents};
use banrye_harness::problem::Problem;
use banrye_harness::problems::BuiltinId;
use banrye_harness::{files, with_builtin};
use banrye_model::Domain;
use banrye_runner::{BuildError, BuildOptions, Language, Limits, Runner};

use super::problem::{
    BUILTINS, Named, folder_choices, refuse_if_missing, warn_if_ignored, with_folder,
};
use super::workbench::Workbench;
use super::{chosen_corpus, size_cap, use_threads};
use crate::checked::Checked;
use crate::cli::check::Check;
use crate::exit::Exit;
use crate::input::UserFile;
use crate::terminal::{self, Page};
use crate::{html, json};
use reproduction::reproduction;

/// What `check` needs to know about the problem beside its exam.
struct Setting<'a> {
    name: &'a str,
    unit: &'static str,
    limits: Limits,
}

pub fn run(args: &Check) -> Result<Exit> {
    let (problem, program) = operands(args)?;
    args.html.as_deref().map(files::probe).transpose()?;
    let checked = match problem.map(Named::resolve).transpose()? {
        Some(Named::Builtin(id)) => with_builtin!(id, B => builtin::<B>(id, args, program))?,
        Some(Named::Folder(path)) => folder(Contents::read(path)?, args, program)?,
        None => folder(Contents::default(), args, program)?,
    };
    if let Verdict::CannotJudge(doubt) = &checked.report.verdict {
        refuse_if_missing(doubt)?;
    }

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

/// The problem, which a reference may stand in for, and the program, which a command may.
fn operands(args: &Check) -> Result<(Option<&Path>, Option<&Path>)> {
    let operands: Vec<_> = args.problem.iter().chain(&args.program).map(PathBuf::as_path).collect();
    let (has_command, has_reference) = (!args.command.is_empty(), !args.own.reference.is_empty());
    Ok(match (&operands[..], has_command, has_reference) {
        (&[problem, program], false, _) => (Some(problem), Some(program)),
        (&[problem], true, _) => (Some(problem), None),
        (&[program], false, true) => (None, Some(program)),
        ([], true, true) => (None, None),
        ([_, _], true, _) => bail!("give either a program or a command after `--`, not both"),
        _ => bail!(
            "name a problem and a program, as in `banrye check voyager mine.py`, \
             or give a --reference"
        ),
    })
}

fn builtin<B: Builtin>(id: BuiltinId, args: &Check, program: Option<&Path>) -> Result<Checked> {
    ensure!(
        args.own.files().count() == 0 && args.own.folder.tolerance.is_none(),
        "{} is built in, so --reference, --validator, --generator, --checker and --tolerance \
         do not apply",
        id.name()
    );
    let domain = args.domain.get();
    let choices = Choices {
        seed: args.search.seed,
        domain,
        max_size: size_cap::<B>(args.search.max_size, domain)?,
        exhaust: args.search.exhaust.map(usize::from),
    };
    let stored = chosen_corpus(&args.corpus)?.of(id).map(Case::typed::<B>).collect();
    let comparison = args.own.folder.compare.unwrap_or(Comparison::Tokens);
    let exam = BuiltinExam::<B>::new(choices, comparison, stored);
    let limits = Limits::new(B::ABOUT.time_limit, B::ABOUT.memory_limit_mib);
    let given = read_given(args)?;
    let bench = Workbench::open()?;
    let judge = build(&bench, args, program, BuildOptions::default())?;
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

fn folder(mut contents: Contents, args: &Check, program: Option<&Path>) -> Result<Checked> {
    ensure!(args.domain.get() == Domain::Strict, "--relaxed applies to {BUILTINS} only");
    warn_if_ignored("--corpus", args.corpus.corpus.is_some(), BUILTINS);
    own_problem::apply(&args.own, program, &mut contents)?;
    let given = read_given(args)?;
    use_threads(args.search.jobs)?;
    let bench = Workbench::open()?;
    let choices = folder::Choices {
        cold: args.running.cold,
        needs_random_inputs: true,
        interpreter: (
            args.running.interpreter.clone().unwrap_or_default().0,
            program.and_then(Language::of),
        ),
        ..folder_choices(&args.search, &args.own.folder)
    };
    let tag = program.and_then(|path| contents.tag_of(path));
    std::thread::scope(|scope| {
        let building = scope.spawn(|| {
            build(&bench, args, program, BuildOptions { tag, ..BuildOptions::default() })
        });
        let mut building = Some(building);
        let mut built = || building.take().map(|it| it.join().expect("a build does not panic"));
        let checked =
            with_folder(contents, (&choices, &args.own.folder.testlib), &bench, |folder| {
                let judge = built().expect("it is waited for once")?;
                folder.prepare();
                let (name, limits) = (&folder.contents().name, folder.contents().limits());
                let setting = Setting { name, unit: "token", limits };
                let mut checked = conduct(folder, &setting, given, &judge, &bench, args)?;
                checked.report.notes.extend(folder.warnings());
                Ok(checked)
            });
        // If neither builds, the program's own error comes first.
        built().transpose()?;
        checked
    })
}

/// Read before signals are caught, so that Ctrl-C still works while we wait for standard input.
fn read_given(args: &Check) -> Result<Option<UserFile>> {
    args.input.as_deref().map(|path| UserFile::read(Some(path))).transpose()
}

fn build(
    bench: &Workbench,
    args: &Check,
    program: Option<&Path>,
    base: BuildOptions,
) -> Result<Runner, BuildError> {
    let running = &args.running;
    let options = BuildOptions {
        compiler: running.compiler.clone().unwrap_or_default().0,
        interpreter: running.interpreter.clone().unwrap_or_default().0,
        flags: running.flags.clone().unwrap_or_default().0,
        ..base
    };
    if !options.sanitize {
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
    bench: &Workbench,
    args: &Check,
) -> Result<Checked> {
    let first = first_inputs(exam, setting.name, given, args)?;
    let allowed = judge.program().allowance(setting.limits);
    let limits = Limits {
        memory: args.running.memory_limit.map_or(allowed.memory, |mebibytes| mebibytes << 20),
        ..allowed.with_time(args.running.time_limit.unwrap_or(allowed.time))
    };
    let search = &args.search;
    let plan = bench.plan(search, limits);
    let source = judge.program().source.as_ref();
    let sanitizable = source.filter(|it| it.language.has_sanitizers && !args.running.no_sanitizer);
    let sanitizer = sanitizable.map(|it| -> SanitizerBuild<'_> {
        Box::new(|| {
            build(
                bench,
                args,
                Some(&it.path),
                BuildOptions { sanitize: true, ..BuildOptions::default() },
            )
        })
    });
    let mut report = check(exam, &first, Examinee { judge, sanitizer }, &plan, &|stage, cases| {
        bench.progress.show(stage, cases)
    })
    .with_context(|| format!("cannot run {}", judge.program().name))?;
    bench.progress.clear();
    report.notes.extend(bench.builder.workspace().short_stack(limits.memory).map(|bytes| {
        format!(
            "the stack is limited to {} MiB here (ulimit -Hs), where the judge allows {} MiB",
            bytes >> 20,
            limits.memory >> 20
        )
    }));

    let mut checked = Checked {
        report,
        program: judge.program().name.clone(),
        seed: search.seed,
        is_comparison_chosen: args.own.folder.compare.is_some(),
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
