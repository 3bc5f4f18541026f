//! `:name.modifier="value"` becomes `name: value`.

use vuelo_source::text::camelize;
use vuelo_template::Problem;

use super::Context;
use crate::helpers::Helper;
use crate::ir::{Build, Js, Prop, Property};

/// The modifiers that force a DOM property or an attribute, and the prefixes that tell the runtime so.
const FORCED: [(&str, &str); 2] = [("prop", "."), ("attr", "^")];

impl<'a> Context<'a> {
    pub(super) fn v_bind(&mut self, prop: &Prop<'a>) -> Property<'a> {
        if prop.is_blank() {
            self.problems.report(Problem::BindWithoutExpression, prop.span);
        }
        let key = match prop.argument {
            Js::Text(name) => Js::Text(self.bound_name(name, prop.modifiers)),
            dynamic => self.computed_name(dynamic, prop.modifiers),
        };
        Property { key, value: prop.value }
    }

    fn prefixes(&self, modifiers: &'a [&'a str]) -> impl Iterator<Item = &'static str> + use<'a> {
        let applies = !self.on_server();
        FORCED
            .into_iter()
            .filter(move |(modifier, _)| applies && modifiers.contains(modifier))
            .map(|(_, prefix)| prefix)
    }

    pub(super) fn bound_name(&self, name: &'a str, modifiers: &'a [&'a str]) -> &'a str {
        if modifiers.is_empty() {
            return name;
        }
        let name = if modifiers.contains(&"camel") { self.arena.str(camelize(name)) } else { name };
        self.prefixes(modifiers).fold(name, |name, prefix| self.arena.concat([prefix, name]))
    }

    fn computed_name(&mut self, name: Js<'a>, modifiers: &'a [&'a str]) -> Js<'a> {
        let arena = self.arena;
        let is_simple = name.as_simple_code().is_some();
        let (open, close) = if is_simple { ("", " || \"\"") } else { ("(", ") || \"\"") };
        let mut name = arena.joined(&[Js::Raw(open), name, Js::Raw(close)]);
        if modifiers.contains(&"camel") {
            name = self.call(Helper::Camelize, &[name]);
        }
        self.prefixes(modifiers).fold(name, |name, prefix| match is_simple {
            true => Js::Template(arena.slice(&[Js::Markup(prefix), name])),
            false => arena.joined(&[Js::Text(prefix), Js::Raw(" + ("), name, Js::Raw(")")]),
        })
    }
}
