//! Running one build of the program on one input, and judging the result.

use std::io;

use banrye_runner::{Ending, Execution, Limits, Mode, Program, Request, Runner};

use super::{Build, Doubt, Exam, InputOf, Plan, Weight};
use crate::outcome::{FailureKind, Mishap, Outcome};
use crate::problem::Problem;

/// Sanitizers slow a program and swell it. Their build is not judged on either, only kept in bounds.
const SANITIZER_SLOWDOWN: u32 = 5;
const SANITIZER_MEMORY: u64 = 4 << 30;
const STDERR_LINES: usize = 12;

pub(super) struct Trial<'a, E> {
    pub exam: &'a E,
    pub runner: &'a Runner,
    pub build: Build,
    pub plan: &'a Plan,
}

/// One run, judged.
#[derive(Clone)]
pub(super) struct Attempt {
    pub execution: Execution,
    pub outcome: Outcome,
    pub failure: Option<FailureKind>,
}

/// What came of trying an input.
pub(super) enum Tried {
    Judged(Attempt),
    Doubted(Doubt),
    Cancelled,
}

impl<E: Exam> Trial<'_, E> {
    pub fn limits(&self) -> Limits {
        let limits = self.plan.limits;
        match self.build {
            Build::Judge => limits,
            Build::Sanitizer => Limits {
                time: SANITIZER_SLOWDOWN * limits.time,
                memory: SANITIZER_MEMORY,
                ..limits
            },
        }
    }

    pub fn attempt(
        &self,
        input: &InputOf<E>,
        expected: &str,
        (mode, limits): (Mode, Limits),
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> io::Result<Tried> {
        let text = self.exam.problem().print(input);
        let execution = self
            .runner
            .run(Request { cancelled, ..Request::new(text.as_bytes(), limits, mode) })?;
        if execution.ending == Ending::Cancelled {
            return Ok(Tried::Cancelled);
        }
        let mut outcome = outcome_of(&execution, self.runner.program(), limits);
        let failure = match &mut outcome.mishap {
            Some(mishap) if self.build == Build::Sanitizer => {
                let Some(complaint) = sanitizer_complaint(&execution, self.runner.program()) else {
                    let reason = "the sanitizer build did not finish".into();
                    return Ok(Tried::Doubted(Doubt {
                        weight: Weight::Routine,
                        reason,
                        evidence: String::new(),
                    }));
                };
                *mishap = Mishap {
                    kind: FailureKind::Crash,
                    detail: "is stopped by a sanitizer".into(),
                    stderr: complaint,
                };
                Some(FailureKind::Crash)
            }
            Some(mishap) => Some(mishap.kind),
            None => match self.exam.accepts(input, expected, &outcome.output) {
                Ok(accepted) => (!accepted).then_some(FailureKind::WrongAnswer),
                Err(doubt) => return Ok(Tried::Doubted(doubt)),
            },
        };
        Ok(Tried::Judged(Attempt { execution, outcome, failure }))
    }
}

/// A run of an external program in the terms that all subjects share.
pub fn outcome_of(execution: &Execution, program: &Program, limits: Limits) -> Outcome {
    let output = String::from_utf8_lossy(&execution.stdout).into_owned();
    let (kind, detail) = match execution.ending {
        Ending::Exited(0) => return Outcome::printed(output),
        Ending::Exited(status) => (FailureKind::Crash, format!("exits with status {status}")),
        Ending::Signalled(signal) => {
            (FailureKind::Crash, format!("is killed by {}", signal_name(signal)))
        }
        Ending::TimeLimit => {
            (FailureKind::Timeout, format!("uses more than {:?} of CPU time", limits.time))
        }
        Ending::WallLimit => {
            (FailureKind::Timeout, format!("is still asleep or blocked after {:?}", limits.wall()))
        }
        Ending::Cancelled => (FailureKind::Timeout, "was interrupted".into()),
        Ending::MemoryLimit => {
            (FailureKind::MemoryLimit, format!("uses more than {} MiB", limits.memory >> 20))
        }
        Ending::OutputLimit => {
            (FailureKind::OutputLimit, format!("prints more than {} MiB", limits.output >> 20))
        }
    };
    let stderr = program.readable(&execution.stderr);
    let lines: Vec<_> = stderr.trim_end().lines().collect();
    let tail = lines.len().saturating_sub(STDERR_LINES);
    // Java and Node.js name the exception first, and then print a long trace.
    let headline =
        lines[..tail].iter().rfind(|line| line.contains("Error") || line.contains("Exception"));
    let kept: Vec<_> = headline
        .into_iter()
        .flat_map(|&line| [line, "…"])
        .chain(lines[tail..].iter().copied())
        .collect();
    Outcome { output, mishap: Some(Mishap { kind, detail, stderr: kept.join("\n") }) }
}

fn signal_name(signal: i32) -> String {
    use rustix::process::Signal;
    let names = [
        (Signal::SEGV, "SIGSEGV (a bad memory access)"),
        (Signal::ABORT, "SIGABRT (an abort or a failed assertion)"),
        (Signal::FPE, "SIGFPE (an integer division by zero)"),
        (Signal::BUS, "SIGBUS (a bad memory access)"),
        (Signal::ILL, "SIGILL (an illegal instruction)"),
        (Signal::KILL, "SIGKILL"),
    ];
    let known = names.into_iter().find(|(it, _)| it.as_raw() == signal);
    known.map_or_else(|| format!("signal {signal}"), |(_, name)| name.into())
}

/// The lines in which a sanitizer says what is wrong and where. A sanitizer build that dies without
/// them, or for want of room, says nothing about the program.
fn sanitizer_complaint(execution: &Execution, program: &Program) -> Option<String> {
    const OUT_OF_ROOM: [&str; 4] =
        ["stack-overflow", "out of memory", "allocation-size-too-big", "failed to allocate"];
    let stderr = program.readable(&execution.stderr);
    let name = program.source.as_ref()?.path.file_name()?.to_string_lossy().into_owned();
    let headline = stderr
        .lines()
        .find(|it| it.contains("runtime error:") || it.contains("ERROR: AddressSanitizer"))?;
    // Addresses and the process's number differ from run to run.
    let headline = headline
        .rsplit("==")
        .next()?
        .split(" on address ")
        .next()?
        .split(" on unknown address")
        .next()?;
    let frame =
        stderr.lines().map(str::trim).find(|line| line.starts_with('#') && line.contains(&name));
    let frame =
        frame.and_then(|line| line.split_once(" in ")).map(|(_, place)| format!("\n  in {place}"));
    let is_excused = OUT_OF_ROOM.iter().any(|excuse| headline.contains(excuse));
    (!is_excused).then(|| format!("{headline}{}", frame.unwrap_or_default()))
}
