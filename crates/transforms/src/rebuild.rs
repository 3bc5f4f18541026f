//! Builds the tree that the transforms left, from a table in which children come before their parents.

use serde::Deserialize;
use vuelo_source::{Diagnostic, Span};
use vuelo_template::ast::{Annotation, Argument, Element, Kind, Loop, Namespace, Node, Prop, Role, Value};
use vuelo_template::expression::{ExpressionParser, Grammar};
use vuelo_template::{Arena, Expr, MAX_DEPTH};

use crate::offsets::Offsets;
use crate::show::shown_props;
use crate::{ChangedTree, Compiled, ElementChange, Finished, Origin, Text, UserChanges, form, node_type};

/// Wrapping each element of the deepest template in another is still allowed.
const MAX_EDITED_DEPTH: usize = 2 * MAX_DEPTH;

#[derive(Debug, Deserialize)]
pub struct Table {
    rows: Vec<Row>,
    top: Vec<usize>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Row {
    Leaf(u8, u32, u32, Record),
    Element(ElementRow),
}

/// A form, a text and its place.
#[derive(Debug, Deserialize)]
struct Record(u8, String, u32, u32);

#[derive(Debug, Deserialize)]
struct PropRow {
    start: u32,
    end: u32,
    name: String,
    is_directive: bool,
    argument: Option<Record>,
    modifiers: Vec<String>,
    value: Option<Record>,
    v_for: Option<Box<LoopRow>>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum EnteredProp {
    /// An index among the props that were shown.
    Parsed(usize),
    Own(Box<PropRow>),
}

/// The source, and the three aliases.
type LoopRow = (Record, Option<Record>, Option<Record>, Option<Record>);

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ElementRow {
    at: (u32, u32),
    tag: String,
    role: u8,
    ns: u8,
    props: Vec<EnteredProp>,
    children: Vec<usize>,
    left: Option<LeftRow>,
    /// In place of `left` where nothing changed: how many of `props` the transforms saw.
    kept: Option<usize>,
    is_removed: bool,
    is_stand_in: bool,
    text: Text,
    vnode_branches: Option<Vec<usize>>,
}

#[derive(Debug, Deserialize)]
struct LeftRow {
    tag: String,
    role: u8,
    props: Vec<LeftProp>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum LeftProp {
    Entered(usize),
    Own(PropRow),
    Compiled { directive: PropRow, properties: Vec<(Record, Record)>, needs_runtime: bool },
}

impl UserChanges {
    /// The tree to compile in place of `parsed`, which came from `source`.
    pub fn rebuild<'a>(
        &'a self,
        parsed: &'a [Node<'a>],
        source: &'a str,
        arena: Arena<'a>,
        prefers_javascript: bool,
        errors: &mut Vec<Diagnostic>,
    ) -> ChangedTree<'a> {
        let unchanged = ChangedTree { nodes: parsed, changes: self, elements: &[], finished: &[] };
        let Some(table) = &self.tree else { return unchanged };
        let mut expressions = ExpressionParser::new(arena);
        expressions.prefers_javascript = prefers_javascript;
        let (offsets, nodes, shown) = (Offsets::new(source), Vec::with_capacity(table.rows.len()), Vec::new());
        let mut builder =
            Builder { arena, source, offsets, expressions, nodes, shown, elements: Vec::new(), finished: Vec::new() };
        shown_props(parsed, &mut builder.shown);
        let mut depths = Vec::with_capacity(table.rows.len());
        for row in &table.rows {
            let (node, depth) = match row {
                Row::Leaf(kind, start, end, value) => (builder.leaf(*kind, (*start, *end), value), 0),
                Row::Element(row) => {
                    let inner = row.children.iter().chain(row.vnode_branches.iter().flatten());
                    let depth = inner.map(|&index| depths[index] + 1).max().unwrap_or(1);
                    let element = builder.element(row);
                    if depth > MAX_EDITED_DEPTH {
                        let message = format!("The transforms nest elements more than {MAX_EDITED_DEPTH} deep.");
                        errors.push(Diagnostic::new("nesting-too-deep", element.span, message));
                        return ChangedTree { nodes: &[], ..unchanged };
                    }
                    (Node::Element(element), depth)
                }
            };
            builder.nodes.push(node);
            depths.push(depth);
        }
        errors.append(&mut builder.expressions.errors);
        let (elements, finished) = (arena.slice(&builder.elements), arena.slice(&builder.finished));
        ChangedTree { nodes: builder.list(&table.top), changes: self, elements, finished }
    }
}

struct Builder<'a> {
    arena: Arena<'a>,
    source: &'a str,
    offsets: Offsets<'a>,
    expressions: ExpressionParser<'a>,
    nodes: Vec<Node<'a>>,
    shown: Vec<&'a Prop<'a>>,
    elements: Vec<ElementChange<'a>>,
    finished: Vec<Finished>,
}

fn role_of(number: u8) -> Role {
    [Role::Element, Role::Component, Role::Slot, Role::Template]
        .get(usize::from(number))
        .copied()
        .unwrap_or(Role::Element)
}

impl<'a> Builder<'a> {
    fn list(&self, indexes: &[usize]) -> &'a [Node<'a>] {
        self.arena.collect(indexes.iter().map(|&index| self.nodes[index]))
    }

    /// The source's own copy of `text`, if that is within `span`. Only a slice of the source is mapped.
    fn slice(&self, text: &'a str, span: Span) -> &'a str {
        let whole = &self.source[span];
        whole.find(text).map_or(text, |at| &whole[at..at + text.len()])
    }

    fn expr(&mut self, Record(form, text, start, end): &'a Record, grammar: Grammar) -> &'a Expr<'a> {
        let span = self.offsets.span(*start, *end);
        let text = if self.source[span] == **text { &self.source[span] } else { text };
        let expr = self.expressions.parse(text, span, grammar);
        if *form < form::CODE {
            return expr;
        }
        let finished = Finished { const_type: form & 3, is_compound: *form >= form::COMPOUND_CODE };
        self.arena.alloc(Expr { annotation: Some(Annotation::push(&mut self.finished, finished)), ..*expr })
    }

    fn value(&mut self, record: &'a Record, span: Span, grammar: Grammar) -> Value<'a> {
        match record.0 {
            form::TEXT => Value::Text(self.slice(&record.1, span)),
            form::CARRIED => Value::Text(""),
            _ => Value::Expr(self.expr(record, grammar)),
        }
    }

    fn leaf(&mut self, kind: u8, (start, end): (u32, u32), value: &'a Record) -> Node<'a> {
        let span = self.offsets.span(start, end);
        match (kind, self.value(value, span, Grammar::Expression)) {
            (node_type::COMMENT, Value::Text(text)) => Node::Comment(text, span),
            (_, Value::Expr(expr)) => Node::Interpolation(expr, span),
            _ => Node::Text(self.slice(&value.1, span), span),
        }
    }

    fn prop(&mut self, row: &'a PropRow) -> Prop<'a> {
        let span = self.offsets.span(row.start, row.end);
        let kind = if row.is_directive { Kind::of_directive(&row.name) } else { Kind::Attribute };
        let argument = match row.argument.as_ref().map(|record| self.value(record, span, Grammar::Expression)) {
            Some(Value::Text(name)) => Argument::Static(name),
            Some(Value::Expr(expr)) => Argument::Dynamic(expr),
            _ => Argument::None,
        };
        let grammar = match kind {
            Kind::Slot => Grammar::Parameters,
            Kind::On if row.argument.is_some() => Grammar::Handler,
            _ => Grammar::Expression,
        };
        let value = match (&row.value, row.v_for.as_deref()) {
            (Some(record), _) => self.value(record, span, grammar),
            (None, Some((source, value, key, index))) => {
                let aliases = [value, key, index].map(|alias| Some(self.expr(alias.as_ref()?, Grammar::Parameters)));
                let source = self.expr(source, Grammar::Expression);
                Value::Loop(self.arena.alloc(Loop { aliases, source }))
            }
            (None, None) => Value::None,
        };
        let modifiers = self.arena.collect(row.modifiers.iter().map(String::as_str));
        Prop { kind, name: self.slice(&row.name, span), argument, modifiers, value, span }
    }

    fn left_prop(&mut self, left: &'a LeftProp, entered: &[Prop<'a>]) -> (Prop<'a>, Origin<'a>) {
        match left {
            LeftProp::Entered(index) => (entered[*index], Origin::Entered(*index)),
            LeftProp::Own(row) => match row.value {
                Some(Record(form::CARRIED, _, index, _)) => (self.prop(row), Origin::ValueOf(index as usize)),
                _ => (self.prop(row), Origin::Own),
            },
            LeftProp::Compiled { directive, properties, needs_runtime } => {
                let (arena, prop) = (self.arena, self.prop(directive));
                let mut value = |record| self.value(record, prop.span, Grammar::Expression);
                let properties = arena.collect(properties.iter().map(|(key, its)| (value(key), value(its))));
                (prop, Origin::Compiled(arena.alloc(Compiled { properties, needs_runtime: *needs_runtime })))
            }
        }
    }

    fn element(&mut self, row: &'a ElementRow) -> &'a Element<'a> {
        let arena = self.arena;
        let span = self.offsets.span(row.at.0, row.at.1);
        let source = self.source;
        let own_tag = |tag: &'a str| {
            let written = source.get(span.start as usize + 1..span.start as usize + 1 + tag.len());
            written.filter(|&written| written == tag).unwrap_or(tag)
        };
        let tag = own_tag(&row.tag);
        let props = arena.collect(row.props.iter().map(|prop| match prop {
            EnteredProp::Parsed(index) => *self.shown[*index],
            EnteredProp::Own(row) => self.prop(row),
        }));
        let (left, origins) = match (&row.left, row.kept) {
            (Some(left), _) => {
                let (own, origins): (Vec<_>, Vec<_>) = left.props.iter().map(|own| self.left_prop(own, props)).unzip();
                (Some((own_tag(&left.tag), left.role, arena.slice(&own))), arena.slice(&origins))
            }
            (None, Some(count)) => {
                (Some((tag, row.role, &props[..count])), arena.collect((0..count).map(Origin::Entered)))
            }
            (None, None) => (None, &[][..]),
        };
        let branches = |indexes: &Vec<_>| arena.collect(self.list(indexes).iter().filter_map(|node| node.element()));
        let change = ElementChange {
            left: None,
            origins,
            is_removed: row.is_removed,
            is_stand_in: row.is_stand_in,
            text: row.text,
            vnode_branches: row.vnode_branches.as_ref().map(branches),
        };
        let children = self.list(&row.children);
        let mut element = |tag, role, props: &'a [Prop<'a>], change| {
            arena.alloc(Element {
                tag,
                role: role_of(role),
                namespace: [Namespace::Html, Namespace::Svg, Namespace::Math][usize::from(row.ns.min(2))],
                props,
                kinds: props.iter().map(|prop| prop.kind).collect(),
                children,
                span,
                content: span,
                annotation: Some(Annotation::push(&mut self.elements, change)),
            })
        };
        let left = left.map(|(tag, role, props)| element(tag, role, props, change));
        element(tag, row.role, props, ElementChange { left, ..change })
    }
}
