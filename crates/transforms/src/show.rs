//! The parsed tree, packed. JavaScript builds Vue's nodes from it, and `read.js` gives its grammar.

use vuelo_source::{Packer, Span, span_in};
use vuelo_template::Expr;
use vuelo_template::ast::{Argument, Element, Kind, Node, Prop, Value};

use crate::offsets::Offsets;
use crate::{form, node_type};

/// `nodes`, which were parsed from `source`.
pub fn show(nodes: &[Node], source: &str) -> String {
    let out = Packer(String::with_capacity(source.len() / 2));
    let mut list = List { source, offsets: Offsets::new(source), out };
    list.nodes(nodes);
    list.out.0
}

/// Every prop, in the order in which it is shown. An edited tree names those that it keeps by their index here.
pub(crate) fn shown_props<'a>(nodes: &[Node<'a>], found: &mut Vec<&'a Prop<'a>>) {
    for element in nodes.iter().filter_map(|node| node.element()) {
        found.extend(element.props);
        shown_props(element.children, found);
    }
}

struct List<'a> {
    source: &'a str,
    offsets: Offsets<'a>,
    out: Packer,
}

impl<'a> List<'a> {
    fn range(&mut self, span: Span) {
        let (start, end) = self.offsets.units(span);
        self.out.number(start);
        self.out.number(end - start);
    }

    fn value(&mut self, form: u8, text: &'a str, span: Span) {
        let is_own = span_in(self.source, text) != Some(span);
        self.out.number(2 * (form + 1) + u8::from(is_own));
        self.range(span);
        if is_own {
            self.out.text(text);
        }
    }

    fn text(&mut self, text: &'a str, otherwise: Span) {
        self.value(form::TEXT, text, span_in(self.source, text).unwrap_or(otherwise));
    }

    fn written(&mut self, expr: &Expr<'a>) {
        self.value(form::WRITTEN, expr.text, expr.span);
    }

    fn none(&mut self) {
        self.out.number(0u8);
    }

    fn nodes(&mut self, nodes: &[Node<'a>]) {
        self.out.number(nodes.len() as u32);
        for node in nodes {
            let (kind, span) = match *node {
                Node::Text(_, span) => (node_type::TEXT, span),
                Node::Comment(_, span) => (node_type::COMMENT, span),
                Node::Interpolation(_, span) => (node_type::INTERPOLATION, span),
                Node::Element(element) => (node_type::ELEMENT, element.span),
            };
            self.out.number(kind);
            self.range(span);
            match *node {
                Node::Text(text, _) | Node::Comment(text, _) => self.text(text, span),
                Node::Interpolation(expr, _) => self.written(expr),
                Node::Element(element) => self.element(element),
            }
        }
    }

    fn element(&mut self, element: &Element<'a>) {
        self.out.text(element.tag);
        self.out.number(element.role as u8);
        self.out.number(element.namespace as u8);
        self.out.number(element.props.len() as u32);
        for prop in element.props {
            self.prop(prop);
        }
        self.nodes(element.children);
        self.out.number(element.content.start == element.span.end && self.source[element.span].ends_with("/>"));
    }

    fn prop(&mut self, prop: &Prop<'a>) {
        self.range(prop.span);
        self.out.text(prop.name);
        self.out.number(prop.kind != Kind::Attribute);
        match prop.argument {
            Argument::None => self.none(),
            Argument::Static(name) => self.text(name, prop.span),
            Argument::Dynamic(expr) => self.written(expr),
        }
        self.out.number(prop.modifiers.len() as u32);
        for modifier in prop.modifiers {
            self.out.text(modifier);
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
