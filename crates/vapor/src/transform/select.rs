//! A `<select>` can only take a value that one of its options already has.

use vuelo_template::ast::{Element, Kind, Node, Role};

use super::props::PropsOwner;
use crate::corrections::SELECT_VALUE;
use crate::ir::Property;

/// Whether `property` is to be set after the content. In `<select :value="a"><option v-for="…" /></select>`, Vue's
/// `transformElement` sets it first.
pub fn waits_for_options(owner: &PropsOwner, property: &Property) -> bool {
    owner.element.tag == "select"
        && property.key.text() == Some("value")
        && property.values.iter().any(|value| value.code().is_some_and(|code| !code.is_constant()))
        && owner.element.children.iter().filter_map(|node| node.element()).any(comes_late)
        && owner.corrects(&SELECT_VALUE)
}

/// Whether `element` gives an option, or an option's value, that the HTML lacks.
fn comes_late(element: &Element) -> bool {
    if element.role != Role::Element || [Kind::For, Kind::If].iter().any(|&kind| element.kinds.has(kind)) {
        return true;
    }
    if element.tag != "option" {
        return element.children.iter().filter_map(|node| node.element()).any(comes_late);
    }
    match element.props.iter().rfind(|prop| prop.sets("value") || prop.binds_unknown_names()) {
        Some(prop) => prop.kind != Kind::Attribute,
        None => {
            element.kinds.has(Kind::Text) || element.children.iter().any(|node| matches!(node, Node::Interpolation(..)))
        }
    }
}
