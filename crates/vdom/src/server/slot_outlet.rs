//! `<slot>` on the server.

use crate::helpers::Helper;
use crate::ir::{Build, Js};
use crate::transform::Context;
use crate::transform::element::Host;
use crate::transform::slot_outlet::Outlet;

impl<'a> Context<'a> {
    pub(super) fn server_slot_outlet(&mut self, outlet: Outlet<'a>, host: Host<'a, 'a>, in_transition: bool) -> Js<'a> {
        let arena = self.arena;
        let fallback = match host.has_children {
            true => Js::Function(arena.function(&[], self.block(host.children.get(), false))),
            false => Js::Raw("null"),
        };
        let own_scope = match self.options.scope_id.filter(|_| self.options.slotted) {
            Some(id) => Js::Text(arena.concat([id, "-s"])),
            None if in_transition => Js::Raw("null"),
            None => Js::None,
        };
        let scope = match own_scope {
            _ if !self.in_server_slot => own_scope,
            Js::None => Js::Raw("_scopeId"),
            _ => arena.joined(&[own_scope, Js::Raw(" + _scopeId")]),
        };
        let mut arguments = vec![
            Js::Raw("_ctx.$slots"),
            outlet.name,
            outlet.props.or(Js::Raw("{}")),
            fallback,
            Js::Raw("_push, _parent"),
        ];
        arguments.extend(
            [scope].into_iter().filter(|scope| !scope.is_none()).chain(in_transition.then_some(Js::Raw("true"))),
        );
        let call =
            self.call(if in_transition { Helper::SsrRenderSlotInner } else { Helper::SsrRenderSlot }, &arguments);
        Js::At(arena.alloc((&self.source[host.written.span], call)))
    }
}
