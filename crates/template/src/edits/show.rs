//! The parsed tree as one flat JSON array, from which JavaScript builds Vue's nodes. `read.js` gives its grammar.
//!
//! `JSON.parse` is slow at making arrays and strings, so there is one array, and text is a range wherever it can be.

use serde::Serialize;
use vuelo_source::{Span, span_in};

use super::offsets::Offsets;
use super::{form, node_type};
use crate::Expr;
use crate::ast::{Argument, Element, Kind, Node, Prop, Value};

/// `nodes`, which were parsed from `source`.
pub fn show(nodes: &[Node], source: &str) -> String {
    let mut list = List { source, offsets: Offsets::new(source), items: Vec::with_capacity(512) };
    list.nodes(nodes);
    serde_json::to_string(&list.items).expect("a tree is plain data")
}

/// Every prop, in the order in which it is shown. An edited tree names those that it keeps by their index here.
pub(super) fn shown_props<'a>(nodes: &[Node<'a>], found: &mut Vec<&'a Prop<'a>>) {
    for element in nodes.iter().filter_map(|node| node.element()) {
        found.extend(element.props);
        shown_props(element.children, found);
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Item<'a> {
    Number(u32),
    Text(&'a str),
}

struct List<'a> {
    source: &'a str,
    offsets: Offsets<'a>,
    items: Vec<Item<'a>>,
}

impl<'a> List<'a> {
    fn number(&mut self, number: impl Into<u32>) {
        self.items.push(Item::Number(number.into()));
    }

    fn range(&mut self, span: Span) {
        let (start, end) = self.offsets.units(span);
        self.items.extend([Item::Number(start), Item::Number(end)]);
    }

    fn name(&mut self, name: &'a str) {
        match span_in(self.source, name) {
            Some(span) => self.range(span),
            None => self.items.push(Item::Text(name)),
        }
    }

    fn value(&mut self, form: u8, text: &'a str, span: Span) {
        self.number(form + 1);
        if span_in(self.source, text) != Some(span) {
            self.items.push(Item::Text(text));
        }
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
