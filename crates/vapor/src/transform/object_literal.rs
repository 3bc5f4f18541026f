//! `v-bind="{ id: a }"` becomes `:id="a"`, unless another prop may have the same name.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use vuelo_source::text::{camelize, model_modifiers_prop};
use vuelo_template::ast::{Argument, Kind, Prop};

use super::markup::is_safe_name;
use super::props::{PropsOwner, is_reserved};
use super::{v_bind, v_on};
use crate::codegen::{handler_key, listener_prop};
use crate::ir::{Property, PropertyUsage};
use crate::value::{Numbers, Value, entries};

/// The props that the `v-bind` or `v-on` in `prop` stands for, if `object` can be taken apart.
pub fn properties<'a>(prop: &Prop<'a>, object: Value<'a>, owner: &PropsOwner<'_, 'a>) -> Option<Vec<Property<'a>>> {
    let (code, arena) = (object.code()?, owner.arena);
    let mut names = FxHashSet::default();
    let mut properties = Vec::new();
    for (name, value) in entries(code.node?)? {
        let name = arena.str(name);
        let is_allowed = prop.kind == Kind::On || (!is_reserved(name) && (owner.takes_getters() || is_attribute(name)));
        let key = if prop.kind == Kind::On { arena.str(handler_key(name)) } else { name };
        if !is_allowed || name == "__proto__" || !names.insert(key) {
            return None;
        }
        let value = Value::Code(code.part(value, arena)).simplified(Numbers::Kept, arena);
        properties.push(owner.property(Value::Text(key), value, PropertyUsage::PLAIN));
    }
    let mut others = owner.props.iter().filter(|&other| !std::ptr::eq(other, prop));
    let collides = if owner.takes_getters() {
        let names: FxHashSet<_> = names.into_iter().map(camelize).collect();
        others.any(|other| may_give_prop(other, owner, &|name| names.contains(&camelize(name))))
    } else {
        others.any(|other| match other.kind {
            Kind::Attribute => names.contains(other.name),
            Kind::Bind => bound_name(other).is_none_or(|name| names.contains(&*name)),
            _ => false,
        })
    };
    let switched = |it: Property<'a>| v_bind::switch(it.key, it.values[0], owner).unwrap_or(it);
    (!collides).then(|| properties.into_iter().map(switched).collect())
}

/// Whether the runtime would set `name` as it is, and not as a listener or by its prefix.
fn is_attribute(name: &str) -> bool {
    let is_listener = matches!(name.as_bytes(), [b'o', b'n', third, ..] if !third.is_ascii_lowercase());
    is_safe_name(name) && !is_listener && !name.starts_with(['.', '^'])
}

fn bound_name<'a>(prop: &Prop<'a>) -> Option<Cow<'a, str>> {
    match prop.argument {
        Argument::Static(name) if is_reserved(name) => None,
        Argument::Static(name) if prop.modifiers.contains(&"camel") => Some(camelize(name)),
        Argument::Static(name) => Some(name.into()),
        _ => None,
    }
}

fn may_give_prop<'a>(prop: &Prop<'a>, owner: &PropsOwner<'_, 'a>, is_wanted: &dyn Fn(&str) -> bool) -> bool {
    match (prop.kind, prop.argument) {
        (Kind::Attribute, _) => is_wanted(prop.name),
        (Kind::Bind, Argument::None) => {
            let listed = prop.expr().and_then(|expr| entries(expr.tree?));
            listed.is_some_and(|listed| listed.iter().any(|(name, _)| is_wanted(name)))
        }
        (Kind::Bind, _) => bound_name(prop).is_some_and(|name| is_wanted(&name)),
        (Kind::On, Argument::Static(_)) => {
            let (event, modifiers) = v_on::event(prop, owner.arena);
            is_wanted(&listener_prop(event.content(), modifiers))
        }
        (Kind::Model, Argument::Dynamic(_)) => true,
        (Kind::Model, argument) => {
            let name = if let Argument::Static(name) = argument { name } else { "modelValue" };
            is_wanted(name)
                || is_wanted(&["onUpdate:", name].concat())
                || (!prop.modifiers.is_empty() && is_wanted(&model_modifiers_prop(name)))
        }
        _ => false,
    }
}
