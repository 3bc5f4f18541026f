//! Enters and leaves one element. On the client, it becomes `createVNode(tag, props, children, flags)`.

use std::cell::Cell;

use oxc_allocator::ArenaVec;
use vuelo_template::ast::{self, Argument, Kind, Role, Value};
use vuelo_template::html::style::Declarations;
use vuelo_template::{Problem, placement};

use super::component::Tag;
use super::props::{BuiltProps, Listeners};
use super::text::text_constancy;
use super::{Context, Place, span_of};
use crate::helpers::Helper;
use crate::ir::{Build, Constancy, Element, Js, Node, NodeKind, Nodes, Origin, Prop, VNode, flags};

/// An element whose props are being compiled.
#[derive(Clone, Copy)]
pub struct Host<'p, 'a> {
    pub written: &'a ast::Element<'a>,
    pub props: &'p [Prop<'a>],
    pub children: &'a Nodes<'a>,
    pub has_children: bool,
}

impl<'p, 'a> Host<'p, 'a> {
    pub fn new(written: &'a ast::Element<'a>, props: &'p [Prop<'a>], children: &'a Nodes<'a>) -> Self {
        Self { written, props, children, has_children: !children.get().is_empty() }
    }

    pub fn is_component(self) -> bool {
        self.written.role == Role::Component
    }
}

impl<'a> Context<'a> {
    /// Gives nothing for an element that is left out.
    pub(super) fn element(&mut self, written: &'a ast::Element<'a>, place: Place<'a>) -> Option<&'a Node<'a>> {
        if written.role == Role::Element && !self.on_server() {
            if placement::has_side_effect(written) {
                self.problems.report_in_development(Problem::SideEffectTag, written.span);
                return None;
            }
            placement::check_nesting(written, place.parent, &mut self.problems);
        }
        let slot_loop = written.directive(Kind::For).filter(|_| written.is_slot_template());
        let aliases =
            if let Some(Value::Loop(v_for)) = slot_loop.map(|v_for| v_for.value) { &v_for.aliases[..] } else { &[] };
        if written.role == Role::Template && !self.pushes_strings {
            placement::check_slot_template(written, place.parent, &mut self.problems);
        }
        Some(self.with_scope(aliases, |this| {
            let props = this.rewrite_props(written);
            if this.pushes_strings {
                this.server_element(written, props, place)
            } else {
                this.client_element(written, props)
            }
        }))
    }

    fn rewrite_props(&mut self, written: &'a ast::Element<'a>) -> ArenaVec<'a, Prop<'a>> {
        let mut props = self.arena.vec(written.props.len());
        for prop in written.props {
            if (prop.kind == Kind::For || prop.kind.is_branch()) && !written.is_slot_template() {
                continue;
            }
            let argument = match prop.argument {
                Argument::None => Js::None,
                Argument::Static(name) => Js::Text(name),
                Argument::Dynamic(expr) => Js::Code(self.code(expr)),
            };
            let value = match prop.value {
                Value::Text(text) => Js::Text(text),
                Value::Expr(expr) if prop.kind != Kind::On || argument.is_none() => Js::Code(self.code(expr)),
                _ => Js::None,
            };
            let ast::Prop { kind, name, modifiers, span, .. } = *prop;
            props.push(Prop { kind, name, argument, value, expr: prop.expr(), modifiers, span });
        }
        props
    }

    /// `style="top: 0"` becomes `:style='{"top":"0"}'`, so that it can merge with bound styles.
    pub fn bind_static_style(&self, props: &mut [Prop<'a>]) {
        for prop in props.iter_mut().filter(|prop| prop.is_attribute("style")) {
            if let Js::Text(text) = prop.value {
                let json = self.arena.str(Declarations::parse(text).to_json());
                let value = self.arena.derived(json, Constancy::Literal, Origin::Style(text));
                *prop = Prop::binding(Js::Text("style"), value, prop.span);
            }
        }
    }

    /// Transforms the children of `written`, with the variables of its `v-slot` in scope.
    pub fn content(&mut self, written: &'a ast::Element<'a>, takes_css_vars: bool) -> &'a Nodes<'a> {
        let has_slot_scope = matches!(written.role, Role::Component | Role::Template);
        let parameters = written.directive(Kind::Slot).filter(|_| has_slot_scope).and_then(ast::Prop::expr);
        let place = Place { parent: Some(written), takes_css_vars, ..Place::default() };
        self.slot_depth += u32::from(parameters.is_some());
        let children = self.with_scope(&[parameters], |this| this.children(written.children, place));
        self.slot_depth -= u32::from(parameters.is_some());
        children
    }

    pub fn element_node(&self, host: Host<'a, 'a>, js: Js<'a>, content: Js<'a>) -> &'a Node<'a> {
        let Host { written, props, children, .. } = host;
        let element = self.arena.alloc(Element { written, props, children, slot_function: Cell::new(None), content });
        self.arena.node(NodeKind::Element(element), js, written.span)
    }

    fn client_element(&mut self, written: &'a ast::Element<'a>, mut props: ArenaVec<'a, Prop<'a>>) -> &'a Node<'a> {
        let outlet = (written.role == Role::Slot).then(|| self.enter_slot_outlet(written, &props));
        self.bind_static_style(&mut props);
        self.rewrite_asset_urls(written, &mut props);

        let children = self.content(written, false);

        if written.role == Role::Component && Helper::built_in(written.tag) == Some(Helper::Transition) {
            self.leave_transition(&mut props, children);
        }
        // A directive may add nodes to its element, which setting the text would wipe out.
        let has_own_directive = [Kind::Custom, Kind::Once, Kind::Memo].iter().any(|&kind| written.kinds.has(kind));
        self.merge_text(children, written.role == Role::Element && written.tag != "template" && !has_own_directive);
        let host = Host::new(written, props.into_arena_slice(), children);
        let js = match outlet {
            Some(outlet) => self.leave_slot_outlet(outlet, host),
            None if written.role == Role::Template => Js::None,
            None => Js::VNode(self.element_vnode(host)),
        };
        self.element_node(host, js, Js::None)
    }

    fn element_vnode(&mut self, host: Host<'a, 'a>) -> &'a VNode<'a> {
        let written = host.written;
        let tag = if host.is_component() { self.resolve_component(host) } else { Tag::Value(Js::Text(written.tag)) };
        let built_in = tag.built_in();
        let is_dynamic = matches!(tag, Tag::Dynamic(_));
        let tag = match tag {
            Tag::BuiltIn(helper) => self.helper(helper),
            Tag::Dynamic(js) | Tag::Value(js) => js,
        };
        let listeners = if host.is_component() && !is_dynamic { Listeners::Emitted } else { Listeners::Native };
        let built = if host.props.is_empty() { BuiltProps::default() } else { self.build_props(host, listeners) };
        let directives = match built.directives {
            [] => Js::None,
            directives => {
                let arena = self.arena;
                Js::Array(
                    arena.collect(directives.iter().map(|directive| Js::Array(self.directive_arguments(directive)))),
                )
            }
        };
        // The runtime switches namespace at these, which it can only do for a block.
        let switches_namespace = !host.is_component() && matches!(written.tag, "svg" | "foreignObject" | "math");
        let must_be_block = switches_namespace || built.must_be_block;
        let mut is_block = must_be_block
            || built.is_keyed
            || is_dynamic
            || matches!(built_in, Some(Helper::Teleport | Helper::Suspense));
        let mut patch_flag = built.patch_flag;

        let children = match (host.children.get(), built_in) {
            ([], _) => Js::None,
            (_, Some(Helper::Teleport)) => Js::Nodes(host.children),
            (nodes, Some(Helper::KeepAlive)) => {
                is_block = true;
                patch_flag |= flags::DYNAMIC_SLOTS;
                if nodes.len() > 1 {
                    self.problems.report_in_development(Problem::KeepAliveChildren, span_of(nodes));
                }
                Js::Nodes(host.children)
            }
            _ if host.is_component() => {
                let slots = self.client_slots(host);
                patch_flag |= if slots.are_dynamic { flags::DYNAMIC_SLOTS } else { 0 };
                slots.js
            }
            ([text], _) if text.is_text() => {
                patch_flag |= if text_constancy(text) == Constancy::Varies { flags::TEXT } else { 0 };
                text.js.get()
            }
            _ => Js::Nodes(host.children),
        };
        self.vnode(VNode {
            props: built.js.into(),
            children: children.into(),
            patch_flag: patch_flag.into(),
            dynamic_props: if built.dynamic_names.is_empty() { Js::None } else { Js::Array(built.dynamic_names) }
                .into(),
            directives,
            is_block: is_block.into(),
            must_be_block,
            needs_patch: built.needs_patch && patch_flag & !flags::NEED_HYDRATION == 0,
            is_component: host.is_component(),
            ..VNode::new(tag, &self.source[written.span])
        })
    }
}
