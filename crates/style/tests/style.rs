//! Each expected text is what Vue's own `compileStyle` gives, apart from the layout of an added `&` rule.

use std::borrow::Cow;

use vuelo_source::{Corrections, Diagnostic, Vue};
use vuelo_style::{Compiled, MAX_NESTING, Options, collect_variables, uses_slotted, variable_key, variable_name};

fn compile(css: &str, scoped: bool, source_map: bool) -> Result<Compiled, Diagnostic> {
    let corrections = &Corrections::off();
    vuelo_style::compile(css, &Options { id: "1", scoped, is_production: false, trim: true, source_map, corrections })
}

/// Writes the attribute as `[v]`.
fn scoped(css: &str) -> String {
    compile(css, true, false).unwrap().printed.code.replace("data-v-1", "v")
}

#[test]
fn places_the_attribute() {
    for (selector, expected) in [
        (".a .b:hover , c::after", ".a .b[v]:hover , c[v]::after"),
        (":root, * .a, .a *, *", "[v]:root,.a[v], .a[v] *,[v]"),
        (r#"a[b="], c"] > .d\:e"#, r#"a[b="], c"] > .d\:e[v]"#),
        (".a /* b */ .c", ".a  .c[v]"),
        (":is(.a, .b):hover", ":is(.a[v], .b[v]):hover"),
        (".a :deep(.b .c), :deep(.d)", ".a[v] .b .c,[v] .d"),
        (".a >>> .b, .a /deep/ .b, .a ::v-deep .b", ".a[v] .b, .a[v] .b, .a[v] .b"),
        (".a :slotted(.b:hover)", ".a .b[v-s]:hover"),
        (".a :global(.b) .c", ".b"),
        (":is(.a, :deep(.b)) .c", ":is(.a) .c[v], :is([v] .b) .c"),
        (".a:not(:deep(.b)) .c", ".a[v]:not( .b) .c"),
    ] {
        assert_eq!(scoped(&format!("{selector}{{}}")), format!("{expected}{{}}"));
    }
}

#[test]
fn moves_the_declarations_of_a_nesting_rule() {
    assert_eq!(scoped("a{b:1;c{d:2}@media x{e:3}f:4}"), "a{\n&[v] {b:1;f:4\n}c[v]{d:2}@media x{\n&[v] {e:3\n}}}");
    assert_eq!(scoped(":deep(a){b:1;c{d:2}}"), "[v] a{b:1;c{d:2}}");
}

#[test]
fn renames_keyframes_that_come_later() {
    assert_eq!(
        scoped("a{animation:1s  b, c !important;-o-animation-name:c, b}@-o-keyframes b{from{}}"),
        "a[v]{animation:1s b-1, c !important;-o-animation-name:c,b-1}@-o-keyframes b-1{from{}}"
    );
}

#[test]
fn copies_what_it_does_not_know() {
    let css = "@import url(a;b'c);\na{@apply x:y;--z:{ w; };filter:progid:D.X(a=1)}/* } */";
    assert_eq!(compile(css, false, false).unwrap().printed.code, css);
}

#[test]
fn trims_around_rules() {
    assert_eq!(scoped("\u{feff}\r\n\r\n  a {\r\n  b: c;\r\n  }\r\n"), "\na[v] {\r\n  b: c;\n}\r\n");
}

#[test]
fn warns_of_deprecated_combinators() {
    assert_eq!(compile("a >>> b, a::v-deep b, a :deep(b) {}", true, false).unwrap().warnings.len(), 2);
}

#[test]
fn binds_variables() {
    assert_eq!(scoped("a{b:calc(v-bind('c.d') * v-bind ( f(1) ))}"), r"a[v]{b:calc(var(--1-c\.d) * var(--1-f\(1\)))}");
    assert_eq!(variable_name("xxxxxxxx", "color", true), "v4003f1a6");
    assert_eq!(scoped(r#"a{b:v-bind("c ? \"d\" : e")}"#), scoped(r#"a{b:v-bind('c ? "d" : e')}"#));
    assert_eq!(variable_key("1", "a[\"b\"]\n", false, false, Vue::default()), r#""1-a\[\"b\"\]\n""#);
    assert_eq!(variable_key("1", "a[\"b\"]\n", false, true, Vue::default()), r#"":--1-a\\[\\\"b\\\"\\]\\a ""#);
}

#[test]
fn collects_variables_outside_comments() {
    let css =
        "// v-bind(no)\na { b: url(//c) v-bind(d); /* v-bind(no) */ e: '//' v-bind(\"f\") v-bind(d) v-bind(g/**/.h) }";
    let mut found = vec![Cow::Borrowed("f")];
    collect_variables(css, &mut found);
    assert_eq!(found, ["f", "d", "g.h"]);
    assert!(matches!(found[1], Cow::Borrowed(_)));
}

#[test]
fn notices_slotted() {
    assert!(uses_slotted("::v-slotted(a){}") && uses_slotted(":slotted(a){}") && !uses_slotted(".slotted(a){}"));
}

#[test]
fn points_at_mistakes() {
    // The error is at the `§`.
    for marked in [
        "a {} §b { c: d",
        "a {} §}",
        "a { b: §'c }",
        "a {} §/* b",
        "a { b: url§(c }",
        "a { b: c§(d; }",
        "a { b: c§\n d: e }",
        "a { §b }",
        "a { §// b\n c: d }",
        "a { b:§: c }",
        "§@ a;",
        "a §! b {}",
        "a§: {}",
        "§:global a {}",
    ] {
        let error = compile(&marked.replace('§', ""), true, false).unwrap_err();
        assert_eq!(Some(error.span.start as usize), marked.find('§'), "{marked}: {}", error.message);
    }
}

#[test]
fn bounds_nesting() {
    let blocks = |depth| "a{".repeat(depth) + &"}".repeat(depth);
    let parentheses = |depth| ":is(".repeat(depth) + "a" + &")".repeat(depth) + "{}";
    for nest in [blocks, parentheses] {
        assert!(compile(&nest(MAX_NESTING), true, false).is_ok());
        assert!(compile(&nest(100_000), true, false).unwrap_err().message.contains("256 levels"));
    }
    let wide = format!(":is({}:deep(a)){}{{}}", "a,".repeat(2000), " b".repeat(2000));
    assert!(compile(&wide, true, false).unwrap_err().message.contains("too many branches"));
}

#[test]
fn maps_rules_and_declarations() {
    let printed = compile("\n\n  a {\n b: v-bind(c) }", true, true).unwrap().printed;
    assert_eq!(printed.code, "\na[data-v-1] {\n b: var(--1-c)\n}");
    assert_eq!(printed.mappings.unwrap(), ";AAEE,YAAE;CACH,CAAC,EAAE;AAAU");
}
