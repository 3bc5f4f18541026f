//! A style sheet.
#![no_main]

use vuelo_style::{Options, collect_variables, compile};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((is_on, css)) = vuelo_fuzz::read(data) else { return };
    collect_variables(css, &mut Vec::new());
    let (is_production, scoped, source_map, trim) = (is_on(0), is_on(1), is_on(2), is_on(3));
    let options = Options { id: "a1", is_production, scoped, source_map, trim, corrections: &Default::default() };
    let problems = compile(css, &options).map_or_else(|error| vec![error], |compiled| compiled.warnings);
    for problem in problems {
        assert!(css.get(problem.span.start as usize..problem.span.end as usize).is_some(), "{problem:?}");
    }
    // The expressions of `v-bind()` also go into the component's code.
    if css.contains("v-bind") {
        vuelo_fuzz::check(
            &format!("<script setup>let a</script><template><p /></template><style>{css}</style>"),
            is_on,
        );
    }
});
