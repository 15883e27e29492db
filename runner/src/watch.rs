//! Looks at a running program now and then, and says when it has passed a limit.
//!
//! The clock alone never ends a run, since a busy machine stretches it without bound. Time is CPU
//! time, and sleep is counted only from looks that found every thread asleep.

use std::io;
use std::time::{Duration, Instant};

use rustix::process::Pid;

use crate::execution::{Ending, Limits};
use crate::platform;

/// How often a running program is looked at.
pub(crate) const TICK: Duration = Duration::from_millis(10);
/// One look speaks for no longer than this, however long we ourselves were kept from looking.
const LONGEST_TURN: Duration = Duration::from_millis(50);
/// A program that has been awake for this long, and for a hundred times its limit, is given up.
const STARVED_AFTER: Duration = Duration::from_secs(60);

pub(crate) struct Watch {
    pid: Pid,
    limits: Limits,
    last_look: Instant,
    /// The CPU time that is not this run's. For a warm host it is known from the first look on.
    earlier_cpu: Option<Duration>,
    asleep: Duration,
    awake: Duration,
}

impl Watch {
    pub fn of_a_process(pid: Pid, limits: Limits) -> Self {
        Self { earlier_cpu: Some(Duration::ZERO), ..Self::of_a_request(pid, limits) }
    }

    /// Most requests to a host end before the first look, and so cost none.
    pub fn of_a_request(pid: Pid, limits: Limits) -> Self {
        let (asleep, awake) = (Duration::ZERO, Duration::ZERO);
        Self { pid, limits, last_look: Instant::now(), earlier_cpu: None, asleep, awake }
    }

    /// Counts its sleep anew, since it has been waiting for another program.
    pub fn forgive_sleep(&mut self) {
        self.asleep = Duration::ZERO;
    }

    /// Why the run must end now, if it must. It may be called more often than it looks.
    pub fn look(
        &mut self,
        printed: &dyn Fn() -> io::Result<usize>,
        cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Option<Ending>> {
        let turn = self.last_look.elapsed();
        if turn < TICK {
            return Ok(None);
        }
        self.last_look += turn;
        let (usage, limits) = (platform::usage(self.pid), self.limits);
        *(if usage.is_awake { &mut self.awake } else { &mut self.asleep }) +=
            turn.min(LONGEST_TURN);
        let cpu = usage.cpu.saturating_sub(*self.earlier_cpu.get_or_insert(usage.cpu));
        Ok(match () {
            () if cancelled() => Some(Ending::Cancelled),
            () if printed()? > limits.output => Some(Ending::OutputLimit),
            () if usage.peak_memory > limits.memory => Some(Ending::MemoryLimit),
            () if cpu > limits.time => Some(Ending::TimeLimit),
            () if self.asleep > limits.sleep => Some(Ending::SleepLimit),
            () if self.awake > STARVED_AFTER.max(limits.time.saturating_mul(100)) => {
                Some(Ending::Starved)
            }
            () => None,
        })
    }
}
