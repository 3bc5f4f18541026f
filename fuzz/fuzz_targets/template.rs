//! The content of a template, alone or beside a script with each kind of binding.
#![no_main]

use vuelo_fuzz::SCRIPT;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((is_on, html)) = vuelo_fuzz::read(data) {
        vuelo_fuzz::check(&format!("{}<template>{html}</template>", if is_on(3) { SCRIPT } else { "" }), is_on);
    }
});
