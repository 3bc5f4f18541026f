//! Marks the options that a `<select>` shows as `selected`.
//!
//! Vue's `ssrTransformModel` does so only under `v-model`, and only for options with a `value` that stand in the same
//! template. For the others, [`OwnHelper::Select`] reads the HTML of the content.

use vuelo_template::ast::{Kind, Role};

use super::element::{Merged, attribute_if};
use crate::corrections::SERVER_SELECT;
use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Element, Js, NodeKind, Nodes, Prop, Property, Wrapper, find_prop};
use crate::own_helpers::OwnHelper;
use crate::state::{Input, Temporaries};
use crate::transform::element::PropsOwner;

/// Adds the test against `model` to the start tag of each option among `nodes`.
pub fn mark_options<'a>(nodes: &Nodes<'a>, model: Js<'a>, input: &Input<'a>, helpers: &mut Helpers<'a>) {
    for node in nodes.get() {
        match (node.kind, node.js.get()) {
            (NodeKind::Element(group), _) if group.written.tag == "optgroup" => {
                mark_options(group.children, model, input, helpers)
            }
            (NodeKind::Element(option), Js::Template(start_tag)) if option.written.tag == "option" => {
                if option.props.iter().any(|prop| prop.kind != Kind::Bind && prop.name == "selected") {
                    continue;
                }
                // Vue compares the model of `<option>a</option>` with `null`. That suits only a placeholder.
                let is_placeholder = || option.props.iter().any(|prop| prop.is_attribute("disabled"));
                let value = match find_prop(option.props, "value") {
                    Some(value) => value.value,
                    None if !is_placeholder() && input.options.corrects(&SERVER_SELECT, node.span) => continue,
                    None => Js::Raw("null"),
                };
                let is_list = helpers.arena.joined(&[Js::Raw("Array.isArray("), model, Js::Raw(")")]);
                let contains = helpers.call(Helper::SsrLooseContain, &[model, value]);
                let equals = helpers.call(Helper::SsrLooseEqual, &[model, value]);
                let selected = attribute_if("selected", helpers.arena.conditional(is_list, contains, equals), helpers);
                node.js.set(Js::Template(helpers.arena.appended(start_tag, selected)));
            }
            (NodeKind::For(repeated), _) => mark_options(repeated.children, model, input, helpers),
            (NodeKind::If(branches), _) => {
                branches.iter().for_each(|branch| mark_options(branch.children.get(), model, input, helpers))
            }
            _ => {}
        }
    }
}

fn has_html(props: &[Prop]) -> bool {
    props.iter().any(|prop| prop.kind == Kind::Html)
}

/// The first element among `nodes` that is or may render an option whose value [`mark_options`] cannot see.
fn first_unseen<'a>(nodes: &Nodes<'a>) -> Option<&'a Element<'a>> {
    nodes.get().iter().find_map(|node| match node.kind {
        NodeKind::Element(element) => match (element.written.role, element.written.tag) {
            (Role::Element, "option") => find_prop(element.props, "value").is_none().then_some(element),
            (Role::Element, "optgroup") if !has_html(element.props) => first_unseen(element.children),
            (Role::Element, "hr" | "button" | "legend") => None,
            _ => Some(element),
        },
        NodeKind::For(repeated) => first_unseen(repeated.children),
        NodeKind::If(branches) => branches.iter().find_map(|branch| first_unseen(branch.children.get())),
        _ => None,
    })
}

/// The call that marks the options of the `<select>` `owner`, if it needs one.
///
/// With `has_unknown_props`, its value may be among the `merged` ones, which are then kept in a temporary.
pub fn marking_call<'a>(
    owner: PropsOwner<'_, 'a>,
    merged: Option<&mut Merged<'a>>,
    has_unknown_props: bool,
    input: &Input<'a>,
    helpers: &mut Helpers<'a>,
    temporaries: &mut Temporaries,
) -> Option<&'a Wrapper<'a>> {
    let arena = input.arena;
    let model = owner.props.iter().find(|prop| prop.kind == Kind::Model);
    let value = model.or_else(|| owner.props.iter().find(|prop| prop.sets("value")));
    let place = match model {
        _ if !owner.has_children && !has_html(owner.props) => return None,
        Some(_) if !has_html(owner.props) => first_unseen(owner.children)?.written.span,
        _ => value.map(|value| value.span).or(has_unknown_props.then_some(owner.written.span))?,
    };
    if !input.options.corrects(&SERVER_SELECT, place) {
        return None;
    }
    let props = match merged.filter(|merged| model.is_none() && has_unknown_props && !merged.props.is_none()) {
        Some(merged) => {
            let temporary = Js::Raw(temporaries.take(arena));
            merged.props = arena.joined(&[temporary, Js::Raw(" = "), merged.props]);
            temporary
        }
        None => arena.object(&[Property::new("value", value?.value.or(Js::Text("")))]),
    };
    let arguments = arena.slice(&[Js::Raw("_push"), props, Js::Raw(if model.is_some() { "true" } else { "false" })]);
    Some(arena.alloc(Wrapper { callee: helpers.request_own(OwnHelper::Select), arguments }))
}
