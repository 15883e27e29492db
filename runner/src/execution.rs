//! The limits of one run, and how it went.

use std::time::Duration;

use rustix::process::Signal;

/// What a run may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// CPU time. The limit on the clock is wider.
    pub time: Duration,
    /// Resident memory in bytes. A limit on address space would break the JVM and the sanitizers.
    pub memory: u64,
    /// Bytes on standard output.
    pub output: usize,
}

impl Limits {
    /// These limits, with 64 MiB of output.
    pub const fn new(time: Duration, memory_mib: u64) -> Self {
        Self { time, memory: memory_mib.saturating_mul(1 << 20), output: 64 << 20 }
    }

    /// How long a program may sleep or block, not counting its waits for a free core.
    pub fn wall(&self) -> Duration {
        2 * self.time + self.time.min(Duration::from_secs(1))
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It exited with this status.
    Exited(i32),
    /// This signal killed it.
    Signalled(i32),
    /// It used more CPU time than allowed.
    TimeLimit,
    /// It passed the limit on the clock, without using its CPU time.
    WallLimit,
    /// It used more memory than allowed.
    MemoryLimit,
    /// It printed more than allowed.
    OutputLimit,
    /// The caller lost interest.
    Cancelled,
}

impl Ending {
    /// What a program did that ended so under `limits`, as a phrase to follow its name.
    pub fn describe(self, limits: Limits) -> String {
        match self {
            Self::Exited(status) => format!("exits with status {status}"),
            Self::Signalled(signal) => format!("is killed by {}", signal_name(signal)),
            Self::TimeLimit => format!("uses more than {:?} of CPU time", limits.time),
            Self::WallLimit => format!("is still asleep or blocked after {:?}", limits.wall()),
            Self::MemoryLimit => format!("uses more than {} MiB", limits.memory >> 20),
            Self::OutputLimit => format!("prints more than {} MiB", limits.output >> 20),
            Self::Cancelled => "was interrupted".into(),
        }
    }
}

fn signal_name(signal: i32) -> String {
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

/// One run.
#[derive(Clone, Debug)]
pub struct Execution {
    /// How it ended.
    pub ending: Ending,
    /// What it printed.
    pub stdout: Vec<u8>,
    /// The end of its standard error.
    pub stderr: Vec<u8>,
    /// Its CPU time. For a warm run, its time on the clock.
    pub time: Duration,
    /// Whether it read from descriptor 0.
    pub read_input: bool,
    /// Whether it ran in a warm host rather than a fresh process.
    pub warm: bool,
}

impl Execution {
    /// Whether it exited with status 0.
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}
