//! How many cases a second `banrye check` runs, against a plain loop that starts the ordinarily
//! built program once for each case, on every core. Then how much memory the commands keep.

#![expect(clippy::print_stdout)]

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use banrye_core::Space;
use banrye_core::engine::Seeded;
use banrye_model::Domain;
use banrye_problems::grids::Grids;
use banrye_problems::{BuiltinId, with_builtin};
use banrye_runner::{BuildOptions, Builder, Workspace};

const MAX_CELLS: usize = 100;
const PROGRAMS: [&str; 6] = [
    "robot/right.c",
    "voyager/right.cpp",
    "astronaut/right.rs",
    "voyager/right.py",
    "robot/Right.java",
    "voyager/right.js",
];
const BANRYE: &str = env!("CARGO_BIN_EXE_banrye");

fn plain_loop(problem: BuiltinId, program: &Path, builder: &Builder) -> f64 {
    let program = builder.build(program, &BuildOptions::default()).expect("the example builds");
    let directory = builder.workspace().directory().expect("there is room");
    let write = |case: u64| {
        let text = with_builtin!(problem, B => {
            Grids::<B>::new(Domain::Strict).draw(&mut Seeded::new(1, case), MAX_CELLS).expect("it draws").to_string()
        });
        let path = directory.join(case.to_string());
        std::fs::write(&path, text).expect("there is room");
        path
    };
    let inputs: Vec<_> = (0..256).map(write).collect();
    let began = Instant::now();
    let one_core = || {
        let timely = inputs.iter().cycle().take_while(|_| began.elapsed() < Duration::from_secs(3));
        let run = |input| program.plain_command(&directory).stdin(File::open(input)?).output();
        timely.map(run).map(|output| assert!(output.expect("it starts").status.success())).count()
    };
    let cases: usize = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(one_core)).collect();
        threads.into_iter().map(|thread| thread.join().expect("no run fails")).sum()
    });
    cases as f64 / began.elapsed().as_secs_f64()
}

/// All of a default check's search counts: generating, the references, audits, starting the hosts.
fn check(problem: BuiltinId, program: &Path) -> f64 {
    let mut command = Command::new(BANRYE);
    command.args([
        "check",
        problem.name(),
        "--no-sanitizer",
        "--json",
        "--max-size",
        &MAX_CELLS.to_string(),
    ]);
    let output = command.arg(program).output().expect("banrye starts");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).expect("it prints JSON");
    assert_eq!(report["verdict"], "pass");
    report["cases"]
        .as_f64()
        .zip(report["search_seconds"].as_f64())
        .map_or(0.0, |(cases, seconds)| cases / seconds)
}

/// The peak resident memory of banrye itself in MiB, as GNU time reports it.
fn memory(arguments: &[&str]) -> String {
    let output = Command::new("time")
        .args(["-f", "%M", BANRYE])
        .args(arguments)
        .stdout(Stdio::null())
        .output();
    let stderr =
        output.map(|it| String::from_utf8_lossy(&it.stderr).into_owned()).unwrap_or_default();
    let kib = stderr.lines().last().and_then(|line| line.parse::<f64>().ok());
    kib.map_or("needs GNU time".into(), |kib| format!("{:.1} MiB", kib / 1024.0))
}

fn main() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    let builder = Builder::new(
        &Workspace::create(Default::default()).expect("there is a temporary directory"),
    );
    println!("\n{:<22}{:>12}{:>12}{:>8}", "cases a second", "plain loop", "check", "ratio");
    for name in PROGRAMS {
        let problem =
            name.split('/').next().and_then(BuiltinId::find).expect("the folder names the problem");
        let (plain, ours) = (
            plain_loop(problem, &examples.join(name), &builder),
            check(problem, &examples.join(name)),
        );
        println!("  {name:<20}{plain:>12.0}{ours:>12.0}{:>8.1}", ours / plain);
    }

    println!("\npeak resident memory");
    let file = builder.workspace().directory().expect("there is room").join("largest.in");
    for problem in BuiltinId::ALL {
        let text = with_builtin!(problem, B => {
            Grids::<B>::new(Domain::Strict).extremes(usize::MAX).remove(0)().to_string()
        });
        std::fs::write(&file, text).expect("there is room");
        println!(
            "  solve {:<24}{}",
            problem.name(),
            memory(&["solve", problem.name(), &file.to_string_lossy()])
        );
    }
    let program = examples.join("voyager/right.cpp");
    for budget in ["3s", "30s"] {
        println!(
            "  verify --budget {budget:<14}{}",
            memory(&["verify", "--exhaust", "6", "--budget", budget])
        );
        let arguments =
            ["check", "voyager", &program.to_string_lossy(), "--no-sanitizer", "--budget", budget];
        println!("  check --budget {budget:<15}{}", memory(&arguments));
    }
}
