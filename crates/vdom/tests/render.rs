//! Render functions small enough to read the whole of.

use oxc_allocator::Allocator;
use vuelo_source::{Binding, Bindings, Code, Writer};
use vuelo_template::backend::{Backend, Head, Options, Target, Template};
use vuelo_template::{Arena, Dialect, ParseOptions, parse};
use vuelo_vdom::Vdom;

/// The render function, and the codes of the errors.
fn run(source: &str, options: Options) -> (String, Vec<Code>) {
    let arena = Allocator::new();
    let document = parse(&arena, source, Dialect::Html, ParseOptions::default());
    let template = Template { arena: Arena(&arena), source, nodes: document.children };
    let output = Vdom::default().compile(template, options, &Writer::new(source, false));
    let errors = document.errors.iter().chain(&output.problems.errors).map(|error| error.code);
    (output.render.code().to_owned(), errors.collect())
}

/// The render function on one line, without its signature.
fn compile(source: &str, options: Options) -> String {
    let (code, errors) = run(source, options);
    assert_eq!(errors, []);
    let lines: Vec<_> = code.lines().map(str::trim).collect();
    lines[1..lines.len() - 1].join(" ")
}

#[test]
fn names_reach_their_variables() {
    let kinds = [("count", Binding::SetupRef), ("plain", Binding::SetupLet), ("size", Binding::Props)];
    let bindings = Bindings { kinds: kinds.into_iter().collect(), ..Bindings::default() };
    let options = Options { bindings: Some(&bindings), ..Options::default() };
    let source = "{{ [count, plain, { size }, other, Math.PI, (count => count)] }}";
    assert_eq!(
        compile(source, options),
        "return _toDisplayString([$setup.count, $setup.plain, { size: $props.size }, _ctx.other, Math.PI, (count => count)])"
    );
    assert_eq!(
        compile(source, Options { head: Head::Inline, ..options }),
        "return _toDisplayString([count.value, _unref(plain), { size: __props.size }, _ctx.other, Math.PI, (count => count)])"
    );
}

#[test]
fn branches_get_keys_and_loops_their_own_scope() {
    assert_eq!(
        compile(r#"<a v-if="x"/><b v-else v-for="y in ys" :id="y"/>"#, Options::default()),
        concat!(
            r#"return (_ctx.x) ? (_openBlock(), _createElementBlock("a", { key: 0 })) "#,
            r#": (_openBlock(true), _createElementBlock(_Fragment, { key: 1 }, _renderList(_ctx.ys, (y) => { "#,
            r#"return (_openBlock(), _createElementBlock("b", { id: y }, null, 8, ["id"])) }), 256))"#,
        )
    );
}

#[test]
fn handlers_are_cached_unless_they_use_the_scope() {
    let options = Options { cache_handlers: true, ..Options::default() };
    assert!(compile(r#"<a @click="n++"/>"#, options).contains("_cache[0] || (_cache[0] = $event => (_ctx.n++))"));
    assert!(!compile(r#"<a v-for="n in ns" @click="n++"/>"#, options).contains("_cache"));
}

#[test]
fn a_long_constant_run_becomes_html() {
    let source = format!("<div>{}</div>", r#"<i :title="1 + 1">&lt;</i>"#.repeat(5));
    let code = compile(&source, Options { hoist_static: true, ..Options::default() });
    assert!(
        code.contains(&format!(r#"_createStaticVNode("{}", 5)"#, r#"<i title=\"2\">&lt;</i>"#.repeat(5))),
        "{code}"
    );
}

#[test]
fn the_server_pushes_escaped_strings() {
    let code = compile("<p>`&lt;${a}</p><p>{{ b }}</p>", Options { target: Target::Server, ..Options::default() });
    assert_eq!(code, r"_push(`<!--[--><p>\`&lt;\${a}</p><p>${_ssrInterpolate(_ctx.b)}</p><!--]-->`)");
}

#[test]
fn every_error_is_reported_with_vues_code() {
    let (_, errors) = run("<a b b><i v-else/>{{ 1 + }}", Options { development: true, ..Options::default() });
    assert_eq!(errors, [2, 24, 46, 30].map(Code::Vue));
}
