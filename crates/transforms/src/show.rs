//! The parsed tree, in the form from which JavaScript builds Vue's nodes.

use std::ops::Not;

use serde::Serialize;
use ts_rs::TS;
use vuelo_template::Expr;
use vuelo_template::ast::{Argument, Element, Kind, Loop, Namespace, Node, Prop, Value};

use crate::offsets::Offsets;
use crate::records::{ExpressionRecord, LeafRecord, LoopRecord, PropRecord, ValueRecord, node_type};

/// A parsed template, for users' transforms. Offsets count UTF-16 units.
#[derive(Debug, Serialize, TS)]
pub struct TemplateTree<'a> {
    children: Vec<ParsedNode<'a>>,
}

#[derive(Debug, Serialize, TS)]
#[serde(untagged)]
pub enum ParsedNode<'a> {
    Element(ParsedElement<'a>),
    Leaf(LeafRecord<'a>),
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ParsedElement<'a> {
    start: u32,
    end: u32,
    tag: &'a str,
    /// Vue's `ElementTypes`.
    tag_type: u8,
    props: Vec<PropRecord<'a>>,
    children: Vec<ParsedNode<'a>>,
    /// Vue's `Namespaces`. Absent for HTML.
    #[serde(skip_serializing_if = "Option::is_none")]
    ns: Option<u8>,
    #[serde(skip_serializing_if = "Not::not")]
    #[ts(as = "Option<bool>")]
    is_self_closing: bool,
}

/// The tree for `nodes`, which were parsed from `source`. Of an expression it takes only the text and the place.
pub fn show<'a>(nodes: &[Node<'a>], source: &'a str) -> TemplateTree<'a> {
    TemplateTree { children: Recorder { source, offsets: Offsets::new(source) }.nodes(nodes) }
}

/// Every prop, in the order in which it is shown. An edited tree names those that it keeps by their index here.
pub(crate) fn shown_props<'a>(nodes: &[Node<'a>], found: &mut Vec<&'a Prop<'a>>) {
    for element in nodes.iter().filter_map(|node| node.element()) {
        found.extend(element.props);
        shown_props(element.children, found);
    }
}

struct Recorder<'a> {
    source: &'a str,
    offsets: Offsets<'a>,
}

impl<'a> Recorder<'a> {
    fn nodes(&self, nodes: &[Node<'a>]) -> Vec<ParsedNode<'a>> {
        nodes.iter().map(|&node| self.node(node)).collect()
    }

    fn node(&self, node: Node<'a>) -> ParsedNode<'a> {
        let (node_type, value) = match node {
            Node::Element(element) => return ParsedNode::Element(self.element(element)),
            Node::Text(text, _) => (node_type::TEXT, ValueRecord::Text(text.into())),
            Node::Comment(text, _) => (node_type::COMMENT, ValueRecord::Text(text.into())),
            Node::Interpolation(expr, _) => (node_type::INTERPOLATION, ValueRecord::Expression(self.expression(expr))),
        };
        let (start, end) = self.offsets.units(node.span());
        ParsedNode::Leaf(LeafRecord { node_type, start, end, value })
    }

    fn element(&self, element: &Element<'a>) -> ParsedElement<'a> {
        let (start, end) = self.offsets.units(element.span);
        ParsedElement {
            start,
            end,
            tag: element.tag,
            tag_type: element.role as u8,
            props: element.props.iter().map(|prop| self.prop(prop)).collect(),
            children: self.nodes(element.children),
            ns: (element.namespace != Namespace::Html).then_some(element.namespace as u8),
            is_self_closing: element.content.start == element.span.end && self.source[element.span].ends_with("/>"),
        }
    }

    fn prop(&self, prop: &Prop<'a>) -> PropRecord<'a> {
        let (start, end) = self.offsets.units(prop.span);
        let (value, v_for) = match prop.value {
            Value::None => (None, None),
            Value::Text(text) => (Some(ValueRecord::Text(text.into())), None),
            Value::Expr(expr) => (Some(ValueRecord::Expression(self.expression(expr))), None),
            Value::Loop(v_for) => (None, Some(Box::new(self.v_for(v_for)))),
        };
        let argument = match prop.argument {
            Argument::None => None,
            Argument::Static(name) => Some(ValueRecord::Text(name.into())),
            Argument::Dynamic(expr) => Some(ValueRecord::Expression(self.expression(expr))),
        };
        let modifiers = prop.modifiers.iter().map(|&modifier| modifier.into()).collect();
        let is_directive = prop.kind != Kind::Attribute;
        PropRecord { start, end, name: prop.name.into(), value, is_directive, argument, modifiers, v_for }
    }

    fn v_for(&self, v_for: &Loop<'a>) -> LoopRecord<'a> {
        let [value, key, index] = v_for.aliases.map(|alias| Some(self.expression(alias?)));
        LoopRecord { source: self.expression(v_for.source), value, key, index }
    }

    fn expression(&self, expr: &Expr<'a>) -> ExpressionRecord<'a> {
        let (start, end) = self.offsets.units(expr.span);
        ExpressionRecord { text: expr.text.into(), start, end, ..ExpressionRecord::default() }
    }
}
