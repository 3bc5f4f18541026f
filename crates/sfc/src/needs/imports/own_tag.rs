//! Tells a recursive `<Tree>` in `Tree.vue` from the `<Badge>` in a `Badge.vue` that wraps another component.

use vuelo_source::text::{camelize, pascalize};
use vuelo_source::{Binding, Bindings};
use vuelo_template::ast::{Argument, Element, Kind, Node, Prop, Role};
use vuelo_template::components::component_name;

/// Whether the tags with the file's own name can mean the file. The order is that of the evidence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Recursion {
    /// There is no such tag, or none that a condition, a loop or a slot holds back.
    Impossible,
    Possible,
    /// One that is held back gives a prop of the component another value.
    Evident,
}

pub fn recursion(nodes: &[Node], own_name: &str, bindings: Option<&Bindings>, is_held_back: bool) -> Recursion {
    let of_element = |element: &Element| {
        let is_held_back = is_held_back || element.branch().is_some() || element.directive(Kind::For).is_some();
        let has_slots = matches!(element.role, Role::Component | Role::Slot);
        let below = recursion(element.children, own_name, bindings, is_held_back || has_slots);
        let is_own =
            element.role == Role::Component && component_name(element).is_ok_and(|tag| pascalize(tag) == own_name);
        below.max(match is_own && is_held_back {
            false => Recursion::Impossible,
            true if element.props.iter().any(|prop| descends(prop, bindings)) => Recursion::Evident,
            true => Recursion::Possible,
        })
    };
    nodes.iter().filter_map(|node| node.element()).map(of_element).max().unwrap_or(Recursion::Impossible)
}

/// `:node="child"` and `v-bind="child"` do. `:label="label"` and `v-bind="$attrs"` only pass on what was given.
fn descends(prop: &Prop, bindings: Option<&Bindings>) -> bool {
    let Some(value) = prop.expr().filter(|_| matches!(prop.kind, Kind::Bind | Kind::Model)) else { return false };
    let last_word = value.text.trim().rsplit('.').next().unwrap_or_default().trim_start_matches('$');
    let name = match (prop.argument, prop.kind) {
        (Argument::Static(name), _) => camelize(name),
        (_, Kind::Model) => "modelValue".into(),
        _ => return !matches!(last_word, "attrs" | "props"),
    };
    last_word != name && bindings.and_then(|bindings| bindings.get(&name)) == Some(Binding::Props)
}
