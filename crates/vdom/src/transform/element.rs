//! One element: on the client, it becomes `createVNode(tag, props, children, flags)`.

use std::cell::Cell;

use oxc_allocator::ArenaVec;
use vuelo_template::ast::{self, Argument, Kind, Role, Value};
use vuelo_template::components::BuiltIn;
use vuelo_template::html::style::Declarations;
use vuelo_template::{Arena, Problem, Problems};

use super::component::Tag;
use super::props::BuiltProps;
use super::rewrite::rewrite;
use super::text::text_constancy;
use super::v_slot::Slots;
use crate::helpers::Helpers;
use crate::ir::{Build, Constancy, Element, Js, Node, NodeKind, Nodes, Origin, Prop, VNode, flags, span_of};
use crate::state::{Input, Scopes};

/// An element whose props are being compiled.
#[derive(Clone, Copy)]
pub struct PropsOwner<'p, 'a> {
    pub written: &'a ast::Element<'a>,
    pub props: &'p [Prop<'a>],
    pub children: &'a Nodes<'a>,
    pub has_children: bool,
    /// Whether it becomes strings rather than a vnode.
    pub pushes_strings: bool,
}

impl<'p, 'a> PropsOwner<'p, 'a> {
    pub fn of_vnode(written: &'a ast::Element<'a>, props: &'p [Prop<'a>], children: &'a Nodes<'a>) -> Self {
        Self { written, props, children, has_children: !children.get().is_empty(), pushes_strings: false }
    }

    pub fn of_strings(written: &'a ast::Element<'a>, props: &'p [Prop<'a>], children: &'a Nodes<'a>) -> Self {
        Self { pushes_strings: true, ..Self::of_vnode(written, props, children) }
    }

    pub fn is_component(self) -> bool {
        self.written.role == Role::Component
    }
}

impl<'a> PropsOwner<'a, 'a> {
    pub fn into_node(self, js: Js<'a>, content: Js<'a>, arena: Arena<'a>) -> &'a Node<'a> {
        let Self { written, props, children, .. } = self;
        let element = arena.alloc(Element {
            written,
            props,
            children,
            slot_function: Cell::new(None),
            content,
            row_caches: Cell::new(None),
            wrapper: Cell::new(None),
        });
        arena.node(NodeKind::Element(element), js, written.span)
    }
}

/// The props of `written` with their expressions rewritten, but for the `v-if` and `v-for` that become nodes.
pub fn rewrite_props<'a>(
    written: &'a ast::Element<'a>,
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    problems: &mut Problems,
) -> ArenaVec<'a, Prop<'a>> {
    let mut props = input.arena.vec(written.props.len());
    for prop in written.props {
        if !(prop.kind == Kind::For || prop.kind.is_branch()) || written.is_slot_template() {
            props.push(rewrite_prop(prop, input, scopes, helpers, problems));
        }
    }
    props
}

#[inline]
pub fn rewrite_prop<'a>(
    prop: &ast::Prop<'a>,
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    problems: &mut Problems,
) -> Prop<'a> {
    let mut code = |expr| Js::Code(rewrite(expr, input, scopes, helpers, problems));
    let argument = match prop.argument {
        Argument::None => Js::None,
        Argument::Static(name) => Js::Text(name),
        Argument::Dynamic(expr) => code(expr),
    };
    let value = match prop.value {
        Value::Text(text) if prop.kind == Kind::Attribute && prop.name == "style" => {
            Js::Text(input.options.splittable_style(text, prop.span, input.arena))
        }
        Value::Text(text) => Js::Text(text),
        Value::Expr(expr) if prop.kind != Kind::On || argument.is_none() => code(expr),
        _ => Js::None,
    };
    let ast::Prop { kind, name, modifiers, span, .. } = *prop;
    Prop { kind, name, argument, value, expr: prop.expr(), modifiers, span, compiled: None }
}

/// `style="top: 0"` becomes `:style='{"top":"0"}'`, so that it can merge with bound styles.
pub fn bind_static_style<'a>(props: &mut [Prop<'a>], arena: Arena<'a>) {
    for prop in props.iter_mut().filter(|prop| prop.is_attribute("style")) {
        if let Js::Text(text) = prop.value {
            let json = arena.str(Declarations::parse(text).to_json());
            let value = arena.derived(json, Constancy::Literal, Origin::Style(text));
            *prop = Prop::binding(Js::Text("style"), value, prop.span);
        }
    }
}

/// The runtime switches namespace at these, which it can only do for a block.
pub fn switches_namespace(element: &ast::Element) -> bool {
    element.role != Role::Component && matches!(element.tag, "svg" | "foreignObject" | "math")
}

/// What other transforms have made of an element.
pub struct VNodeParts<'a> {
    pub tag: Tag<'a>,
    pub props: BuiltProps<'a>,
    pub directives: Js<'a>,
    /// The children, if they are passed as slots.
    pub slots: Option<Slots<'a>>,
}

pub fn vnode<'a>(
    owner: PropsOwner<'a, 'a>,
    VNodeParts { tag, props, directives, slots }: VNodeParts<'a>,
    input: &Input<'a>,
    helpers: &mut Helpers<'a>,
    problems: &mut Problems,
) -> Js<'a> {
    let must_be_block = switches_namespace(owner.written) || props.must_be_block;
    let mut is_block = must_be_block
        || props.is_keyed
        || matches!(tag, Tag::Dynamic(_) | Tag::BuiltIn(BuiltIn::Teleport | BuiltIn::Suspense));
    let mut patch_flag = props.patch_flag;

    let children = match (owner.children.get(), slots, tag.built_in()) {
        ([], ..) => Js::None,
        (_, Some(slots), _) => {
            patch_flag |= if slots.are_dynamic { flags::DYNAMIC_SLOTS } else { 0 };
            slots.js
        }
        (nodes, _, Some(BuiltIn::KeepAlive)) => {
            is_block = true;
            patch_flag |= flags::DYNAMIC_SLOTS;
            if nodes.len() > 1 {
                problems.report_in_development(Problem::KeepAliveChildren, span_of(nodes));
            }
            Js::Nodes(owner.children)
        }
        ([text], _, None) if text.is_text() => {
            patch_flag |= if text_constancy(text) == Constancy::Varies { flags::TEXT } else { 0 };
            text.js.get()
        }
        _ => Js::Nodes(owner.children),
    };
    let tag = match tag {
        Tag::BuiltIn(built_in) => helpers.request(built_in.into()),
        Tag::Dynamic(js) | Tag::Value(js) => js,
    };
    helpers.vnode(VNode {
        props: props.js.into(),
        children: children.into(),
        patch_flag: patch_flag.into(),
        dynamic_props: if props.dynamic_names.is_empty() { Js::None } else { Js::Array(props.dynamic_names) }.into(),
        directives,
        is_block: is_block.into(),
        must_be_block,
        needs_patch: props.needs_patch && patch_flag & !flags::NEED_HYDRATION == 0,
        is_component: owner.is_component(),
        ..VNode::new(tag, &input.source[owner.written.span])
    })
}
