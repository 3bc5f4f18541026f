//! Builds the tree that the transforms left, from its records.

use vuelo_source::{Diagnostic, Span};
use vuelo_template::ast::{Annotation, Argument, Element, Kind, Loop, Namespace, Node, Prop, Role, Value};
use vuelo_template::expression::{ExpressionParser, Grammar};
use vuelo_template::{Arena, Expr, MAX_DEPTH};

use crate::edited_tree::{ElementRecord, EnteredProp, LeftProp, NodeRecord};
use crate::offsets::Offsets;
use crate::records::{ExpressionRecord, LeafRecord, LoopRecord, PropRecord, ValueRecord, node_type};
use crate::show::shown_props;
use crate::{ChangedTree, Compiled, ElementChange, Finished, Origin, UserChanges};

/// Wrapping each element of the deepest template in another is still allowed.
const MAX_EDITED_DEPTH: usize = 2 * MAX_DEPTH;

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
        let Some(tree) = &self.tree else { return unchanged };
        let mut expressions = ExpressionParser::new(arena);
        expressions.prefers_javascript = prefers_javascript;
        let (offsets, nodes, shown) = (Offsets::new(source), Vec::with_capacity(tree.nodes.len()), Vec::new());
        let mut builder =
            Builder { arena, source, offsets, expressions, nodes, shown, elements: Vec::new(), finished: Vec::new() };
        shown_props(parsed, &mut builder.shown);
        let mut depths = Vec::with_capacity(tree.nodes.len());
        for record in &tree.nodes {
            let (node, depth) = match record {
                NodeRecord::Leaf(leaf) => (builder.leaf(leaf), 0),
                NodeRecord::Element(record) => {
                    let inner = record.children.iter().chain(record.vnode_branches.iter().flatten());
                    let depth = inner.map(|&index| depths[index] + 1).max().unwrap_or(1);
                    let element = builder.element(record);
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
        ChangedTree { nodes: builder.list(&tree.top), changes: self, elements, finished }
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

    fn expr(&mut self, record: &'a ExpressionRecord, grammar: Grammar) -> &'a Expr<'a> {
        let span = self.offsets.span(record.start, record.end);
        let text = if self.source[span] == *record.text { &self.source[span] } else { &record.text };
        let expr = self.expressions.parse(text, span, grammar);
        let Some(const_type) = record.const_type else { return expr };
        let finished = Finished { const_type: const_type.min(3), is_compound: record.is_compound };
        self.arena.alloc(Expr { annotation: Some(Annotation::push(&mut self.finished, finished)), ..*expr })
    }

    fn value(&mut self, record: &'a ValueRecord, span: Span, grammar: Grammar) -> Value<'a> {
        match record {
            ValueRecord::Text(text) => Value::Text(self.slice(text, span)),
            ValueRecord::Expression(ExpressionRecord { from_prop: Some(_), .. }) => Value::Text(""),
            ValueRecord::Expression(record) => Value::Expr(self.expr(record, grammar)),
        }
    }

    fn leaf(&mut self, record: &'a LeafRecord) -> Node<'a> {
        let span = self.offsets.span(record.start, record.end);
        match &record.value {
            ValueRecord::Expression(expr) => Node::Interpolation(self.expr(expr, Grammar::Expression), span),
            ValueRecord::Text(text) if record.node_type == node_type::COMMENT => {
                Node::Comment(self.slice(text, span), span)
            }
            ValueRecord::Text(text) => Node::Text(self.slice(text, span), span),
        }
    }

    fn prop(&mut self, record: &'a PropRecord) -> Prop<'a> {
        let span = self.offsets.span(record.start, record.end);
        let kind = if record.is_directive { Kind::of_directive(&record.name) } else { Kind::Attribute };
        let argument = match record.argument.as_ref().map(|argument| self.value(argument, span, Grammar::Expression)) {
            Some(Value::Text(name)) => Argument::Static(name),
            Some(Value::Expr(expr)) => Argument::Dynamic(expr),
            _ => Argument::None,
        };
        let grammar = match kind {
            Kind::Slot => Grammar::Parameters,
            Kind::On if record.argument.is_some() => Grammar::Handler,
            _ => Grammar::Expression,
        };
        let value = match (&record.value, record.v_for.as_deref()) {
            (Some(value), _) => self.value(value, span, grammar),
            (None, Some(LoopRecord { source, value, key, index })) => {
                let aliases = [value, key, index].map(|alias| Some(self.expr(alias.as_ref()?, Grammar::Parameters)));
                let source = self.expr(source, Grammar::Expression);
                Value::Loop(self.arena.alloc(Loop { aliases, source }))
            }
            (None, None) => Value::None,
        };
        let modifiers = self.arena.collect(record.modifiers.iter().map(|modifier| &**modifier));
        Prop { kind, name: self.slice(&record.name, span), argument, modifiers, value, span }
    }

    fn left_prop(&mut self, left: &'a LeftProp, entered: &[Prop<'a>]) -> (Prop<'a>, Origin<'a>) {
        match left {
            LeftProp::Entered(index) => (entered[*index], Origin::Entered(*index)),
            LeftProp::Own(record) => match record.value {
                Some(ValueRecord::Expression(ExpressionRecord { from_prop: Some(index), .. })) => {
                    (self.prop(record), Origin::ValueOf(index))
                }
                _ => (self.prop(record), Origin::Own),
            },
            LeftProp::Compiled(compiled) => {
                let (arena, prop) = (self.arena, self.prop(&compiled.directive));
                let mut value = |record| self.value(record, prop.span, Grammar::Expression);
                let properties = arena
                    .collect(compiled.properties.iter().map(|property| (value(&property.key), value(&property.value))));
                (prop, Origin::Compiled(arena.alloc(Compiled { properties, needs_runtime: compiled.needs_runtime })))
            }
        }
    }

    fn element(&mut self, record: &'a ElementRecord) -> &'a Element<'a> {
        let arena = self.arena;
        let span = self.offsets.span(record.start, record.end);
        let source = self.source;
        let own_tag = |tag: &'a str| {
            let written = source.get(span.start as usize + 1..span.start as usize + 1 + tag.len());
            written.filter(|&written| written == tag).unwrap_or(tag)
        };
        let tag = own_tag(&record.tag);
        let props = arena.collect(record.props.iter().map(|prop| match prop {
            EnteredProp::Parsed(index) => *self.shown[*index],
            EnteredProp::Own(record) => self.prop(record),
        }));
        let (left, origins) = match (&record.left, record.kept_props) {
            (Some(left), _) => {
                let (own, origins): (Vec<_>, Vec<_>) = left.props.iter().map(|own| self.left_prop(own, props)).unzip();
                (Some((own_tag(&left.tag), left.tag_type, arena.slice(&own))), arena.slice(&origins))
            }
            (None, Some(count)) => {
                (Some((tag, record.tag_type, &props[..count])), arena.collect((0..count).map(Origin::Entered)))
            }
            (None, None) => (None, &[][..]),
        };
        let branches = |indexes: &Vec<_>| arena.collect(self.list(indexes).iter().filter_map(|node| node.element()));
        let change = ElementChange {
            left: None,
            origins,
            is_removed: record.is_removed.unwrap_or_default(),
            is_stand_in: record.is_stand_in.unwrap_or_default(),
            text: record.text.unwrap_or_default(),
            vnode_branches: record.vnode_branches.as_ref().map(branches),
        };
        let children = self.list(&record.children);
        let mut element = |tag, role, props: &'a [Prop<'a>], change| {
            arena.alloc(Element {
                tag,
                role: role_of(role),
                namespace: [Namespace::Html, Namespace::Svg, Namespace::Math]
                    [usize::from(record.ns.unwrap_or(0).min(2))],
                props,
                kinds: props.iter().map(|prop| prop.kind).collect(),
                children,
                span,
                content: span,
                annotation: Some(Annotation::push(&mut self.elements, change)),
            })
        };
        let left = left.map(|(tag, role, props)| element(tag, role, props, change));
        element(tag, record.tag_type, props, ElementChange { left, ..change })
    }
}
