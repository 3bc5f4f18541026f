//! The parsed tree as a run of numbers, from which JavaScript builds Vue's nodes. `read.js` gives its grammar.
//!
//! `JSON.parse` is slow at making arrays, strings and even numbers, so text is a range wherever it can be.

use vuelo_source::{Span, span_in};

use super::offsets::Offsets;
use super::{form, node_type};
use crate::Expr;
use crate::ast::{Argument, Element, Kind, Node, Prop, Value};

/// `nodes`, which were parsed from `source`.
pub fn show(nodes: &[Node], source: &str) -> String {
    let mut list = List { source, offsets: Offsets::new(source), strings: Vec::new(), numbers: String::new() };
    list.nodes(nodes);
    let strings = serde_json::to_string(&list.strings).expect("strings are plain data");
    [&strings, "\n", &list.numbers].concat()
}

/// Every prop, in the order in which it is shown. An edited tree names those that it keeps by their index here.
pub(super) fn shown_props<'a>(nodes: &[Node<'a>], found: &mut Vec<&'a Prop<'a>>) {
    for element in nodes.iter().filter_map(|node| node.element()) {
        found.extend(element.props);
        shown_props(element.children, found);
    }
}

struct List<'a> {
    source: &'a str,
    offsets: Offsets<'a>,
    /// Each text that is no range of the source.
    strings: Vec<&'a str>,
    numbers: String,
}

impl<'a> List<'a> {
    fn number(&mut self, number: impl Into<u32>) {
        let mut rest = number.into();
        while rest >= 64 {
            self.numbers.push(char::from(rest as u8 & 63 | 64));
            rest >>= 6;
        }
        self.numbers.push(char::from(rest as u8));
    }

    fn range(&mut self, span: Span) {
        let (start, end) = self.offsets.units(span);
        self.number(start);
        self.number(end - start);
    }

    fn name(&mut self, name: &'a str) {
        let Some(span) = span_in(self.source, name) else {
            self.strings.push(name);
            return self.none();
        };
        let (start, end) = self.offsets.units(span);
        self.number(start + 1);
        self.number(end - start);
    }

    fn value(&mut self, form: u8, text: &'a str, span: Span) {
        let is_own = span_in(self.source, text) != Some(span);
        if is_own {
            self.strings.push(text);
        }
        self.number(2 * (form + 1) + u8::from(is_own));
        self.range(span);
    }

    fn text(&mut self, text: &'a str, otherwise: Span) {
        self.value(form::TEXT, text, span_in(self.source, text).unwrap_or(otherwise));
    }

    fn written(&mut self, expr: &Expr<'a>) {
        self.value(form::WRITTEN, expr.text, expr.span);
    }

    fn none(&mut self) {
        self.number(0u8);
    }

    fn nodes(&mut self, nodes: &[Node<'a>]) {
        self.number(nodes.len() as u32);
        for node in nodes {
            let (kind, span) = match *node {
                Node::Text(_, span) => (node_type::TEXT, span),
                Node::Comment(_, span) => (node_type::COMMENT, span),
                Node::Interpolation(_, span) => (node_type::INTERPOLATION, span),
                Node::Element(element) => (node_type::ELEMENT, element.span),
            };
            self.number(kind);
            self.range(span);
            match *node {
                Node::Text(text, _) | Node::Comment(text, _) => self.text(text, span),
                Node::Interpolation(expr, _) => self.written(expr),
                Node::Element(element) => self.element(element),
            }
        }
    }

    fn element(&mut self, element: &Element<'a>) {
        self.name(element.tag);
        self.number(element.role as u8);
        self.number(element.namespace as u8);
        self.number(element.props.len() as u32);
        for prop in element.props {
            self.prop(prop);
        }
        self.nodes(element.children);
        self.number(element.content.start == element.span.end && self.source[element.span].ends_with("/>"));
    }

    fn prop(&mut self, prop: &Prop<'a>) {
        self.range(prop.span);
        self.name(prop.name);
        self.number(prop.kind != Kind::Attribute);
        match prop.argument {
            Argument::None => self.none(),
            Argument::Static(name) => self.text(name, prop.span),
            Argument::Dynamic(expr) => self.written(expr),
        }
        self.number(prop.modifiers.len() as u32);
        for modifier in prop.modifiers {
            self.name(modifier);
        }
        match prop.value {
            Value::None | Value::Loop(_) => self.none(),
            Value::Text(text) => self.text(text, prop.span),
            Value::Expr(expr) => self.written(expr),
        }
        let Value::Loop(v_for) = prop.value else { return self.none() };
        self.written(v_for.source);
        for alias in v_for.aliases {
            match alias {
                Some(alias) => self.written(alias),
                None => self.none(),
            }
        }
    }
}
