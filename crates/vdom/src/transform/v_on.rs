//! `@click.stop="count++"` becomes `onClick: withModifiers($event => (count++), ["stop"])`.

use vuelo_source::text::{capitalize, pascalize};
use vuelo_source::{Diagnostic, Since};
use vuelo_template::ast::Role;
use vuelo_template::events::{Event, click_substitutes, is_option};
use vuelo_template::expression::{Expr, Shape};
use vuelo_template::{Arena, Problem, Problems};

use super::element::PropsOwner;
use super::rewrite::rewrite;
use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, CacheStyle, Code, Constancy, Js, Prop, Property};
use crate::state::{CacheSlots, Input, Scopes};

pub fn v_on<'a>(
    prop: &Prop<'a>,
    owner: PropsOwner<'_, 'a>,
    input: &Input<'a>,
    scopes: &mut Scopes<'a>,
    helpers: &mut Helpers<'a>,
    cache: &mut CacheSlots<'a>,
    problems: &mut Problems,
) -> Property<'a> {
    if prop.expr.is_none() && prop.modifiers.is_empty() {
        problems.report(Problem::OnWithoutHandler, prop.span);
    }
    let key = match prop.argument {
        Js::Text(event) => Js::Text(listener_name(event, prop, owner, input.arena, problems)),
        dynamic => helpers.call(Helper::ToHandlerKey, &[dynamic]),
    };
    let may_cache = input.options.cache_handlers && !scopes.in_once;
    let (value, is_cached) = match prop.expr.filter(|expr| !expr.is_blank()) {
        Some(expr) => handler(expr, owner, may_cache, input, scopes, helpers, problems),
        None => (input.arena.generated("() => {}", Constancy::Varies), may_cache),
    };
    // The key is a copy with no place in the source, and the handler's first word may be on a later line.
    let place = Js::Raw(input.source.get(prop.span.start as usize..prop.span.start as usize).unwrap_or_default());
    let is_placed = is_cached || matches!(value, Js::Concat(_));
    let mut listener = Property { key, value: if is_placed { input.arena.joined(&[place, value]) } else { value } };
    if !prop.modifiers.is_empty() && !owner.pushes_strings {
        listener = with_modifiers(listener, modifiers(prop, input, problems), helpers);
    }
    if is_cached {
        listener.value = cache.store(listener.value, CacheStyle::Plain);
    }
    listener
}

fn listener_name<'a>(
    event: &'a str,
    prop: &Prop,
    owner: PropsOwner,
    arena: Arena<'a>,
    problems: &mut Problems,
) -> &'a str {
    if event.starts_with("vnode") {
        problems.report_in_development(Problem::VnodeHook, prop.span);
    }
    let event = event.strip_prefix("vue:").map_or(event, |hook| arena.concat(["vnode-", hook]));
    // A custom element's events are case-sensitive.
    let has_capital = || event.bytes().any(|byte| byte.is_ascii_uppercase());
    if owner.written.role == Role::Element && !event.starts_with("vnode") && has_capital() {
        arena.concat(["on:", event])
    } else {
        arena.concat(["on", &pascalize(event)])
    }
}

/// The function, and whether it can be created once.
fn handler<'a>(
    expr: &'a Expr<'a>,
    owner: PropsOwner,
    may_cache: bool,
    input: &Input<'a>,
    scopes: &mut Scopes<'a>,
    helpers: &mut Helpers<'a>,
    problems: &mut Problems,
) -> (Js<'a>, bool) {
    // Vue's `transformOn` takes any `;` for several statements, so `a(';')` gets braces and returns nothing.
    let has_braces = expr.is_block || expr.text.contains(';');
    let is_method = expr.is_member() && !has_braces;
    let is_inline = !is_method && expr.shape != Shape::Function;
    let outer = scopes.enter_generated(is_inline.then_some("$event"));
    let code = rewrite(expr, input, scopes, helpers, problems);
    scopes.leave(outer);

    let is_constant = !code.is_compound && code.constancy > Constancy::Varies;
    // A component may look at how many parameters a method has, as <Transition> does.
    let keeps_arity = is_method && owner.is_component();
    let is_cached = may_cache && !is_constant && !keeps_arity && !scopes.are_mentioned_by(expr);
    if is_method && is_cached && !code.is_compound {
        // Vue's `transformOn` maps all of `a && a(...args)` to `a`, and coverage tools then count two branches.
        let pieces = [code.pieces, &[" && "], code.pieces, &["(...args)"]];
        let call =
            input.arena.alloc(Code { pieces: input.arena.collect(pieces.into_iter().flatten().copied()), ..*code });
        return (input.arena.joined(&[Js::Raw("(...args) => ("), Js::Code(call), Js::Raw(")")]), true);
    }
    let code = Js::Code(code);
    let function = if is_inline {
        let (open, close) = if has_braces { ("$event => {", "}") } else { ("$event => (", ")") };
        input.arena.joined(&[Js::Raw(open), code, Js::Raw(close)])
    } else if is_method && is_cached {
        input.arena.joined(&[Js::Raw("(...args) => ("), code, Js::Raw(" && "), code, Js::Raw("(...args))")])
    } else {
        code
    };
    (function, is_cached)
}

fn modifiers<'a>(prop: &Prop<'a>, input: &Input<'a>, problems: &mut Problems) -> &'a [&'a str] {
    if !input.options.vue.has(Since::Vapor) || !prop.modifiers.contains(&"delegate") {
        return prop.modifiers;
    }
    let warning =
        Diagnostic::new("delegate-modifier", prop.span, "`.delegate` has an effect only in a Vapor component.");
    problems.warnings.push(warning.with_hint("Remove it."));
    input.arena.collect(prop.modifiers.iter().copied().filter(|&name| name != "delegate"))
}

fn with_modifiers<'a>(
    Property { mut key, mut value }: Property<'a>,
    modifiers: &[&'a str],
    helpers: &mut Helpers<'a>,
) -> Property<'a> {
    let arena = helpers.arena;
    let event = key.as_text().map_or(Event::Unknown, |key| Event::named(&key["on".len()..]));
    let select = |keep: &dyn Fn(&str) -> bool| {
        arena.collect(modifiers.iter().filter(|name| keep(name)).map(|name| Js::Text(name)))
    };
    let guards = select(&|name| event.takes_as_guard(name));
    let keys = select(&|name| event.takes_as_key(name));

    let mut events = click_substitutes(modifiers).map(|name| Js::Text(arena.concat(["on", &capitalize(name)])));
    key = match event {
        Event::Click => events.next().unwrap_or(key),
        Event::Keyboard | Event::Other => key,
        Event::Unknown => events.fold(key, |key, event| {
            arena.conditional(arena.joined(&[Js::Raw("("), key, Js::Raw(") === \"onClick\"")]), event, key)
        }),
    };
    for (helper, names) in [(Helper::WithModifiers, guards), (Helper::WithKeys, keys)] {
        if !names.is_empty() {
            value = helpers.call(helper, &[value, Js::Array(names)]);
        }
    }
    let suffix: String = modifiers.iter().filter(|name| is_option(name)).map(|name| capitalize(name)).collect();
    key = match key {
        _ if suffix.is_empty() => key,
        Js::Text(name) => Js::Text(arena.concat([name, &suffix])),
        _ => arena.joined(&[Js::Raw("("), key, Js::Raw(") + "), Js::Text(arena.str(suffix))]),
    };
    Property { key, value }
}
