//! Every language, and source files as people really write and save them.

use crate::support::{Finished, Sandbox, edit, example, needs};

const QUICK: &str = "--cases 30 --max-size 400 --jobs 1 --no-sanitizer";

fn right_and_wrong(problem: &str, right: &str, wrong: &str, evidence: &str) {
    let check = |name| {
        Sandbox::new().run(&format!(
            "check {problem} $REPO/examples/{problem}/{name} --cases 60 --jobs 1 --json"
        ))
    };
    let passed = check(right).exits(0).json();
    assert_eq!((&passed["verdict"], &passed["cases"]), (&"pass".into(), &60.into()));
    assert_eq!(
        (&passed["counterexample"], &passed["notes"]),
        (&serde_json::Value::Null, &serde_json::json!([]))
    );
    check(wrong).exits(1).says(evidence);
}

#[test]
fn c() {
    needs!("gcc");
    right_and_wrong("robot", "right.c", "uninitialised_total.c", "\"size\": 9");
}

#[test]
fn cpp() {
    needs!("g++");
    right_and_wrong("voyager", "right.cpp", "early_cutoff.cpp", "\"minimal\": true");
}

#[test]
fn python() {
    needs!("python3");
    right_and_wrong("voyager", "right.py", "debug_print.py", "a debug print?");
}

#[test]
#[ignore = "slow"]
fn java() {
    needs!("javac", "java");
    right_and_wrong("robot", "Right.java", "TurnsRight.java", "\"size\": 20");
}

#[test]
fn rust() {
    right_and_wrong("astronaut", "right.rs", "one_way_gate.rs", "hing...");
}

#[test]
fn javascript() {
    needs!("node");
    right_and_wrong("voyager", "right.js", "last_step.js", "\"size\": 1");
}

/// `source` counts from 1 to n, but for `MOST`. Returns whether it ran warm.
fn counts(name: &str, source: &str, flags: &str) -> bool {
    let sandbox = Sandbox::counting();
    // Seven is wrong for the last input alone, so one build shows both a pass and a failure.
    sandbox.write(name, source.replace("MOST", "7"));
    let report = sandbox.run(&format!("check p {name} {flags} --json")).exits(1).json();
    assert_eq!(
        (&report["cases"], &report["counterexample"]["actual"]),
        (&3.into(), &"1\n2\n3\n4\n5\n6\n7\n".into())
    );
    assert_eq!(report["notes"], serde_json::json!([]));
    report["warm"] == true
}

#[test]
fn go() {
    needs!("go", "python3");
    let source = "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n)
        for i := 1; i <= n && i <= MOST; i++ { fmt.Println(i) } }";
    counts("my_test.GO", source, "");
    let library = Sandbox::counting().write("a.go", "package other").run("check p a.go");
    library.exits(2).complains("does not build");
}

#[test]
#[ignore = "slow"]
fn kotlin_runs_warm() {
    needs!("kotlinc", "javac", "python3");
    let source = "package boj\nvar runs = 0\nclass Unused { fun f() {} }\nfun main() {
        (++runs..minOf(readLine()!!.toInt(), MOST)).forEach(::println)\nkotlin.system.exitProcess(0) }";
    assert!(counts("a.kt", source, ""));
}

#[test]
fn csharp_on_dotnet() {
    needs!("dotnet", "python3");
    let source =
        "foreach (var i in Enumerable.Range(1, Math.Min(int.Parse(Console.ReadLine()), MOST)))
        Console.WriteLine(i);";
    counts("a.cs", source, "");
}

#[test]
fn csharp_on_mono() {
    needs!("mcs", "mono", "python3");
    let source = "class A { static void Main() { int n = int.Parse(System.Console.ReadLine());
        for (int i = 1; i <= n && i <= MOST; i++) System.Console.WriteLine(i); } }";
    counts("a.cs", source, "--compiler mcs");
}

#[test]
fn pypy_runs_warm_and_has_more_memory() {
    needs!("pypy3");
    let source = "for i in range(min(int(open(0).read()), MOST)): print(i + 1)";
    assert!(counts("a.py", source, "--interpreter pypy3"));
    let sandbox = Sandbox::counting();
    sandbox.write("p/metadata.yaml", "memoryLimitMb: 4").write("a.py", "a = b'x' * (300 << 20)");
    sandbox.run("check p a.py --interpreter pypy3").exits(1).says("more than 168 MiB");
}

#[test]
#[ignore = "slow"]
fn a_compact_java_main_runs_warm() {
    needs!("javac25", "java25", "python3");
    let source = "void main() { int n = Math.min(Integer.parseInt(IO.readln()), MOST);
        for (int i = 1; i <= n; i++) IO.println(i); }";
    assert!(counts("a.java", source, "--compiler javac25 --interpreter java25"));
}

#[test]
fn an_executable_or_a_command() {
    let (sandbox, banrye) = (Sandbox::new(), env!("CARGO_BIN_EXE_banrye"));
    sandbox.run(&format!("check robot {QUICK} -- '{banrye}' solve robot")).exits(0);
    sandbox.script("it's mine", &format!("exec '{banrye}' solve robot --with turns-right"));
    sandbox
        .run(&format!("check robot \"it's mine\" {QUICK}"))
        .exits(1)
        .says("behaves like: turns-right");
    sandbox
        .run(&format!("check robot {QUICK} -- sh \"it's mine\""))
        .exits(1)
        .says("--cases 1 -- sh \"it's mine\"");
}

#[test]
fn what_cannot_be_built_is_status_2_with_the_tools_own_message() {
    needs!("g++", "python3", "javac", "node");
    let sandbox = Sandbox::new();
    let broken = [
        ("a.cpp", "int main() { return x; }", "a.cpp:1:"),
        ("a.py", "print(1\n", "SyntaxError"),
        ("A.java", "class A { int x = ; }", "A.java:1: error"),
        ("B.java", "class B { }", "no class has a `main` method"),
        ("a.rs", "fn main() { x }", "cannot find value `x`"),
        ("a.js", "let = = 1", "SyntaxError"),
        ("a.txt", "", "give its command after `--`"),
    ];
    for (name, source, message) in broken {
        sandbox.write(name, source).run(&format!("check robot {name}")).exits(2).complains(message);
    }
    sandbox
        .run("check robot a.cpp --compiler no-such-cc")
        .exits(2)
        .complains("cannot find `no-such-cc`");
    sandbox.run("check robot missing.py").exits(2).complains("missing.py");
    sandbox.run("check robot -- no-such-command").exits(2).complains("not found");
    let mut command = sandbox.command("check robot a.py");
    command.env("PATH", "");
    Finished::of(command, "").exits(2).complains("--interpreter");
}

/// "한글" in CP949.
const KOREAN_COMMENT: &[u8] = b"\xc7\xd1\xb1\xdb";

#[test]
#[ignore = "slow"]
fn files_from_windows_work_as_they_are() {
    needs!("g++", "python3", "javac", "node");
    let sandbox = Sandbox::new();
    let programs = [
        ("voyager/right.cpp", "//"),
        ("voyager/right.py", "#"),
        ("robot/Right.java", "//"),
        ("voyager/right.js", "//"),
    ];
    for (path, comment) in programs {
        let (problem, name) = path.split_once('/').unwrap();
        let text = example(path).replace('\n', "\r\n");
        let legacy = [comment.as_bytes(), KOREAN_COMMENT, b"\r\n", text.as_bytes()].concat();
        let marked = format!("\u{feff}{comment}한글\r\n{text}");
        let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for contents in [legacy, marked.into(), wide] {
            let name = format!("내 \"폴더\"/-{name}");
            sandbox
                .write(&name, contents)
                .run(&format!("check {problem} '{name}' --cases 3 --no-sanitizer"))
                .exits(0);
        }
    }
}

#[test]
fn java_may_have_a_package_and_any_class_name() {
    needs!("javac", "java");
    let source = edit(
        &example("robot/Right.java"),
        "public class Right",
        "class Helper {}\n// public class No\npublic class 로봇",
    );
    let sandbox = Sandbox::new();
    sandbox.write("14503.java", format!("package boj.gold;\n{source}"));
    assert_eq!(
        sandbox.run(&format!("check robot 14503.java {QUICK} --json")).exits(0).json()["warm"],
        true
    );
}

#[test]
fn a_python_file_may_be_named_after_a_module_that_it_imports() {
    needs!("python3");
    let source = format!(
        "# -*- coding: cp949 -*-\nimport heapq\nheapq.heapify([])\n{}",
        example("voyager/right.py")
    );
    Sandbox::new()
        .write("heapq.py", source)
        .run(&format!("check voyager heapq.py {QUICK}"))
        .exits(0);
}

#[test]
#[ignore = "slow"]
fn one_call_for_each_step_has_stack_enough() {
    needs!("g++", "javac", "node");
    let sandbox = Sandbox::new();
    let programs = [
        (
            "a.cpp",
            "#include <cstdio>\nint f(int n){volatile int a[8]={n};return n?f(n-1)+a[1]:1;}\nint main(){printf(\"%d\",f(999999));}",
        ),
        (
            "A.java",
            "class A{static int f(int n){return n>0?f(n-1):1;}public static void main(String[] a){System.out.print(f(999999));}}",
        ),
        ("a.js", "const f = (n) => (n ? f(n - 1) : 1); console.log(f(999999));"),
    ];
    for (name, source) in programs {
        sandbox
            .write(name, source)
            .pipe(
                "3 3\n1 1 0\n1 1 1\n1 0 1\n1 1 1\n",
                &format!("check robot {name} --input - --cases 1"),
            )
            .exits(0);
    }
}

#[test]
fn a_local_input_file_is_named_with_its_line() {
    needs!("g++", "python3");
    let sandbox = Sandbox::new();
    let python = edit(
        &example("voyager/right.py"),
        "import sys\n",
        "import sys\n# open('old.txt')\nsys.stdin = open('input.txt')\n",
    );
    sandbox
        .write("a.py", python)
        .run("check voyager a.py")
        .exits(1)
        .says("line 3 opens a local file");
    let reopening = |guard: &str| {
        edit(
            &example("voyager/right.cpp"),
            "int main() {",
            &format!("int main() {{\n#if {guard}\nfreopen(\"in.txt\", \"r\", stdin);\n#endif"),
        )
    };
    sandbox
        .write("a.cpp", reopening("1"))
        .run("check voyager a.cpp")
        .exits(1)
        .says("line 7 opens a local file");
    sandbox
        .write("a.cpp", reopening("!ONLINE_JUDGE"))
        .run(&format!("check voyager a.cpp {QUICK}"))
        .exits(0);
}

#[test]
fn a_changed_header_or_flag_is_built_again() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    let source = edit(&example("robot/right.c"), "total = 0", "total = START + EXTRA");
    sandbox.write("a.c", format!("#include \"start.h\"\n{source}"));
    let check = |start: i32, extra: i32| {
        sandbox.write("start.h", format!("#define START {start}\n"));
        sandbox.run(&format!("check robot a.c {QUICK} --flags '-DEXTRA={extra}'")).status
    };
    assert_eq!([check(0, 0), check(1, 0), check(1, -1)], [0, 1, 0]);
}
