//! The languages, and the extra time and memory that judges give the slower ones.

use std::path::Path;
use std::time::Duration;

use crate::Limits;

const MIB: u64 = 1 << 20;

/// A language that can be built from source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C.
    C,
    /// C++.
    Cpp,
    /// Python 3.
    Python,
    /// Java.
    Java,
    /// Rust.
    Rust,
    /// JavaScript, on Node.js.
    JavaScript,
}

impl Language {
    /// The language that a file's extension stands for.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "py" => Self::Python,
            "java" => Self::Java,
            "rs" => Self::Rust,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            _ => return None,
        })
    }

    /// The language whose interpreter a command names.
    pub(crate) fn of_interpreter(command: &Path) -> Option<Self> {
        match command.file_name()?.to_str()?.trim_end_matches(|c: char| !c.is_alphabetic()) {
            "python" | "pypy" => Some(Self::Python),
            "java" => Some(Self::Java),
            "node" | "nodejs" => Some(Self::JavaScript),
            _ => None,
        }
    }

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Python => "Python",
            Self::Java => "Java",
            Self::Rust => "Rust",
            Self::JavaScript => "JavaScript",
        }
    }

    /// A problem's limits as they apply to this language.
    pub fn allowance(self, limits: Limits) -> Limits {
        let (time_factor, extra_seconds, extra_mib) = match self {
            Self::C | Self::Cpp | Self::Rust => return limits,
            Self::Python => (3, 2, 32),
            Self::Java => (2, 1, 16),
            Self::JavaScript => (3, 2, 64),
        };
        Limits {
            time: time_factor * limits.time + Duration::from_secs(extra_seconds),
            memory: limits.memory.saturating_mul(2).saturating_add(extra_mib * MIB),
            ..limits
        }
    }
}
