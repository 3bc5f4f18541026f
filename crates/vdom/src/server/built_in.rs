//! Vue's built-in components on the server.

use vuelo_template::Problem;
use vuelo_template::ast::Kind;

use super::statements::{Body, Framing};
use crate::helpers::Helper;
use crate::ir::{Build, Element, Js, find_prop};
use crate::transform::Context;
use crate::transform::element::Host;
use crate::transform::props::Listeners;

impl<'a> Context<'a> {
    pub(super) fn teleport(&mut self, host: Host<'a, 'a>) -> Js<'a> {
        let Some(target) = find_prop(host.props, "to") else {
            self.problems.report(Problem::TeleportWithoutTarget, host.written.span);
            return Js::None;
        };
        let is_passed = |prop: &&crate::ir::Prop| prop.binds("to") || prop.binds("disabled");
        if let Some(blank) = host.props.iter().filter(is_passed).find(|prop| prop.is_blank()) {
            self.problems.report(Problem::BindWithoutExpression, blank.span);
        }
        let disabled = match host.props.iter().find(|prop| prop.sets("disabled")) {
            Some(prop) if prop.kind == Kind::Attribute => Js::Raw("true"),
            Some(prop) => prop.value,
            None => Js::Raw("false"),
        };
        let content = Js::Function(self.arena.function(&[Js::Raw("_push")], self.block(host.children.get(), false)));
        Js::Call(
            Helper::SsrRenderTeleport,
            self.arena.slice(&[Js::Raw("_push"), content, target.value, disabled, Js::Raw("_parent")]),
        )
    }

    pub(super) fn suspense(&mut self, host: Host<'a, 'a>) -> Js<'a> {
        if !host.has_children {
            return Js::None;
        }
        let slots = self.slots(host, &mut |this, slot| {
            Js::Function(this.arena.function(&[], this.block(slot.children.get(), false)))
        });
        Js::Call(Helper::SsrRenderSuspense, self.arena.slice(&[Js::Raw("_push"), slots.js]))
    }

    /// What stands in the start tag of a `<TransitionGroup tag="…">`.
    pub(super) fn transition_group_attributes(&mut self, host: Host<'a, 'a>) -> Js<'a> {
        let Some(tag) = find_prop(host.props, "tag") else { return Js::None };
        let others: Vec<_> = host.props.iter().filter(|prop| !std::ptr::eq(*prop, tag)).copied().collect();
        let built = self.build_props(Host { props: &others, ..host }, Listeners::Dropped);
        let attributes = match self.merged_with_directives(&built) {
            Js::None => Js::Markup(""),
            props => self.call(Helper::SsrRenderAttrs, &[props]),
        };
        Js::Template(self.arena.slice(&[attributes, self.scope_attribute()]))
    }

    /// The built-in components that leave only their children in the HTML.
    pub(super) fn write_built_in(&self, built_in: Helper, element: &Element<'a>, outer: Framing, body: &mut Body<'a>) {
        let children = element.children.get();
        if built_in == Helper::TransitionGroup {
            let tag = find_prop(element.props, "tag").map(|tag| tag.value.as_text().map_or(tag.value, Js::Markup));
            body.parts.extend(tag.into_iter().flat_map(|tag| [Js::Markup("<"), tag, element.content, Js::Markup(">")]));
            self.write_nodes(
                children,
                Framing { as_fragment: tag.is_none(), is_flat: true, drops_comments: true, is_slot: false },
                body,
            );
            body.parts.extend(tag.into_iter().flat_map(|tag| [Js::Markup("</"), tag, Js::Markup(">")]));
            return;
        }
        if outer.is_slot {
            // A slot that pushes nothing would show its fallback.
            body.markup(&[""]);
        }
        if built_in != Helper::Transition {
            return self.write_nodes(children, Framing::default(), body);
        }
        // Content that animates in stays hidden until the client mounts it.
        let appears = element.props.iter().any(|prop| prop.sets("appear"));
        let content: Vec<_> = children.iter().copied().filter(|child| !child.is_comment()).collect();
        body.markup(if appears { &["<template>"] } else { &[] });
        self.write_nodes(&content, Framing { is_flat: true, ..Framing::default() }, body);
        body.markup(if appears { &["</template>"] } else { &[] });
    }
}
