//! Hunts the known fault that `BANRYE_FAULT` names, such as `robot/notes-3-unbounded`.

#![no_main]

use std::cell::RefCell;

use banrye_harness::fuzzing::{Check, FAULT_VARIABLE, hunt};

thread_local!(static CHECK: RefCell<Check> = RefCell::new(named_check()));

fn named_check() -> Check {
    hunt(&std::env::var(FAULT_VARIABLE).unwrap_or_default()).unwrap_or_else(|usage| {
        eprintln!("{usage}");
        std::process::exit(2)
    })
}

libfuzzer_sys::fuzz_target!(
    init: CHECK.with(|_| ()),
    |bytes: &[u8]| CHECK.with_borrow_mut(|check| check(bytes))
);
