//! Prints props: as values for an element's effect, and as an object of getters for a component or a slot outlet.

use oxc_ast::ast::Expression;
use vuelo_source::text::{camelize, model_modifiers_prop};
use vuelo_template::OrderedMap;

use super::printer::List;
use super::{Printer, event, expression, v_model};
use crate::corrections::NULL_ARGUMENT;
use crate::helpers::Helper;
use crate::ir::{Property, PropertyUsage, Source};
use crate::value::Value;

const OBJECT: [&str; 2] = ["{ ", " }"];

/// The value of a prop, or the array of a class's or style's.
pub fn value<'a>(p: &mut Printer<'_, 'a, '_>, values: &[Value<'a>]) {
    match values {
        [only] => expression::single(p, *only),
        several => p.list("[", "]").each(p, several.iter().copied(), expression::print).end(p),
    }
}

/// The value of a Boolean attribute, as the text to set or `null`.
pub fn switch<'a>(p: &mut Printer<'_, 'a, '_>, value: Value<'a>) {
    p.list(r#"(on => on || on === "" ? "" : null)("#, ")").with(p, |p| expression::single(p, value)).end(p);
}

/// `[{ id: a }, b]`
pub fn values<'a>(p: &mut Printer<'_, 'a, '_>, sources: &[Source<'a>]) {
    let source = |p: &mut Printer<'_, 'a, '_>, source: &Source<'a>| match *source {
        Source::Listed(list) => p.list("{ ", " }").each(p, list, |p, property| entry(p, property, false)).end(p),
        Source::Computed(property) => p.list("{ ", " }").with(p, |p| entry(p, property, false)).end(p),
        Source::Spread(object) | Source::Listeners(object) => expression::argument(p, object),
    };
    p.list("[", "]").each(p, sources, source).end(p);
}

fn key<'a>(p: &mut Printer<'_, 'a, '_>, property: &Property<'a>) {
    let name = property.key;
    if let Value::Text(name) = name {
        return p.key(name);
    }
    p.push("[");
    match property.usage {
        PropertyUsage::Handler(modifiers) => {
            p.call(Helper::ToHandlerKey).value(p, name).end(p);
            let suffix = event::options_suffix(modifiers);
            if !suffix.is_empty() {
                p.out.push_all([" + \"", &suffix, "\""]);
            }
        }
        PropertyUsage::Bound { prefix, camelizes } if camelizes || prefix.is_some() => {
            prefix.into_iter().for_each(|prefix| p.out.push_all(["\"", prefix, "\" + "]));
            if camelizes {
                p.helper(Helper::Camelize);
            }
            p.push("(");
            expression::operand(p, name, "||");
            p.push("\"\")");
        }
        // The runtime skips the empty name. Vue's `genPropKey` leaves `:[null]` as it is.
        PropertyUsage::Bound { .. }
            if may_be_null(p, name) && name.code().is_some_and(|code| p.corrects(&NULL_ARGUMENT, code)) =>
        {
            p.list("(", r#") || """#).value(p, name).end(p);
        }
        _ => expression::single(p, name),
    }
    p.push("]: ");
}

fn may_be_null(p: &Printer, name: Value) -> bool {
    let bindings = p.template.options.bindings;
    // Without a script there is no state to switch a name off.
    let is_stateless = bindings.is_none() && name.code().is_some_and(|code| code.word().is_some());
    !matches!(name.node(), Some(Expression::TemplateLiteral(_) | Expression::BinaryExpression(_)))
        && !name.never_changes(bindings)
        && !is_stateless
}

fn entry<'a>(p: &mut Printer<'_, 'a, '_>, property: &Property<'a>, wants_getter: bool) {
    key(p, property);
    let is_data =
        matches!(property.values, [only] if only.is_plain_data()) && !matches!(property.usage, PropertyUsage::Model(_));
    let has_getter = wants_getter && !is_data;
    p.push(if has_getter { "() => (" } else { "" });
    match property.usage {
        PropertyUsage::Handler(_) => handler(p, property, None),
        PropertyUsage::Displayed => p.call(Helper::ToDisplayString).value(p, property.values[0]).end(p),
        PropertyUsage::Switch => switch(p, property.values[0]),
        _ => value(p, property.values),
    }
    p.push(if has_getter { ")" } else { "" });
}

/// The function of a listener, or that which updates a model. `constant` holds it, if it was declared beforehand.
fn handler<'a>(p: &mut Printer<'_, 'a, '_>, property: &Property<'a>, constant: Option<&str>) {
    match (property.usage, property.values[0]) {
        (PropertyUsage::Handler(modifiers), value) => event::guarded(p, modifiers, false, &|p| match constant {
            Some(name) => p.push(name),
            None => event::function(p, Some(value), false),
        }),
        (_, value) => value.code().into_iter().for_each(|code| v_model::setter(p, code)),
    }
}

/// `{ id: () => (a), $: [() => (b)] }`. `constants` has the declared handler, if any, of each prop in the first source.
pub fn getters<'a>(p: &mut Printer<'_, 'a, '_>, sources: &[Source<'a>], constants: &[Option<&str>]) {
    let (listed, later) = match sources {
        [Source::Listed(listed), later @ ..] => (*listed, later),
        _ => (&[][..], sources),
    };
    let mut object = p.multiline_list(OBJECT, listed.len() + later.len() > 1);
    object = listed_entries(p, object, listed, constants);
    if !later.is_empty() {
        object = object.with(p, |p| {
            p.push("$: ");
            p.multiline_list(["[", "]"], true).each(p, later, later_source).end(p);
        });
    }
    object.end(p);
}

fn listed_entries<'a>(
    p: &mut Printer<'_, 'a, '_>,
    mut object: List,
    listed: &[Property<'a>],
    constants: &[Option<&str>],
) -> List {
    // Handlers of one event are gathered in an array, at the place of the first.
    let mut events = OrderedMap::<String, Vec<usize>>::default();
    for (index, property) in listed.iter().enumerate() {
        let event = match property.usage {
            PropertyUsage::Handler(modifiers) => event::listener_prop(property.key.content(), modifiers),
            PropertyUsage::Model(_) => ["onUpdate:", &camelize(property.key.content())].concat(),
            _ => continue,
        };
        events.entry(event).or_default().push(index);
    }
    let mut events = events.iter().peekable();
    for (index, property) in listed.iter().enumerate() {
        if !matches!(property.usage, PropertyUsage::Handler(_)) {
            object = object.with(p, |p| entry(p, property, true));
        }
        if let Some((event, indexes)) = events.next_if(|(_, indexes)| indexes[0] == index) {
            let one = |p: &mut Printer<'_, 'a, '_>, &index: &usize| {
                handler(p, &listed[index], constants.get(index).copied().flatten())
            };
            object = object.with(p, |p| {
                p.key(event);
                p.push("() => ");
                match &indexes[..] {
                    [only] => one(p, only),
                    all => p.multiline_list(["[", "]"], true).each(p, all, one).end(p),
                }
            });
        }
        object = model_modifiers(p, object, property);
    }
    object
}

fn model_modifiers<'a>(p: &mut Printer<'_, 'a, '_>, object: List, property: &Property<'a>) -> List {
    let PropertyUsage::Model(modifiers @ [_, ..]) = property.usage else { return object };
    object.with(p, |p| {
        match property.key {
            Value::Text(name) => p.key(&model_modifiers_prop(name)),
            name => p.list("[", " + \"Modifiers\"]: ").with(p, |p| expression::summand(p, name)).end(p),
        }
        p.flags_object(modifiers.iter().copied());
    })
}

fn later_source<'a>(p: &mut Printer<'_, 'a, '_>, source: &Source<'a>) {
    match *source {
        Source::Listed(listed) => {
            let object = p.multiline_list(OBJECT, listed.len() > 1);
            listed_entries(p, object, listed, &[]).end(p);
        }
        Source::Spread(object) => p.getter(object),
        Source::Listeners(object) => {
            p.list("() => (", ")").with(p, |p| p.call(Helper::ToHandlers).value(p, object).end(p)).end(p);
        }
        Source::Computed(property) => {
            let mut object = p.list("() => ({ ", " })").with(p, |p| entry(p, property, false));
            if let PropertyUsage::Model(_) = property.usage {
                object = object.with(p, |p| {
                    p.list("[\"onUpdate:\" + ", "]: ").with(p, |p| expression::summand(p, property.key)).end(p);
                    handler(p, property, None);
                });
            }
            model_modifiers(p, object, property).end(p);
        }
    }
}
