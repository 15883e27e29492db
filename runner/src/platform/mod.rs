//! Everything that only Linux offers, with a fallback for other Unix systems.
//!
//! The fallback sees a program's CPU time and memory only when it has ended, so there an endless
//! loop is stopped by the limit on sleep. It is compiled everywhere, and is untested.

#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod linux;
#[cfg_attr(target_os = "linux", expect(dead_code))]
mod portable;

use std::time::Duration;

#[cfg(not(target_os = "linux"))]
pub use portable::*;
#[cfg(target_os = "linux")]
pub use {self::landlock::confine_this_thread, linux::*};

/// What a running process and its descendants have used so far.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// The highest resident memory of any one of them, in bytes.
    pub peak_memory: u64,
    /// Whether any of their threads is running just now, or would be on an idle machine.
    pub is_awake: bool,
}
