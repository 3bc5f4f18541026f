//! Components and their slots on the server.

use vuelo_source::Diagnostic;
use vuelo_template::Problems;
use vuelo_template::components::Components;

use super::statements::{Framing, push, statements};
use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Conditional, Js, Nodes};
use crate::state::{Input, Scopes};
use crate::transform::component::directive_arguments;
use crate::transform::element::PropsOwner;
use crate::transform::props::BuiltProps;
use crate::transform::v_slot::Slot;

/// The statement that renders a component. A dynamic one may be an element, so it goes through a vnode.
pub fn render<'a>(
    component_props_slots: [Js<'a>; 3],
    is_dynamic: bool,
    in_slot: bool,
    helpers: &mut Helpers<'a>,
) -> Js<'a> {
    let arguments = component_props_slots.map(|argument| argument.or(Js::Raw("null")));
    let tail = &[Js::Raw("_parent"), Js::Raw("_scopeId")][..if in_slot { 2 } else { 1 }];
    if is_dynamic {
        let vnode = helpers.call(Helper::CreateVNode, &arguments);
        return helpers.call(Helper::SsrRenderVNode, &[&[Js::Raw("_push"), vnode], tail].concat());
    }
    push(helpers.arena, helpers.call(Helper::SsrRenderComponent, &[&arguments, tail].concat()))
}

/// The props, merged with those that each custom directive contributes on the server.
pub fn merged_props<'a>(
    built: &BuiltProps<'a>,
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    components: &mut Components<'a>,
) -> Js<'a> {
    let mut sources = match built.js {
        Js::None => Vec::new(),
        // Vue's `buildSSRProps` takes any call for `mergeProps`, so a lone `v-on="object"` loses its `toHandlers`.
        Js::Call(_, arguments) => arguments.to_vec(),
        props => vec![props],
    };
    for &(mut directive) in built.directives {
        // An empty value is a hole in the client's array, which a call cannot have.
        if directive.prop.is_blank() {
            directive.prop.value = Js::None;
        }
        let arguments = directive_arguments(&directive, input, scopes, helpers, components);
        sources.push(helpers.call(Helper::SsrGetDirectiveProps, input.arena.prepended(Js::Raw("_ctx"), arguments)));
    }
    match sources[..] {
        [] => Js::None,
        [only] => only,
        _ => helpers.call(Helper::MergeProps, &sources),
    }
}

/// A component with a hand-written render function calls its slots without `_push`, and gets `vnodes`.
pub fn slot_function<'a>(
    slot: Slot<'a>,
    owner: PropsOwner<'_, 'a>,
    vnodes: Option<&'a Nodes<'a>>,
    input: &Input<'a>,
    problems: &mut Problems,
) -> Js<'a> {
    let arena = input.arena;
    let pattern = slot.directive.and_then(|slot| slot.expr);
    if let Some(rest) = pattern.filter(|expr| expr.text.trim_start().starts_with("...")) {
        let error = Diagnostic::new("slot-rest", rest.span, "A slot gets one object, not a list of arguments.");
        problems.errors.push(error.with_hint("Write `{ ...name }`."));
    }
    let framing = Framing { is_slot: true, ..Framing::default() };
    let consequent = Js::Block(statements(slot.children.get(), framing, true, arena));
    let alternate = vnodes.map_or(Js::None, |vnodes| arena.returning(Js::Nodes(vnodes)));
    let body = Js::If(arena.alloc(Conditional { test: Js::Raw("_push"), consequent, alternate }));
    let parameters = [slot.parameters().or(Js::Raw("_")), Js::Raw("_push, _parent, _scopeId")];
    let function = arena.function(&parameters, Js::Block(arena.slice(&[body])));
    Js::Call(Helper::WithCtx, arena.slice(&[slot.placed(Js::Function(function), owner, input)]))
}
