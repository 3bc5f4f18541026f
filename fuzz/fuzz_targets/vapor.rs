//! The content of a Vapor component's template, alone or beside a script with each kind of binding.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((is_on, html)) = vuelo_fuzz::read(data) {
        let script = if is_on(3) { vuelo_fuzz::SCRIPT } else { "" };
        // The second switch would choose the server, which has the other back end.
        vuelo_fuzz::check_for("3.6", &format!("{script}<template vapor>{html}</template>"), |bit| {
            bit != 1 && is_on(bit)
        });
    }
});
