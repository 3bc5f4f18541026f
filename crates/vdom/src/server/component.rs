//! Components and their slots on the server.

use vuelo_template::ast;

use super::statements::{Framing, push};
use crate::helpers::Helper;
use crate::ir::{Build, Conditional, Js, Node};
use crate::transform::component::Tag;
use crate::transform::element::Host;
use crate::transform::props::{BuiltProps, Listeners};
use crate::transform::v_for::returning;
use crate::transform::v_slot::Slot;
use crate::transform::{Context, Place};

/// In a vnode branch Vue keeps the template's variables in a plain object, so it finds these among them.
const INHERITED_NAMES: [&str; 7] =
    ["constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf"];

impl<'a> Context<'a> {
    pub(super) fn server_component(&mut self, tag: Tag<'a>, host: Host<'a, 'a>) -> &'a Node<'a> {
        let (js, content) = match tag {
            Tag::BuiltIn(Helper::Teleport) => (self.teleport(host), Js::None),
            Tag::BuiltIn(Helper::Suspense) => (self.suspense(host), Js::None),
            Tag::BuiltIn(Helper::TransitionGroup) => {
                (Js::Helper(Helper::TransitionGroup), self.transition_group_attributes(host))
            }
            Tag::BuiltIn(helper) => (Js::Helper(helper), Js::None),
            Tag::Dynamic(component) | Tag::Value(component) => {
                let call = self.component_call(component, matches!(tag, Tag::Dynamic(_)), host);
                (Js::At(self.arena.alloc((&self.source[host.written.span], call))), Js::None)
            }
        };
        self.element_node(host, js, content)
    }

    fn component_call(&mut self, component: Js<'a>, is_dynamic: bool, host: Host<'a, 'a>) -> Js<'a> {
        let built = self.build_props(host, Listeners::Emitted);
        let props = self.merged_with_directives(&built).or(Js::Raw("null"));
        let slots = match host.has_children {
            true => self.slots(host, &mut |this, slot| this.server_slot(host, slot)).js,
            false => Js::Raw("null"),
        };
        let tail = &[Js::Raw("_parent"), Js::Raw("_scopeId")][..if self.in_server_slot { 2 } else { 1 }];
        if is_dynamic {
            let vnode = self.call(Helper::CreateVNode, &[component, props, slots]);
            return self.call(Helper::SsrRenderVNode, &[&[Js::Raw("_push"), vnode], tail].concat());
        }
        push(self.arena, self.call(Helper::SsrRenderComponent, &[&[component, props, slots], tail].concat()))
    }

    /// The props, merged with those that each custom directive contributes on the server.
    pub(super) fn merged_with_directives(&mut self, built: &BuiltProps<'a>) -> Js<'a> {
        let mut sources = match built.js {
            Js::None => Vec::new(),
            // Vue takes any call here for `mergeProps`, so a lone `v-on="object"` loses its `toHandlers`.
            Js::Call(_, arguments) => arguments.to_vec(),
            props => vec![props],
        };
        for &(mut directive) in built.directives {
            // An empty value is a hole in the client's array, which a call cannot have.
            let prop = &mut directive.prop;
            if prop.is_blank() {
                prop.value = Js::None;
            }
            let arguments = self.arena.prepended(Js::Raw("_ctx"), self.directive_arguments(&directive));
            sources.push(self.call(Helper::SsrGetDirectiveProps, arguments));
        }
        match sources[..] {
            [] => Js::None,
            [only] => only,
            _ => self.call(Helper::MergeProps, &sources),
        }
    }

    /// A component with a hand-written render function calls its slots without `_push`, and wants vnodes.
    fn server_slot(&mut self, host: Host<'a, 'a>, slot: Slot<'a>) -> Js<'a> {
        let arena = self.arena;
        if let Some(rest) =
            slot.directive.and_then(|slot| slot.expr).filter(|expr| expr.text.trim_start().starts_with("..."))
        {
            let error = vuelo_source::Diagnostic::new(
                "slot-rest",
                rest.span,
                "A slot gets one object, not a list of arguments.",
            );
            self.problems.errors.push(error.with_hint("Write `{ ...name }`."));
        }
        let outer = std::mem::replace(&mut self.in_server_slot, true);
        let strings = Js::Block(self.statements(slot.children.get(), Framing { is_slot: true, ..Framing::default() }));
        self.in_server_slot = outer;
        let vnodes = returning(arena, self.vnode_branch(host, slot));
        let body = Js::If(arena.alloc(Conditional { test: Js::Raw("_push"), consequent: strings, alternate: vnodes }));
        let parameters = [slot.parameters().or(Js::Raw("_")), Js::Raw("_push, _parent, _scopeId")];
        Js::Call(
            Helper::WithCtx,
            arena.slice(&[Js::Function(arena.function(&parameters, Js::Block(arena.slice(&[body]))))]),
        )
    }

    fn vnode_branch(&mut self, host: Host<'a, 'a>, slot: Slot<'a>) -> Js<'a> {
        let is_template = |node: &ast::Node| node.element().is_some_and(ast::Element::is_slot_template);
        let written = match slot.template {
            Some(template) => template.written.children,
            None if host.written.children.iter().any(is_template) => {
                let loose = host
                    .written
                    .children
                    .iter()
                    .filter(|node| !is_template(node) && !matches!(node, ast::Node::Comment(..)));
                self.arena.collect(loose.copied())
            }
            None => host.written.children,
        };
        let aliases = slot.v_for().map_or([None; 3], |v_for| v_for.aliases);
        let parameters = slot.directive.and_then(|directive| directive.expr);
        let outer_cache_slots = std::mem::take(&mut self.cache_slots);
        let outer_scope = self.scope.len();
        self.scope.extend(INHERITED_NAMES);
        self.pushes_strings = false;
        let children = self.with_scope(&aliases, |this| {
            this.with_scope(&[parameters], |this| this.children(written, Place::default()))
        });
        self.merge_text(children, false);
        self.scope.truncate(outer_scope);
        (self.pushes_strings, self.cache_slots) = (true, outer_cache_slots);
        Js::Nodes(children)
    }

    pub(super) fn scope_attribute(&self) -> Js<'a> {
        Js::Markup(self.options.scope_id.map_or("", |id| self.arena.concat([" ", id])))
    }
}
