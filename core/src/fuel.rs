//! A panic or an endless loop in a function, as a value.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    /// Present while a function runs under the engine.
    static FUEL: Cell<Option<u64>> = const { Cell::new(None) };
}

/// Burns one unit of fuel. Call it in each loop or recursion that might not end.
///
/// A subject that burns more than the problem's [fuel](crate::Problem::fuel) is unwound, and
/// reported as not halting. A reference that does so gives no answer for that input. Anywhere else,
/// other threads included, this does nothing.
///
/// ```
/// use banrye_core::{Problem, burn, from_strategy};
///
/// fn halvings(mut n: u32) -> u32 {
///     let mut steps = 0;
///     while n != 1 {
///         burn();
///         (n, steps) = (n / 2, steps + 1);
///     }
///     steps
/// }
///
/// let failure = Problem::new("halvings", from_strategy(|| 0..100u32))
///     .reference("log", |n| n.checked_ilog2().unwrap_or(0))
///     .subject("loop", |n| halvings(**n))
///     .try_test()
///     .unwrap_err();
/// assert_eq!(failure.input(), Some("0\n"));
/// assert!(failure.to_string().contains("does not halt"));
/// ```
#[inline]
pub fn burn() {
    match FUEL.get() {
        Some(0) => panic::resume_unwind(Box::new(Unwound::OutOfFuel)),
        Some(left) => FUEL.set(Some(left - 1)),
        None => {}
    }
}

/// How often [`burn`] may still be called, for a function that would rather keep its own count.
pub fn fuel_left() -> u64 {
    FUEL.get().unwrap_or(u64::MAX)
}

pub(crate) enum Unwound {
    OutOfFuel,
    Panicked(String),
}

/// Catches a panic without running the panic hook, which would print it, or abort under libFuzzer.
pub(crate) fn run_on<T>(fuel: u64, work: impl FnOnce() -> T) -> Result<T, Unwound> {
    thread_local!(static PLACE: Cell<String> = const { Cell::new(String::new()) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| match (FUEL.get(), info.location()) {
            (Some(_), Some(at)) => PLACE.set(format!(" ({}:{})", at.file(), at.line())),
            _ => previous(info),
        }));
    });
    let outer = FUEL.replace(Some(fuel));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    FUEL.set(outer);
    result.map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str);
        let message = message.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
        match payload.is::<Unwound>() {
            true => Unwound::OutOfFuel,
            false => Unwound::Panicked(format!("{message}{}", PLACE.take())),
        }
    })
}
