//! Prints the call that creates a component, after the handlers and the variables that it needs.

use vuelo_source::Span;
use vuelo_template::Arena;
use vuelo_template::components::{Components, Resolution};

use super::block::Root;
use super::printer::bits;
use super::{Printer, event, expression, props, slots};
use crate::corrections::COMPONENT_TAG;
use crate::helpers::Helper;
use crate::ir::{Component, Id, PropertyUsage, Source, Tag, namespace_number};
use crate::transform::Externals;

/// The variable of a component that is looked up or imported.
pub fn variable<'a>(tag: &str, components: &Components<'a>, arena: Arena<'a>) -> &'a str {
    arena.concat([
        components.variable("_component_", tag),
        if let Resolution::Itself = components.named[tag] { "__self" } else { "" },
    ])
}

/// Whether the one call that creates it also looks it up.
pub fn is_found_in_place(externals: &Externals, tag: &str) -> bool {
    externals.uses.is_single(tag)
        && matches!(externals.components.named[tag], Resolution::Registered | Resolution::Itself)
}

pub fn print<'a>(p: &mut Printer<'_, 'a, '_>, id: Id, component: &Component<'a>, root: Root) {
    let Component { tag, props: sources, is_root, once, .. } = *component;
    // The slots come first, since the handlers inside them are numbered before this component's.
    let mut slot_variables = Vec::new();
    let slots =
        (!component.slots.is_empty()).then(|| p.capture(|p| slots::print(p, component.slots, &mut slot_variables)));
    let constants = declare_handlers(p, sources);
    if !slot_variables.is_empty() {
        p.line("let ");
        p.push(&slot_variables.join(", "));
    }

    let externals = &p.template.externals;
    let resolution = if let Tag::Named(name) = tag { Some(externals.components.named[name]) } else { None };
    let helper = match (tag, resolution) {
        (Tag::Dynamic(..), _) => Helper::CreateDynamicComponent,
        (Tag::Element(_), _) => Helper::CreatePlainElement,
        (Tag::BuiltIn(_) | Tag::Variable(..), _) | (_, Some(Resolution::Imported(_))) => Helper::CreateComponent,
        (Tag::Named(name), _) if is_found_in_place(externals, name) => Helper::CreateAssetComponent,
        _ => Helper::CreateComponentWithFallback,
    };
    p.declare(id);
    let call = p.call(helper).with(p, |p| match (tag, resolution) {
        (Tag::BuiltIn(built_in), _) => p.helper(built_in),
        (Tag::Variable(name, "", place), _) => script_variable(p, name, place),
        // Vue's `genTag` looks `Menu.Item` up as one name, so it takes `Menu` for neither a ref nor a prop.
        (Tag::Variable(name, path, _), _) => {
            p.variables.push(name);
            p.out.push_all([if p.template.options.is_inline() { "" } else { "_ctx." }, name, path]);
        }
        (Tag::Is(name), _) => p.call(Helper::ResolveDynamicComponent).text(p, name).end(p),
        (Tag::Dynamic(value, _), _) => p.getter(value),
        (Tag::Named(name), _) if helper != Helper::CreateAssetComponent => {
            p.push(variable(name, &externals.components, p.arena))
        }
        (Tag::Named(name) | Tag::Element(name), _) => p.out.push_quoted(name),
    });
    let call = call.maybe(p, sources.first(), |p, _| props::getters(p, sources, &constants));
    let call = call.maybe(p, slots, |p, slots| p.out.append(&slots));
    let namespace = u32::from(namespace_number(component.namespace));
    if let Tag::Dynamic(_, key) = tag {
        let flags = bits([(is_root, 1), (once, 2), (root != Root::Plain && !once, 4)]) | namespace << 3;
        return call.number(p, flags).maybe(p, key, Printer::getter).end(p);
    }
    let call = call.flag(p, is_root).flag(p, once);
    match helper {
        Helper::CreateComponent => call.end(p),
        Helper::CreateAssetComponent => {
            call.flag(p, matches!(resolution, Some(Resolution::Itself))).number(p, namespace).end(p)
        }
        _ => call.number(p, namespace).end(p),
    }
}

/// Vue's `genTag` takes the loop's variable for the imported `tile` of `<tile v-for="tile in tiles" />`.
fn script_variable<'a>(p: &mut Printer<'_, 'a, '_>, name: &'a str, place: Span) {
    let is_hidden = p.scope.get(name).is_some() && p.template.options.corrects(&COMPONENT_TAG, place);
    let scope = is_hidden.then(|| std::mem::take(&mut p.scope));
    expression::name(p, name, place);
    scope.into_iter().for_each(|scope| p.scope = scope);
}

/// A getter would make a new function at each read, so those written in place get constants: `const _on_save = () => …`.
fn declare_handlers<'a>(p: &mut Printer<'_, 'a, '_>, sources: &[Source<'a>]) -> Vec<Option<&'a str>> {
    let Some(Source::Listed(listed)) = sources.first() else { return Vec::new() };
    let mut constants = Vec::new();
    for (index, property) in listed.iter().enumerate() {
        if matches!(property.usage, PropertyUsage::Handler(_))
            && !property.values[0].code().is_some_and(event::is_method)
        {
            let name = p.names.handler(property.key.content());
            p.line("const ");
            p.out.push_all([name, " = "]);
            event::function(p, Some(property.values[0]), true);
            constants.resize(index, None);
            constants.push(Some(name));
        }
    }
    constants
}
