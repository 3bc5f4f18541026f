//! The code for what a component tag or a directive refers to.

use vuelo_source::Span;
use vuelo_source::text::{camelize, is_simple_identifier, pascalize, quoted};
use vuelo_template::ast::Element;
use vuelo_template::components::{BuiltIn, Components, Found, ScriptVariable, asset_variable, component_name};
use vuelo_template::expression::Usage;
use vuelo_template::names::Reach;

use super::props::RuntimeDirective;
use crate::corrections::HIDDEN_VARIABLE;
use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Js, Prop, Property, find_prop};
use crate::state::{Input, Scopes};

/// What stands before the name of a copy of a variable of `setup`.
pub const COPY_PREFIX: &str = "_setup_";

#[derive(Clone, Copy)]
pub enum Tag<'a> {
    BuiltIn(BuiltIn),
    /// It may turn out to be an element.
    Dynamic(Js<'a>),
    Value(Js<'a>),
}

impl<'a> Tag<'a> {
    pub fn new(
        found: Found<'a>,
        components: &Components<'a>,
        span: Span,
        props: &[Prop<'a>],
        input: &Input<'a>,
        scopes: &Scopes<'a>,
        helpers: &mut Helpers<'a>,
    ) -> Self {
        match found {
            Found::BuiltIn(built_in) => Self::BuiltIn(built_in),
            Found::Dynamic(_) => {
                let is = find_prop(props, "is").map_or(Js::None, |is| is.value);
                Self::Dynamic(helpers.call(Helper::ResolveDynamicComponent, &[is]))
            }
            Found::Variable(variable, path) => {
                let value = script_variable(variable, span, input, scopes, helpers);
                Self::Value(if path.is_empty() { value } else { input.arena.joined(&[value, Js::Raw(path)]) })
            }
            Found::Named(name) => Self::Value(Js::Raw(components.variable("_component_", name))),
        }
    }

    /// The prop of a slot around `element` that its tag names, in any spelling.
    pub fn of_slot_prop(element: &Element<'a>, input: &Input<'a>, scopes: &Scopes<'a>) -> Option<Self> {
        if !scopes.has_slot_props() {
            return None;
        }
        let tag = component_name(element).ok().filter(|tag| BuiltIn::of(tag).is_none())?;
        let (head, path) = tag.split_at(tag.find('.').unwrap_or(tag.len()));
        let name = [head.into(), camelize(head), pascalize(head)].into_iter().find(|name| scopes.is_slot_prop(name))?;
        let is_code = path.split(['.', '-']).skip(1).all(is_simple_identifier);
        is_code.then(|| Self::Value(Js::Raw(input.arena.concat([&name, path]))))
    }

    pub fn built_in(self) -> Option<BuiltIn> {
        if let Self::BuiltIn(built_in) = self { Some(built_in) } else { None }
    }
}

/// `[directive, value, argument, modifiers]`
pub fn directive_arguments<'a>(
    directive: &RuntimeDirective<'a>,
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    components: &mut Components<'a>,
) -> &'a [Js<'a>] {
    let (arena, prop) = (input.arena, directive.prop);
    let definition = if let Some(helper) = directive.built_in {
        helpers.request(helper)
    } else if let Some(variable) = components.resolve_directive(prop.name) {
        script_variable(variable, prop.span, input, scopes, helpers)
    } else {
        Js::Raw(asset_variable(arena, "_directive_", prop.name))
    };
    let modifiers = arena.collect(prop.modifiers.iter().map(|name| Property::new(name, Js::Raw("true"))));
    let modifiers = if modifiers.is_empty() { Js::None } else { Js::Object(modifiers) };
    let arguments = [definition, prop.value, prop.argument, modifiers];
    let count = arguments.iter().rposition(|argument| !argument.is_none()).unwrap_or(0) + 1;
    arena.collect(arguments[..count].iter().map(|argument| argument.or(Js::Raw("void 0"))))
}

fn script_variable<'a>(
    ScriptVariable { name, binding }: ScriptVariable<'a>,
    span: Span,
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
) -> Js<'a> {
    let inline = input.options.is_inline();
    let indexed = |object| Js::Raw(input.arena.concat([object, "[", &quoted(name), "]"]));
    // Where a loop or a slot hides it, the script's variable goes unused.
    let variable = |helpers: &mut Helpers<'a>| match scopes.contains(name) {
        true => unhidden(name, span, input, helpers).unwrap_or(Js::Raw(name)),
        false => Js::Variable(name),
    };
    // Vue's `resolveSetupReference` prints `<Row>` as `$setup["Row"]`, and unwraps a prop or a known ref with `unref`.
    match Reach::of(name, Some(binding), inline, Usage::Read) {
        Reach::Prop | Reach::Instance => {
            helpers.call(Helper::Unref, &[indexed(if inline { "__props" } else { "$props" })])
        }
        Reach::SetupState => indexed("$setup"),
        Reach::RefValue | Reach::Unref => {
            let variable = variable(helpers);
            helpers.call(Helper::Unref, &[variable])
        }
        _ => variable(helpers),
    }
}

/// The way to the variable `name` of `setup`, from inside a loop or a slot that declares that name too.
///
/// In an inlined `<tile v-for="tile in tiles">`, Vue's `resolveSetupReference` prints the bare name.
#[cold]
pub fn unhidden<'a>(name: &'a str, span: Span, input: &Input<'a>, helpers: &mut Helpers<'a>) -> Option<Js<'a>> {
    input.options.corrects(&HIDDEN_VARIABLE, span).then(|| {
        helpers.copied_variables.insert(name);
        Js::Raw(input.arena.concat([COPY_PREFIX, name]))
    })
}
