//! What every compile must do, whatever its input. A panic inside the compiler stops the fuzzer by itself.

use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_span::SourceType;
use vuelo_sfc::{Compiler, FileOptions, Options};

/// A script with each kind of binding, and a scoped style.
pub const SCRIPT: &str = r#"<script setup lang="ts">
import { ref } from 'vue'
import Child, { item } from './child'
const { title: label = 1, open } = defineProps(['title', 'open'])
const count = ref(0), fixed = 1, vFocus = {}
let value
</script><style scoped>:slotted(a) { color: v-bind(count) }</style>"#;

/// Splits an input into a byte of switches and the text.
pub fn read(data: &[u8]) -> Option<(impl Fn(u8) -> bool + use<>, &str)> {
    let (&switches, text) = data.split_first()?;
    Some((move |bit: u8| switches >> bit & 1 == 1, str::from_utf8(text).ok()?))
}

/// Compiles `source` with the options that the first three switches choose, and checks the result.
pub fn check(source: &str, is_on: impl Fn(u8) -> bool) {
    check_for("3.5", source, is_on);
}

/// The same, for a version of Vue.
pub fn check_for(vue: &str, source: &str, is_on: impl Fn(u8) -> bool) {
    let vue = vue.parse().expect("it is a version");
    let (is_production, ssr, source_map) = (is_on(0), is_on(1), is_on(2));
    let compiler =
        Compiler::new(Options { vue, is_production, ssr, source_map, cache: Some(false), ..Options::default() });
    let output = compiler.compile(source, "/nowhere/node_modules/App.vue", &FileOptions::default());
    for report in output.errors.iter().chain(&output.warnings) {
        let line = source.split('\n').nth(report.line as usize - 1).expect("the line is in the file");
        assert!(report.column as usize <= line.encode_utf16().count() + 1, "{report:?}");
    }
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, &output.code, SourceType::mjs()).parse();
    assert!(parsed.diagnostics.is_empty(), "{:?}\n{source}\n{}", parsed.diagnostics.first(), output.code);
}
