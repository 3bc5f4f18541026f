//! Each correction changes the code that it is about, is recorded, and leaves the neighbouring forms alone.

use oxc_allocator::Allocator;
use vuelo_source::{Binding, Bindings, Code, Corrections, Writer};
use vuelo_template::backend::{Backend, Head, Options, Template};
use vuelo_template::{Arena, Dialect, ParseOptions, parse};
use vuelo_vapor::Vapor;

/// The module, and the codes of its errors.
fn compile(source: &str, head: Head, corrections: &Corrections) -> (String, Vec<Code>) {
    let kinds = [
        ("a", Binding::SetupRef),
        ("b", Binding::SetupRef),
        ("Error", Binding::SetupRef),
        ("View", Binding::SetupRef),
        ("Chart", Binding::SetupMaybeRef),
        ("state", Binding::SetupReactiveConst),
        ("stored", Binding::Data),
    ];
    let bindings = Bindings { kinds: kinds.into_iter().collect(), ..Bindings::default() };
    let arena = Allocator::new();
    let document = parse(&arena, source, Dialect::Html, ParseOptions::default());
    assert_eq!(document.errors, []);
    let template = Template { arena: Arena(&arena), source, nodes: document.children };
    let (bindings, corrections) = (Some(&bindings), Some(corrections));
    let options = Options { head, bindings, corrections, ..Options::default() };
    let output = Vapor.compile(template, options, &Writer::new(source, false));
    let errors = output.problems.errors.iter().map(|error| error.code).collect();
    ([output.preamble.code(), output.render.code()].concat(), errors)
}

#[track_caller]
fn assert_corrects(source: &str, head: Head, code: &str, [wrong, right]: [&str; 2]) {
    let corrections = Corrections::default();
    let (ours, vues) = (compile(source, head, &corrections).0, compile(source, head, &Corrections::new(true)).0);
    assert!(ours.contains(right) && !ours.contains(wrong), "{ours}");
    assert!(vues.contains(wrong), "{vues}");
    let made = corrections.take();
    assert!(!made.is_empty() && made.iter().all(|(kind, _)| kind.code == code), "{made:?}");
}

#[test]
fn wrong_code_is_corrected() {
    for (source, code, forms) in [
        ("{{ $t(a) }}", "vapor-global-property", ["($t(a.value))", "(__holder_$t.$t(a.value))"]),
        ("<p>{{ Error }}</p>", "vapor-hidden-global", ["(Error)", "() => _setText(x0, _toDisplayString(Error.value))"]),
        ("&lt;b>", "vapor-text", [r#"_template("<b>""#, r#"_setText(n0, "<b>")"#]),
        ("<template>a & b</template>", "vapor-text", ["a &amp; b", r#"_template("a & b""#]),
        (r#"<p id="&amp;lt;"/>"#, "vapor-attribute", ["id=&lt;", "id=&amp;lt;"]),
        (r#"<p :innerHTML="'a'"/>"#, "vapor-literal-property", ["innerHTML=a", r#"_setHtml(n0, "a")"#]),
        (r#"<video :playsinline="0"/>"#, "vapor-boolean-attribute", ["playsinline=0", ": null)(0)"]),
        (r#"<p :style="{ MozTabSize: 1 }"/>"#, "vapor-vendor-style", ["=moz-tab", "=-moz-tab"]),
        (r#"<svg><a :href="a"/></svg>"#, "vapor-svg-link", ["_setProp(", r#"_setAttr(n0, "href", a.value, true)"#]),
        (r#"<p :[a]="1"/>"#, "vapor-null-argument", ["[a.value]", r#"[(a.value) || ""]"#]),
        (r#"<input :type v-model="a" v-for="type in b">"#, "vapor-shorthand", ["TextModel", "DynamicModel"]),
        (r#"<p :id="new Chart()"/>"#, "vapor-precedence", ["new _unref", "new (_unref(Chart))()"]),
        (r#"<A v-model:[a?a:b]="b"/>"#, "vapor-precedence", [r#":" + a.value"#, r#":" + (a.value?a.value:b.value)"#]),
        (r#"<input v-model="a!.c">"#, "vapor-model-target", ["a.value = _value", "a.value.c = _value"]),
        (r#"<p :id="b && a.c" :lang="b ? a.c : 1"/>"#, "vapor-early-read", ["const _a_c", "b.value && a.value.c"]),
        (r#"<p v-for="{ c } = b in a" :id="c"/>"#, "vapor-pattern-default", ["value.c", "() => (b.value)).c"]),
        ("<div><form><div/></form><p/></div>", "vapor-end-tag", ["<div></form>", "<div></div></form>"]),
        ("<div><div><form/></div><form/></div>", "vapor-end-tag", ["<form></div>", "<form></form></div>"]),
        ("<ul><li><ul><li/></ul></li><li/></ul>", "vapor-end-tag", ["</li></li>", "</li></ul></li>"]),
        ("<div><audio><p/></audio><i/></div>", "vapor-end-tag", ["<p></audio>", "<p></p></audio>"]),
        ("<div><p><math><mi/></math></p><i/></div>", "vapor-end-tag", ["<mi></p>", "<mi></mi></p>"]),
        ("<svg><foreignObject><span/></foreignObject><g/></svg>", "vapor-end-tag", ["<span></f", "</span></f"]),
        ("<A>&nbsp;</A>", "vapor-blank-slot", ["null, null, true", "_template("]),
        (
            r#"<select :value="a"><option :value="b"/></select>"#,
            "vapor-select-value",
            ["a.value)\n_setValue(n0", "b.value)\n_setValue(n1"],
        ),
        (r#"<A style="b: 'c;d'"/>"#, "quoted-style", ["c;d", r"c\\3b d"]),
        ("<keep-alive/>", "vapor-component-tag", ["keep-alive", "_createComponent(_VaporKeepAlive"]),
        ("<View/>", "vapor-changing-tag", ["_createComponent(", "_createDynamicComponent(() => (View.value)"]),
    ] {
        assert_corrects(source, Head::Inline, code, forms);
    }
    let unwrapped = ["$slots) {\nconst n0", "_ctx = _proxyRefs(_ctx)"];
    assert_corrects(r#"<p :id="a"/>"#, Head::default(), "vapor-unwrapped-ref", unwrapped);
}

#[test]
fn right_code_is_left_alone() {
    for source in [
        "{{ __VERSION__ }} {{ Math.PI }}",
        "a &lt;b> <p>&lt;b></p><iframe>a</iframe>",
        r#"<a href="?a=1&copy=2&b" title="a & b"/>"#,
        r#"<video :playsinline="true" :autoplay="false"/>"#,
        r#"<p :[`data-${a}`]="1"/>"#,
        r#"<p :id="new (a ? Chart : b)(Chart)"/>"#,
        r#"<A><template v-if="(a ? b : 1)" #c/></A>"#,
        r#"<A #="{ c } = {}">{{ c }}</A>"#,
        r#"<A #="{ Row }"><Row v-for="Row in a"/></A><Row/>"#,
        r#"<p :id="a && a.c" :lang="a && a.c"/>"#,
        r#"<p :id="a.c" :lang="b && a.d" :dir="b ? a.d : 1"/>"#,
        r#"<p :id="b ? a.c + 1 : a.c"/>"#,
        "<div><form><p/></form><div><form/></div><section><ul><li/></ul></section><p><svg><g/></svg></p><i/></div>",
        "<A> </A><div><form><div/></form></div>",
        r#"<select :value="a"><option value="c">{{ b }}</option></select>"#,
        r#"<p style="b: 'c;d'"/>"#,
        r#"<p :id="b && state.c + a?.c" :lang="b ? state.c : a?.c"/>"#,
    ] {
        let corrections = Corrections::default();
        let ours = compile(source, Head::Inline, &corrections);
        assert_eq!(ours, compile(source, Head::Inline, &Corrections::new(true)));
        assert_eq!(corrections.take(), [], "{source}");
    }
}

#[test]
fn the_options_api_is_refused() {
    for head in [Head::Inline, Head::default()] {
        let errors = compile(r#"<p @click="delete stored"/>"#, head, &Corrections::default()).1;
        assert!(errors.contains(&Code::Named("vapor-unsupported")), "{errors:?}");
    }
}

#[test]
fn locals_whose_texts_differ_only_outside_ascii_are_numbered_in_turn() {
    let source = ["一", "二", "三"].map(|key| format!(r#"<p :id="a['{key}']" :lang="a['{key}']"/>"#)).concat();
    let code = compile(&source, Head::Inline, &Corrections::default()).0;
    for declaration in ["_a_1 = _a['一']", "_a_2 = _a['二']", "_a_3 = _a['三']"] {
        assert!(code.contains(declaration), "{code}");
    }
}
