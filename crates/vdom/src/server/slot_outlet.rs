//! `<slot>` on the server.

use super::statements::pushing;
use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Js};
use crate::state::Input;
use crate::transform::element::PropsOwner;
use crate::transform::slot_outlet::Outlet;

pub fn render_slot<'a>(
    outlet: Outlet<'a>,
    owner: PropsOwner<'a, 'a>,
    in_transition: bool,
    in_slot: bool,
    input: &Input<'a>,
    helpers: &mut Helpers<'a>,
) -> Js<'a> {
    let arena = input.arena;
    let fallback = match owner.has_children {
        true => pushing(&[], owner.children, in_slot, arena),
        false => Js::Raw("null"),
    };
    let own_scope = match input.options.scope_id.filter(|_| input.options.slotted) {
        Some(id) => Js::Text(arena.concat([id, "-s"])),
        None if in_transition => Js::Raw("null"),
        None => Js::None,
    };
    let scope = match own_scope {
        _ if !in_slot => own_scope,
        Js::None => Js::Raw("_scopeId"),
        _ => arena.joined(&[own_scope, Js::Raw(" + _scopeId")]),
    };
    let mut arguments =
        vec![Js::Raw("_ctx.$slots"), outlet.name, outlet.props.or(Js::Raw("{}")), fallback, Js::Raw("_push, _parent")];
    arguments
        .extend([scope].into_iter().filter(|scope| !scope.is_none()).chain(in_transition.then_some(Js::Raw("true"))));
    helpers.call(if in_transition { Helper::SsrRenderSlotInner } else { Helper::SsrRenderSlot }, &arguments)
}
