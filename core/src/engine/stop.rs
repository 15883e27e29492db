//! When to stop working: a deadline, or the user's Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A condition that long loops poll. The default is never reached.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    interrupt: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    /// Reached once `interrupt` is set.
    pub fn on(interrupt: Arc<AtomicBool>) -> Self {
        Self { interrupt, deadline: None }
    }

    /// The same interrupt, with a new deadline `budget` from now, or with none.
    pub fn after(&self, budget: Option<Duration>) -> Self {
        let deadline = budget.and_then(|budget| Instant::now().checked_add(budget));
        Self { interrupt: Arc::clone(&self.interrupt), deadline }
    }

    /// The same, keeping its own deadline if that is sooner.
    pub fn within(&self, budget: Option<Duration>) -> Self {
        let later = self.after(budget);
        Self { deadline: later.deadline.into_iter().chain(self.deadline).min(), ..later }
    }

    /// Whether the user asked to stop.
    pub fn interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }

    /// Whether the work should stop, for either reason.
    pub fn reached(&self) -> bool {
        self.interrupted() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn within_keeps_the_sooner_deadline_and_after_replaces_it() {
        let [now, never] = [Duration::ZERO, Duration::from_secs(1 << 30)].map(Some);
        let (past, far) = (Stop::default().after(now), Stop::default().after(never));
        assert!(past.within(never).reached() && far.within(now).reached() && !past.interrupted());
        assert!(!past.after(never).reached() && !far.after(Some(Duration::MAX)).reached());
    }
}
