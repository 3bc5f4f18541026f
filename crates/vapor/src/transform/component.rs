//! `<MyList :items>` becomes `_createComponent(MyList, { items: () => (items) })`.

use rustc_hash::FxHashMap;
use vuelo_source::text::{camelize, capitalize, is_simple_identifier};
use vuelo_source::{Binding, Diagnostic, Span};
use vuelo_template::ast::Element;
use vuelo_template::backend::Options;
use vuelo_template::components::{BuiltIn, Components, Found, Resolution, ScriptVariable, is_component_tag};
use vuelo_template::{Arena, Expr, Problem, Problems};

use super::block::Target;
use super::place::Place;
use super::props::{self, PropsOwner};
use super::slot_props::SlotProps;
use super::{Built, Walk, key, template_ref, transition, v_slot};
use crate::corrections::{CHANGING_TAG, COMPONENT_TAG};
use crate::helpers::Helper;
use crate::ir::{Component, NestedKind, Tag};
use crate::roots::shows_one;
use crate::value::Value;

/// For each tag that is looked up by name: whether it is used once, and in the root block. Then it needs no variable.
#[derive(Default)]
pub struct Uses<'a>(FxHashMap<&'a str, bool>);

impl Uses<'_> {
    pub fn is_single(&self, tag: &str) -> bool {
        self.0.get(tag) == Some(&true)
    }
}

/// Whether it is a `<component :is>`, which takes a changing key as an argument.
pub fn is_dynamic(element: &Element) -> bool {
    is_component_tag(element.tag) && element.props.iter().any(|prop| prop.sets("is") && prop.expr().is_some())
}

pub fn transform<'a>(
    walk: &mut Walk<'a>,
    element: &'a Element<'a>,
    key: Option<Value<'a>>,
    place: Place<'_, 'a>,
) -> Built<'a> {
    let (start, arena, options) = (walk.block.checkpoint(), walk.arena, walk.options);
    let slots = v_slot::collect(walk, element, place);
    let Walk { block, ids, markup, externals, problems, slot_props, loaded, .. } = walk;
    let is_transition = Helper::built_in(element.tag) == Some(Helper::Transition);
    let props = if is_transition { transition::props(element, arena, problems) } else { element.props };
    let owner = PropsOwner { element, props, options: &options, arena };
    let mut target = Target { block, ids, id: None, start, once: place.once };
    let props = props::collect(&owner, &mut target, markup, externals, problems).sources;
    let tag = resolve(&owner, key, slot_props, loaded, &mut externals.components, problems);
    if matches!(tag, Tag::BuiltIn(Helper::KeepAlive)) && !shows_one(element.children) {
        problems.report(Problem::KeepAliveChildren, element.content);
    }
    if let Tag::Named(name) = tag {
        externals.uses.0.entry(name).and_modify(|is_single| *is_single = false).or_insert(place.in_root_block);
    }
    let id = target.id();
    key::set_fixed(&owner, place, &mut target);
    template_ref::set(&owner, place, &mut target, problems);
    let (namespace, is_root) = (element.namespace, place.is_single_root);
    let component = Component { tag, props, slots, namespace, is_root, once: place.once };
    Built::nested(id, start, NestedKind::Component(component), arena)
}

/// The variable of `<script setup>` that `written` names. Unlike the other back end, the first spelling wins, of any kind.
pub fn script_variable<'a>(written: &'a str, options: &Options, arena: Arena<'a>) -> Option<&'a str> {
    let bindings = options.bindings.filter(|bindings| !bindings.from_options)?;
    let declared = |name: &'a str| bindings.get(name).map(|_| name);
    declared(written).or_else(|| {
        let camel = arena.str(camelize(written));
        declared(camel).or_else(|| declared(arena.str(capitalize(camel))))
    })
}

fn resolve<'a>(
    owner: &PropsOwner<'_, 'a>,
    key: Option<Value<'a>>,
    slot_props: &SlotProps<'a>,
    loaded: &[&str],
    components: &mut Components<'a>,
    problems: &mut Problems,
) -> Tag<'a> {
    let (element, arena) = (owner.element, owner.arena);
    let is = element.valued_prop("is");
    if let Some(is) = is.filter(|_| is_component_tag(element.tag)) {
        return match (components.dynamic(is), is.expr()) {
            (Found::Named(name), _) => Tag::Named(name),
            (_, None) => Tag::Is(is.text().unwrap_or_default()),
            (_, Some(expr)) => {
                if expr.is_blank() {
                    problems.report(Problem::BindWithoutExpression, is.span);
                }
                Tag::Dynamic(Value::of(expr, arena), key)
            }
        };
    }
    let tag = is.and_then(|is| is.text()?.strip_prefix("vue:")).unwrap_or(element.tag);
    let span = Span::sized(element.span.start + 1, element.tag.len() as u32);
    let (head, path) = tag.split_at(tag.find('.').unwrap_or(tag.len()));
    let options = owner.options;
    let is_path = || path.split('.').skip(1).all(is_simple_identifier);
    let read = |name, problems: &mut Problems| {
        Tag::Dynamic(Value::of(Expr::parse(arena, arena.concat([name, path]), span, problems), arena), None)
    };
    // Vue's `transformComponentElement` looks at no slot's props.
    if let Some(name) = slot_props.find(head, arena)
        && BuiltIn::of(tag).is_none()
        && is_path()
        && options.corrects(&COMPONENT_TAG, span)
    {
        components.note(tag, Resolution::Dynamic);
        return read(name, problems);
    }
    let variable = script_variable(head, options, arena)
        .filter(|_| !components.is_supplied(tag))
        .map(|first| if path.is_empty() { preferred(first, head, span, owner, components) } else { first });
    let built_in = Helper::built_in(variable.filter(|_| path.is_empty()).unwrap_or(tag))
        .or_else(|| (tag == "keep-alive" && options.corrects(&COMPONENT_TAG, span)).then_some(Helper::KeepAlive));
    if let Some(helper) = built_in {
        if let Some(built_in) = BuiltIn::of(helper.name().trim_start_matches("Vapor")) {
            components.note(tag, Resolution::BuiltIn(built_in));
        }
        return Tag::BuiltIn(helper);
    }
    let Some(variable) = variable else {
        components.look_for(tag, span, problems);
        return Tag::Named(tag);
    };
    if !path.split(['.', '-']).skip(1).all(is_simple_identifier) {
        problems.errors.push(Diagnostic::new("invalid-tag", span, "Each part of a dotted tag must be an identifier."));
    }
    components.note(tag, Resolution::Binding(variable));
    // Vue's `genCreateComponent` reads the variable once, outside any effect.
    let may_change = matches!(options.binding(variable), Some(Binding::SetupRef | Binding::Props));
    if may_change && !loaded.contains(&variable) && is_path() && options.corrects(&CHANGING_TAG, span) {
        return read(variable, problems);
    }
    Tag::Variable(variable, path, span)
}

/// Vue's `resolveSetupReference` takes the `first` spelling: for `<my-icon>`, a prop `myIcon` before the import `MyIcon`.
fn preferred<'a>(
    first: &'a str,
    written: &'a str,
    span: Span,
    owner: &PropsOwner<'_, 'a>,
    components: &Components<'a>,
) -> &'a str {
    // A capital letter leaves one spelling.
    if first.starts_with(char::is_uppercase) {
        return first;
    }
    let Some(found) = ScriptVariable::find(written, owner.options.bindings, owner.arena) else { return first };
    let name = components.component_behind(found, span).unwrap_or(found).name;
    if name != first && (name != found.name || owner.options.corrects(&COMPONENT_TAG, span)) { name } else { first }
}
