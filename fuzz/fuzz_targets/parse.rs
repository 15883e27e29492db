//! No parser may panic on raw bytes, and whatever parses must survive a round trip.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| banrye_harness::fuzzing::parse(bytes));
