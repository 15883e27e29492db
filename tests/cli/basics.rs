//! `solve`, `gen`, `show` and `list`, and what all commands have in common.

use std::process::Stdio;

use crate::support::{Finished, Sandbox, help_pages, needs};

const RETURNS: &str = "2 2\n.\\\n\\/\n1 1\n";
const OPEN_ROOM: &str = "3 3\n1 1 0\n1 0 1\n1 0 1\n1 1 1\n";

#[test]
fn solve_prints_the_answer_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("한글 'name'.txt", RETURNS);
    for arguments in
        ["solve voyager", "solve 3987 -", "solve voyager \"한글 'name'.txt\" --with naive"]
    {
        let solved = sandbox.pipe(RETURNS, arguments).exits(0);
        assert_eq!((solved.stdout.as_str(), solved.stderr.as_str()), ("R\n5\n", ""));
    }
    assert_eq!(sandbox.pipe(RETURNS, "solve voyager --with notes-1").stdout, "0\n0\nR\n5\n");
}

#[test]
fn a_relaxed_input_needs_the_flag() {
    let sandbox = Sandbox::new();
    sandbox
        .pipe(OPEN_ROOM, "solve robot")
        .exits(2)
        .complains("every border cell is a wall")
        .complains("--relaxed");
    sandbox.pipe(OPEN_ROOM, "solve robot --relaxed").exits(0).says("2\n");
    sandbox
        .pipe(OPEN_ROOM, "solve robot --relaxed --with notes-3-unbounded")
        .exits(1)
        .complains("never stops");
}

#[test]
fn bad_usage_and_bad_input_are_status_2() {
    let sandbox = Sandbox::new();
    sandbox
        .pipe("2 2\n..\n.\n", "solve voyager")
        .exits(2)
        .complains("standard input: line 3, column 2");
    sandbox.run("solve voyager missing.txt").exits(2).complains("cannot read missing.txt");
    sandbox.run("solve voyager .").exits(2).complains("cannot read .");
    sandbox.run("solve voyager /dev/zero").exits(2).complains("larger than 16 MiB");
    sandbox.run("solve voyage").exits(2).complains("voyager (3987)");
    sandbox.run("solve robot --with fast").exits(2).complains("solver, naive");
    sandbox.run("gen robot --max-size 8").exits(2).complains("has size 9");
    sandbox.run("verify --budget 0s").exits(2).complains("above zero");
}

#[test]
fn a_seed_fixes_the_generated_input() {
    let sandbox = Sandbox::new();
    for problem in ["voyager", "astronaut", "robot"] {
        let generate =
            |seed: u32| sandbox.run(&format!("gen {problem} --seed {seed}")).exits(0).stdout;
        assert_eq!(generate(1), generate(1));
        assert_ne!(generate(1), generate(2));
        sandbox.pipe(generate(3), &format!("solve {problem}")).exits(0);
    }
}

#[test]
fn show_is_readable_without_colour() {
    let sandbox = Sandbox::new();
    let crossing = "4 5\n./.\\.\n.....\n/../C\n\\/...\n2 2\n";
    let gate_back = "3 8 6 10 8\n8 6\n0 0\n1 1\n2 9 1\n2 6 0\n1 2 0\n";
    insta::assert_snapshot!("voyager", sandbox.pipe(crossing, "show voyager").exits(0).stdout);
    insta::assert_snapshot!("astronaut", sandbox.pipe(gate_back, "show astronaut").exits(0).stdout);
    insta::assert_snapshot!(
        "robot",
        sandbox.pipe(OPEN_ROOM, "show robot --relaxed").exits(0).stdout
    );
}

#[test]
fn show_crops_a_large_grid_around_the_probe() {
    let grid = format!("500 500\n{}250 500\n", format!("{}\n", ".".repeat(500)).repeat(500));
    let shown =
        Sandbox::new().pipe(grid, "show voyager").says("rows 238–261, columns 461–500 of 500×500");
    assert!(shown.stdout.lines().count() < 40 && shown.stdout.contains("- - S\n"));
}

#[test]
fn list_gives_each_fault_a_fix() {
    let sandbox = Sandbox::new();
    sandbox.run("list robot").exits(0).says("faulty if relaxed").says("Fix: Start the total at 0.");
    let listed = sandbox.run("list --json").json();
    for problem in listed["problems"].as_array().unwrap() {
        for entry in problem["implementations"].as_array().unwrap() {
            assert_eq!(entry["fix"].is_null(), entry["sound_in"].as_array().unwrap().len() == 2);
        }
    }
}

#[test]
fn colour_follows_the_environment() {
    let sandbox = Sandbox::new();
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = sandbox.command("list");
        command.env_remove("NO_COLOR").envs(variables.iter().copied());
        Finished::of(command, "").stdout.contains('\u{1b}')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new();
    for arguments in ["list", "gen voyager", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            sandbox.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
    }
}

#[test]
fn every_help_has_an_example() {
    for (command, help) in help_pages() {
        assert!(help.contains("Example"), "banrye{command} --help");
    }
}

#[test]
fn a_flag_that_does_not_apply_is_warned_about() {
    let sandbox = Sandbox::new();
    sandbox.script("one", "echo 1").write("room", "3 3\n1 1 0\n1 1 1\n1 0 1\n1 1 1\n");
    for (command, flag) in [
        ("verify robot --exhaust 1 --cases 1", "--tolerance 1e-6"),
        ("gen robot", "--testlib ."),
        ("solve robot room", "--refresh"),
        ("corpus list robot", "--compare exact"),
        ("corpus add robot room", "--tolerance 0.1"),
        ("check robot one --max-size 9 --cases 1", "--no-feedback"),
        ("check robot one --max-size 9 --cases 1", "--testlib ."),
    ] {
        let name = flag.split(' ').next().unwrap();
        sandbox
            .run(&format!("{command} {flag}"))
            .complains(&format!("{name} is ignored: it applies to problem folders only"));
    }
}

#[test]
fn a_flag_that_does_not_apply_to_a_folder_is_warned_about() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("p/correct.py", "print(input())").write("p/1.in", "1\n");
    sandbox.run("corpus add p p/1.in --relaxed").exits(0).complains("--relaxed is ignored");
    sandbox
        .run("verify p --tests --no-search --corpus corpus")
        .exits(0)
        .complains("--corpus is ignored");
}

#[test]
fn a_page_is_written_through_a_link() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink("target.html", sandbox.path("link.html")).unwrap();
    sandbox.run("corpus report robot --html link.html").exits(0);
    assert!(sandbox.path("link.html").is_symlink() && sandbox.path("target.html").is_file());
}

#[test]
fn a_page_that_cannot_be_written_is_refused_before_the_work() {
    let sandbox = Sandbox::new();
    let ran = sandbox.path("ran");
    sandbox.write("file", "").script("program", &format!("touch '{}'", ran.display()));
    for command in ["check robot program", "verify robot"] {
        let refused = sandbox.run(&format!("{command} --html file/page.html")).exits(2);
        assert_eq!(refused.complains("cannot write file/page.html").stdout, "");
    }
    assert!(!ran.exists());
}
