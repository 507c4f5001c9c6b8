#![no_main]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| nimlab::fuzz::relay_line(bytes));
