//! `:name.modifier="value"` becomes `name: value`.

use vuelo_source::text::camelize;
use vuelo_template::{Problem, Problems};

use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Js, Prop, Property};
use crate::state::Input;

/// The modifiers that force a DOM property or an attribute, and the prefixes that tell the runtime so.
const FORCED: [(&str, &str); 2] = [("prop", "."), ("attr", "^")];

pub fn v_bind<'a>(
    prop: &Prop<'a>,
    input: &Input<'a>,
    helpers: &mut Helpers<'a>,
    problems: &mut Problems,
) -> Property<'a> {
    if prop.is_blank() {
        problems.report(Problem::BindWithoutExpression, prop.span);
    }
    let key = match prop.argument {
        Js::Text(name) => Js::Text(bound_name(name, prop.modifiers, input)),
        dynamic => computed_name(dynamic, prop.modifiers, input, helpers),
    };
    Property { key, value: prop.value }
}

fn prefixes(modifiers: &[&str], input: &Input) -> impl Iterator<Item = &'static str> {
    let applies = !input.on_server();
    FORCED.into_iter().filter(move |(modifier, _)| applies && modifiers.contains(modifier)).map(|(_, prefix)| prefix)
}

pub fn bound_name<'a>(name: &'a str, modifiers: &[&str], input: &Input<'a>) -> &'a str {
    if modifiers.is_empty() {
        return name;
    }
    let name = if modifiers.contains(&"camel") { input.arena.str(camelize(name)) } else { name };
    prefixes(modifiers, input).fold(name, |name, prefix| input.arena.concat([prefix, name]))
}

fn computed_name<'a>(name: Js<'a>, modifiers: &[&str], input: &Input<'a>, helpers: &mut Helpers<'a>) -> Js<'a> {
    let arena = input.arena;
    let is_simple = name.as_simple_code().is_some();
    let (open, close) = if is_simple { ("", " || \"\"") } else { ("(", ") || \"\"") };
    let mut name = arena.joined(&[Js::Raw(open), name, Js::Raw(close)]);
    if modifiers.contains(&"camel") {
        name = helpers.call(Helper::Camelize, &[name]);
    }
    prefixes(modifiers, input).fold(name, |name, prefix| match is_simple {
        true => Js::Template(arena.slice(&[Js::Markup(prefix), name])),
        false => arena.joined(&[Js::Text(prefix), Js::Raw(" + ("), name, Js::Raw(")")]),
    })
}
