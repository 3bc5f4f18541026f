//! Whole components: blocks, ids and the module around them.

use vuelo_sfc::{Compiler, FileOptions, Input, Options, Output};

fn compile(source: &str, filename: &str, options: Options) -> std::sync::Arc<Output> {
    Compiler::new(options).compile(source, filename, &FileOptions::default())
}

#[test]
fn blocks_have_their_attributes_and_places() {
    let source = "<template>😀</template>\r\n<style scoped lang=\"scss\">a</style><docs x=1><b></docs><style> </style>";
    let input = Input { source: source.into(), filename: "A.vue".into(), file: FileOptions::default() };
    let output = Compiler::new(Options::default()).split(&input);
    let ([style], [docs]) = (&output.styles[..], &output.custom_blocks[..]) else { panic!("{output:?}") };
    let (style, docs) = (&style.block, &docs.block);
    assert_eq!((style.start, style.end, style.line, style.column), (51, 52, 2, 27));
    assert_eq!(style.attrs, [("scoped".into(), None), ("lang".into(), Some("scss".into()))]);
    assert_eq!((docs.tag.as_str(), docs.end - docs.start), ("docs", 3));
}

#[test]
fn the_id_comes_from_the_path_under_the_root_and_in_production_the_source() {
    let id = |source, filename, root: &str, is_production| {
        compile(source, filename, Options { root: Some(root.into()), is_production, ..Options::default() }).id.clone()
    };
    let (one, two) = ("<template>1</template>", "<template>2</template>");
    assert_eq!(id(one, "/app/src/App.vue", "/app", false), "7a7a37b1");
    assert_eq!(id(two, r"C:\app\src\App.vue", r"C:\app", false), "7a7a37b1");
    assert_eq!(id(one, "/lib/A.vue", "/app", false), id(one, "/x/lib/A.vue", "/x/app", false));
    assert_ne!(id(one, "/app/A.vue", "/app", true), id(two, "/app/A.vue", "/app", true));
}

#[test]
fn the_module_requests_its_other_blocks() {
    let source = "<template src='./a.html'/><style module='ui' a='b c'>p{}</style><i18n lang='yaml'>a: b</i18n>";
    let code = &compile(source, "A.vue", Options::default()).code;
    for line in [
        r#"import { render as _sfc_render } from "./a.html?vue&type=template&src=true&lang.js""#,
        r#"import style0 from "A.vue?vue&type=style&index=0&a=b%20c&lang.module.css""#,
        r#"const cssModules = { "ui": style0 }"#,
        r#"import block0 from "A.vue?vue&type=i18n&index=0&lang.yaml""#,
    ] {
        assert!(code.lines().any(|other| other == line), "{line}\nis not in\n{code}");
    }
}

#[test]
fn errors_of_all_blocks_come_together_and_leave_no_code() {
    let source = "<script setup>\nlet = = 1\n</script>\n<template>\n<p v-else/>\n</template>\n<style>\na {\n</style>";
    let output = compile(source, "A.vue", Options::default());
    assert_eq!(output.errors.iter().map(|error| error.line).collect::<Vec<_>>(), [2, 5, 8]);
    assert_eq!(output.code, "");
}
