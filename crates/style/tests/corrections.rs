//! Scoped CSS that Vue gets wrong, and its neighbours that Vue gets right.

use vuelo_source::{Corrections, Diagnostic};
use vuelo_style::{Options, compile};

/// Writes the attribute as `[v]`, and all whitespace as one space, or as none beside a brace or a comma.
fn scoped(css: &str, corrections: &Corrections) -> Result<String, Diagnostic> {
    let options = Options { id: "1", scoped: true, is_production: false, trim: true, source_map: true, corrections };
    let code = compile(css, &options)?.printed.code.replace("data-v-1", "v");
    let code = code.split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(["{", "}", ","]
        .iter()
        .fold(code, |code, mark| code.replace(&format!(" {mark}"), mark).replace(&format!("{mark} "), mark)))
}

#[track_caller]
fn assert_corrected(code: &str, cases: &[(&str, &str)]) {
    for (css, expected) in cases {
        let block = if css.contains('{') { "" } else { "{}" };
        let (css, corrections) = ([css, block].concat(), Corrections::default());
        let ours = scoped(&css, &corrections).unwrap();
        assert_eq!(ours, [expected, block].concat(), "{css}");
        assert!(corrections.take().iter().any(|(made, _)| made.code == code), "{css}");
        assert_ne!(scoped(&css, &Corrections::off()).unwrap(), ours, "{css}");
    }
}

#[test]
fn each_selector_of_a_list_counts() {
    assert_corrected(
        "selector-list",
        &[
            (".a :deep(.x, .y) .z, .b", ".a[v] .x .z,.a[v] .y .z,.b[v]"),
            (".a::v-deep(> .x,\n> .y, )", ".a[v] > .x,.a[v] > .y"),
            (":deep(.x /* , */, [a=','], .b\\,c)", "[v] .x,[v] [a=','],[v] .b\\,c"),
            (".a:slotted(.x, .y):hover", ".a.x[v-s]:hover,.a.y[v-s]:hover"),
            (":global(html, body)", "html,body"),
            (":global(.x, .y) .a", ".x .a[v],.y .a[v]"),
            (":is(:deep(.x, .y))", ":is([v] .x,[v] .y)"),
            (".a:not(:deep(.x, .y))", ".a[v]:not( .x,.y)"),
            (":global(.x, .y) :deep(.a, .b)", ".x [v] .a,.x [v] .b,.y [v] .a,.y [v] .b"),
            (":deep(.x, .y){.a{}}", "[v] .x,[v] .y{.a{}}"),
        ],
    );
}

#[test]
fn what_stands_around_global_is_scoped() {
    assert_corrected(
        "around-global",
        &[
            (":global(.dark) .a", ".dark .a[v]"),
            ("::v-global( html.dark ) > .a::after", "html.dark > .a[v]::after"),
            (".a :global(.b .c)", ".a[v] .b .c"),
            (".a :global(.b) .c", ".a .b .c[v]"),
            (".a:global(.b)", ".a[v].b"),
            (".a:global(p)", ".a[v]:is(p)"),
            (":global(.a):hover", ".a:hover"),
            (":global(.a) :global(.b)", ".a .b"),
            (":global(.a) *", ".a *[v]"),
            ("* > :global(.a)", "*[v] > .a"),
            (":global(.a) > :first-child", ".a > [v]:first-child"),
            (":global(.a) :is(.b, .c)", ".a :is(.b[v],.c[v])"),
            (":global(.a) .b :deep(.c)", ".a .b[v] .c"),
            (":global(.a) :deep(.c)", ".a [v] .c"),
            (":global(.a) :slotted(.c)", ".a .c[v-s]"),
            (":is(:global(.a) .b)", ":is(.a .b[v])"),
            ("body.dark :global(.a)", "body.dark .a"),
            (":global(body).dark", "body.dark"),
            (".a{:global(.dark) &{b:1}}", ".a{.dark &[v]{b:1}}"),
            (":global(.dark) .a{b:1;.c{}}", ".dark .a{&[v]{b:1;}.c[v]{}}"),
            (".a :global(.b){c:1;&:hover{}.d{}}", ".a[v] .b{c:1;&:hover{}.d[v]{}}"),
        ],
    );
}

#[test]
fn no_pseudo_class_of_vues_reaches_the_browser() {
    assert_corrected(
        "leftover-pseudo",
        &[
            (".a :deep(.b) :deep(.c)", ".a[v] .b .c"),
            (":deep(.a :deep(.b)):deep(.c)", "[v] .a .b .c"),
            (".a ::v-deep .b ::v-deep .c", ".a[v] .b .c"),
            (".a >>> .b >>> .c", ".a[v] .b .c"),
            (":slotted(.a) + :slotted(.b)", ".a[v-s] + .b[v-s]"),
            (":slotted(.a) :deep(.b)", ".a[v-s] .b"),
            (":deep(.a) :global(.b)", "[v] .a .b"),
            (".a:not(:global(.b))", ".a[v]:not(.b)"),
            (":where(:global(.a), .b) .c", ":where(.a,.b) .c[v]"),
            (":not(.a, :deep(.b)) .c", ":not(.a,.b) .c[v]"),
        ],
    );
}

#[test]
fn a_leading_universal_stays_before_a_combinator() {
    assert_corrected(
        "leading-universal",
        &[
            ("* + *", "* + *[v]"),
            (".a,*~.b", ".a[v],* ~.b[v]"),
            ("* /* c */ > .a:hover", "* > .a[v]:hover"),
            (":is(* + *)", ":is(* + *[v])"),
            (":slotted(* + *)", "* + *[v-s]"),
            ("* > .a :deep(.b)", "* > .a[v] .b"),
            (".a{* > .b{}}", ".a{* > .b[v]{}}"),
            ("*{a:1;.b{}}", "*{&[v]{a:1;}.b[v]{}}"),
        ],
    );
}

#[test]
fn a_mixed_list_becomes_a_rule_for_each_way_of_scoping() {
    assert_corrected(
        "mixed-list",
        &[
            (".a, :deep(.b){c:1;.d{}};", ".a{&[v]{c:1;}.d[v]{}}[v] .b{c:1;.d{}}"),
            (":deep(.b), .a, :deep(.c){.d{}}", "[v] .b,[v] .c{.d{}}.a{.d[v]{}}"),
            (".a, :deep(.b){@media x{.d{}}}", ".a[v]{@media x{.d[v]{}}}[v] .b{@media x{.d{}}}"),
            (".a, :deep(.b){&:hover{}}", ".a{&[v]:hover{}}[v] .b{&:hover{}}"),
            (".a, :slotted(.b), :global(.c){d:1;e{}}", ".a{&[v]{d:1;}e[v]{}}.b[v-s]{d:1;e{}}.c{d:1;e[v]{}}"),
            (":is(.a, :deep(.b)){.c{}}", ":is(.a){.c[v]{}}:is([v] .b){.c{}}"),
        ],
    );
}

#[test]
fn a_nested_rule_does_not_change_what_its_parent_styles() {
    assert_corrected(
        "nested-scope",
        &[
            (":slotted(.a){b:1;&:hover{}}", ".a[v-s]{b:1;&:hover{}}"),
            (".a >>> .b{c:1;.d{}}", ".a[v] .b{c:1;.d{}}"),
            (":global(.a){b:1;.c{}}", ".a{b:1;.c[v]{}}"),
            (":global(.a){&:hover{b:1;.c{}}}", ".a{&:hover{b:1;.c[v]{}}}"),
            (":deep(.a){:deep(.b){.c{}}}", "[v] .a{.b{.c{}}}"),
        ],
    );
}

#[test]
fn declarations_are_scoped_under_any_number_of_at_rules() {
    assert_corrected(
        "nested-at-rules",
        &[
            ("a{b{}@media x{@supports y{c:1}}}", "a{b[v]{}@media x{@supports y{&[v]{c:1}}}}"),
            (
                "a{b{}@layer{@MEDIA x{c:1;@container y{d:2;e{}}}}}",
                "a{b[v]{}@layer{@MEDIA x{&[v]{c:1;}@container y{&[v]{d:2;}e[v]{}}}}}",
            ),
        ],
    );
}

#[test]
fn keyframes_and_their_uses_get_one_name() {
    assert_corrected(
        "keyframes-name",
        &[
            (
                r#"@keyframes "a"{to{}}b{animation:'a' 1s,a 2s}"#,
                r#"@keyframes "a-1"{to{}}b[v]{animation:'a-1' 1s,a-1 2s}"#,
            ),
            (r#"@keyframes a{}b{-o-animation-name:"c","a"}"#, r#"@keyframes a-1{}b[v]{-o-animation-name:"c","a-1"}"#),
            (r#"@keyframes "a,b c"{}d{animation:1s "a,b c"}"#, r#"@keyframes "a,b c-1"{}d[v]{animation:1s "a,b c-1"}"#),
            (r#"@keyframes "ease"{}d{animation:ease "ease"}"#, r#"@keyframes "ease-1"{}d[v]{animation:ease "ease-1"}"#),
            (r"@keyframes ab{}c{animation:\61 b 1s}", r"@keyframes ab-1{}c[v]{animation:\61 b-1 1s}"),
            ("@KEYFRAMES a{to{}}b{animation:a}", "@KEYFRAMES a-1{to{}}b[v]{animation:a-1}"),
            ("@keyframes a{}b{Animation:a}", "@keyframes a-1{}b[v]{Animation:a-1}"),
            ("@keyframes a{}b{animation:var(--c,a) 1s}", "@keyframes a-1{}b[v]{animation:var(--c,a-1) 1s}"),
        ],
    );
}

#[test]
fn what_vue_gets_right_is_left_alone() {
    for css in [
        ":deep(.x), :deep(:is(.x, .y)), :deep(* + *), :deep(.a, ), :global(.dark .a), :is(:global(.a), .b){}",
        ":where(*) + *, .a > * + *, * .a, *, *::before, .a *, * > :first-child, * > :deep(.a){}",
        ".a, :deep(.b){c:1;@media x{d:2}}",
        ":deep(.a), :deep(.b){.c, :deep(.d){e:1}}",
        ":deep(.a), .b{&:hover{c:1}}",
        ":global(.dark){.a{b:1}& .c{d:2}}",
        ".a, :global(.b){.c{d:1}}",
        "a{@media x{@supports y{b:1}}}",
        ":slotted(a){@keyframes b{to{}}}",
        ":deep(a){b{c{}@media x{@supports y{d:1}}}}",
        "@keyframes end{}a{animation:end  1s steps(2, end), 'other' 2s;animation-name:none , end}",
    ] {
        let corrections = Corrections::default();
        assert_eq!(scoped(css, &corrections), scoped(css, &Corrections::off()), "{css}");
        assert_eq!(corrections.take(), [], "{css}");
    }
}

#[test]
fn a_correction_is_recorded_at_its_place() {
    let (css, corrections) = ("a {}\nb :deep(c, d) {}", Corrections::default());
    scoped(css, &corrections).unwrap();
    assert_eq!(corrections.take().iter().map(|(_, span)| &css[*span]).collect::<Vec<_>>(), [":deep"]);
}

#[test]
fn copies_are_bounded() {
    for css in [":deep(a, b) ".repeat(40) + "{}", "a, :global(b){c:1;".repeat(40) + &"}".repeat(40)] {
        assert!(scoped(&css, &Corrections::default()).unwrap_err().message.contains("too many branches"));
    }
}
