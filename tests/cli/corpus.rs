//! The `corpus` commands and `overnight`.

use std::fs;

use banrye_harness::corpus::Store;
use banrye_harness::fuzzing::encode;
use banrye_harness::problems::Voyager;
use banrye_model::TextInput;

use crate::support::{Finished, Sandbox};

/// Too odd for a fuzzer to have shipped it.
fn sky(width: usize) -> String {
    format!("1 {0}\n{1}C\n1 1\n", width + 41, ".".repeat(width + 40))
}

fn stored(sandbox: &Sandbox, extension: &str) -> Vec<std::path::PathBuf> {
    let paths = banrye_harness::files::list(&sandbox.path("corpus/voyager")).unwrap();
    paths.into_iter().filter(|path| path.extension().unwrap() == extension).collect()
}

fn own_cases(sandbox: &Sandbox) -> usize {
    let count = |arguments| sandbox.run(arguments).json()["cases"].as_array().unwrap().len();
    count("corpus list --json --corpus corpus") - count("corpus list --json")
}

#[test]
fn the_shipped_corpus_is_in_the_binary() {
    let sandbox = Sandbox::new();
    sandbox.run("corpus replay").exits(0).says("0 with another answer, 0 damaged");
    sandbox.run("corpus list astronaut").exits(0).says("one-way-gate");
    sandbox
        .run("corpus show astronaut one-way-gate")
        .exits(0)
        .says("gate-back")
        .says("Dimension 2");
    sandbox.run("corpus show nothing").exits(2).complains("no case is called");
}

#[test]
fn an_added_case_is_plain_text_and_a_duplicate_is_ignored() {
    let sandbox = Sandbox::new();
    sandbox.write("Long Row.txt", sky(0).replace('\n', "\r\n"));
    sandbox
        .run("corpus add voyager 'Long Row.txt' --reason 'A long row.'")
        .exits(0)
        .says("-long-row.in");
    sandbox.pipe(sky(0), "corpus add voyager --label other").exits(0).says("already stored");
    assert_eq!(fs::read_to_string(&stored(&sandbox, "in")[0]).unwrap(), sky(0));
    assert_eq!(fs::read_to_string(&stored(&sandbox, "out")[0]).unwrap(), "R\n40\n");
    assert_eq!(own_cases(&sandbox), 1);
    sandbox.run("corpus show long-row --corpus corpus").says("kept (person)  A long row.");
}

/// These files are format 1 as it was released. They must open in every later release.
#[test]
fn format_1_is_read() {
    let sandbox = Sandbox::new();
    let name = "corpus/voyager/f83bfe6ab759-row";
    sandbox.write(&format!("{name}.in"), sky(0)).write(&format!("{name}.out"), "R\n40\n");
    let record =
        "format = 1\ndomain = \"strict\"\norigin = \"bug\"\nreason = \"Old.\"\nfaults = [\"x\"]\n";
    sandbox.write(&format!("{name}.000000.toml"), record);
    sandbox.run("corpus replay --corpus corpus").exits(0);
    sandbox.run("corpus show row --corpus corpus").says("kept (bug)  Old.");
}

#[test]
fn an_artifact_is_decoded_but_a_mistyped_text_is_not() {
    let sandbox = Sandbox::new();
    let name = format!("crash-{}", "0a".repeat(20));
    sandbox.write(&name, encode::<Voyager>(&TextInput::parse(&sky(0)).unwrap()));
    sandbox.write("typo.txt", "2 2\n..\n.\n1 1\n");
    sandbox
        .run(&format!("corpus add voyager {name} typo.txt"))
        .exits(2)
        .complains("line 3, column 2");
    assert!(!sandbox.path("corpus").exists());
    sandbox.run(&format!("corpus add voyager {name}")).exits(0);
    assert_eq!(fs::read_to_string(&stored(&sandbox, "in")[0]).unwrap(), sky(0));
}

#[test]
fn a_changed_answer_fails_replay_and_is_never_rewritten() {
    let sandbox = Sandbox::new();
    sandbox.pipe(sky(0), "corpus add voyager").exits(0);
    let answer = &stored(&sandbox, "out")[0];
    fs::write(answer, "R\n39\n").unwrap();
    sandbox
        .run("corpus replay --corpus corpus")
        .exits(1)
        .says("naive gives R 40; the stored answer is R 39");
    sandbox.pipe(sky(0), "corpus add voyager --bug").exits(2).complains("holds another answer");
    assert_eq!(fs::read_to_string(answer).unwrap(), "R\n39\n");
}

#[test]
fn a_damaged_case_is_named_and_hides_no_other() {
    let sandbox = Sandbox::new();
    for width in 0..5 {
        sandbox.pipe(sky(width), "corpus add voyager").exits(0);
    }
    fs::write(&stored(&sandbox, "in")[0], sky(9)).unwrap();
    fs::write(&stored(&sandbox, "in")[1], "1 1\n").unwrap();
    fs::remove_file(&stored(&sandbox, "out")[2]).unwrap();
    fs::write(&stored(&sandbox, "toml")[3], "format = 2\n").unwrap();
    let replayed = sandbox.run("corpus replay --corpus corpus").exits(2).says("4 damaged");
    replayed
        .complains("hash of its contents")
        .complains("line 2")
        .complains("no .out")
        .complains("format 2");
    assert_eq!(own_cases(&sandbox), 1);
}

#[test]
fn a_write_that_was_cut_short_is_no_case_and_can_be_repeated() {
    let sandbox = Sandbox::new();
    sandbox.pipe(sky(0), "corpus add voyager").exits(0);
    let staged = sandbox.path("corpus/voyager/.banrye-staged-AbCdEf");
    fs::rename(&stored(&sandbox, "in")[0], &staged).unwrap();
    sandbox.run("corpus replay --corpus corpus").exits(0);
    sandbox.pipe(sky(0), "corpus add voyager").exits(0).says("stored corpus");
    assert_eq!((own_cases(&sandbox), staged.exists()), (1, false));
}

#[test]
fn a_store_holds_the_directorys_lock_until_it_is_dropped() {
    let sandbox = Sandbox::new();
    let store = Store::open(&sandbox.path("corpus")).unwrap();
    let directory = fs::File::open(sandbox.path("corpus")).unwrap();
    assert!(matches!(directory.try_lock_shared(), Err(fs::TryLockError::WouldBlock)));
    drop(store);
    directory.lock_shared().unwrap();
}

#[test]
fn writers_at_once_lose_nothing() {
    let sandbox = Sandbox::new();
    std::thread::scope(|scope| {
        for writer in 0..12 {
            let sandbox = &sandbox;
            scope.spawn(move || {
                sandbox
                    .pipe(sky(writer % 4), &format!("corpus add voyager --label w{}", writer % 3))
                    .exits(0)
            });
        }
    });
    sandbox.run("corpus replay --corpus corpus").exits(0);
    assert_eq!(own_cases(&sandbox), 4);
}

#[test]
fn prune_deletes_only_when_asked_and_spares_what_a_person_added() {
    let sandbox = Sandbox::new();
    for width in 0..3 {
        sandbox.pipe(sky(width), &format!("corpus add voyager --label w{width}")).exits(0);
    }
    sandbox.run("corpus prune voyager --corpus corpus").says("0 of 3 cases");
    let record = stored(&sandbox, "toml")
        .into_iter()
        .find(|it| it.to_string_lossy().contains("-w1."))
        .unwrap();
    fs::write(&record, fs::read_to_string(&record).unwrap().replace("person", "fuzzer")).unwrap();
    sandbox.run("corpus prune voyager --corpus corpus").says("1 of 3 cases can go").says("-w1");
    assert_eq!(own_cases(&sandbox), 3);
    sandbox.run("corpus prune voyager --corpus corpus --delete").says("1 of 3 cases deleted");
    assert_eq!(
        (own_cases(&sandbox), stored(&sandbox, "out").len(), record.exists()),
        (2, 2, false)
    );
}

#[test]
fn the_report_is_one_page_in_which_text_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.pipe(sky(0), "corpus add voyager --reason '<img src=x>\u{1b}[2J'").exits(0);
    sandbox
        .run("corpus report --corpus corpus --html out/report.html")
        .exits(0)
        .says("faults that nothing refutes");
    let page = fs::read_to_string(sandbox.path("out/report.html")).unwrap();
    assert!(page.contains("img src=x") && !page.contains("<img") && !page.contains("://"));
    assert!(page.contains("class=\"matrix\"") && page.contains("type=\"range\""));
    assert!(!sandbox.run("corpus list --corpus corpus").stdout.contains('\u{1b}'));
}

#[test]
fn overnight_says_what_it_lacks() {
    let sandbox = Sandbox::new();
    sandbox.run("overnight --budget 1s").exits(2).complains("root of a banrye checkout");
    sandbox.write("fuzz/fuzz_targets/parse.rs", "");
    let mut command = sandbox.command("overnight --budget 1s");
    command.env("PATH", "");
    Finished::of(command, "").exits(2).complains("cargo install cargo-fuzz");
}
