//! Evaluates expressions made of literals, so that their values can be written into static HTML.

use oxc_ast::ast::{BinaryOperator, Expression, LogicalOperator, PropertyKind, UnaryOperator};
use oxc_ecmascript::{StringToNumber, ToInt32};
use oxc_syntax::number::ToJsString;
use vuelo_source::text::{quoted, trim};

use crate::Expr;
use crate::html::style::Declarations;

/// A JavaScript value that is known while compiling.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the JavaScript type of that name")]
pub enum Constant {
    Undefined,
    Null,
    Boolean(bool),
    Number(f64),
    Text(String),
    Array(Vec<Constant>),
    Object(Vec<(String, Constant)>),
}

/// The value of `expr`, if it is made of literals. The few that are beyond this, such as `2 ** 0.5`, give nothing.
pub fn evaluate(expr: &Expr) -> Option<Constant> {
    match expr.tree {
        // Alone, a BigInt reads as the number does.
        Some(Expression::BigIntLiteral(big)) => {
            big.value.parse::<u32>().ok().map(|small| Constant::Number(small.into()))
        }
        Some(tree) => value_of(tree),
        None => word(expr.text),
    }
}

/// The value of a word such as `true` or `NaN`.
pub fn word(name: &str) -> Option<Constant> {
    Some(match name {
        "true" | "false" => Constant::Boolean(name == "true"),
        "null" => Constant::Null,
        "undefined" => Constant::Undefined,
        "NaN" => Constant::Number(f64::NAN),
        "Infinity" => Constant::Number(f64::INFINITY),
        _ => return None,
    })
}

/// The value of a tree of literals.
pub fn value_of(expression: &Expression) -> Option<Constant> {
    Some(match expression.get_inner_expression() {
        Expression::NullLiteral(_) => Constant::Null,
        Expression::BooleanLiteral(literal) => Constant::Boolean(literal.value),
        Expression::NumericLiteral(literal) => Constant::Number(literal.value),
        Expression::StringLiteral(literal) if !literal.lone_surrogates => Constant::Text(literal.value.to_string()),
        Expression::TemplateLiteral(template) => {
            let mut text = String::new();
            for (index, quasi) in template.quasis.iter().enumerate() {
                text.push_str(&quasi.value.cooked.filter(|_| !quasi.lone_surrogates)?);
                if let Some(embedded) = template.expressions.get(index) {
                    text.push_str(&value_of(embedded)?.to_text());
                }
            }
            Constant::Text(text)
        }
        Expression::ArrayExpression(array) => {
            Constant::Array(array.elements.iter().map(|item| value_of(item.as_expression()?)).collect::<Option<_>>()?)
        }
        Expression::ObjectExpression(object) => {
            let mut entries = crate::OrderedMap::default();
            for property in &object.properties {
                let property = property.as_property().filter(|property| property.kind == PropertyKind::Init)?;
                let key = match property.key.as_expression() {
                    Some(computed) => value_of(computed)?.to_text(),
                    None => property.key.static_name()?.into_owned(),
                };
                entries.insert(key, value_of(&property.value)?);
            }
            let mut entries: Vec<_> = entries.into_iter().collect();
            entries.sort_by_key(|(key, _)| vuelo_source::text::key_order(key));
            Constant::Object(entries)
        }
        Expression::SequenceExpression(sequence) => value_of(sequence.expressions.last()?)?,
        Expression::ConditionalExpression(choice) => {
            value_of(if value_of(&choice.test)?.is_truthy() { &choice.consequent } else { &choice.alternate })?
        }
        Expression::LogicalExpression(logical) => {
            let left = value_of(&logical.left)?;
            let decides = match logical.operator {
                LogicalOperator::Or => left.is_truthy(),
                LogicalOperator::And => !left.is_truthy(),
                LogicalOperator::Coalesce => !left.is_nullish(),
            };
            if decides { left } else { value_of(&logical.right)? }
        }
        Expression::UnaryExpression(unary) => unary_value(unary.operator, &value_of(&unary.argument)?)?,
        Expression::BinaryExpression(binary) => {
            binary_value(binary.operator, value_of(&binary.left)?, value_of(&binary.right)?)?
        }
        Expression::ComputedMemberExpression(member) => {
            let key = value_of(&member.expression)?.to_text();
            match value_of(&member.object)? {
                Constant::Array(items) => items.into_iter().nth(vuelo_source::text::key_order(&key) as usize)?,
                Constant::Object(entries) => entries.into_iter().find(|(name, _)| *name == key)?.1,
                _ => return None,
            }
        }
        _ => return None,
    })
}

fn unary_value(operator: UnaryOperator, operand: &Constant) -> Option<Constant> {
    Some(match operator {
        UnaryOperator::LogicalNot => Constant::Boolean(!operand.is_truthy()),
        UnaryOperator::UnaryPlus => Constant::Number(operand.to_number()),
        UnaryOperator::UnaryNegation => Constant::Number(-operand.to_number()),
        UnaryOperator::BitwiseNot => Constant::Number((!operand.to_number().to_int_32()).into()),
        UnaryOperator::Void => Constant::Undefined,
        UnaryOperator::Typeof => Constant::Text(String::from(match operand {
            Constant::Undefined => "undefined",
            Constant::Boolean(_) => "boolean",
            Constant::Number(_) => "number",
            Constant::Text(_) => "string",
            _ => "object",
        })),
        UnaryOperator::Delete => return None,
    })
}

fn binary_value(operator: BinaryOperator, left: Constant, right: Constant) -> Option<Constant> {
    use BinaryOperator as Op;
    let is_object = |value: &Constant| matches!(value, Constant::Array(_) | Constant::Object(_));
    let is_textual = |value: &Constant| is_object(value) || matches!(value, Constant::Text(_));
    let order = || match is_textual(&left) && is_textual(&right) {
        true => Some(left.to_text().encode_utf16().cmp(right.to_text().encode_utf16())),
        false => left.to_number().partial_cmp(&right.to_number()),
    };
    Some(match operator {
        Op::Addition if is_textual(&left) || is_textual(&right) => Constant::Text(left.into_text() + &right.to_text()),
        Op::StrictEquality | Op::StrictInequality => {
            Constant::Boolean((left == right && !is_object(&left)) == (operator == Op::StrictEquality))
        }
        Op::Equality | Op::Inequality => {
            let is_equal = match left.is_nullish() || right.is_nullish() {
                true => left.is_nullish() && right.is_nullish(),
                false => !(is_object(&left) && is_object(&right)) && order().is_some_and(|order| order.is_eq()),
            };
            Constant::Boolean(is_equal == (operator == Op::Equality))
        }
        Op::LessThan => Constant::Boolean(order().is_some_and(|order| order.is_lt())),
        Op::LessEqualThan => Constant::Boolean(order().is_some_and(|order| order.is_le())),
        Op::GreaterThan => Constant::Boolean(order().is_some_and(|order| order.is_gt())),
        Op::GreaterEqualThan => Constant::Boolean(order().is_some_and(|order| order.is_ge())),
        _ if operator.is_bitwise() => {
            let (left, right) = (left.to_number().to_int_32(), right.to_number().to_int_32());
            Constant::Number(match operator {
                Op::BitwiseAnd => (left & right).into(),
                Op::BitwiseOR => (left | right).into(),
                Op::BitwiseXOR => (left ^ right).into(),
                Op::ShiftLeft => left.wrapping_shl(right as u32).into(),
                Op::ShiftRight => left.wrapping_shr(right as u32).into(),
                _ => (left as u32).wrapping_shr(right as u32).into(),
            })
        }
        _ => {
            let (left, right) = (left.to_number(), right.to_number());
            Constant::Number(match operator {
                Op::Addition => left + right,
                Op::Subtraction => left - right,
                Op::Multiplication => left * right,
                Op::Division => left / right,
                Op::Remainder => left % right,
                // Other powers may differ from JavaScript's in the last digit.
                Op::Exponential if left.fract() == 0.0 && right.fract() == 0.0 && left.powf(right).abs() < 1e15 => {
                    left.powf(right)
                }
                _ => return None,
            })
        }
    })
}

impl Constant {
    /// Whether it is `null` or `undefined`.
    pub fn is_nullish(&self) -> bool {
        matches!(self, Self::Undefined | Self::Null)
    }

    /// `Boolean(value)`
    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Undefined | Self::Null => false,
            Self::Boolean(value) => *value,
            Self::Number(value) => *value != 0.0 && !value.is_nan(),
            Self::Text(text) => !text.is_empty(),
            Self::Array(_) | Self::Object(_) => true,
        }
    }

    fn to_number(&self) -> f64 {
        match self {
            Self::Undefined => f64::NAN,
            Self::Null => 0.0,
            Self::Boolean(value) => (*value).into(),
            Self::Number(value) => *value,
            // oxc trims only the start.
            _ => trim(&self.to_text()).string_to_number(),
        }
    }

    fn into_text(self) -> String {
        if let Self::Text(text) = self { text } else { self.to_text() }
    }

    /// `String(value)`
    pub fn to_text(&self) -> String {
        match self {
            Self::Undefined => "undefined".into(),
            Self::Null => "null".into(),
            Self::Boolean(value) => value.to_string(),
            Self::Number(value) => value.to_js_string(),
            Self::Text(text) => text.clone(),
            Self::Array(items) => items
                .iter()
                .map(|item| if item.is_nullish() { String::new() } else { item.to_text() })
                .collect::<Vec<_>>()
                .join(","),
            Self::Object(_) => "[object Object]".into(),
        }
    }

    /// As an interpolation shows it.
    pub fn to_display(&self) -> String {
        match self {
            Self::Undefined | Self::Null => String::new(),
            Self::Array(_) | Self::Object(_) => self.to_json("\n"),
            _ => self.to_text(),
        }
    }

    fn to_json(&self, newline: &str) -> String {
        let inner = format!("{newline}  ");
        let (open, members, close): (_, Vec<_>, _) = match self {
            Self::Array(items) => ("[", items.iter().map(|item| item.to_json(&inner)).collect(), "]"),
            Self::Object(entries) => {
                let defined = entries.iter().filter(|(_, value)| *value != Self::Undefined);
                ("{", defined.map(|(key, value)| format!("{}: {}", quoted(key), value.to_json(&inner))).collect(), "}")
            }
            Self::Text(text) => return quoted(text),
            Self::Undefined => return "null".into(),
            Self::Number(value) if !value.is_finite() => return "null".into(),
            _ => return self.to_text(),
        };
        if members.is_empty() {
            [open, close].concat()
        } else {
            format!("{open}{inner}{}{newline}{close}", members.join(&format!(",{inner}")))
        }
    }

    /// As the text of a `class` attribute.
    pub fn to_class(&self) -> String {
        let names: Vec<_> = match self {
            Self::Text(text) => vec![text.clone()],
            Self::Array(items) => items.iter().map(Self::to_class).filter(|names| !names.is_empty()).collect(),
            Self::Object(entries) => {
                entries.iter().filter(|(_, on)| on.is_truthy()).map(|(name, _)| name.clone()).collect()
            }
            _ => Vec::new(),
        };
        trim(&names.join(" ")).to_owned()
    }

    /// As the text of a `style` attribute.
    pub fn to_style(&self) -> String {
        if let Self::Text(text) = self {
            return text.clone();
        }
        self.to_declarations().to_css()
    }

    /// As the declarations of a `style` attribute.
    pub fn to_declarations(&self) -> Declarations {
        let mut declarations = Declarations::default();
        self.add_declarations(&mut declarations);
        declarations
    }

    fn add_declarations(&self, declarations: &mut Declarations) {
        match self {
            Self::Text(text) => declarations.extend_from_text(text),
            Self::Array(items) => items.iter().for_each(|item| item.add_declarations(declarations)),
            Self::Object(entries) => {
                for (name, value) in entries {
                    let text = matches!(value, Self::Text(_) | Self::Number(_)).then(|| value.to_text());
                    declarations.set(name, text.as_deref());
                }
            }
            _ => {}
        }
    }
}
