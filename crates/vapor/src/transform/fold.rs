//! `:class="{ a: true }"`, `:style="{ top: 0 }"` and `:disabled="true"` become `class=a`, `style=top:0;` and `disabled`.

use oxc_ast::ast::{Expression, UnaryOperator};
use vuelo_source::text::key_order;
use vuelo_template::constant::{self, Constant};
use vuelo_template::{OrderedMap, html};

use crate::value::{Value, entries};

/// Whether the attribute is folded by the truth of its value. Vapor's list lacks the four that Vue 3.5 added last.
pub fn is_switch(name: &str) -> bool {
    name == "hidden" || (html::is_boolean_attribute(name) && !is_recent_switch(name))
}

pub fn is_recent_switch(name: &str) -> bool {
    matches!(name, "disablepictureinpicture" | "disableremoteplayback" | "playsinline" | "webkitdirectory")
}

/// If the attribute is known now: its value, or nothing where it is left out.
pub fn attribute(name: &str, values: &[Value], mends_vendors: impl FnOnce() -> bool) -> Option<Option<String>> {
    if !(matches!(name, "class" | "style") || is_switch(name)) || values.iter().all(|value| value.text().is_some()) {
        return None;
    }
    let mut constants = values.iter().map(|&value| evaluate(value)).collect::<Option<Vec<_>>>()?;
    let text = match name {
        "class" => Constant::Array(constants).to_class(),
        "style" if !constants.iter().all(is_safe_style) => return None,
        "style" if matches!(constants[..], [Constant::Text(_)]) => constants[0].to_style(),
        "style" => {
            let declarations = Constant::Array(constants).to_declarations();
            // Vapor's `stringifyStyle` is older than the one that gives `WebkitFlex` its leading `-`.
            let (older, newer) = (declarations.to_css_with_vendors(&[]), declarations.to_css());
            if older != newer && mends_vendors() { newer } else { older }
        }
        _ => {
            let value = constants.pop()?;
            let is_clear = value.is_nullish()
                || matches!((name, &value), (_, Constant::Boolean(_)) | ("hidden", Constant::Number(_)));
            return is_clear.then(|| value.is_truthy().then(String::new));
        }
    };
    Some(Some(text).filter(|text| !text.is_empty()))
}

fn is_safe_style(style: &Constant) -> bool {
    let is_safe = |(name, value): &(String, Constant)| {
        let is_plain =
            matches!(value, Constant::Number(_)) || matches!(value, Constant::Text(text) if !text.contains(';'));
        is_plain && !name.is_empty() && !name.contains([';', ':'])
    };
    matches!(style, Constant::Text(_)) || matches!(style, Constant::Object(entries) if entries.iter().all(is_safe))
}

pub fn evaluate(value: Value) -> Option<Constant> {
    match (value, value.node()) {
        (Value::Text(text), _) => Some(Constant::Text(text.to_owned())),
        (_, Some(node)) => value_of(node),
        _ if matches!(value.content(), "NaN" | "Infinity") => None,
        _ => constant::word(value.content()),
    }
}

/// Vue's `evaluateConstantAst` knows far less than the other back end does: no array, and no operator but `-` and `void`.
fn value_of<'a>(node: &'a Expression<'a>) -> Option<Constant> {
    match node.without_parentheses() {
        undefined if undefined.is_undefined() || undefined.is_void() => Some(Constant::Undefined),
        Expression::UnaryExpression(unary) if unary.operator == UnaryOperator::UnaryNegation => {
            if let Constant::Number(number) = value_of(&unary.argument)? {
                Some(Constant::Number(-number))
            } else {
                None
            }
        }
        Expression::TemplateLiteral(template) => {
            let embedded = template.expressions.iter().map(value_of).collect::<Option<Vec<_>>>()?;
            let quasis = template.quasis.iter().map(|quasi| quasi.value.cooked.as_deref().unwrap_or_default());
            let after = embedded.iter().map(Constant::to_text).chain([String::new()]);
            Some(Constant::Text(quasis.zip(after).map(|(before, after)| [before, &after].concat()).collect()))
        }
        object @ Expression::ObjectExpression(_) => {
            let evaluated =
                entries(object)?.into_iter().map(|(name, value)| Some((name.into_owned(), value_of(value)?)));
            let mut entries: Vec<_> = evaluated.collect::<Option<OrderedMap<_, _>>>()?.into_iter().collect();
            entries.sort_by_key(|(name, _)| key_order(name));
            Some(Constant::Object(entries))
        }
        literal if literal.is_literal() => constant::value_of(literal),
        _ => None,
    }
}
