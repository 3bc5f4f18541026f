//! The parsed tree as nested JSON arrays, from which JavaScript builds Vue's nodes.

use serde::{Serialize, Serializer};
use vuelo_source::{Span, span_in};

use super::offsets::Offsets;
use super::{form, node_type};
use crate::Expr;
use crate::ast::{Argument, Kind, Node, Prop, Value};

/// `nodes`, which were parsed from `source`.
pub fn show(nodes: &[Node], source: &str) -> String {
    let text = Source { text: source, offsets: Offsets::new(source) };
    serde_json::to_string(&List(nodes, &text)).expect("a tree is plain data")
}

struct Source<'s> {
    text: &'s str,
    offsets: Offsets,
}

type Record<'a> = (u8, &'a str, u32, u32);

impl Source<'_> {
    fn record<'a>(&self, form: u8, text: &'a str, span: Span) -> Record<'a> {
        let (start, end) = self.offsets.units(span);
        (form, text, start, end)
    }

    fn written<'a>(&self, expr: &Expr<'a>) -> Record<'a> {
        self.record(form::WRITTEN, expr.text, expr.span)
    }
}

struct List<'l, T>(&'l [T], &'l Source<'l>);
struct Item<'l, T>(&'l T, &'l Source<'l>);

impl<'l, T> Serialize for List<'l, T>
where
    Item<'l, T>: Serialize,
{
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().map(|item| Item(item, self.1)))
    }
}

impl Serialize for Item<'_, Node<'_>> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let source = self.1;
        let (kind, span, value) = match *self.0 {
            Node::Text(text, span) => (node_type::TEXT, span, (form::TEXT, text, 0, 0)),
            Node::Comment(text, span) => (node_type::COMMENT, span, (form::TEXT, text, 0, 0)),
            Node::Interpolation(expr, span) => (node_type::INTERPOLATION, span, source.written(expr)),
            Node::Element(element) => {
                let (start, end) = source.offsets.units(element.span);
                let closes_itself =
                    element.content.start == element.span.end && source.text[element.span].ends_with("/>");
                let (role, namespace) = (element.role as u8, element.namespace as u8);
                let (props, children) = (List(element.props, source), List(element.children, source));
                return (node_type::ELEMENT, start, end, element.tag, role, namespace, props, children, closes_itself)
                    .serialize(out);
            }
        };
        let (start, end) = source.offsets.units(span);
        (kind, start, end, value).serialize(out)
    }
}

impl Serialize for Item<'_, Prop<'_>> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Item(prop, source) = *self;
        let argument = match prop.argument {
            Argument::None => None,
            Argument::Static(name) => {
                Some(source.record(form::TEXT, name, span_in(source.text, name).unwrap_or(prop.span)))
            }
            Argument::Dynamic(expr) => Some(source.written(expr)),
        };
        let (value, v_for) = match prop.value {
            Value::None => (None, None),
            Value::Text(text) => (Some((form::TEXT, text, 0, 0)), None),
            Value::Expr(expr) => (Some(source.written(expr)), None),
            Value::Loop(v_for) => {
                let [value, key, index] = v_for.aliases.map(|alias| alias.map(|alias| source.written(alias)));
                (None, Some((source.written(v_for.source), value, key, index)))
            }
        };
        let (start, end) = source.offsets.units(prop.span);
        (start, end, prop.name, prop.kind != Kind::Attribute, argument, prop.modifiers, value, v_for).serialize(out)
    }
}
