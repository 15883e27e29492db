//! Tells a program's own crash from one that this machine has caused, by lacking something.

use std::fmt;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;
use rustix::process::Signal;

use crate::execution::{Ending, Execution};
use crate::language::Language;
use crate::program::Program;
use crate::text::pattern;

/// What the loader, the shell and interpreters that have no row say. Each pattern captures a name.
const SIGNS: [(&str, &str); 8] = [
    ("the shared library", r"error while loading shared libraries: ([^:\n]+)"),
    ("the shared library", r"Library not loaded: (.+)"),
    ("the library version", r"version `([^']+)' not found"),
    ("the symbol", r"symbol lookup error: .*undefined symbol: (\S+)"),
    ("the command", r"(?m)^\S*env: ['‘]?([^'’:\n]+)['’]?: No such file"),
    ("the command", r"(?m)\d: (?:exec: )?([^\s:]+): (?:command )?not found$"),
    ("the module", r"cannot load such file -- (\S+)"),
    ("the module", r"Can't locate (\S+) in @INC"),
];
/// What Python prints before each exception of a chain, of which only the last one counts.
const NEXT_EXCEPTION: &str = "\nTraceback (most recent";

/// Something that a program needs and this machine does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Missing {
    /// A module, a class, a library or a command.
    Dependency {
        /// Which of those, with its article.
        kind: &'static str,
        /// Its name.
        name: String,
        /// The interpreter that looked for it, if there is one.
        runtime: Option<String>,
    },
    /// A command runs in the current directory, where `./dev/stdin` is not standard input.
    RelativeStdin,
    /// The program may have filled a stack of this many bytes, which is less than the judge's.
    Stack(u64),
}

impl fmt::Display for Missing {
    /// A phrase to follow the program's name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dependency { kind, name, runtime: None } => {
                write!(f, "needs {kind} `{name}`, which this machine does not have")
            }
            Self::Dependency { kind, name, runtime: Some(runtime) } => write!(
                f,
                "needs {kind} `{name}`, which {runtime} does not have: install it, or choose \
                 another --interpreter (as on a judge, no file beside the program is used)"
            ),
            Self::RelativeStdin => write!(
                f,
                "opens ./dev/stdin, which only works if it is given as a file, not as a command"
            ),
            Self::Stack(bytes) => write!(
                f,
                "may have run out of stack, of which it gets only {} MiB here: \
                 raise the hard limit (ulimit -Hs) to get a verdict",
                bytes >> 20
            ),
        }
    }
}

pub(crate) fn missing_in(
    execution: &Execution,
    program: &Program,
    short_stack: Option<u64>,
) -> Option<Missing> {
    if matches!(execution.ending, Ending::Exited(0)) {
        return None;
    }
    let stderr = String::from_utf8_lossy(&execution.stderr);
    let stderr = stderr.rsplit(NEXT_EXCEPTION).next().unwrap_or_default();
    let overflows = execution.ending == Ending::Signalled(Signal::SEGV.as_raw())
        || stderr.contains("has overflowed its stack")
        || stderr.starts_with("Stack overflow");
    if let Some(stack) = short_stack.filter(|&it| overflows && execution.touched >= it / 4 * 3) {
        return Some(Missing::Stack(stack));
    }
    if program.directory.is_some() && stderr.contains("./dev/stdin") {
        return Some(Missing::RelativeStdin);
    }

    type Sign = (Option<&'static Language>, &'static str, Regex);
    static COMPILED: LazyLock<Vec<Sign>> = LazyLock::new(|| {
        let own =
            Language::all().flat_map(|it| it.signs.missing.iter().map(move |s| (Some(it), s)));
        let all = own.chain(SIGNS.iter().map(|sign| (None, sign)));
        all.map(|(language, (kind, sign))| (language, *kind, pattern(sign))).collect()
    });
    // A script that has no language may start any interpreter.
    let applies = |it: &&Sign| it.0.zip(program.language).is_none_or(|(a, b)| a == b);
    COMPILED.iter().filter(applies).find_map(|(language, kind, sign)| {
        let name = sign.captures(stderr)?[1].to_owned();
        let is_interpreted = language.is_some() && program.source.is_some();
        let runtime = is_interpreted.then(|| Path::new(&program.cold[0]).display().to_string());
        Some(Missing::Dependency { kind, name, runtime })
    })
}
