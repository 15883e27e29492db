//! A folder's validator, in its two forms: one that describes inputs, built against our header, and the
//! real one that has the last word.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread::Scope;
use std::time::Duration;

use banrye_runner::{BuildError, Execution, Language, Limits, Mode, Purpose, Request, SourceFile};

use super::builds::{FolderBuilder, gist};
use super::contents::Contents;
use super::guesses::guessed_names;
use super::helper::Helper;
use super::judges::Judges;
use super::literals::{literals, pattern};
use super::proposer;
use super::reply::{Reading, Refusal, Reply, unframed};
use super::terms::Convention;
use super::text::Text;
use super::warnings::Warnings;
use crate::compare::unix_lines;
use crate::structure::Structure;
use banrye_core::engine::files::name_of;
use banrye_core::engine::skip::{Severity, Skip};

pub(super) const UNSUPPORTED: &str = "uses something that banrye's stand-in for testlib.h lacks, \
    so it makes no inputs, and only the real header can check them";
/// Whatever looks ahead, or reads a text that could take a separator in.
const NOT_ONLY_NUMBERS: &str =
    r"\.(eof|eoln|seek|skip|cur|next|unread|read(Char|Token|Word|Line|String))|\bcin\b|\bstdin\b";
/// Drawing that takes longer is not worth waiting for.
const DRAW_LIMITS: Limits =
    Limits { sleep: Duration::from_secs(2), ..Limits::new(Duration::from_secs(2), 2048) };
/// The same for a large input, which an unoptimized validator may put through a `std::set`.
const GROW_LIMITS: Limits = DRAW_LIMITS.with_time(Duration::from_secs(5));

macro_rules! headers {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../testlib/", $name)))),*] };
}
const HEADERS: [(&str, &str); 22] = headers![
    "banrye.cpp",
    "banrye_attempts.h",
    "banrye_author.h",
    "banrye_blueprint.h",
    "banrye_bounds.h",
    "banrye_calls.h",
    "banrye_climb.h",
    "banrye_draw.h",
    "banrye_grow.h",
    "banrye_letters.h",
    "banrye_pattern.h",
    "banrye_plan.h",
    "banrye_random.h",
    "banrye_reader.h",
    "banrye_retry.h",
    "banrye_session.h",
    "banrye_shapes.h",
    "banrye_stream.h",
    "banrye_stretch.h",
    "banrye_strings.h",
    "banrye_walk.h",
    "testlib.h"
];

pub(super) struct Validator<'a> {
    builds: FolderBuilder<'a>,
    /// Built against our header.
    describer: Option<Helper>,
    /// Set once it turns out to use something that our header lacks.
    unsupported: OnceLock<String>,
    /// With testlib these take seconds to build, and only a finding needs them.
    real: Judges<'a>,
    /// Whether the describer was inferred for a real validator, which must then see each input.
    only_proposes: bool,
    /// Its string and character literals, one a line.
    literals: String,
    /// The names of the values whose bounds it says that it has guessed.
    pub guessed: BTreeSet<String>,
    /// Whether it may read an input otherwise than it was drawn, so that each must be read again.
    peeks: bool,
    /// By how many steps the bounds that are only the samples' are widened. It never falls.
    stretch: AtomicU32,
    slow_draws: AtomicU32,
    has_accepted: AtomicBool,
    first_refusal: OnceLock<String>,
}

impl<'a> Validator<'a> {
    /// With a `scope`, the real build is begun at once.
    pub fn build(
        builds: FolderBuilder<'a>,
        warnings: &Warnings,
        scope: Option<&'a Scope<'a, '_>>,
    ) -> Result<Self, BuildError> {
        let (contents, real) = (builds.contents, Judges::new(builds));
        if let Some((scope, real)) =
            scope.zip(real.first().cloned()).filter(|_| has_real_header(contents))
        {
            scope.spawn(move || _ = real.get());
        }
        let mut validator = Self {
            builds,
            describer: None,
            unsupported: OnceLock::new(),
            real,
            only_proposes: false,
            literals: String::new(),
            guessed: BTreeSet::new(),
            peeks: true,
            stretch: AtomicU32::new(0),
            slow_draws: AtomicU32::new(0),
            has_accepted: AtomicBool::new(false),
            first_refusal: OnceLock::new(),
        };
        let Some(path) = &contents.validator else { return Ok(validator) };
        let is_testlib =
            contents.terms.convention != Convention::Icpc || contents.inferred.is_some();
        if !(is_testlib && validator.describe_by(path, warnings)?) {
            validator
                .real
                .refusals()
                .for_each(|(path, error)| warnings.leave_out(path, &gist(error)));
            let wanted = contents.generators.is_empty() && !contents.metadata.has_no_input;
            if let Some(kept) = wanted.then(|| proposer::infer(contents, &validator.real)).flatten()
            {
                // With no C++ compiler, the tests are still there to be mutated.
                let described = validator.describe_by(&kept.path().join(proposer::FILE), warnings);
                validator.only_proposes = described.unwrap_or(false);
            }
        }
        Ok(validator)
    }

    /// Builds this file against our header, and returns whether that could be done.
    fn describe_by(&mut self, path: &Path, warnings: &Warnings) -> Result<bool, BuildError> {
        let cpp = Language::of(path).filter(|language| language.extensions.contains(&"cpp"));
        let source = cpp.map(|language| SourceFile::read(path, language)).transpose()?;
        let Some(source) = source.filter(|it| it.text.contains("testlib.h")) else {
            return Ok(false);
        };
        self.literals = literals(&source.text);
        self.peeks = pattern(NOT_ONLY_NUMBERS).is_match(&source.text);
        self.guessed = guessed_names(&source.text);
        let mut options = self.builds.contents.build_options(path);
        (options.headers, options.include_first) =
            (&HEADERS, self.builds.contents.terms.includes.clone());
        // One standard only, since a failure is more likely our header's. No optimization,
        // since that would give one read several call sites.
        options.flags = vec!["-std=gnu++2a".into(), "-O0".into()];
        (options.library, options.purpose) = (Some(HEADERS[0].0), Purpose::Trusted);
        match self.builds.helper_with(path, options, &[]) {
            Ok(describer) => self.describer = Some(describer),
            Err(error @ BuildError::Rejected { .. }) => {
                warnings.add(format!("{} {UNSUPPORTED}", name_of(path)), &gist(&error));
            }
            Err(error) => return Err(error),
        }
        Ok(self.describer.is_some())
    }

    /// Whether what it describes is a guess, which may leave valid inputs out.
    pub fn is_inferred(&self) -> bool {
        self.only_proposes || self.builds.contents.inferred.is_some()
    }

    /// Widens the bounds that are only the samples' by this many steps, if they are not wider already.
    pub fn stretch(&self, steps: u32) {
        self.stretch.fetch_max(steps, Relaxed);
    }

    /// By how many steps they are widened.
    pub fn steps(&self) -> u32 {
        self.stretch.load(Relaxed)
    }

    /// Whether it accepts an input with them widened by this many.
    pub fn fits_at(&self, steps: u32, text: &str) -> bool {
        self.ask_at(steps, "check", text).is_some_and(|it| it.is_ok())
    }

    /// What its readings depend on.
    pub fn fingerprint(&self) -> String {
        let describer = self.describer().map(|it| it.runner.program().fingerprint());
        let real =
            (describer.is_none() || self.only_proposes).then(|| self.real.fingerprint(usize::MAX));
        format!("{describer:?} {real:?}")
    }

    /// Whether an input of the describer's making is not known to be invalid.
    fn lets_pass(&self, text: &str) -> bool {
        !self.only_proposes || self.real.verdict(1, text).is_some_and(|it| it.is_ok())
    }

    /// Why it is not run any more.
    pub fn breakdown(&self) -> Option<&Skip> {
        self.describer.as_ref().and_then(Helper::breakdown).or(self.real.breakdown())
    }

    /// How many of its refusals were only runs that have not ended.
    pub fn lapses(&self) -> u32 {
        self.describer.as_ref().map_or(0, Helper::lapses) + self.real.lapses()
    }

    /// What it has said, if it has refused every input so far.
    pub fn uselessness(&self) -> Option<Skip> {
        let said = self.first_refusal.get().filter(|_| !self.has_accepted.load(Relaxed))?;
        Some(Skip::new(Severity::Fault, format!("{} accepts no input", self.name())).showing(said))
    }

    pub fn name(&self) -> String {
        self.builds.contents.validator.as_deref().map(name_of).unwrap_or_default()
    }

    /// How many draws have run out of time.
    pub fn slow_draws(&self) -> u32 {
        self.slow_draws.load(Relaxed)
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
        self.describes() || self.real.first().is_some_and(|it| it.get().is_ok())
    }

    /// Whether the input is valid, as far as anything can tell. The real build overrules a refusal.
    pub fn check(&self, text: &str) -> Result<(), String> {
        match self.ask("check", text) {
            _ if self.only_proposes => self.last_word(text).unwrap_or(Ok(())),
            Some(Ok(_)) => Ok(()),
            Some(Err(reason)) => self.last_word(text).unwrap_or(Err(reason)),
            None => self.last_word(text).unwrap_or(Ok(())),
        }
    }

    /// A text as a valid input, if need be without the white space that editors and pasting add.
    pub fn tidied(&self, text: &str) -> Result<Text, String> {
        let unix = unix_lines(text);
        // Our own build first, so that tidying does not wait for the real one to compile.
        let admitted = |form: &String| {
            Some(Text::accepted(form.clone(), self.read(form).filter(|_| !self.only_proposes)?))
        };
        if let Some(input) = admitted(&unix) {
            return Ok(input);
        }
        let lines = |keep: fn(&str) -> String| {
            unix.trim_end().lines().map(|line| keep(line) + "\n").collect::<String>()
        };
        let squeezed = lines(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        let dense: String = squeezed.split_inclusive('\n').filter(|line| *line != "\n").collect();
        let mut tidied = vec![lines(|line| line.trim_end().into()), squeezed, dense];
        tidied.dedup();
        tidied.retain(|form| *form != unix);
        if let Some(input) = tidied.iter().find_map(admitted) {
            return Ok(input);
        }
        let Err(refusal) = self.check(&unix) else { return Ok(Text::new(unix)) };
        tidied.into_iter().find(|form| self.check(form).is_ok()).map(Text::new).ok_or(refusal)
    }

    /// Whether one of our own making is valid. A refusal is final, which is safe and quick.
    pub fn admits(&self, text: &str) -> bool {
        if self.only_proposes {
            return self.lets_pass(text);
        }
        let ours = self.ask("check", text).map(|verdict| verdict.map(drop));
        ours.or_else(|| self.last_word(text)).is_some_and(|verdict| verdict.is_ok())
    }

    /// The verdict of the real build, if there is one.
    pub fn last_word(&self, text: &str) -> Option<Result<(), String>> {
        if let Some(why) = self.breakdown() {
            return Some(Err(why.reason.to_string()));
        }
        // While our build serves, the real header is not worth a download.
        let is_needed =
            has_real_header(self.builds.contents) || !self.describes() || self.only_proposes;
        Some(self.noted(is_needed.then(|| self.real.verdict(usize::MAX, text))??))
    }

    fn noted<T>(&self, verdict: Result<T, String>) -> Result<T, String> {
        match &verdict {
            Ok(_) => self.has_accepted.store(true, Relaxed),
            Err(said) => drop(self.first_refusal.get_or_init(|| said.clone())),
        }
        verdict
    }

    /// For a `draw` request with each of these arguments, its input if that is valid, and the
    /// policies that it had to pick again.
    pub fn draw(&self, arguments: &[String]) -> Vec<Option<(Text, String)>> {
        let requests: Vec<_> =
            arguments.iter().map(|it| format!("draw {it}\n{}", self.literals)).collect();
        let reply = |(run, request): (Option<Execution>, &String)| {
            let run = run.or_else(|| self.author(request))?;
            if !run.succeeded() {
                self.slow_draws.fetch_add(run.ending.is_timeout().into(), Relaxed);
                self.first_refusal
                    .get_or_init(|| format!("It {}.", run.ending.describe(DRAW_LIMITS)));
                return None;
            }
            self.noted(self.reply_in(&run)?).ok().filter(|it| self.lets_pass(&it.text))
        };
        let drawn: Vec<_> =
            self.together(&requests).into_iter().zip(&requests).map(reply).collect();
        if !self.peeks {
            let accepted = |Reply { text, reading: Reading { bounds, atoms } }| {
                (Text::accepted(text, Reading { bounds, atoms: String::new() }), atoms)
            };
            return drawn.into_iter().map(|it| it.map(accepted)).collect();
        }
        let checks: Vec<_> =
            drawn.iter().flatten().map(|it| format!("check\n{}", it.text)).collect();
        let mut checked = self.together(&checks).into_iter();
        let mut if_valid = |drawn: Reply| {
            let reading = match checked.next().flatten() {
                Some(run) => self.reply_in(&run)?.ok()?.reading,
                None => self.read(&drawn.text)?,
            };
            Some((Text::accepted(drawn.text, reading), drawn.reading.atoms))
        };
        drawn.into_iter().map(|it| it.and_then(&mut if_valid)).collect()
    }

    /// The input of a `redraw` request that follows `choices`.
    pub fn redraw(&self, arguments: &str, choices: &str) -> Option<Text> {
        self.written(self.author(&format!("redraw {arguments}\n{}\n{choices}", self.literals))?)
    }

    /// The input of a `grow` request.
    pub fn grow(&self, arguments: &str) -> Option<Text> {
        let request = stretched(self.steps(), &format!("grow {arguments}\n{}", self.literals));
        let request = Request::new(request.as_bytes(), GROW_LIMITS, Mode::Unaudited);
        self.written(self.describer()?.runner.run(request).ok()?)
    }

    /// The validator reads what is written for it, so the input is valid unless it peeks ahead. That
    /// is left to the witnesses of a finding.
    fn written(&self, run: Execution) -> Option<Text> {
        let reply = self.noted(self.reply_in(&run).filter(|_| run.succeeded())?).ok()?;
        self.lets_pass(&reply.text).then(|| Text::accepted(reply.text, reply.reading))
    }

    /// How our build reads a valid input.
    pub fn read(&self, text: &str) -> Option<Reading> {
        Some(self.ask("check", text)?.ok()?.reading)
    }

    /// The runs of those requests that are cheaper together.
    fn together(&self, requests: &[String]) -> Vec<Option<Execution>> {
        let requests = Vec::from_iter(requests.iter().map(|it| stretched(self.steps(), it)));
        let inputs: Vec<_> = requests.iter().map(String::as_bytes).collect();
        self.describer()
            .map_or(vec![None; requests.len()], |it| it.runner.run_many(&inputs, DRAW_LIMITS))
    }

    fn describer(&self) -> Option<&Helper> {
        self.describer.as_ref().filter(|it| self.describes() && it.breakdown().is_none())
    }

    /// The input with its numbers clamped and its surplus dropped, if that makes it valid.
    pub fn repair(&self, text: String) -> Option<Text> {
        match self.ask("repair", &text) {
            Some(Ok(it)) => self.lets_pass(&it.text).then(|| Text::accepted(it.text, it.reading)),
            Some(Err(_)) => self.only_proposes.then(|| Text::new(text)),
            None => Some(Text::new(text)),
        }
    }

    pub fn structure(&self, input: &Text) -> Structure {
        let reading = self.reading_with_atoms(input);
        let recorded = reading.and_then(|it| Structure::recorded(&input.text, &it.atoms));
        recorded.unwrap_or_else(|| Structure::guessed(&input.text))
    }

    pub fn reading_with_atoms(&self, input: &Text) -> Option<Arc<Reading>> {
        let known = input.reading.clone().filter(|it| !it.atoms.is_empty());
        known.or_else(|| Some(Arc::new(self.ask("record", &input.text)?.ok()?.reading)))
    }

    /// The raw output for a request to make an input. That may take long with no fault of the
    /// validator's, so it is never taken for a hang.
    pub fn author(&self, request: &str) -> Option<Execution> {
        let request = stretched(self.steps(), request);
        self.describer()?
            .runner
            .run(Request::new(request.as_bytes(), DRAW_LIMITS, Mode::Hasty))
            .ok()
    }

    /// `None` if our build cannot answer.
    fn ask(&self, request: &str, body: &str) -> Option<Result<Reply, String>> {
        self.ask_at(self.steps(), request, body)
    }

    fn ask_at(&self, steps: u32, request: &str, body: &str) -> Option<Result<Reply, String>> {
        let describer = self.describer.as_ref().filter(|_| self.describes())?;
        let run = accepting_run(describer, &format!("{}\n{body}", stretched(steps, request)));
        Some(self.noted(run.map_or_else(|said| Some(Err(said)), |run| self.reply_in(&run))?))
    }

    fn reply_in(&self, run: &Execution) -> Option<Result<Reply, String>> {
        match Reply::parse(unframed(&run.stdout)) {
            Ok(reply) => Some(Ok(reply)),
            Err(Refusal::Invalid(reason)) => Some(Err(reason)),
            Err(Refusal::Unsupported(what)) => {
                self.unsupported.get_or_init(|| what);
                None
            }
        }
    }
}

/// A guess is no more right for being read by the real header.
fn has_real_header(contents: &Contents) -> bool {
    contents.testlib.is_some() && contents.inferred.is_none()
}

/// A request with the steps by which its bounds are widened; see `banrye_session.h`.
fn stretched(steps: u32, request: &str) -> String {
    format!("{steps} {request}")
}

/// The run if it exits with status 0, and else what was said.
fn accepting_run(validator: &Helper, input: &str) -> Result<Execution, String> {
    match validator.run(Helper::request(input.as_bytes(), Mode::Hasty)) {
        Ok(run) if run.succeeded() => Ok(run),
        Ok(run) => Err(validator.complaint(&run)),
        Err(skip) => Err(skip.reason.to_string()),
    }
}
