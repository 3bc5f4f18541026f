//! `:name="value"` becomes a prop. A literal becomes a string, which an element can then have in its HTML.

use vuelo_source::text::camelize;
use vuelo_template::ast::{Argument, Element, Kind, Prop, Role};
use vuelo_template::constant::Constant;
use vuelo_template::{Problem, Problems};

use super::props::{PropsOwner, is_reserved};
use super::{fold, written_prop};
use crate::corrections::BOOLEAN_ATTRIBUTE;
use crate::ir::{Property, PropertyUsage};
use crate::value::{Numbers, Value};

pub fn property<'a>(prop: &Prop<'a>, owner: &PropsOwner<'_, 'a>, problems: &mut Problems) -> Option<Property<'a>> {
    let (expr, arena) = (prop.expr()?, owner.arena);
    if expr.is_blank() {
        problems.report(Problem::BindWithoutExpression, prop.span);
    }
    let has = |modifier| prop.modifiers.contains(&modifier);
    let key = Value::of_argument(prop.argument, arena)?.simplified(Numbers::AsText, arena);
    let mut value = Value::of(expr, arena);
    if !has("prop")
        && !has("attr")
        && let Some(switch) = switch(key, value, owner)
    {
        return Some(switch);
    }
    if value.node().is_some() {
        let is_attribute = |name| {
            owner.element.role == Role::Element && !owner.is_custom() && !needs_type(owner.element, name, has("attr"))
        };
        value =
            value.simplified(if key.text().is_some_and(is_attribute) { Numbers::AsText } else { Numbers::Kept }, arena);
    }
    let key = match key {
        Value::Text(name) if is_reserved(name) => return None,
        Value::Text(name) if has("camel") => Value::Text(arena.str(camelize(name))),
        _ => key,
    };
    let prefix = has("prop").then_some(".").or(has("attr").then_some("^"));
    Some(owner.property(key, value, PropertyUsage::Bound { prefix, camelizes: has("camel") }))
}

/// Vue's `setAttr` does not know that `playsinline` and its kin are Boolean, and writes `playsinline="false"`.
pub fn switch<'a>(key: Value<'a>, value: Value<'a>, owner: &PropsOwner<'_, 'a>) -> Option<Property<'a>> {
    let name = key.text().filter(|name| fold::is_recent_switch(name) && !owner.takes_getters())?;
    let is_wrong = match fold::evaluate(value) {
        Some(Constant::Number(number)) => number == 0.0,
        // Only this one is also the name of a DOM property.
        _ if name == "webkitdirectory" => false,
        constant => matches!(constant, None | Some(Constant::Boolean(false))),
    };
    (is_wrong && owner.corrects(&BOOLEAN_ATTRIBUTE)).then(|| owner.property(key, value, PropertyUsage::Switch))
}

/// Whether `0` and `"0"` differ as the value of `name`: to a boolean attribute, or to the `v-model` that reads it back.
fn needs_type(element: &Element, name: &str, is_forced_attribute: bool) -> bool {
    let has_no_property = matches!(
        name,
        "allowfullscreen" | "formnovalidate" | "ismap" | "itemscope" | "nomodule" | "novalidate" | "readonly"
    );
    let is_model_value = name == "value" && matches!(element.tag, "input" | "option" | "select" | "textarea");
    has_no_property
        || is_checkbox_value(element, name)
        || (!is_forced_attribute && (fold::is_switch(name) || is_model_value))
}

/// Whether `name` is `true-value` or `false-value` on what may be a checkbox. The server leaves those out of its HTML.
pub fn is_checkbox_value(element: &Element, name: &str) -> bool {
    let may_be_checkbox = || match written_prop(element, "type") {
        Some(kind) => kind.text().is_none_or(|kind| kind == "checkbox"),
        None => binds_unknown_names(element),
    };
    matches!(name, "true-value" | "false-value") && element.tag == "input" && may_be_checkbox()
}

pub fn binds_unknown_names(element: &Element) -> bool {
    element.props.iter().any(|prop| prop.kind == Kind::Bind && !matches!(prop.argument, Argument::Static(_)))
}
