//! Render code small enough to read the whole of.

use oxc_allocator::Allocator;
use vuelo_source::{Binding, Bindings, Code, Writer};
use vuelo_template::backend::{Backend, Head, Options, Template};
use vuelo_template::{Arena, Dialect, ParseOptions, parse};
use vuelo_vapor::Vapor;

/// The render code on one line, and the codes of the errors and then the warnings.
fn compile(source: &str, head: Head) -> (String, Vec<Code>) {
    let kinds = [
        ("count", Binding::SetupRef),
        ("plain", Binding::SetupLet),
        ("size", Binding::Props),
        ("label", Binding::PropsAliased),
    ];
    let prop_aliases = [("label", "aria-label")].into_iter().collect();
    let bindings = Bindings { kinds: kinds.into_iter().collect(), prop_aliases, ..Bindings::default() };
    let arena = Allocator::new();
    let document = parse(&arena, source, Dialect::Html, ParseOptions::default());
    assert_eq!(document.errors, []);
    let template = Template { arena: Arena(&arena), source, nodes: document.children };
    let options = Options { head, bindings: Some(&bindings), ..Options::default() };
    let output = Vapor.compile(template, options, &Writer::new(source, false));
    let lines: Vec<_> = output.render.code().lines().map(str::trim).collect();
    let problems = output.problems.errors.iter().chain(&output.problems.warnings);
    (lines.join(" "), problems.map(|problem| problem.code).collect())
}

#[track_caller]
fn assert_prints(source: &str, head: Head, expected: &str) {
    let (code, problems) = compile(source, head);
    assert!(code.contains(expected), "{code}");
    assert_eq!(problems, []);
}

#[test]
fn names_reach_their_variables() {
    let source = "<p>{{ [count, plain, { size }, label, other, Math.PI] }}</p>";
    let separate = r#"[_ctx.count, _ctx.plain, { size: $props.size }, $props["aria-label"], _ctx.other, Math.PI]"#;
    assert_prints(source, Head::default(), separate);
    let inline =
        r#"[count.value, _unref(plain), { size: __props.size }, __props["aria-label"], __holder_other.other, Math.PI]"#;
    assert_prints(source, Head::Inline, inline);
}

#[test]
fn a_write_to_a_let_allows_for_a_ref() {
    let assigned = "_isRef(plain) ? plain.value += count.value : plain += count.value";
    assert_prints(r#"<a @click="plain += count as number"/>"#, Head::Inline, assigned);
    assert_prints(r#"<a @click="plain++"/>"#, Head::Inline, "_isRef(plain) ? plain.value++ : plain++");
    let model = "_isRef(plain) ? (plain.value = _value) : (plain = _value)";
    assert_prints(r#"<input v-model="plain">"#, Head::Inline, model);
}

#[test]
fn a_loops_variable_hides_the_scripts() {
    assert_prints(
        r#"<p v-for="plain in count">{{ plain.a }}</p>"#,
        Head::Inline,
        "_toDisplayString(_for_item0.value.a)",
    );
}

#[test]
fn an_effect_reads_a_repeated_name_once() {
    let source = r#"<p :id="count" :title="count + 1"/>"#;
    assert_prints(source, Head::Inline, "const _count = count.value");
    assert_prints(source, Head::Inline, r#"_setProp(n0, "title", _count + 1)"#);
}

#[test]
fn assignments_that_would_double_without_end_are_refused() {
    let chain = |count| compile(&format!(r#"<a @click="{}1"/>"#, "plain = ".repeat(count)), Head::Inline).1;
    assert_eq!(chain(12), []);
    assert_eq!(chain(13), [Code::Named("nesting-too-deep")]);
}
