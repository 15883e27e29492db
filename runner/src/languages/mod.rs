//! The table of languages. Each is one row here, and at most one module that builds it.
//!
//! The extra time and memory are Baekjoon's; `docs/languages.md` says where we differ, and why.

mod c;
mod csharp;
mod go;
mod java;
mod javascript;
mod kotlin;
mod native_host;
mod prelude;
mod python;
mod rust;

use std::path::Path;

use crate::build::{BuildError, Job};
use crate::language::{Companions, Extra, Language, Signs};
use crate::program::Program;

pub(crate) type Build = fn(Job<'_>) -> Result<Program, BuildError>;

/// Where two rows share an extension, it stands for the first.
pub(crate) static TABLE: [(Language, Build); 10] = [
    (
        Language {
            name: "C",
            extensions: &["c"],
            tags: &["c99", "c11"],
            has_sanitizers: true,
            companions: Companions::Compiled,
            can_guide: true,
            ..Language::NATIVE
        },
        c::build_c,
    ),
    (
        Language {
            name: "C++",
            extensions: &["cpp", "cc", "cxx", "c++"],
            tags: &["cpp11", "cpp14", "cpp17", "cpp20", "cpp23"],
            has_sanitizers: true,
            companions: Companions::Compiled,
            can_guide: true,
            // These drop the functions of testlib that a program does not call before they are compiled.
            quick_flags: &["-Og", "-fwhole-program"],
            ..Language::NATIVE
        },
        c::build_cpp,
    ),
    (
        Language {
            name: "Rust",
            extensions: &["rs"],
            tags: &["rust2021"],
            can_guide: true,
            memory: Extra(1, 16),
            ..Language::NATIVE
        },
        rust::build,
    ),
    (
        Language {
            name: "Go",
            extensions: &["go"],
            tags: &["golang"],
            time: Extra(1, 2),
            memory: Extra(1, 512),
            signs: Signs { uncaught: &["\ngoroutine "], ..Signs::NONE },
            ..Language::NATIVE
        },
        go::build,
    ),
    (PYTHON, python::build_cpython),
    (
        Language {
            name: "PyPy",
            tags: &["pypy3"],
            runtimes: &["pypy"],
            memory: Extra(2, 128),
            ..PYTHON
        },
        python::build_pypy,
    ),
    (JAVA, java::build),
    (Language { name: "Kotlin", extensions: &["kt"], tags: &["kotlin"], ..JAVA }, kotlin::build),
    (
        Language {
            name: "C#",
            extensions: &["cs"],
            tags: &["csharp"],
            runtimes: &["dotnet", "mono"],
            signs: csharp::SIGNS,
            ..JAVA
        },
        csharp::build,
    ),
    (
        Language {
            name: "JavaScript",
            extensions: &["js", "cjs", "mjs"],
            tags: &["nodejs"],
            runtimes: &["node", "nodejs"],
            time: Extra(3, 2),
            memory: Extra(2, 64),
            signs: javascript::SIGNS,
            ..Language::NATIVE
        },
        javascript::build,
    ),
];

const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3"],
    tags: &["python3"],
    can_guide: true,
    runtimes: &["python"],
    time: Extra(3, 2),
    memory: Extra(2, 32),
    comments: "#.*",
    companions: Companions::Imported,
    signs: python::SIGNS,
    ..Language::NATIVE
};

const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    tags: &["java"],
    runtimes: &["java"],
    time: Extra(2, 1),
    memory: Extra(2, 16),
    has_own_heap: true,
    companions: Companions::Compiled,
    signs: java::SIGNS,
    ..Language::NATIVE
};

impl Language {
    /// Every language.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        TABLE.iter().map(|(language, _)| language)
    }

    /// The language that a file's extension stands for, in upper or lower case.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::all().find(|it| it.extensions.contains(&extension.as_str()))
    }

    /// The languages that a command such as `/usr/bin/python3.13` runs.
    pub(crate) fn run_by(command: &Path) -> impl Iterator<Item = &'static Self> + use<> {
        let name = command.file_name().unwrap_or_default().to_string_lossy();
        let name = name.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_owned();
        Self::all().filter(move |it| it.runtimes.contains(&name.as_str()))
    }

    /// Whether `command` is known to run source files like this language's, or known not to.
    pub fn is_run_by(&self, command: &Path) -> Option<bool> {
        Self::run_by(command).map(|it| it.extensions == self.extensions).max()
    }
}
