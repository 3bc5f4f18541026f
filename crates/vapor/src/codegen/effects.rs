//! Prints a run of effects as one `_renderEffect(() => { … })`, after the locals that they share.

use rustc_hash::FxHashSet;

use super::cache::{self, Local, LocalValue, Member};
use super::names::Piece;
use super::selector::Keyed;
use super::{Printer, expression, operation};
use crate::helpers::Helper;
use crate::ir::{Action, Effect};
use crate::value::Value;

/// What `keyed` has taken out of the effects follows them, and sees their locals.
pub fn print<'a>(p: &mut Printer<'_, 'a, '_>, effects: &[Effect<'a>], keyed: Option<&Keyed<'a>>) {
    if effects.is_empty() {
        return keyed.into_iter().for_each(|keyed| keyed.print(p));
    }
    let codes = match effects {
        [only] => only.watched,
        _ => p.arena.collect(effects.iter().flat_map(|effect| effect.watched).copied()),
    };
    let locals = cache::plan(p, codes);
    let outer = p.scope.len();
    match (effects, &locals[..]) {
        ([Effect { operation, .. }], []) if keyed.is_none() && operation::print_ref_binding(p, operation) => {}
        ([Effect { operation, .. }], []) if !has_options(operation.action) => {
            p.call_line(Helper::RenderEffect)
                .with(p, |p| {
                    p.push("() => ");
                    operation::print(p, operation);
                })
                .end(p);
        }
        _ => {
            let mut variables = Vec::new();
            let function = p.capture(|p| {
                p.push("() => ");
                p.braces(|p| {
                    variables = declare(p, &locals, if keyed.is_some() { "" } else { "const " });
                    effects.iter().for_each(|effect| operation::print_line(p, &effect.operation));
                });
            });
            if keyed.is_some() && !variables.is_empty() {
                p.line("let ");
                p.push(&variables.join(", "));
            }
            p.call_line(Helper::RenderEffect).with(p, |p| p.out.append(&function)).end(p);
        }
    }
    keyed.into_iter().for_each(|keyed| keyed.print(p));
    p.scope.truncate(outer);
}

/// Vue's `genEffects` gives braces to whatever takes several lines, as the options of a listener do.
fn has_options(action: Action) -> bool {
    matches!(action, Action::Listen(listener) if super::event::options(listener.modifiers).next().is_some())
}

/// Declares the locals and brings them into scope. Returns their variables.
fn declare<'a>(p: &mut Printer<'_, 'a, '_>, locals: &[Local<'a>], keyword: &str) -> Vec<&'a str> {
    let (mut siblings, mut in_scope) = (FxHashSet::default(), 0);
    let mut variables = Vec::with_capacity(locals.len());
    for (index, &Local { name, place, value }) in locals.iter().enumerate() {
        let variable = p.names.cached(name, &mut siblings, &p.scope);
        p.line(keyword);
        p.out.push_all([variable, " = "]);
        p.out.mark(place.start);
        match value {
            LocalValue::Variable => expression::name(p, name, place),
            LocalValue::Member(Member { text, names }) => {
                let mut copied = 0;
                for span in names {
                    p.push(&text[copied..span.start as usize]);
                    expression::name(p, &text[*span], place);
                    copied = span.end as usize;
                }
                p.push(&text[copied..]);
            }
            LocalValue::Whole(code) => expression::single(p, Value::Code(code)),
        }
        variables.push(variable);
        // The locals of variables come into scope together, so a pattern's default does not read one of them.
        if !matches!(locals.get(index + 1), Some(Local { value: LocalValue::Variable, .. })) {
            for (local, variable) in locals.iter().zip(&variables).skip(std::mem::replace(&mut in_scope, index + 1)) {
                p.scope.add(local.name, p.arena.slice(&[Piece::Text(variable)]));
            }
        }
    }
    variables
}
