//! The content of a script, with its macros and types. A form feed starts a second block.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((is_on, code)) = vuelo_fuzz::read(data) else { return };
    let lang = if is_on(3) { r#" lang="ts""# } else { "" };
    let scripts = match code.split_once('\x0c') {
        Some((plain, setup)) => format!("<script{lang}>{plain}</script><script setup{lang}>{setup}</script>"),
        None => format!("<script{}{lang}>{code}</script>", if is_on(4) { " setup" } else { "" }),
    };
    vuelo_fuzz::check(&format!("{scripts}<template><A v-model=\"a\">{{{{ b }}}}</A></template>"), is_on);
});
