//! `<slot name="a" :b="c">fallback</slot>` becomes `renderSlot($slots, "a", { b: c }, () => [fallback])`.

use vuelo_source::text::camelize;
use vuelo_template::ast::Kind;
use vuelo_template::{Arena, Problem, Problems};

use super::element::PropsOwner;
use super::props::BuiltProps;
use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Js, Prop};
use crate::state::Input;

#[derive(Clone, Copy)]
pub struct Outlet<'a> {
    pub name: Js<'a>,
    pub props: Js<'a>,
}

impl<'a> Outlet<'a> {
    pub fn new(name: Js<'a>, props: &BuiltProps<'a>, problems: &mut Problems) -> Self {
        if let Some(directive) = props.directives.first() {
            problems.report(Problem::DirectiveOnSlotOutlet, directive.prop.span);
        }
        Self { name, props: props.js }
    }
}

/// The slot's name, and the props that are passed to its content.
pub fn split_props<'a>(props: &[Prop<'a>], arena: Arena<'a>, problems: &mut Problems) -> (Js<'a>, &'a [Prop<'a>]) {
    let mut slot_name = Js::Text("default");
    let mut passed = arena.vec(props.len());
    for &(mut prop) in props {
        match (prop.kind, prop.argument) {
            (Kind::Attribute, _) if prop.value.is_none() => continue,
            _ if prop.sets("name") => {
                if prop.is_blank() {
                    problems.report(Problem::BindWithoutExpression, prop.span);
                }
                slot_name = prop.value;
                continue;
            }
            (Kind::Attribute, _) => prop.name = arena.str(camelize(prop.name)),
            (Kind::Bind, Js::Text(name)) => prop.argument = Js::Text(arena.str(camelize(name))),
            _ => {}
        }
        passed.push(prop);
    }
    (slot_name, passed.into_arena_slice())
}

pub fn render_slot<'a>(
    outlet: Outlet<'a>,
    owner: PropsOwner<'_, 'a>,
    input: &Input<'a>,
    helpers: &mut Helpers<'a>,
) -> Js<'a> {
    let slots = Js::Raw(if input.rewrites_names() { "_ctx.$slots" } else { "$slots" });
    let has_fallback = !owner.written.children.is_empty();
    let fallback = match has_fallback {
        true => Js::Function(input.arena.function(&[], Js::Nodes(owner.children))),
        false => Js::Raw("undefined"),
    };
    // The fifth argument spares the content a scope id that no style uses.
    let count = match () {
        () if input.options.scope_id.is_some() && !input.options.slotted => 5,
        () if has_fallback => 4,
        () if !outlet.props.is_none() => 3,
        () => 2,
    };
    let arguments = [slots, outlet.name, outlet.props.or(Js::Raw("{}")), fallback, Js::Raw("true")];
    let call = helpers.call(Helper::RenderSlot, &arguments[..count]);
    Js::At(input.arena.alloc((&input.source[owner.written.span], call)))
}
