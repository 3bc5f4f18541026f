//! A whole `.vue` file.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((is_on, source)) = vuelo_fuzz::read(data) {
        vuelo_fuzz::check(source, is_on);
    }
});
