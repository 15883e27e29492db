//! One run in a fresh process. Every verdict that is reported comes from here.

use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

use crate::confine::Launch;
use crate::execution::{Ending, Execution, Limits};
use crate::platform;
use crate::process::Process;
use crate::streams::Streams;
use crate::watch::{TICK, Watch};
use crate::workspace::Workspace;

pub(crate) fn run(
    launch: Launch<'_>,
    streams: &mut Streams,
    limits: Limits,
    workspace: &Workspace,
    cancelled: &dyn Fn() -> bool,
) -> io::Result<Execution> {
    let mut process = Process::spawn(launch, streams, workspace)?;
    let mut watch = Watch::of_a_process(process.pid, limits);
    let exit = platform::exit_notifier(process.pid);
    let patience = if exit.is_some() { TICK } else { TICK / 20 };
    let stopped = loop {
        let woken = process.wait(exit.as_ref().map(AsFd::as_fd), patience)?;
        if (woken || exit.is_none()) && process.has_exited()? {
            break None;
        }
        if let Some(ending) = watch.look(streams, &|| workspace.interrupted() || cancelled())? {
            break Some(ending);
        }
    };

    // A child that still holds the pipe dies here, so it is not waited for.
    let remains = process.finish()?;
    process.wait(None, Duration::ZERO)?;
    let ending = match stopped {
        Some(Ending::SleepLimit) | None if remains.cpu > limits.time => Ending::TimeLimit,
        Some(ending) => ending,
        None if exceeds(remains.max_rss, limits) => Ending::MemoryLimit,
        None => remains.ending,
    };
    let (stdout, ending) = streams.take_output(limits, ending)?;
    Ok(Execution {
        ending,
        stdout,
        stderr: std::mem::take(&mut process.stderr.bytes),
        time: remains.cpu,
        touched: remains.touched,
        read_input: streams.input_was_read(),
        warm: false,
    })
}

/// Whether a `ru_maxrss` shows that the program itself passed the memory limit.
fn exceeds(max_rss: u64, limits: Limits) -> bool {
    // The kernel's counters are approximate, so the two figures need not match exactly.
    const SLACK: u64 = 4 << 20;
    max_rss > limits.memory && max_rss > platform::inherited_peak_memory().saturating_add(SLACK)
}
