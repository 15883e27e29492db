//! One run in a fresh process. Every verdict that is reported comes from here.

use std::io;
use std::os::fd::AsFd;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::process::{InputFile, Process};
use crate::{Ending, Execution, Limits, Workspace, platform};

/// How often a running program's time and memory are looked at.
pub(crate) const TICK: Duration = Duration::from_millis(10);
/// However busy the machine, a run ends after this many times its limit on the clock.
const WORST_STARVATION: u32 = 20;

pub(crate) fn run(
    command: Command,
    input: &mut InputFile,
    limits: Limits,
    workspace: &Workspace,
    cancelled: &dyn Fn() -> bool,
) -> io::Result<Execution> {
    let began = Instant::now();
    let mut process = Process::spawn(command, input, workspace)?;
    let exit = platform::exit_notifier(process.pid);
    let patience = if exit.is_some() { TICK } else { TICK / 20 };
    let mut next_look = TICK;
    let stopped = loop {
        let woken = process.wait(exit.as_ref().map(AsFd::as_fd), patience)?;
        if process.stdout.bytes.len() > limits.output {
            break Some(Ending::OutputLimit);
        }
        if (woken || exit.is_none()) && process.has_exited()? {
            break None;
        }
        if began.elapsed() < next_look {
            continue;
        }
        let (elapsed, usage) = (began.elapsed(), platform::usage(process.pid));
        next_look = elapsed + TICK;
        let idle = elapsed.saturating_sub(usage.starved).max(elapsed / WORST_STARVATION);
        match () {
            () if workspace.interrupted() || cancelled() => break Some(Ending::Cancelled),
            () if usage.peak_memory > limits.memory => break Some(Ending::MemoryLimit),
            () if usage.cpu > limits.time => break Some(Ending::TimeLimit),
            () if idle > limits.wall() => break Some(Ending::WallLimit),
            () => {}
        }
    };

    // A child that still holds the pipes dies here, so it is not waited for.
    let remains = process.finish()?;
    process.wait(None, Duration::ZERO)?;
    let ending = match stopped {
        Some(Ending::WallLimit) | None if remains.cpu > limits.time => Ending::TimeLimit,
        Some(ending) => ending,
        None if process.stdout.bytes.len() > limits.output => Ending::OutputLimit,
        None if exceeds(remains.max_rss, limits) => Ending::MemoryLimit,
        None => remains.ending,
    };
    Ok(Execution {
        ending,
        stdout: std::mem::take(&mut process.stdout.bytes),
        stderr: std::mem::take(&mut process.stderr.bytes),
        time: remains.cpu,
        read_input: input.was_read(),
        warm: false,
    })
}

/// Whether a `ru_maxrss` shows that the program itself passed the memory limit.
fn exceeds(max_rss: u64, limits: Limits) -> bool {
    // The kernel's counters are approximate, so the two figures need not match exactly.
    const SLACK: u64 = 4 << 20;
    max_rss > limits.memory && max_rss > platform::inherited_peak_memory().saturating_add(SLACK)
}
