//! All sound implementations of the astronaut problem must agree.

#![no_main]

use std::cell::RefCell;

use banrye_harness::fuzzing::{Check, agreement};
use banrye_harness::problems::Astronaut;

thread_local!(static CHECK: RefCell<Check> = RefCell::new(agreement::<Astronaut>()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHECK.with_borrow_mut(|check| check(bytes)));
