//! `v-focus:a.b="c"` becomes `_withVaporDirectives(n0, [[vFocus, () => (c), () => ("a"), { b: true }]])`.

use vuelo_source::Span;
use vuelo_template::components::asset_variable;

use super::{Printer, expression};
use crate::helpers::Helper;
use crate::ir::{Directive, Directives};

/// Prints a call that makes effects of its own, which under `v-once` run only once.
pub fn apply<'t, 'a, 's>(p: &mut Printer<'t, 'a, 's>, once: bool, call: impl FnOnce(&mut Printer<'t, 'a, 's>)) {
    if !once {
        return call(p);
    }
    let function = |p: &mut Printer<'t, 'a, 's>| {
        p.push("() => ");
        call(p);
    };
    p.call(Helper::WithOnce).with(p, function).end(p);
}

pub fn print<'a>(p: &mut Printer<'_, 'a, '_>, directives: &Directives<'a>) {
    p.line("");
    apply(p, directives.once, |p| {
        let call = p.call(Helper::WithVaporDirectives).node(p, directives.node);
        call.with(p, |p| p.list("[", "]").each(p, directives.list, item).end(p)).end(p);
    });
}

fn item<'a>(p: &mut Printer<'_, 'a, '_>, directive: &Directive<'a>) {
    p.list("[", "]")
        .or("void 0")
        .with(p, |p| match directive.is_variable {
            true => expression::name(p, directive.name, Span::default()),
            false => p.push(asset_variable(p.arena, "_directive_", directive.name)),
        })
        .maybe(p, directive.value, Printer::getter)
        .maybe(p, directive.argument, Printer::getter)
        .maybe(p, directive.modifiers.first(), |p, _| p.flags_object(directive.modifiers.iter().copied()))
        .end(p);
}
