//! All sound implementations of the robot problem must agree.

#![no_main]

use banrye_problems::{Builtin, Robot};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Robot::shared().fuzz(bytes));
