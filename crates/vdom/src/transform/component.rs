//! Finds what a component tag or a custom directive refers to.

use vuelo_source::Binding;
use vuelo_source::text::quoted;
use vuelo_template::components::{Found, ScriptVariable, asset_variable};

use super::Context;
use super::element::Host;
use crate::helpers::Helper;
use crate::ir::{Build, Js, find_prop};

#[derive(Clone, Copy)]
pub enum Tag<'a> {
    BuiltIn(Helper),
    /// It may turn out to be an element.
    Dynamic(Js<'a>),
    Value(Js<'a>),
}

impl Tag<'_> {
    pub fn built_in(self) -> Option<Helper> {
        if let Self::BuiltIn(helper) = self { Some(helper) } else { None }
    }
}

impl<'a> Context<'a> {
    pub fn resolve_component(&mut self, host: Host<'_, 'a>) -> Tag<'a> {
        match self.components.resolve(host.written, &mut self.problems) {
            Found::BuiltIn(built_in) => Tag::BuiltIn(built_in.into()),
            Found::Dynamic(_) => {
                let is = find_prop(host.props, "is").map_or(Js::None, |is| is.value);
                Tag::Dynamic(self.call(Helper::ResolveDynamicComponent, &[is]))
            }
            Found::Variable(variable, "") => Tag::Value(self.script_variable(variable)),
            Found::Variable(variable, path) => {
                Tag::Value(self.arena.joined(&[self.script_variable(variable), Js::Raw(path)]))
            }
            Found::Named(name) => Tag::Value(Js::Raw(asset_variable(self.arena, "_component_", name))),
        }
    }

    pub fn script_variable(&mut self, ScriptVariable { name, binding }: ScriptVariable<'a>) -> Js<'a> {
        let inline = self.options.inline;
        let indexed = |object| Js::Raw(self.arena.concat([object, "[", &quoted(name), "]"]));
        // Where a loop or a slot has a variable of this name, the script's goes unused.
        let variable = if self.scope.contains(name) { Js::Raw(name) } else { Js::Variable(name) };
        match binding {
            Binding::Props => self.call(Helper::Unref, &[indexed(if inline { "__props" } else { "$props" })]),
            _ if !inline => indexed("$setup"),
            _ if binding.may_be_ref() => self.call(Helper::Unref, &[variable]),
            _ => variable,
        }
    }
}
