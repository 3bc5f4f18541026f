//! The content of a template, alone or beside a script with each kind of binding.
#![no_main]

const SCRIPT: &str = r#"<script setup lang="ts">
import { ref } from 'vue'
import Child, { item } from './child'
const { title: label = 1, open } = defineProps(['title', 'open'])
const count = ref(0), fixed = 1, vFocus = {}
let value
</script><style scoped>:slotted(a) { color: v-bind(count) }</style>"#;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((is_on, html)) = vuelo_fuzz::read(data) {
        vuelo_fuzz::check(&format!("{}<template>{html}</template>", if is_on(3) { SCRIPT } else { "" }), is_on);
    }
});
