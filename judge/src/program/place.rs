//! Where a program has crashed, by what its runtime says.

use banrye_runner::Program;
use regex_lite::Regex;

/// What the runtimes say when their stack is full.
const FULL_STACK: [&str; 5] = [
    "StackOverflowError",
    "Maximum call stack size",
    "Stack overflow",
    "StackOverflowException",
    "goroutine stack exceeds",
];

/// Whether standard error tells of a full stack.
pub(crate) fn has_full_stack(stderr: &str) -> bool {
    FULL_STACK.iter().any(|it| stderr.contains(it))
}

/// The line of the user's file that is innermost in a trace on standard error.
pub fn crash_line(program: &Program, stderr: &str) -> Option<usize> {
    let name = regex_lite::escape(&program.source.as_ref()?.path.file_name()?.to_string_lossy());
    let lines = |pattern: String| -> Option<Vec<usize>> {
        let pattern = Regex::new(&pattern).ok()?;
        pattern.captures_iter(stderr).map(|it| it[1].parse().ok()).collect()
    };
    // Python's trace ends with that frame, and all others begin with it.
    let python = lines(format!(r#"File "{name}", line (\d+)"#))?.pop();
    python.or(lines(format!(r"(?:^|[\s(/]){name}:(?:line )?(\d+)"))?.first().copied())
}
