//! `banrye check`.

mod own_problem;
mod reproduction;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use banrye_core::engine::lane::Lane;
use banrye_core::engine::schedule::{Pace, Settings, schedule};
use banrye_core::engine::sources::{Batches, Sources, by_size};
use banrye_core::engine::suite::Suite;
use banrye_core::engine::{Domain, Input, files};
use banrye_judge::check::{Guidance, Inputs, ReferenceTimer, Task, Verdict, check};
use banrye_judge::compare::Comparison;
use banrye_judge::folder::{Contents, Options};
use banrye_judge::program::{Printed, ProgramExecutor};
use banrye_judge::saved;
use banrye_problems::{Builtin, BuiltinId, with_builtin};
use banrye_runner::{BuildError, BuildOptions, Language, Limits, Purpose, Runner};

use super::environment::Environment;
use super::problem::{
    BUILTINS, FOLDER_PATIENCE, Named, chosen_inputs, refuse_if_missing, search_options, size_cap,
    with_folder,
};
use crate::cli::check::Check;
use crate::exit::Exit;
use crate::input::UserFile;
use crate::terminal::{self, Page};
use crate::wording::Checked;
use crate::wording::outline::{is_cut, outline};
use crate::{html, json, stored};
use reproduction::reproduction;

/// Inputs that run before all others, each with its kind.
type Given<I> = Vec<(&'static str, I)>;

type GuideBuilder<'s> = &'s (dyn Fn() -> Option<Runner> + Sync);

/// What `check` needs to know about a problem beside its suite.
struct Setting<'s, 'a, I> {
    /// The name under which its counterexamples are saved.
    name: &'s str,
    limits: Limits,
    patience: u64,
    batches: &'s dyn Fn(Given<I>, Inputs) -> Batches<'a, I>,
    complete: Option<&'s (dyn Fn() + Sync)>,
    climb: &'s dyn Fn() -> Option<Lane<'a, I>>,
    /// With feedback, the inputs to begin with and the way to build a reference as a guide.
    feedback: Option<(&'s [I], GuideBuilder<'s>)>,
    time_of_reference: ReferenceTimer<'s>,
}

pub fn run(args: &Check) -> Result<Exit> {
    let (problem, program) = operands(args)?;
    args.html.as_deref().map(files::probe).transpose()?;
    let checked = match problem.map(Named::resolve).transpose()? {
        Some(Named::Builtin(id)) => with_builtin!(id, B => builtin::<B>(id, args, program))?,
        Some(Named::Folder(path)) => folder(Some(path), args, program)?,
        None => folder(None, args, program)?,
    };
    if let Verdict::CannotJudge(skip) = &checked.report.verdict {
        refuse_if_missing(skip)?;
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
    let (domain, search) = (args.domain.get(), &args.search);
    let (max_size, exhaust) =
        (size_cap::<B>(search.max_size, domain)?, search.exhaust.map(usize::from));
    let problem = B::with_variants();
    let typed = problem.suite();
    let printed = Printed::new(&typed, args.own.folder.compare.unwrap_or(Comparison::Tokens));
    let (suite, stored) = (printed.suite(domain), chosen_inputs(&typed, &args.corpus, domain)?);
    let batches = |given, _| {
        let seeds = stored.iter().map(|input| ("corpus", input.clone())).collect();
        let enumeration = by_size(suite.space, exhaust, max_size);
        let settings =
            Settings { seed: search.seed, max_size, pace: Pace::Process, random_cases: u64::MAX };
        schedule(
            suite.space,
            suite.feedback,
            Sources { given, seeds, enumeration, ..Sources::default() },
            settings,
        )
    };
    let limits = Limits::new(B::ABOUT.time_limit, B::ABOUT.memory_limit_mib);
    let setting = Setting {
        name: id.name(),
        limits,
        patience: u64::MAX,
        batches: &batches,
        complete: None,
        climb: &|| None,
        feedback: None,
        time_of_reference: &|_, _| None,
    };
    let (given, environment) = (read_given(args)?, Environment::open(search.jobs)?);
    let runner = build(&environment, args, program, BuildOptions::default())?;
    let checked = conduct(&suite, &setting, (given, runner), &environment, args)?;
    let missed =
        typed.behaviours(domain).filter(|(at, _)| !checked.report.tally.behaviours.has(*at));
    let behaviours =
        Some((typed.behaviours(domain).count(), missed.map(|(_, it)| it.name).collect()));
    Ok(Checked { builtin: Some(id), behaviours, ..checked })
}

fn folder(path: Option<&Path>, args: &Check, program: Option<&Path>) -> Result<Checked> {
    let mut contents = path.map(Contents::read).transpose()?.unwrap_or_default();
    ensure!(args.domain.get() == Domain::Strict, "--relaxed applies to {BUILTINS} only");
    own_problem::apply(&args.own, program, &mut contents)?;
    let corpus_name = path.map_or(Ok(contents.name.clone()), stored::name_of_folder)?;
    let (given, environment) = (read_given(args)?, Environment::open(args.search.jobs)?);
    let options = Options {
        cold: args.running.cold,
        needs_random_inputs: true,
        interpreter: (
            args.running.interpreter.clone().unwrap_or_default().0,
            program.and_then(Language::of),
        ),
        ..search_options(&args.search, &args.own.folder)
    };
    let tag = program.and_then(|path| contents.tag_of(path));
    std::thread::scope(|scope| {
        let building = scope.spawn(|| {
            build(&environment, args, program, BuildOptions { tag, ..BuildOptions::default() })
                .inspect_err(|_| environment.builder.abandon())
        });
        let mut building = Some(building);
        let mut built = || building.take().map(|it| it.join().expect("a build does not panic"));
        let checked =
            with_folder(contents, (&options, &args.own.folder.testlib), &environment, |folder| {
                let runner = built().expect("it is waited for once")?;
                folder.prepare();
                let suite = folder.suite(&corpus_name);
                let stored = chosen_inputs(&suite, &args.corpus, Domain::Strict)?;
                let batches = |given, inputs| match inputs {
                    Inputs::All => folder.batches(given, &stored, args.search.seed),
                    Inputs::AtHand => folder.opening(given, &stored, args.search.seed),
                };
                let complete = || folder.complete();
                let complete = folder.is_incomplete().then_some(&complete as _);
                let (name, limits) = (&folder.contents.name, folder.contents.limits());
                let seeds = folder.seeds_for_feedback().filter(|_| !args.running.no_feedback);
                let build_guide = || folder.build_guide();
                let setting = Setting {
                    name,
                    limits,
                    patience: FOLDER_PATIENCE,
                    batches: &batches,
                    complete,
                    climb: &|| folder.climb(args.search.seed),
                    feedback: seeds.map(|seeds| (seeds, &build_guide as _)),
                    time_of_reference: &|input, most| folder.time_of_reference(input, most),
                };
                let mut checked = conduct(&suite, &setting, (given, runner), &environment, args)?;
                checked.remarks.extend(folder.warnings());
                let input = checked.counterexample().map(|it| &it.finding.input);
                let long = input.filter(|it| is_cut(it));
                checked.outline = long.map(|it| outline(it, folder.names_of_first_line(it)));
                Ok(Checked {
                    reached: folder.reached(),
                    unanswered: folder.unanswered(),
                    ..checked
                })
            });
        // If neither builds, the program's own error comes first.
        match built() {
            Some(Err(error)) if !matches!(error, BuildError::Interrupted) => Err(error.into()),
            _ => checked,
        }
    })
}

/// Read before signals are caught, so that Ctrl-C still works while we wait for standard input.
fn read_given(args: &Check) -> Result<Option<UserFile>> {
    args.input.as_deref().map(|path| UserFile::read(Some(path))).transpose()
}

fn build(
    environment: &Environment,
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
    let built = program.map_or_else(
        || environment.builder.command(&args.command),
        |it| environment.builder.build(it, &options),
    )?;
    let runner = Runner::new(built, environment.builder.workspace());
    Ok(if running.cold { runner.cold_only() } else { runner })
}

fn conduct<'a, I: Input + Display>(
    suite: &Suite<'a, I, String>,
    setting: &Setting<'_, 'a, I>,
    (given, runner): (Option<UserFile>, Runner),
    environment: &Environment,
    args: &Check,
) -> Result<Checked> {
    let first = first_inputs(suite, setting.name, given, args)?;
    let allowed = runner.program().allowance(setting.limits);
    let limits = Limits {
        memory: args.running.memory_limit.map_or(allowed.memory, |mebibytes| mebibytes << 20),
        ..allowed.with_time(args.running.time_limit.unwrap_or(allowed.time))
    };
    let (program, feedback) = (ProgramExecutor::new(runner, limits), setting.feedback);
    let source = program.runner.program().source.as_ref();
    let source = source.filter(|it| it.language.has_sanitizers && !args.running.no_sanitizer);
    let sanitizer = source.map(|it| {
        || {
            build(
                environment,
                args,
                Some(&it.path),
                BuildOptions {
                    sanitize: true,
                    purpose: Purpose::Trusted,
                    ..BuildOptions::default()
                },
            )
        }
    });
    let build_guides = || {
        let source = program.runner.program().source.as_ref().filter(|it| it.language.can_guide);
        let options = BuildOptions { purpose: Purpose::Guide, ..BuildOptions::default() };
        let own = source.and_then(|it| build(environment, args, Some(&it.path), options).ok());
        own.into_iter().chain(feedback.and_then(|it| it.1())).collect()
    };
    let (seed, max_size) = (args.search.seed, args.search.max_size.unwrap_or(usize::MAX));
    let progress = |stage, cases| environment.progress.hear(stage, cases);
    let task = Task {
        suite,
        batches: &|inputs| (setting.batches)(first.clone(), inputs),
        complete: setting.complete,
        program: &program,
        sanitizer: sanitizer.as_ref().map(|it| it as _),
        climb: setting.climb,
        guidance: feedback.map(|(seeds, _)| Guidance {
            build: &build_guides,
            seeds,
            seed,
            max_size,
        }),
        time_of_reference: setting.time_of_reference,
        builder: &environment.builder,
    };
    let report = check(&task, &environment.plan(setting.patience, &progress), args.search.budget());
    environment.progress.clear();

    let short_stack = environment.builder.workspace().short_stack(limits.memory).map(|bytes| {
        let (here, there) = (bytes >> 20, limits.memory >> 20);
        format!("the stack is limited to {here} MiB here (ulimit -Hs), where the judge allows {there} MiB")
    });
    let mut checked = Checked {
        report,
        program: program.name.clone(),
        seed: args.search.seed,
        is_comparison_chosen: args.own.folder.compare.is_some(),
        interrupted: environment.stop.interrupted(),
        builtin: None,
        remarks: program.runner.step_downs().into_iter().chain(short_stack).collect(),
        host: program.runner.host(),
        behaviours: None,
        reached: None,
        unanswered: 0,
        outline: None,
        saved: None,
        reproduce: None,
    };
    // The report holds the input too, so failing to save it loses nothing.
    let saving =
        checked.counterexample().map(|found| saved::save(&args.save, setting.name, &found.finding));
    checked.saved = saving.and_then(|result| result.map_err(terminal::warn).ok());
    checked.reproduce = checked.saved.as_deref().map(reproduction);
    Ok(checked)
}

/// The input given with `--input`, then the counterexamples that earlier checks saved.
fn first_inputs<I: Input>(
    suite: &Suite<'_, I, String>,
    problem: &str,
    given: Option<UserFile>,
    args: &Check,
) -> Result<Given<I>> {
    let read = |file: UserFile| file.parse(suite.space);
    let mut first = Vec::from_iter(given.map(read).transpose()?.map(|input| ("given", input)));
    for path in saved::list(&args.save, problem).map_err(terminal::warn).unwrap_or_default() {
        match UserFile::read(Some(&path)).and_then(read) {
            Ok(input) if args.search.max_size.is_some_and(|cap| suite.space.size(&input) > cap) => {
            }
            Ok(input) if first.iter().any(|(_, known)| *known == input) => {}
            Ok(input) => first.push(("saved", input)),
            Err(error) => terminal::warn(format!("not replayed: {error:#}")),
        }
    }
    Ok(first)
}
