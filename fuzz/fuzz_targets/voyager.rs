//! All sound implementations of the voyager problem must agree.

#![no_main]

use banrye_problems::{Builtin, Voyager};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Voyager::shared().fuzz(bytes));
