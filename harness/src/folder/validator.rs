//! A folder's validator, in its two builds: against our header, and against the real testlib.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use banrye_runner::{BuildError, Execution, Language, Limits, Mode, Request, Runner, SourceFile};

use super::literals::literals;
use super::reply::{Refusal, Reply};
use super::structure::Structure;
use super::workshop::{HELPER_LIMITS, Role, Workshop, complaint, gist};
use super::{Text, Warnings};
use crate::files::{self, name_of};

pub(super) const UNSUPPORTED: &str =
    "uses something that banrye's testlib.h lacks, so it makes no inputs";
/// Drawing that takes longer is not worth waiting for.
const DRAW_LIMITS: Limits = Limits::new(Duration::from_secs(3), 2048);

macro_rules! headers {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../testlib/", $name)))),*] };
}
const HEADERS: [(&str, &str); 10] = headers![
    "testlib.h",
    "banrye_author.h",
    "banrye_draw.h",
    "banrye_pattern.h",
    "banrye_plan.h",
    "banrye_random.h",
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

impl<'a> Validator<'a> {
    pub fn build(workshop: Workshop<'a>, warnings: &Warnings) -> Result<Self, BuildError> {
        let (unsupported, real) = (OnceLock::new(), OnceLock::new());
        let mut validator =
            Self { workshop, describer: None, unsupported, real, literals: String::new() };
        let Some(path) = &workshop.contents.validator else { return Ok(validator) };
        let source =
            Language::of(path).map(|language| SourceFile::read(path, language)).transpose()?;
        if let Some(source) =
            source.filter(|it| it.language == Language::Cpp && it.text.contains("testlib.h"))
        {
            validator.literals = literals(&source.text);
            match Self::build_describer(workshop, path) {
                Ok(describer) => validator.describer = Some(describer),
                Err(error @ BuildError::Rejected { .. }) => {
                    warnings.add(format!("{} {UNSUPPORTED}", name_of(path)), &gist(&error));
                }
                Err(error) => return Err(error),
            }
        }
        if validator.describer.is_none() {
            let left_out = |error| warnings.leave_out(path, &gist(&error));
            validator.real = workshop.build(path, Role::Helper).map_err(left_out).ok().into();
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
        self.real.get_or_init(|| self.workshop.build(path, Role::Helper).ok()).as_ref()
    }
}
