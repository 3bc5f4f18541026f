//! `<slot name="a" :b="c">fallback</slot>` becomes `renderSlot($slots, "a", { b: c }, () => [fallback])`.

use vuelo_source::text::camelize;
use vuelo_template::Problem;
use vuelo_template::ast::{self, Kind};

use super::Context;
use super::element::Host;
use super::props::Listeners;
use crate::helpers::Helper;
use crate::ir::{Build, Js, Prop};

#[derive(Clone, Copy)]
pub struct Outlet<'a> {
    pub name: Js<'a>,
    pub props: Js<'a>,
}

impl<'a> Context<'a> {
    /// Unlike an element's, a slot's props are compiled before its children.
    pub fn enter_slot_outlet(&mut self, written: &'a ast::Element<'a>, props: &[Prop<'a>]) -> Outlet<'a> {
        let mut outlet = Outlet { name: Js::Text("default"), props: Js::None };
        let mut passed = self.arena.vec(props.len());
        for &(mut prop) in props {
            match (prop.kind, prop.argument) {
                (Kind::Attribute, _) if prop.value.is_none() => continue,
                _ if prop.sets("name") => {
                    if prop.is_blank() {
                        self.problems.report(Problem::BindWithoutExpression, prop.span);
                    }
                    outlet.name = prop.value;
                    continue;
                }
                (Kind::Attribute, _) => prop.name = self.arena.str(camelize(prop.name)),
                (Kind::Bind, Js::Text(name)) => prop.argument = Js::Text(self.arena.str(camelize(name))),
                _ => {}
            }
            passed.push(prop);
        }
        if !passed.is_empty() {
            let host = Host {
                has_children: !written.children.is_empty(),
                ..Host::new(written, &passed, self.arena.nodes(&[]))
            };
            let built = self.build_props(host, Listeners::Native);
            if let Some(directive) = built.directives.first() {
                self.problems.report(Problem::DirectiveOnSlotOutlet, directive.prop.span);
            }
            outlet.props = built.js;
        }
        outlet
    }

    pub(super) fn leave_slot_outlet(&mut self, outlet: Outlet<'a>, host: Host<'_, 'a>) -> Js<'a> {
        let slots = Js::Raw(if self.rewrites_names() { "_ctx.$slots" } else { "$slots" });
        let has_fallback = !host.written.children.is_empty();
        let fallback = match has_fallback {
            true => Js::Function(self.arena.function(&[], Js::Nodes(host.children))),
            false => Js::Raw("undefined"),
        };
        // The fifth argument spares the content a scope id that no style uses.
        let count = match () {
            () if self.options.scope_id.is_some() && !self.options.slotted => 5,
            () if has_fallback => 4,
            () if !outlet.props.is_none() => 3,
            () => 2,
        };
        let arguments = [slots, outlet.name, outlet.props.or(Js::Raw("{}")), fallback, Js::Raw("true")];
        let call = self.call(Helper::RenderSlot, &arguments[..count]);
        Js::At(self.arena.alloc((&self.source[host.written.span], call)))
    }
}
