//! A correction is recorded exactly where it changes the code. `test/corrections` runs that code.

use oxc_allocator::Allocator;
use vuelo_source::{Binding, Bindings, Corrections, Writer};
use vuelo_template::backend::{Backend, Head, Options, Target, Template};
use vuelo_template::{Arena, AssetUrls, Dialect, ParseOptions, parse};
use vuelo_vdom::Vdom;

fn compile(source: &str, target: Target, corrections: &Corrections) -> String {
    let arena = Allocator::new();
    let document = parse(&arena, source, Dialect::Html, ParseOptions::default());
    let kinds = ["tile", "routeMap", "RouteMap"].map(|name| (name, Binding::SetupConst));
    let kinds = kinds.into_iter().chain([("loose", Binding::SetupLet)]);
    let namesakes = [("routeMap", "RouteMap")].into_iter().collect();
    let bindings = Bindings { kinds: kinds.collect(), namesakes, ..Bindings::default() };
    let options = Options {
        target,
        head: Head::Inline,
        development: true,
        hoist_static: true,
        bindings: Some(&bindings),
        asset_urls: Some(AssetUrls::default()),
        corrections: Some(corrections),
        ..Options::default()
    };
    let template = Template { arena: Arena(&arena), source, nodes: document.children };
    let output = Vdom::default().compile(template, options, &Writer::new(source, false));
    assert!(document.errors.is_empty() && output.problems.errors.is_empty(), "{source}");
    [output.preamble.code(), output.render.code()].concat()
}

/// `expected` is a code, or empty.
fn check(source: &str, target: Target, expected: &str) {
    let corrections = Corrections::default();
    let is_changed = compile(source, target, &corrections) != compile(source, target, &Corrections::off());
    let mut codes: Vec<_> = corrections.take().iter().map(|(correction, _)| correction.code).collect();
    codes.dedup();
    assert_eq!((&*codes.join(" "), is_changed), (expected, !expected.is_empty()), "{source}");
}

#[test]
fn on_the_client() {
    for (source, expected) in [
        (r#"<p @click="let a = 1; f(a)"/>"#, "expression-scope"),
        (r#"<A #default="{ a = function f() { f() } }">b</A>"#, "expression-scope"),
        (r#"<p @click="() => { const a = 1; function f() { f(a) } }"/>"#, ""),
        (r#"<p v-for="f in a" @click="function f() { f() }"/>"#, ""),
        (r#"<p @click="function tile() { tile() }"/>"#, ""),
        (r#"<p v-for="a in b"><b v-once>{{ a }}</b></p>"#, "row-cache"),
        (r#"<p v-for="a in b"><b v-for="c in a" v-memo="[c]"/></p>"#, "row-cache"),
        (r#"<p v-for="a in b"><b v-once>text</b></p>"#, ""),
        (r#"<p v-for="a in b" v-once><b v-once>{{ a }}</b></p>"#, ""),
        (r#"<p v-for="a in b" v-memo="[a]"/><b v-once>{{ c }}</b>"#, ""),
        (r#"<a v-if="b"/><p v-else v-once/>"#, "once-branch"),
        (r#"<tile v-for="tile in a"/>"#, "hidden-variable"),
        (r#"<tile v-for="a in tile"/>"#, ""),
        (r#"<p @click="a && loose++"/>"#, "let-write"),
        (r#"<p @click="[loose] = a"/>"#, "let-write"),
        (r#"<p @click="a && (loose++); a ? loose++ : f(--loose); a + b++"/>"#, ""),
        (r#"<p style="a: 'b;c'"/>"#, "quoted-style"),
        (r#"<p style="a: url('b;c'); d: 'e'"/>"#, ""),
        ("<route-map/>", "hidden-component"),
        ("<RouteMap/>", ""),
        (r#"<img srcset="./a,b.png 2x">"#, "srcset-url"),
        (r#"<img srcset="./a.png,./b.png 2x,"><img srcset="data:image/png;base64,AA 1x, ./b.png 2x">"#, ""),
        (r#"<img srcset="https://a.test/w_1,h_1/b.png 1x">"#, ""),
    ] {
        check(source, Target::Client, expected);
    }
}

#[test]
fn on_the_server() {
    for (source, expected) in [
        (r#"<select :value="a"><option value="b"/></select>"#, "server-select"),
        (r#"<select v-model="a"><option>b</option></select>"#, "server-select"),
        (r#"<select v-model="a"><optgroup><option v-for="b in c" :value="b"/></optgroup></select>"#, ""),
        ("<select><option>b</option></select>", ""),
        (r#"<component :is="a" v-text="b"/>"#, "server-content"),
        (r#"<TransitionGroup v-bind="a"/>"#, "server-group-tag"),
        (r#"<TransitionGroup v-bind="a" tag="ul"/><TransitionGroup/>"#, ""),
        (r#"<TransitionGroup tag="ul" name="a"/>"#, "server-group-props"),
        (r#"<TransitionGroup tag="ul" id="a"/><TransitionGroup name="a"/>"#, ""),
        (r#"<p class="" :class="a"/>"#, "server-class"),
        (r#"<A><p v-for="a in b" v-memo="[a]"/></A>"#, "server-memo"),
        (r#"<p v-for="a in b" v-memo="[a]"><b v-once @click="let c; f(c)">{{ a }}</b></p>"#, ""),
    ] {
        check(&format!("<main>{source}</main>"), Target::Server, expected);
    }
    check(r#"<a v-if="b"/><!-- c --><p v-else/>"#, Target::Server, "server-attrs");
    check(r#"<a v-if="b"/><!-- c --><slot v-else/>"#, Target::Server, "");
}

#[test]
fn static_html_is_kept_only_where_a_browser_keeps_it() {
    let rearranged = [
        "<p><b><div/></b></p>",
        "<a><b><a/></b></a>",
        "<button><b><button/></b></button>",
        "<form><div><form/></div></form>",
        "<li><div><li/></div></li>",
        "<dd><b><dt/></b></dd>",
        "<h1><h2/></h1>",
        "<table><tr/></table>",
        "<table><tbody>text</tbody></table>",
        "<div><td/></div>",
        "<svg><g><span/></g></svg>",
        "<select><div/></select>",
        "<ruby><rt><rp/></rt></ruby>",
        "<pre>\n\ntext</pre>",
        r#"<p v-html="'<div></div>'"/>"#,
        r#"<div v-html="'<b>'"/>"#,
    ];
    let kept = [
        "<p><button><div/></button></p>",
        "<li><ul><li/></ul></li>",
        "<a><object><a/></object></a>",
        r#"<table><tbody><tr><td>a</td><input type="hidden"></tr></tbody></table>"#,
        "<p><svg><a/><foreignObject><div/></foreignObject></svg></p>",
        "<select><optgroup><option>a</option></optgroup><hr></select>",
        "<pre>\ntext</pre>",
        r#"<p v-html="'<b>a</b>'"/>"#,
    ];
    for (sources, expected) in [(&rearranged[..], "static-html"), (&kept[..], "")] {
        for source in sources {
            check(&format!("<main>{source}{}</main>", "<br>".repeat(20)), Target::Client, expected);
        }
    }
}
