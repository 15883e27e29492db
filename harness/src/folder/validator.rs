//! A folder's validator, in its two builds: against our header, and against the real testlib.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use banrye_runner::{
    BuildError, Ending, Execution, Language, Limits, Mode, Request, Runner, Source,
};
use regex_lite::Regex;

use super::structure::{Structure, Text};
use super::{Warnings, Workshop, gist};
use crate::files::{self, name_of};

pub(super) const HELPER_LIMITS: Limits = Limits::new(Duration::from_secs(20), 2048);
/// Drawing that takes longer is not worth waiting for.
const DRAW_LIMITS: Limits = Limits::new(Duration::from_secs(3), 2048);

macro_rules! headers {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../testlib/", $name)))),*] };
}
const HEADERS: [(&str, &str); 8] = headers![
    "testlib.h",
    "banrye_author.h",
    "banrye_draw.h",
    "banrye_pattern.h",
    "banrye_reader.h",
    "banrye_retry.h",
    "banrye_session.h",
    "banrye_walk.h"
];

pub(super) struct Validator<'a> {
    workshop: Workshop<'a>,
    /// Built against our header.
    describer: Option<Runner>,
    /// Set once it turns out to use something that our header lacks.
    unsupported: OnceLock<String>,
    /// Built as its author meant. That takes seconds, so it waits until it is needed.
    real: OnceLock<Option<Runner>>,
    /// Its string and character literals, one a line.
    literals: String,
}

/// What a validator that was built against our header says of an input that it accepts.
pub(super) struct Reply {
    /// One line for each value read.
    pub atoms: String,
    /// The input that it drew or repaired.
    pub text: String,
}

/// Why there is no such reply.
pub(super) enum Refusal {
    Invalid(String),
    Unsupported(String),
}

impl Reply {
    pub fn parse(bytes: &[u8]) -> Result<Self, Refusal> {
        let garbled = || Refusal::Invalid("the validator ended without a verdict".into());
        let reply = std::str::from_utf8(bytes).map_err(|_| garbled())?;
        let (head, body) = reply.split_once('\n').ok_or_else(garbled)?;
        match head.split_once(' ').ok_or_else(garbled)? {
            ("no", reason) => Err(Refusal::Invalid(reason.into())),
            ("unsupported", what) => Err(Refusal::Unsupported(what.into())),
            ("ok", count) => {
                let count = count.parse().map_err(|_| garbled())?;
                let (atoms, text) =
                    body.split_at(body.split_inclusive('\n').take(count).map(str::len).sum());
                Ok(Self { atoms: atoms.into(), text: text.into() })
            }
            _ => Err(garbled()),
        }
    }
}

impl<'a> Validator<'a> {
    pub fn build(workshop: Workshop<'a>, warnings: &Warnings) -> Result<Self, BuildError> {
        let (unsupported, real) = (OnceLock::new(), OnceLock::new());
        let mut validator =
            Self { workshop, describer: None, unsupported, real, literals: String::new() };
        let Some(path) = &workshop.contents.validator else { return Ok(validator) };
        let source = Language::of(path).map(|language| Source::read(path, language)).transpose()?;
        if let Some(source) =
            source.filter(|it| it.language == Language::Cpp && it.text.contains("testlib.h"))
        {
            validator.literals = literals(&source.text);
            match Self::build_describer(workshop, path) {
                Ok(describer) => validator.describer = Some(describer),
                Err(error @ BuildError::Rejected { .. }) => {
                    warnings.add(format!("{} uses something that banrye's testlib.h lacks, so it makes no inputs", name_of(path)), &gist(&error));
                }
                Err(error) => return Err(error),
            }
        }
        if validator.describer.is_none() {
            let left_out =
                |error| warnings.add(format!("{} is left out", name_of(path)), &gist(&error));
            validator.real = workshop.build(path, true).map_err(left_out).ok().into();
        }
        Ok(validator)
    }

    fn build_describer(workshop: Workshop<'_>, path: &Path) -> Result<Runner, BuildError> {
        let headers = workshop.builder.workspace().directory()?;
        for (name, text) in HEADERS {
            files::replace(&headers.join(name), text).map_err(std::io::Error::other)?;
        }
        let mut options = workshop.contents.build_options(path);
        options.include_first = vec![headers];
        // Optimizing would also copy calls, and one read would have several call sites.
        options.flags.extend(["-O0", "-std=gnu++2a"].map(String::from));
        workshop.build_with(path, &options)
    }

    /// Whether it can draw, enumerate and record.
    pub fn describes(&self) -> bool {
        self.describer.is_some() && self.unsupported.get().is_none()
    }

    /// What it uses that our header lacks, if that has shown while it ran.
    pub fn unsupported(&self) -> Option<&String> {
        self.unsupported.get()
    }

    /// Whether anything can tell a valid input.
    pub fn exists(&self) -> bool {
        self.describes() || self.real().is_some()
    }

    /// Whether the input is valid, as far as anything can tell. The real build overrules a refusal.
    pub fn check(&self, text: &str) -> Result<(), String> {
        match self.ask("check", text, HELPER_LIMITS) {
            Some(Ok(_)) => Ok(()),
            Some(Err(reason)) => self.last_word(text).unwrap_or(Err(reason)),
            None => self.last_word(text).unwrap_or(Ok(())),
        }
    }

    /// Whether one of our own making is valid. A refusal is final, which is safe and quick.
    pub fn admits(&self, text: &str) -> bool {
        let ours = self.ask("check", text, HELPER_LIMITS).map(|verdict| verdict.map(drop));
        ours.or_else(|| self.last_word(text)).is_some_and(|verdict| verdict.is_ok())
    }

    /// The verdict of the real build, if there is one.
    pub fn last_word(&self, text: &str) -> Option<Result<(), String>> {
        let run = self.real()?.run(Request::new(text.as_bytes(), HELPER_LIMITS, Mode::Hasty));
        Some(
            run.map_err(|error| error.to_string())
                .and_then(|run| run.succeeded().then_some(()).ok_or_else(|| complaint(&run))),
        )
    }

    /// The reply to a `draw` request with these arguments, if its input is valid.
    pub fn draw(&self, arguments: &str) -> Option<Reply> {
        let drawn = self.ask(&format!("draw {arguments}"), &self.literals, DRAW_LIMITS)?.ok()?;
        self.admits(&drawn.text).then_some(drawn)
    }

    /// The input with its numbers clamped and its surplus dropped, if that makes it valid.
    pub fn repair(&self, text: String) -> Option<Text> {
        match self.ask("repair", &text, HELPER_LIMITS) {
            Some(repaired) => repaired.ok().map(|reply| Text::new(reply.text)),
            None => Some(Text::new(text)),
        }
    }

    pub fn structure(&self, text: &str) -> Structure {
        let recorded = self.ask("record", text, HELPER_LIMITS).and_then(Result::ok);
        recorded
            .and_then(|reply| Structure::recorded(text, &reply.atoms))
            .unwrap_or_else(|| Structure::guessed(text))
    }

    /// The raw output for one request.
    pub fn request(&self, request: &str, body: &str, limits: Limits) -> Option<Execution> {
        let describer = self.describer.as_ref().filter(|_| self.describes())?;
        describer
            .run(Request::new(format!("{request}\n{body}").as_bytes(), limits, Mode::Hasty))
            .ok()
    }

    /// `None` if our build cannot answer.
    fn ask(&self, request: &str, body: &str, limits: Limits) -> Option<Result<Reply, String>> {
        let run = self.request(request, body, limits)?;
        match Reply::parse(&run.stdout) {
            _ if !run.succeeded() => Some(Err(complaint(&run))),
            Ok(reply) => Some(Ok(reply)),
            Err(Refusal::Invalid(reason)) => Some(Err(reason)),
            Err(Refusal::Unsupported(what)) => {
                self.unsupported.get_or_init(|| what);
                None
            }
        }
    }

    fn real(&self) -> Option<&Runner> {
        let path = self.workshop.contents.validator.as_ref()?;
        self.real.get_or_init(|| self.workshop.build(path, true).ok()).as_ref()
    }
}

/// Why a helper failed, in its own words if it has any.
pub(super) fn complaint(run: &Execution) -> String {
    let stderr = String::from_utf8_lossy(&run.stderr);
    let said = stderr
        .lines()
        .rfind(|line| !line.trim().is_empty())
        .map(|line| line.chars().take(200).collect());
    said.unwrap_or_else(|| match run.ending {
        Ending::Exited(status) => format!("it exits with status {status}"),
        Ending::Signalled(signal) => format!("it is killed by signal {signal}"),
        _ => "it passes a limit".into(),
    })
}

/// The characters and words that a validator compares its input with. They are the best guess at
/// what a read without a pattern wants.
fn literals(source: &str) -> String {
    let pattern = |text| Regex::new(text).expect("our own patterns are valid");
    let range = pattern(
        r"'(\w)'\s*<=[^']{1,60}<=\s*'(\w)'|>=\s*'(\w)'[^']{1,60}<=\s*'(\w)'|<\s*'(\w)'[^']{1,60}>\s*'(\w)'",
    );
    let mut words = std::collections::BTreeSet::new();
    for found in range.captures_iter(source) {
        let mut ends = found.iter().skip(1).flatten().flat_map(|it| it.as_str().chars());
        words.extend(
            ends.next().zip(ends.next()).into_iter().flat_map(|(lo, hi)| lo..=hi).map(String::from),
        );
    }
    // A string that is not the last argument of a read is no variable's name.
    let names = pattern(r#"(read\w+\([^;]*,\s*)"[^"]*"\s*\)|#include.*|//.*"#);
    let code = names.replace_all(source, "$1");
    for found in pattern(r#"'\\?([ -~])'|"((?:[^"\\\n]|\\.)*)""#).captures_iter(&code) {
        let is_escape = found[0].starts_with("'\\") && found[0].contains(char::is_alphanumeric);
        let word = found.get(1).or(found.get(2)).map_or("", |it| it.as_str());
        let is_plain = word.len() == 1
            || (word.len() <= 24
                && !word.contains(['%', '\\', '['])
                && word.matches(' ').count() < 2);
        words.extend((is_plain && !is_escape && !word.is_empty()).then(|| word.to_owned()));
    }
    words.into_iter().map(|word| word + "\n").collect()
}
