//! The judge's side of an interactive problem.
//!
//! A run's *output* is then its dialogue as text. Each line begins with a mark: `>` for the program,
//! `<` for the interactor, `!` for its objection, and `=` for what it has written for a checker.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use banrye_core::engine::files;
use banrye_runner::{
    BuildError, Dialogue, Ending, Execution, Limits, Mode, Partner, Purpose, Request, Runner, Side,
};
use rustc_hash::FxHashMap;

use super::builds::{FolderBuilder, Partnered};
use super::contents::Contents;
use super::helper::{HELPER_LIMITS, Helper};
use super::terms::{Convention, Test};
use super::text::input_key;
use super::verdicts::{self, FEEDBACK, ICPC_NO, ICPC_YES, MESSAGE};
use crate::program::NotItsFault;

const INPUT: &str = "input.txt";
const ANSWER: &str = "answer.txt";
const RESULT: &str = "output.txt";

/// What an interactor is given with one of the tests.
struct Known {
    answer: Vec<u8>,
    arguments: Vec<String>,
}

struct Interactor {
    helper: Helper,
    convention: Convention,
    /// Whether it is known to answer with 42 and 43.
    is_icpc: AtomicBool,
    has_accepted: AtomicBool,
    /// By the hash of the input.
    tests: FxHashMap<String, Known>,
    arguments: Vec<String>,
    /// Whether each answer file is a copy of its input. Otherwise a new input gets an empty one.
    answers_repeat_inputs: bool,
}

pub(super) fn build(builds: FolderBuilder<'_>) -> Result<Partnered, BuildError> {
    let contents = builds.contents;
    let Some(path) = &contents.interactor else { return Ok(None) };
    let known = |(key, test): (&String, &Test)| {
        let answer = test.answer.as_ref().and_then(|it| files::read(it).ok()).unwrap_or_default();
        (key.clone(), Known { answer, arguments: test.arguments.checker.clone() })
    };
    let tests = contents.tests_by_input().iter().map(known).collect();
    let is_testlib =
        files::read(path).is_ok_and(|it| files::text(&it).contains("registerInteraction"));
    let convention = match contents.terms.convention {
        Convention::Archive if is_testlib => Convention::Testlib,
        stated => stated,
    };
    Ok(Some(Arc::new(Interactor {
        helper: builds.helper(path, Purpose::Cold, &[])?,
        convention,
        is_icpc: AtomicBool::new(convention == Convention::Icpc),
        has_accepted: AtomicBool::new(false),
        tests,
        arguments: contents.terms.arguments.checker.clone(),
        answers_repeat_inputs: contents.answers_repeat_inputs(),
    })))
}

impl Partner for Interactor {
    fn fingerprint(&self) -> String {
        self.helper.runner.program().fingerprint()
    }

    fn run(&self, program: &Runner, request: Request<'_>) -> io::Result<Execution> {
        let known = self.tests.get(&input_key(&String::from_utf8_lossy(request.input)));
        let usual = if self.answers_repeat_inputs { request.input } else { b"" };
        let (answer, more) = request.for_partner.unwrap_or_else(|| {
            known.map_or((usual, &self.arguments[..]), |it| (&it.answer, &it.arguments))
        });
        // Of unknown convention, it gets what serves both: testlib writes to the second, and ICPC reads it.
        let names = match self.convention {
            Convention::Testlib => [INPUT, RESULT, ANSWER],
            Convention::Icpc => [INPUT, ANSWER, FEEDBACK],
            Convention::Archive => [INPUT, RESULT, FEEDBACK],
        };
        let arguments = [&names.map(String::from)[..], more].concat();
        let files = [(INPUT, request.input), (RESULT, answer), (ANSWER, answer), (MESSAGE, b"")];
        let time = HELPER_LIMITS.time.max(2 * request.limits.time);
        let its_request = Request {
            arguments: &arguments,
            files: &files,
            wanted_files: &[MESSAGE, RESULT],
            ..Request::new(b"", Limits { time, ..HELPER_LIMITS }, Mode::Cold)
        };
        let is_final = |it| ![0, ICPC_YES].map(Ending::Exited).contains(&it);
        let interactor = (&self.helper.runner, its_request);
        self.judge(program.converse(request, interactor, &is_final)?)
    }
}

impl Interactor {
    /// Whoever has failed first is at fault, since the other may only be following.
    fn judge(&self, dialogue: Dialogue) -> io::Result<Execution> {
        let Dialogue {
            mut program,
            mut interactor,
            transcript,
            interactor_ended_first,
            is_deadlock,
        } = dialogue;
        let fault =
            |how: &str| io::Error::other(NotItsFault(format!("{} {how}", self.helper.name)));
        let mut text = printed(&transcript);
        if [ICPC_YES, ICPC_NO].map(Ending::Exited).contains(&interactor.ending) {
            self.is_icpc.fetch_or(self.convention == Convention::Archive, Relaxed);
        }
        if matches!(interactor.ending, Ending::Cancelled | Ending::Starved) {
            program.ending = interactor.ending;
        } else if is_deadlock {
            // Many say a last word at the end of their input, so the program's silence counts too.
            let has_held_back = !interactor.stdout.is_empty() && program.stdout.is_empty();
            if has_held_back && !self.has_accepted.load(Relaxed) {
                return Err(fault("prints without flushing"));
            }
            program.ending = Ending::Deadlock;
        } else if interactor.ending.is_timeout() && program.ending == Ending::SleepLimit {
            return Err(fault("hangs"));
        } else if program.succeeded() || interactor_ended_first {
            let is_icpc = self.is_icpc.load(Relaxed);
            let result = interactor.files.pop().filter(|_| !is_icpc).unwrap_or_default();
            match verdicts::of(&self.helper, interactor, is_icpc)
                .map_err(|said| fault(&format!("fails: {said}")))?
            {
                Some(objection) if program.ending != Ending::Cancelled => {
                    text += &format!("! {objection}\n");
                    program.ending = Ending::Exited(0);
                }
                _ => {
                    self.has_accepted.fetch_or(program.succeeded(), Relaxed);
                    text.extend(
                        String::from_utf8_lossy(&result).lines().map(|it| format!("= {it}\n")),
                    );
                }
            }
        }
        Ok(Execution { stdout: text.into(), ..program })
    }
}

fn printed(transcript: &[Option<(Side, Vec<u8>)>]) -> String {
    let turn = |turn: &Option<(Side, Vec<u8>)>| {
        let Some((side, said)) = turn else { return "…\n".into() };
        let mark = if *side == Side::Program { '>' } else { '<' };
        String::from_iter(String::from_utf8_lossy(said).lines().map(|it| format!("{mark} {it}\n")))
    };
    transcript.iter().map(turn).collect()
}

/// What the interactor has against a dialogue.
pub(super) fn objection(dialogue: &str) -> Option<&str> {
    dialogue.lines().next_back()?.strip_prefix("! ")
}

/// What it has written for the checker.
pub(super) fn result(dialogue: &str) -> String {
    dialogue.split_inclusive('\n').filter_map(|it| it.strip_prefix("= ")).collect()
}

/// What the answer file of a new test holds, given what a correct solution has made of its input.
pub(crate) fn answer_file(contents: &Contents, input: &str, expected: &str) -> String {
    match (&contents.interactor, &contents.checker) {
        (None, _) => expected.into(),
        (_, Some(_)) => result(expected),
        _ if contents.answers_repeat_inputs() => input.into(),
        _ => String::new(),
    }
}
