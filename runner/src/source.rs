//! A source file as people really save it, and what can be read off its text.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use encoding_rs::{EUC_KR, Encoding, UTF_8, WINDOWS_1252};
use regex_lite::{Captures, NoExpand, Regex};

use crate::Language;
use crate::paths::naming;

const MAX_BYTES: u64 = 16 << 20;

/// A program's text.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// Its language.
    pub language: Language,
    /// Where the user keeps it.
    pub path: PathBuf,
    /// The text, as it would be after pasting it into a judge's form.
    pub text: String,
    /// The name of our copy. The user's might be `heapq.py`, or start with a dash.
    pub(crate) copy_name: String,
}

/// A line that opens a file by name, as people do to test at home.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LocalFile {
    /// The line's number, from 1.
    pub line: usize,
    /// The line.
    pub code: String,
}

pub(crate) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("our own patterns are valid")
}

impl SourceFile {
    /// Reads a file in UTF-8, UTF-16, or the Korean or Western Windows code page.
    pub fn read(path: &Path, language: Language) -> io::Result<Self> {
        let mut bytes = Vec::new();
        let read =
            std::fs::File::open(path).and_then(|it| it.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|error| naming(path, error))? as u64 > MAX_BYTES {
            return Err(naming(path, io::Error::other("a source file may have 16 MiB at most")));
        }
        Ok(Self::from_bytes(path, language, &bytes))
    }

    fn from_bytes(path: &Path, language: Language, bytes: &[u8]) -> Self {
        let fits = |it: &&'static Encoding| {
            it.decode_without_bom_handling_and_without_replacement(bytes).is_some()
        };
        let encoding = [UTF_8, EUC_KR].into_iter().find(fits).unwrap_or(WINDOWS_1252);
        // `decode` lets a byte order mark overrule the guess, and removes it.
        let mut text = encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        if language == Language::Python {
            // The text is UTF-8 now, whatever it declares.
            let declaration = pattern(r"\A((?:[^\n]*\n)??[ \t]*#[^\n]*?coding[:=][ \t]*)[-\w.]+");
            text = declaration.replace(&text, "${1}utf-8").into_owned();
        }
        let source = Self { language, path: path.to_owned(), text, copy_name: String::new() };
        Self { copy_name: source.choose_copy_name(), ..source }
    }

    fn choose_copy_name(&self) -> String {
        let is_module = || {
            self.path.extension().is_some_and(|it| it == "mjs")
                || pattern(r"(?m)^\s*import\s*[\s{*]").is_match(&self.without_comments())
        };
        match self.language {
            Language::C => "main.c".into(),
            Language::Cpp => "main.cpp".into(),
            Language::Python => "main.py".into(),
            Language::Rust => "main.rs".into(),
            Language::JavaScript => if is_module() { "main.mjs" } else { "main.cjs" }.into(),
            Language::Java => format!("{}.java", self.public_class().unwrap_or("Main".into())),
        }
    }

    /// The first line that opens a file with a fixed name for reading.
    pub fn local_file(&self) -> Option<LocalFile> {
        static OPENS: LazyLock<Regex> = LazyLock::new(|| {
            let openers = concat!(
                r"f?open|freopen(_s)?|ifstream(\s+\w+)?|",
                "File(InputStream|Reader)?|readFileSync|createReadStream"
            );
            let (path, data) =
                (r#"["'`][^"'`\n]*[./\\][^"'`\n]*["'`]"#, r#"["'`][^"'`\n]*\.(txt|in)["'`]"#);
            pattern(&format!(r"\b({openers})\s*\([^;\n]*?{path}|{data}"))
        });
        let code = self.without_comments();
        // Such a program chooses at run time, and on Linux it chooses standard input.
        if code.contains("dev/stdin") {
            return None;
        }
        let writes = pattern(r#"stdout|["'][wa]"#);
        let index = code.lines().position(|line| OPENS.is_match(line) && !writes.is_match(line))?;
        Some(LocalFile { line: index + 1, code: self.text.lines().nth(index)?.trim().into() })
    }

    /// A tool's message, with the user's name for the file in place of our copy's.
    pub(crate) fn restore_name(&self, message: &str) -> String {
        let copy = pattern(&format!(r#"(?:[^\s"(]*/)?\b{}"#, regex_lite::escape(&self.copy_name)));
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        copy.replace_all(message, NoExpand(&name)).into_owned()
    }

    /// The public type at the top level, after which a Java file must be named.
    fn public_class(&self) -> Option<String> {
        let code = pattern(STRINGS).replace_all(&self.without_comments(), "").into_owned();
        let tokens =
            pattern(r"[{}]|\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([^\s{}<(/]+)");
        let mut depth = 0_i64;
        tokens.captures_iter(&code).find_map(|token| {
            depth += i64::from(&token[0] == "{") - i64::from(&token[0] == "}");
            token.get(1).filter(|_| depth == 0).map(|name| name.as_str().to_owned())
        })
    }

    /// The text with its comments removed and its lines still in place.
    fn without_comments(&self) -> String {
        let comments =
            if self.language == Language::Python { "#.*" } else { r"//.*|(?s:/\*.*?\*/)" };
        let keep_strings = |found: &Captures<'_>| match found.name("comment") {
            Some(comment) => comment.as_str().matches('\n').collect(),
            None => found[0].to_owned(),
        };
        pattern(&format!("{STRINGS}|(?<comment>{comments})"))
            .replace_all(&self.text, keep_strings)
            .into_owned()
    }
}

const STRINGS: &str = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
