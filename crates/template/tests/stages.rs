//! The tokenizer and the parser, on inputs small enough to read the whole result of.

use oxc_allocator::Allocator;
use vuelo_template::ast::{Argument, Kind, Namespace, Node, Role, Value};
use vuelo_template::expression::Usage;
use vuelo_template::{Dialect, ParseOptions, Token, parse, tokenize};

#[test]
fn tokenizer_cuts_at_tags_attributes_and_interpolations() {
    let source = "<a b='>' c>1 < {{ d }}</a><!--e-->";
    let texts: Vec<_> = tokenize(&Allocator::new(), source, ParseOptions::default())
        .into_iter()
        .map(|token| match token {
            Token::TagStart(span) | Token::Text(span) | Token::Interpolation(span) => &source[span],
            Token::Attribute(attribute) => &source[attribute.value.unwrap_or(attribute.name)],
            Token::TagEnd { span, .. } | Token::EndTag { span, .. } | Token::Comment { span, .. } => &source[span],
            other => panic!("unexpected {other:?}"),
        })
        .collect();
    assert_eq!(texts, ["a", ">", "c", ">", "1 < ", "{{ d }}", "</a>", "<!--e-->"]);
}

#[test]
fn parser_decodes_and_condenses_text() {
    let arena = Allocator::new();
    let document = parse(&arena, "<p>\n a &amp;\n b<i/>\n<b/> </p>", Dialect::Html, ParseOptions::default());
    let children = document.children[0].element().unwrap().children;
    assert!(matches!(children, [Node::Text(" a & b", _), Node::Element(_), Node::Element(_)]));
}

#[test]
fn parser_takes_directives_apart() {
    let arena = Allocator::new();
    let document =
        parse(&arena, r#"<My-el @[a.b].stop="c" v-for="(d, e) of f"/>"#, Dialect::Html, ParseOptions::default());
    let element = document.children[0].element().unwrap();
    let [listener, repeat] = element.props else { panic!("expected two props") };
    assert_eq!((element.role, listener.kind, listener.modifiers), (Role::Component, Kind::On, &["stop"][..]));
    assert!(matches!(listener.argument, Argument::Dynamic(event) if event.text == "a.b"));
    let Value::Loop(v_for) = repeat.value else { panic!("expected a loop") };
    assert_eq!(v_for.aliases.map(|alias| alias.map(|alias| alias.text)), [Some("d"), Some("e"), None]);
}

#[test]
fn parser_follows_namespaces_and_v_pre() {
    let arena = Allocator::new();
    let source = "<svg><foreignObject><p v-pre :a='b'>{{ c }}</p></foreignObject></svg>";
    let svg = parse(&arena, source, Dialect::Html, ParseOptions::default()).children[0].element().unwrap();
    let paragraph = svg.children[0].element().unwrap().children[0].element().unwrap();
    assert_eq!((svg.namespace, paragraph.namespace), (Namespace::Svg, Namespace::Html));
    assert_eq!((paragraph.props[0].kind, paragraph.props[0].name), (Kind::Attribute, ":a"));
    assert!(matches!(paragraph.children, [Node::Text("{{ c }}", _)]));
}

#[test]
fn a_handler_declares_its_own_names_unless_vue_is_followed() {
    let arena = Allocator::new();
    for (misjudges_scopes, expected) in [(false, Usage::Name), (true, Usage::Read)] {
        let options = ParseOptions { misjudges_scopes, ..Default::default() };
        let document = parse(&arena, r#"<p @click="let a; f(a)"/>"#, Dialect::Html, options);
        let handler = document.children[0].element().unwrap().props[0].expr().unwrap();
        assert_eq!(handler.identifiers.last().unwrap().usage, expected);
    }
}
