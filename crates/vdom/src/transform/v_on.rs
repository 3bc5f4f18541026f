//! `@click.stop="count++"` becomes `onClick: withModifiers($event => (count++), ["stop"])`.

use vuelo_source::text::{capitalize, pascalize};
use vuelo_template::Problem;
use vuelo_template::ast::Role;
use vuelo_template::events::{Event, click_substitutes, is_option};
use vuelo_template::expression::{Expr, Shape};

use super::Context;
use super::element::Host;
use crate::helpers::Helper;
use crate::ir::{Build, CacheStyle, Constancy, Js, Prop, Property};

impl<'a> Context<'a> {
    pub(super) fn v_on(&mut self, prop: &Prop<'a>, host: Host<'_, 'a>) -> Property<'a> {
        if prop.expr.is_none() && prop.modifiers.is_empty() {
            self.problems.report(Problem::OnWithoutHandler, prop.span);
        }
        let key = match prop.argument {
            Js::Text(event) => Js::Text(self.listener_name(event, prop, host)),
            dynamic => self.call(Helper::ToHandlerKey, &[dynamic]),
        };
        let may_cache = self.options.cache_handlers && !self.in_once;
        let (value, is_cached) = match prop.expr.filter(|expr| !expr.is_blank()) {
            Some(expr) => self.handler(expr, host, may_cache),
            None => (self.arena.generated("() => {}", Constancy::Varies), may_cache),
        };
        let mut listener = Property { key, value };
        if !prop.modifiers.is_empty() && !self.pushes_strings {
            listener = self.with_modifiers(listener, prop.modifiers);
        }
        if is_cached {
            listener.value = self.cache(listener.value, CacheStyle::Plain);
        }
        listener
    }

    fn listener_name(&mut self, event: &'a str, prop: &Prop, host: Host) -> &'a str {
        if event.starts_with("vnode") {
            self.problems.report_in_development(Problem::VnodeHook, prop.span);
        }
        let event = event.strip_prefix("vue:").map_or(event, |hook| self.arena.concat(["vnode-", hook]));
        // A custom element's events are case-sensitive.
        let has_capital = || event.bytes().any(|byte| byte.is_ascii_uppercase());
        if host.written.role == Role::Element && !event.starts_with("vnode") && has_capital() {
            self.arena.concat(["on:", event])
        } else {
            self.arena.concat(["on", &pascalize(event)])
        }
    }

    /// The function, and whether it can be created once.
    fn handler(&mut self, expr: &'a Expr<'a>, host: Host, may_cache: bool) -> (Js<'a>, bool) {
        let has_braces = expr.is_block || expr.text.contains(';');
        let is_method = expr.is_member() && !has_braces;
        let is_inline = !is_method && expr.shape != Shape::Function;
        let outer = self.scope.len();
        self.scope.extend(is_inline.then_some("$event"));
        let code = self.code(expr);
        self.scope.truncate(outer);

        let is_constant = !code.is_compound && code.constancy > Constancy::Varies;
        // A component may look at how many parameters a method has, as <Transition> does.
        let keeps_arity = is_method && host.is_component();
        let is_cached = may_cache && !is_constant && !keeps_arity && !self.mentions_scope(expr);
        let code = Js::Code(code);
        let function = if is_inline {
            let (open, close) = if has_braces { ("$event => {", "}") } else { ("$event => (", ")") };
            self.arena.joined(&[Js::Raw(open), code, Js::Raw(close)])
        } else if is_method && is_cached {
            self.arena.joined(&[Js::Raw("(...args) => ("), code, Js::Raw(" && "), code, Js::Raw("(...args))")])
        } else {
            code
        };
        (function, is_cached)
    }

    fn with_modifiers(&mut self, Property { mut key, mut value }: Property<'a>, modifiers: &[&'a str]) -> Property<'a> {
        let arena = self.arena;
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
                value = self.call(helper, &[value, Js::Array(names)]);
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
}
