//! Vue's built-in components on the server.

use vuelo_source::text::camelize;
use vuelo_template::ast::Kind;
use vuelo_template::{Arena, Problem, Problems};

use super::element::scope_attribute;
use super::statements::{Body, Framing, pushing};
use crate::corrections::{SERVER_GROUP_PROPS, SERVER_GROUP_TAG};
use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Constancy, Element, Js, Prop, Wrapper, find_prop};
use crate::own_helpers::OwnHelper;
use crate::state::Input;
use crate::transform::element::PropsOwner;

pub fn teleport<'a>(owner: PropsOwner<'a, 'a>, in_slot: bool, arena: Arena<'a>, problems: &mut Problems) -> Js<'a> {
    let Some(target) = find_prop(owner.props, "to") else {
        problems.report(Problem::TeleportWithoutTarget, owner.written.span);
        return Js::None;
    };
    let is_passed = |prop: &&Prop| prop.binds("to") || prop.binds("disabled");
    if let Some(blank) = owner.props.iter().filter(is_passed).find(|prop| prop.is_blank()) {
        problems.report(Problem::BindWithoutExpression, blank.span);
    }
    let disabled = match owner.props.iter().find(|prop| prop.sets("disabled")) {
        Some(prop) if prop.kind == Kind::Attribute => Js::Raw("true"),
        Some(prop) => prop.value,
        None => Js::Raw("false"),
    };
    let content = pushing(&[Js::Raw("_push")], owner.children, in_slot, arena);
    Js::Call(
        Helper::SsrRenderTeleport,
        arena.slice(&[Js::Raw("_push"), content, target.value, disabled, Js::Raw("_parent")]),
    )
}

/// What stands in the start tag of a `<TransitionGroup tag="…">`, given its other props.
pub fn transition_group_attributes<'a>(props: Js<'a>, input: &Input<'a>, helpers: &mut Helpers<'a>) -> Js<'a> {
    let attributes = if props.is_none() { Js::Markup("") } else { helpers.call(Helper::SsrRenderAttrs, &[props]) };
    Js::Template(input.arena.slice(&[attributes, scope_attribute(input)]))
}

/// Whether `prop` is to stay out of that start tag. Vue's `ssrTransformTransitionGroup` leaves out only `tag`.
pub fn is_group_prop(prop: &Prop, input: &Input) -> bool {
    #[rustfmt::skip]
    const OWN: [&str; 16] = [
        "name", "type", "css", "duration", "appear", "persisted", "moveClass", "enterFromClass", "enterActiveClass",
        "enterToClass", "appearFromClass", "appearActiveClass", "appearToClass", "leaveFromClass", "leaveActiveClass",
        "leaveToClass",
    ];
    let name = match prop.kind {
        Kind::Attribute => Some(prop.name),
        Kind::Bind => prop.argument.as_text(),
        _ => None,
    };
    name.is_some_and(|name| OWN.contains(&&*camelize(name))) && input.options.corrects(&SERVER_GROUP_PROPS, prop.span)
}

/// Whether the `<TransitionGroup>` `owner` is to choose its tag at run time. With `takes_attrs`, its parent may give one.
///
/// Vue's `ssrTransformTransitionGroup` sees only a `tag` that is written, and prints `:tag="none"` as `<undefined>`.
pub fn has_late_tag(owner: PropsOwner, takes_attrs: bool, input: &Input) -> bool {
    let last = owner.written.props.iter().rfind(|prop| prop.sets("tag") || prop.binds_unknown_names());
    let is_constant = || find_prop(owner.props, "tag").is_none_or(|tag| tag.value.constancy() == Constancy::Literal);
    let is_late = takes_attrs || last.is_some_and(|prop| prop.binds_unknown_names() || !is_constant());
    is_late && input.options.corrects(&SERVER_GROUP_TAG, owner.written.span)
}

/// The call that writes the tags of such a group, given all of its `props`.
pub fn group_call<'a>(props: Js<'a>, input: &Input<'a>, helpers: &mut Helpers<'a>) -> &'a Wrapper<'a> {
    let (arena, others) = (input.arena, Js::Raw("_others"));
    let attributes = Js::Function(arena.function(&[others], transition_group_attributes(others, input, helpers)));
    let arguments = arena.slice(&[Js::Raw("_push"), props.or(Js::Raw("null")), attributes]);
    arena.alloc(Wrapper { callee: helpers.request_own(OwnHelper::Group), arguments })
}

/// The built-in components that leave only their children in the HTML.
pub(super) fn write<'a>(built_in: Helper, element: &Element<'a>, outer: Framing, body: &mut Body<'a>) {
    let children = element.children.get();
    if built_in == Helper::TransitionGroup {
        let flat = Framing { is_flat: true, drops_comments: true, ..Framing::default() };
        if let Some(wrapper) = element.wrapper.get() {
            return body.wrap(wrapper, &[], |body| body.write_nodes(children, flat));
        }
        let tag = find_prop(element.props, "tag").map(|tag| tag.value.as_text().map_or(tag.value, Js::Markup));
        body.parts.extend(tag.into_iter().flat_map(|tag| [Js::Markup("<"), tag, element.content, Js::Markup(">")]));
        body.write_nodes(children, Framing { as_fragment: tag.is_none(), ..flat });
        body.parts.extend(tag.into_iter().flat_map(|tag| [Js::Markup("</"), tag, Js::Markup(">")]));
        return;
    }
    if outer.is_slot {
        // A slot that pushes nothing would show its fallback.
        body.markup(&[""]);
    }
    if built_in != Helper::Transition {
        return body.write_nodes(children, Framing::default());
    }
    // Content that animates in stays hidden until the client mounts it.
    let appears = element.props.iter().any(|prop| prop.sets("appear"));
    let content: Vec<_> = children.iter().copied().filter(|child| !child.is_comment()).collect();
    body.markup(if appears { &["<template>"] } else { &[] });
    body.write_nodes(&content, Framing { is_flat: true, ..Framing::default() });
    body.markup(if appears { &["</template>"] } else { &[] });
}
