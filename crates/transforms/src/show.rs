//! The parsed tree, in the form from which JavaScript builds Vue's nodes.

use serde::Serialize;
use ts_rs::TS;
use vuelo_source::{Span, span_in};
use vuelo_template::Expr;
use vuelo_template::ast::{Argument, Element, Kind, Node, Prop, Value};

use crate::offsets::Offsets;
use crate::records::node_type;

/// A parsed template as one flat list, since `JSON.parse` takes several times as long over objects. Offsets count
/// UTF-16 units.
///
/// ```text
/// nodes   = count (type start end (element | value))*
/// element = tag tagType ns isSelfClosing count prop* nodes
/// prop    = start end name isDirective argument:value count modifier* value isLoop (source:value value value value)?
/// value   = null | text | start end (expressionText | null)
/// ```
///
/// An expression without a text of its own is that range of the source.
#[derive(Debug, Serialize, TS)]
pub struct TemplateTree<'a>(#[ts(type = "(number | string | null)[]")] Vec<Item<'a>>);

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Item<'a> {
    Number(u32),
    Text(&'a str),
    None,
}

/// The tree for `nodes`, which were parsed from `source`. Of an expression it takes only the text and the place.
pub fn show<'a>(nodes: &[Node<'a>], source: &'a str) -> TemplateTree<'a> {
    let mut list = List { source, offsets: Offsets::new(source), items: Vec::with_capacity(256) };
    list.nodes(nodes);
    TemplateTree(list.items)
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
    items: Vec<Item<'a>>,
}

impl<'a> List<'a> {
    fn number(&mut self, number: impl Into<u32>) {
        self.items.push(Item::Number(number.into()));
    }

    fn text(&mut self, text: &'a str) {
        self.items.push(Item::Text(text));
    }

    fn range(&mut self, span: Span) {
        let (start, end) = self.offsets.units(span);
        self.items.extend([Item::Number(start), Item::Number(end)]);
    }

    fn expression(&mut self, expr: Option<&Expr<'a>>) {
        let Some(expr) = expr else { return self.items.push(Item::None) };
        self.range(expr.span);
        let is_slice = span_in(self.source, expr.text) == Some(expr.span);
        self.items.push(if is_slice { Item::None } else { Item::Text(expr.text) });
    }

    fn nodes(&mut self, nodes: &[Node<'a>]) {
        self.number(nodes.len() as u32);
        for &node in nodes {
            self.number(match node {
                Node::Element(_) => node_type::ELEMENT,
                Node::Text(..) => node_type::TEXT,
                Node::Comment(..) => node_type::COMMENT,
                Node::Interpolation(..) => node_type::INTERPOLATION,
            });
            self.range(node.span());
            match node {
                Node::Element(element) => self.element(element),
                Node::Text(text, _) | Node::Comment(text, _) => self.text(text),
                Node::Interpolation(expr, _) => self.expression(Some(expr)),
            }
        }
    }

    fn element(&mut self, element: &Element<'a>) {
        self.text(element.tag);
        self.number(element.role as u8);
        self.number(element.namespace as u8);
        self.number(element.content.start == element.span.end && self.source[element.span].ends_with("/>"));
        self.number(element.props.len() as u32);
        element.props.iter().for_each(|prop| self.prop(prop));
        self.nodes(element.children);
    }

    fn prop(&mut self, prop: &Prop<'a>) {
        self.range(prop.span);
        self.text(prop.name);
        self.number(prop.kind != Kind::Attribute);
        match prop.argument {
            Argument::None => self.expression(None),
            Argument::Static(name) => self.text(name),
            Argument::Dynamic(expr) => self.expression(Some(expr)),
        }
        self.number(prop.modifiers.len() as u32);
        prop.modifiers.iter().for_each(|modifier| self.text(modifier));
        match prop.value {
            Value::Text(text) => self.text(text),
            _ => self.expression(prop.expr()),
        }
        self.number(matches!(prop.value, Value::Loop(_)));
        if let Value::Loop(v_for) = prop.value {
            [Some(v_for.source)].into_iter().chain(v_for.aliases).for_each(|part| self.expression(part));
        }
    }
}
