//! Reads what can be known without running it from an object of component options.

use oxc_ast::ast::{Expression, ObjectExpression, ObjectProperty, PropertyKey, PropertyKind, Statement};
use vuelo_source::{Binding, Bindings};

pub fn properties<'e, 'a>(object: &'e ObjectExpression<'a>) -> impl Iterator<Item = &'e ObjectProperty<'a>> {
    object.properties.iter().filter_map(|property| property.as_property())
}

pub fn as_object<'e, 'a>(expression: &'e Expression<'a>) -> Option<&'e ObjectExpression<'a>> {
    if let Expression::ObjectExpression(object) = expression.without_parentheses() { Some(object) } else { None }
}

/// The name of a key that is a word, a string or a number.
pub fn key_name<'a>(key: &PropertyKey<'a>) -> Option<&'a str> {
    match key {
        PropertyKey::StaticIdentifier(name) => Some(name.name.as_str()),
        PropertyKey::StringLiteral(literal) => Some(literal.value.as_str()),
        PropertyKey::NumericLiteral(literal) => literal.raw.map(|raw| raw.as_str()),
        _ => None,
    }
}

/// The name of a key that is a word.
pub fn word_key<'a>(property: &ObjectProperty<'a>) -> Option<&'a str> {
    if let PropertyKey::StaticIdentifier(name) = &property.key { Some(name.name.as_str()) } else { None }
}

pub fn is_method(property: &ObjectProperty) -> bool {
    property.method || property.kind != PropertyKind::Init
}

/// The keys of an object, or the strings of an array.
pub fn listed_names<'a>(value: &Expression<'a>) -> Vec<&'a str> {
    match value.without_parentheses() {
        Expression::ObjectExpression(object) => {
            properties(object).filter_map(|property| key_name(&property.key)).collect()
        }
        Expression::ArrayExpression(array) => {
            let items =
                array.elements.iter().filter_map(|item| item.as_expression().map(Expression::without_parentheses));
            items
                .filter_map(
                    |item| if let Expression::StringLiteral(name) = item { Some(name.value.as_str()) } else { None },
                )
                .collect()
        }
        _ => Vec::new(),
    }
}

/// Whether only the Options API reads the option `key`.
#[rustfmt::skip]
pub fn is_of_options_api(key: &str) -> bool {
    matches!(
        key,
        "computed" | "data" | "expose" | "extends" | "inject" | "methods" | "mixins" | "provide" | "watch"
        | "activated" | "beforeCreate" | "beforeMount" | "beforeUnmount" | "beforeUpdate" | "created" | "deactivated"
        | "errorCaptured" | "mounted" | "unmounted" | "updated"
    )
}

pub fn add_bindings<'a>(options: &ObjectExpression<'a>, bindings: &mut Bindings<'a>) {
    bindings.kinds.reserve(28);
    let mut add = |value: &Expression<'a>, binding| {
        bindings.kinds.extend(listed_names(value).into_iter().map(|name| (name, binding)))
    };
    for property in properties(options) {
        match (word_key(property), &property.value) {
            (Some(name @ ("data" | "setup")), Expression::FunctionExpression(function)) if is_method(property) => {
                for statement in function.body.iter().flat_map(|body| &body.statements) {
                    if let Statement::ReturnStatement(returned) = statement
                        && let Some(value) = returned.argument.as_ref().filter(|value| as_object(value).is_some())
                    {
                        add(value, if name == "data" { Binding::Data } else { Binding::SetupMaybeRef });
                    }
                }
            }
            (Some("props"), value) => add(value, Binding::Props),
            (Some("inject"), value) => add(value, Binding::Options),
            (Some("computed" | "methods"), value) if as_object(value).is_some() => add(value, Binding::Options),
            _ => {}
        }
    }
}

/// Notes the names that Vue finds on the component itself. `options` is absent where they are not a literal.
pub fn add_local_components<'a>(options: Option<&ObjectExpression<'a>>, bindings: &mut Bindings<'a>) {
    let is_fully_known = |object: &ObjectExpression| {
        object
            .properties
            .iter()
            .all(|property| property.as_property().is_some_and(|property| key_name(&property.key).is_some()))
    };
    bindings.has_unknown_components |= !options.is_some_and(is_fully_known);
    for property in options.into_iter().flat_map(properties) {
        match (key_name(&property.key), property.value.get_inner_expression()) {
            (Some("name"), Expression::StringLiteral(name)) => bindings.local_components.push(name.value.as_str()),
            (Some("components"), value @ Expression::ObjectExpression(components)) => {
                bindings.local_components.extend(listed_names(value));
                bindings.has_unknown_components |= !is_fully_known(components);
            }
            (Some("directives"), value) => {
                bindings.local_directives.extend(listed_names(value));
                bindings.has_unknown_directives |= !as_object(value).is_some_and(is_fully_known);
            }
            (Some("name" | "components" | "mixins" | "extends"), _) => bindings.has_unknown_components = true,
            _ => {}
        }
    }
}
