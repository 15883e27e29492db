//! Compiles the C++ side of the `pattern` target.

fn main() {
    println!("cargo::rerun-if-changed=pattern.cpp");
    println!("cargo::rerun-if-changed=../judge/testlib");
    let mut build = cc::Build::new();
    build.cpp(true).std("gnu++14").file("pattern.cpp").include("../judge/testlib");
    build.define("_GLIBCXX_ASSERTIONS", None).cargo_warnings(false);
    // Only clang can give libFuzzer coverage. With gcc the target still runs, but blindly.
    if std::env::var_os("CARGO_CFG_FUZZING").is_some() && build.get_compiler().is_like_clang() {
        build.flag("-fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp");
    }
    build.compile("pattern");
}
