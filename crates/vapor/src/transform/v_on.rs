//! `@click="save"` becomes `_on(n0, "click", save)` on an element, and the prop `onClick` on a component.

use vuelo_source::Diagnostic;
use vuelo_source::text::camelize;
use vuelo_template::ast::{Argument, Kind, Prop, Role};
use vuelo_template::events::{Event, click_substitutes, is_option};
use vuelo_template::{Arena, Problem, Problems};

use super::block::Target;
use super::props::PropsOwner;
use crate::corrections::ELEMENT_HOOK;
use crate::ir::{Action, Delegation, Hook, Listener, Modifiers, Property, PropertyUsage};
use crate::value::{Numbers, Value};

pub fn transform<'a>(
    prop: &Prop<'a>,
    owner: &PropsOwner<'_, 'a>,
    target: &mut Target<'_, 'a>,
    problems: &mut Problems,
) -> Option<Property<'a>> {
    if prop.expr().is_none() && prop.modifiers.is_empty() {
        problems.report(Problem::OnWithoutHandler, prop.span);
    }
    if matches!(prop.argument, Argument::Static(name) if name.starts_with("vnode")) {
        problems.report(Problem::VnodeHook, prop.span);
    }
    let (event, modifiers) = event(prop, owner.arena);
    let handler = prop.expr().map(|expr| Value::of(expr, owner.arena));
    let delegation =
        if prop.modifiers.contains(&"delegate") { delegation(prop, event, owner, problems) } else { Delegation::None };
    if owner.element.role != Role::Element {
        return Some(owner.property(event, handler.unwrap_or(Value::Text("")), PropertyUsage::Handler(modifiers)));
    }
    if let Some(hook) = hook(prop, problems)
        && let Some(handler) = handler.filter(|_| owner.options.corrects(&ELEMENT_HOOK, prop.span))
    {
        target.run(Action::Hook(hook, handler));
        return None;
    }
    target.watch(&[event], Action::Listen(owner.arena.alloc(Listener { event, handler, modifiers, delegation })));
    None
}

/// Vue's `transformVOn` makes a listener for the DOM event `vnode-mounted` of an element's `@vue:mounted`.
fn hook(prop: &Prop, problems: &mut Problems) -> Option<Hook> {
    let Argument::Static(name) = prop.argument else { return None };
    match &*camelize(name.strip_prefix("vue:")?) {
        "beforeMount" => Some(Hook::BeforeMount),
        "mounted" => Some(Hook::Mounted),
        "beforeUnmount" => Some(Hook::BeforeUnmount),
        "unmounted" => Some(Hook::Unmounted),
        _ => {
            let message = format!("An element of a Vapor component has no `@{name}`.");
            let error = Diagnostic::new("vapor-unsupported", prop.span, message);
            problems
                .errors
                .push(error.with_hint("Each binding is updated on its own. Use `onUpdated()`, or `watch()`."));
            None
        }
    }
}

/// The event that is really listened to.
pub fn event<'a>(prop: &Prop<'a>, arena: Arena<'a>) -> (Value<'a>, Modifiers<'a>) {
    let names = arena.collect(prop.modifiers.iter().copied().filter(|&name| name != "delegate"));
    let written =
        Value::of_argument(prop.argument, arena).unwrap_or(Value::Text("")).simplified(Numbers::AsText, arena);
    let Value::Text(name) = written else { return (written, Modifiers { names, event: Event::Unknown }) };
    let event = Event::named(name);
    let name = match name.strip_prefix("vue:") {
        Some(hook) => arena.concat(["vnode-", hook]),
        None => click_substitutes(names).next().filter(|_| event == Event::Click).unwrap_or(name),
    };
    (Value::Text(name), Modifiers { names, event })
}

fn delegation<'a>(prop: &Prop<'a>, event: Value, owner: &PropsOwner<'_, 'a>, problems: &mut Problems) -> Delegation {
    let obstacle = match event.text() {
        _ if owner.element.role != Role::Element => Some("`.delegate` works on DOM elements only.".to_owned()),
        None => Some("`.delegate` needs an event whose name is not computed.".to_owned()),
        Some(name) => (!is_delegable(name)).then(|| format!("The event \"{name}\" cannot be delegated.")),
    };
    if let Some(message) = obstacle {
        let warning = Diagnostic::new("vapor-ignored", prop.span, message);
        problems.warnings.push(warning.with_hint("Remove the modifier: the listener is attached directly."));
        return Delegation::None;
    }
    let has_option = |prop: &Prop| prop.modifiers.iter().any(|name| is_option(name));
    let listeners =
        owner.props.iter().filter(|other| other.kind == Kind::On && !matches!(other.argument, Argument::None));
    let mut delegated = 0;
    for other in listeners.filter(|other| self::event(other, owner.arena).0.text() == event.text()) {
        // The event would never reach the document.
        if other.modifiers.contains(&"stop") {
            return Delegation::None;
        }
        delegated += u32::from(other.modifiers.contains(&"delegate") && !has_option(other));
    }
    match delegated {
        _ if has_option(prop) => Delegation::None,
        1 => Delegation::Sole,
        _ => Delegation::Shared,
    }
}

fn is_delegable(event: &str) -> bool {
    let is_pointing = |kind| matches!(kind, "down" | "move" | "out" | "over" | "up");
    event.strip_prefix("mouse").or(event.strip_prefix("pointer")).is_some_and(is_pointing)
        || matches!(event, "click" | "contextmenu" | "dblclick" | "touchend" | "touchmove" | "touchstart")
        || matches!(event, "beforeinput" | "focusin" | "focusout" | "input" | "keydown" | "keyup")
}
