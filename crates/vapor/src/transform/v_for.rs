//! `v-for="item in list"` becomes `_createFor(() => (list), (_for_item0) => { … })`.

use vuelo_template::ast::{self, Element, Kind, Prop, Role};
use vuelo_template::backend::Options;
use vuelo_template::{Arena, Problems, names};

use super::place::{Holder, Place};
use super::{Built, Presence, Walk, children, is_shorthand, key, without};
use crate::corrections::SHORTHAND;
use crate::ir::{For, LoopHead, NestedKind};
use crate::value::Value;

/// Gives nothing where the parser has refused the directive.
pub fn head<'a>(
    element: &Element<'a>,
    directive: &Prop<'a>,
    options: &Options,
    arena: Arena<'a>,
    problems: &mut Problems,
) -> Option<LoopHead<'a>> {
    let ast::Value::Loop(written) = directive.value else { return None };
    names::check_variables(&written.aliases, problems);
    // Vue's `processFor` overlooks `:key` alone, and the rows lose their identity.
    let key = element
        .valued_prop("key")
        .filter(|key| !is_shorthand(key) || options.corrects(&SHORTHAND, key.span))
        .and_then(|key| key.text().map(Value::Text).or(key.expr().map(|it| Value::of(it, arena))));
    Some(LoopHead { written, source: Value::of(written.source, arena), key })
}

pub fn transform<'a>(
    walk: &mut Walk<'a>,
    element: &'a Element<'a>,
    directive: &Prop<'a>,
    place: Place<'_, 'a>,
) -> Built<'a> {
    let arena = walk.arena;
    let Some(head) = head(element, directive, &walk.options, arena, &mut walk.problems) else {
        return Built::bare(Presence::Absorbed);
    };
    let (start, id) = (walk.block.checkpoint(), walk.ids.take());
    // The block's own number, which nothing uses.
    walk.ids.take();
    let is_template = element.role == Role::Template;
    let nodes = match is_template {
        true => element.children,
        false => arena.slice(&[without(element, |prop| prop.kind == Kind::For || key::is_binding(prop), arena)]),
    };
    let outer = walk.slot_props.hide(&head.written.aliases);
    let (block, _) =
        children::block(walk, nodes, Holder::Group { is_loop: true }, Place { in_loop: true, ..place }, None);
    walk.slot_props.leave(outer);

    let mut shown = nodes.iter().filter(|node| !matches!(node, ast::Node::Comment(..)));
    let only = shown.next().filter(|_| shown.next().is_none()).and_then(|node| node.element());
    let is_one_node = nodes.len() == 1 && only.is_some_and(|row| !row.kinds.has(Kind::If) && !row.kinds.has(Kind::For));
    let repeated = For {
        head,
        block,
        once: place.once || head.source.never_changes(walk.options.bindings),
        is_only_child: place.is_only_child && !place.holder.is_block(),
        repeats_component: only.is_some_and(|row| row.role == Role::Component),
        has_wrapped_rows: !is_one_node && !place.holder.is_transition_or_group(),
    };
    Built::nested(id, start, NestedKind::For(repeated), arena)
}
