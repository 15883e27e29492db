//! What the fuzz targets call. It knows nothing of libFuzzer, and `cargo test` runs it too.
//!
//! A finding is a panic whose message holds the shrunk input as problem text.

mod bytes;
mod parsers;

use std::hint::black_box;

pub use bytes::{decode, encode};
pub use parsers::parse;

use crate::builtin::Builtin;
use crate::builtin::behaviour::MAX_BEHAVIOURS;
use crate::builtin::fault::Quarry;
use crate::builtin::implementation::{Implementation, Run};
use crate::builtin::panel::Panel;
use crate::outcome::one_line;
use crate::problems::BuiltinId;
use crate::shrink::Effort;
use crate::stop::Stop;
use crate::with_builtin;

/// The variable that names the fault for the `hunt` target, as `PROBLEM/FAULT`.
pub const FAULT_VARIABLE: &str = "BANRYE_FAULT";

/// What the naive reference may spend on most executions, and on the lucky few. Instrumented, it is
/// the slowest part.
const QUICK_WORK: u64 = 300;
const LUCKY_WORK: u64 = 20_000;

/// A check with its scratch state, which lives as long as the fuzzer does.
pub type Check = Box<dyn FnMut(&[u8]) + Send>;

/// All sound implementations must agree on the input that the bytes stand for.
pub fn agreement<B: Builtin>() -> Check {
    let (mut quick, mut thorough) = (Panel::<B>::new(QUICK_WORK), Panel::<B>::new(LUCKY_WORK));
    Box::new(move |bytes| {
        let input = decode::<B>(bytes);
        let panel = if bytes::is_lucky(bytes) { &mut thorough } else { &mut quick };
        if let Err(found) = panel.agree_or_shrink(&input) {
            panic!("\n{found}");
        }
        // Observing costs as much as checking, and a behaviour has to be noticed only once.
        if bytes::luck(bytes) >= 2 {
            show_behaviours::<B>(&input);
        }
    })
}

/// The known fault named `PROBLEM/FAULT` must not show, which it sooner or later does.
pub fn hunt(name: &str) -> Result<Check, String> {
    let (problem, fault) = name.split_once('/').unwrap_or_default();
    let check = BuiltinId::find(problem).and_then(|id| with_builtin!(id, B => hunt_in::<B>(fault)));
    check
        .ok_or_else(|| format!("set {FAULT_VARIABLE} to one of:\n  {}", fault_names().join("\n  ")))
}

/// Every known fault, as `PROBLEM/FAULT`.
fn fault_names() -> Vec<String> {
    fn of<B: Builtin>() -> Vec<String> {
        Implementation::<B>::faulty()
            .map(|(it, _)| format!("{}/{}", B::ABOUT.name, it.name))
            .collect()
    }
    BuiltinId::ALL.into_iter().flat_map(|id| with_builtin!(id, B => of::<B>())).collect()
}

fn hunt_in<B: Builtin>(fault: &str) -> Option<Check> {
    let entry = Implementation::<B>::named(fault).filter(|entry| entry.fault.is_some())?;
    let (mut quarry, mut solver) = (Quarry::new(entry), Implementation::<B>::solver().start());
    Some(Box::new(move |bytes| {
        let input = decode::<B>(bytes);
        show_behaviours::<B>(&input);
        let Run::Answered(expected) = solver.answer(&input, 0) else { return };
        if quarry.fails_on(&input, expected).is_none() {
            return;
        }
        let effort =
            Effort { work: 1_000_000, enumeration: 10_000, patience: 0, stop: Stop::default() };
        let found = quarry.refute(input, effort).unwrap_or_else(|found| panic!("\n{found}"));
        let found = found.expect("it failed a moment ago");
        panic!(
            "\n{}/{} is refuted ({}) by this {} input:\n\n{}\n{:>24}  {}\n{:>24}  {}\n",
            B::ABOUT.name,
            entry.name,
            found.kind.phrase(),
            found.domain,
            found.input,
            "sound implementations",
            one_line(&found.expected),
            entry.name,
            found.actual.summary(),
        );
    }))
}

/// Gives each behaviour a function of its own, so that reaching it is new coverage to a fuzzer.
fn show_behaviours<B: Builtin>(input: &B::Input) {
    macro_rules! marks {
        ($($index:literal)*) => { [$(|| { black_box($index); }),*] };
    }
    const MARKS: [fn(); MAX_BEHAVIOURS] = marks![
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
    ];
    const { assert!(B::BEHAVIOURS.len() <= MAX_BEHAVIOURS) };
    let seen = B::observe(input).behaviours;
    (0..B::BEHAVIOURS.len()).filter(|&index| seen.has(index)).for_each(|index| MARKS[index]());
}
