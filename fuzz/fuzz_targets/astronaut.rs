//! All sound implementations of the astronaut problem must agree.

#![no_main]

use banrye_problems::{Astronaut, Builtin};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Astronaut::shared().fuzz(bytes));
