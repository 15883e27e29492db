//! Raw bytes to the pattern parser of our `testlib.h`, which is C++.

#![no_main]

unsafe extern "C" {
    fn banrye_check_pattern(bytes: *const u8, length: usize) -> bool;
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // SAFETY: it reads `length` bytes, keeps no pointer, and catches the expected exceptions.
    assert!(
        unsafe { banrye_check_pattern(bytes.as_ptr(), bytes.len()) },
        "{}",
        bytes.escape_ascii()
    );
});
