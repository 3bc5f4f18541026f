//! The values that operations work with, and what can be told about them without running them.

use std::borrow::Cow;
use std::cell::Cell;

use oxc_ast::ast::{ArrayExpressionElement, Expression, ObjectProperty, ObjectPropertyKind, PropertyKey, PropertyKind};
use oxc_span::GetSpan;
use oxc_syntax::number::ToJsString;
use vuelo_source::text::is_simple_identifier;
use vuelo_source::{Binding, Bindings, Span};
use vuelo_template::ast::Argument;
use vuelo_template::expression::{Identifier, Shape, Usage, is_global};
use vuelo_template::{Arena, Expr};

#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// A string.
    Text(&'a str),
    /// The author's JavaScript.
    Code(&'a Code<'a>),
    /// Constant JavaScript of ours, such as the URL of an imported file.
    Generated(&'a str),
}

/// An expression, or one operand inside it.
pub struct Code<'a> {
    pub expr: &'a Expr<'a>,
    /// The part of its text.
    pub range: Span,
    /// The tree of that part, without its parentheses. Words and plain paths may have none.
    pub node: Option<&'a Expression<'a>>,
    /// What its effect has worked out beforehand, in the order of the text.
    pub cached: Cell<&'a [Cached<'a>]>,
}

/// A range of an expression that a local stands for.
#[derive(Clone, Copy)]
pub struct Cached<'a> {
    pub span: Span,
    pub name: &'a str,
}

/// Whether a number counts as a literal, which turns it into text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    AsText,
    Kept,
}

impl<'a> Code<'a> {
    pub fn new(expr: &'a Expr<'a>, arena: Arena<'a>) -> &'a Self {
        let (range, node) = (Span::sized(0, expr.text.len() as u32), expr.tree.map(Expression::without_parentheses));
        arena.alloc(Self { expr, range, node, cached: Cell::default() })
    }

    /// The operand `node` on its own.
    pub fn part(&self, node: &'a Expression<'a>, arena: Arena<'a>) -> &'a Self {
        let node = node.without_parentheses();
        arena.alloc(Self { expr: self.expr, range: node.span(), node: Some(node), cached: self.cached.clone() })
    }

    pub fn text(&self) -> &'a str {
        &self.expr.text[self.range]
    }

    /// Its text, if that is one word with nothing around it.
    pub fn word(&self) -> Option<&'a str> {
        let is_word = self.expr.shape == Shape::Word || (self.node.is_some() && is_simple_identifier(self.text()));
        is_word.then(|| self.text())
    }

    /// Its tree, even if the parser has so far done without.
    pub fn tree(&self, arena: Arena<'a>) -> Option<&'a Expression<'a>> {
        self.node.or_else(|| self.expr.full_tree(arena))
    }

    pub fn identifiers(&self) -> &'a [Identifier] {
        self.expr.identifiers_in(self.range)
    }

    /// The places where it uses a variable that it does not declare. A word has none.
    pub fn references(&self) -> impl Iterator<Item = Span> + use<'a> {
        self.identifiers().iter().filter(|identifier| identifier.usage != Usage::Name).map(|identifier| identifier.span)
    }

    /// Where the range `span` of its expression stands in the template.
    pub fn place(&self, span: Span) -> Span {
        self.expr.place_of(span)
    }

    /// Whether it is printed as it stands. A global counts even where the script declares that name.
    pub fn is_constant(&self) -> bool {
        match self.word() {
            Some(word) => matches!(word, "true" | "false" | "null" | "this") || is_global(word),
            None => self.node.is_some_and(|node| literal(node, Numbers::AsText).is_some()),
        }
    }
}

impl<'a> Value<'a> {
    pub fn of(expr: &'a Expr<'a>, arena: Arena<'a>) -> Self {
        Self::Code(Code::new(expr, arena))
    }

    pub fn of_argument(argument: Argument<'a>, arena: Arena<'a>) -> Option<Self> {
        match argument {
            Argument::None => None,
            Argument::Static(name) => Some(Self::Text(name)),
            Argument::Dynamic(expr) => Some(Self::of(expr, arena)),
        }
    }

    pub fn text(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn code(self) -> Option<&'a Code<'a>> {
        if let Self::Code(code) = self { Some(code) } else { None }
    }

    pub fn node(self) -> Option<&'a Expression<'a>> {
        self.code()?.node
    }

    /// The string or the JavaScript, as written.
    pub fn content(self) -> &'a str {
        match self {
            Self::Text(text) | Self::Generated(text) => text,
            Self::Code(code) => code.text(),
        }
    }

    /// The string that it stands for, if it is a literal.
    pub fn literal(self, numbers: Numbers) -> Option<Cow<'a, str>> {
        self.text().map(Cow::Borrowed).or_else(|| literal(self.node()?, numbers))
    }

    /// The same value, as a string if it is a literal.
    pub fn simplified(self, numbers: Numbers, arena: Arena<'a>) -> Self {
        self.literal(numbers).map_or(self, |text| Self::Text(arena.str(text)))
    }

    /// Whether it is code made of literals, and of the script's constants that are.
    pub fn never_changes(self, bindings: Option<&Bindings>) -> bool {
        let is_literal = |name: &str| bindings.is_some_and(|known| known.get(name) == Some(Binding::LiteralConst));
        self.code().is_some_and(|code| match code.word() {
            Some(word) => matches!(word, "true" | "false" | "null") || is_literal(word),
            None => code.node.is_some_and(|node| is_made_of_literals(node, &is_literal)),
        })
    }

    /// Whether reading it runs no code, so that a prop needs no getter.
    pub fn is_plain_data(self) -> bool {
        match self {
            Self::Code(code) if code.word().is_some() => matches!(code.text(), "true" | "false" | "null" | "undefined"),
            Self::Code(code) => code.node.is_some_and(is_plain_data),
            Self::Text(_) | Self::Generated(_) => true,
        }
    }
}

fn literal<'a>(node: &Expression<'a>, numbers: Numbers) -> Option<Cow<'a, str>> {
    match node.without_parentheses() {
        Expression::StringLiteral(string) if !string.lone_surrogates => Some(string.value.as_str().into()),
        Expression::NumericLiteral(number) if numbers == Numbers::AsText => Some(number.value.to_js_string().into()),
        Expression::BigIntLiteral(big) if numbers == Numbers::AsText => Some(big.value.as_str().into()),
        Expression::TemplateLiteral(template) => {
            let embedded = template.expressions.iter().map(|embedded| literal(embedded, Numbers::AsText));
            let mut embedded = embedded.collect::<Option<Vec<_>>>()?.into_iter();
            let mut text = String::new();
            for quasi in &template.quasis {
                text.push_str(&quasi.value.cooked.filter(|_| !quasi.lone_surrogates)?);
                text.extend(embedded.next());
            }
            Some(text.into())
        }
        _ => None,
    }
}

fn is_primitive(node: &Expression) -> bool {
    node.is_literal() && !matches!(node, Expression::RegExpLiteral(_))
}

/// Vue's `isConstantNode` lets a named constant be an item of `[A, 1]`, but not an operand of `A + 1`.
fn is_made_of_literals(node: &Expression, is_literal: &dyn Fn(&str) -> bool) -> bool {
    let check = |node: &Expression| is_made_of_literals(node, is_literal);
    match node.get_inner_expression() {
        Expression::Identifier(identifier) => is_literal(&identifier.name),
        Expression::RegExpLiteral(_) => true,
        Expression::ObjectExpression(object) => object.properties.iter().all(|property| match property {
            ObjectPropertyKind::SpreadProperty(spread) => check(&spread.argument),
            ObjectPropertyKind::ObjectProperty(property) => {
                property.key.as_expression().is_none_or(check) && check(&property.value)
            }
        }),
        Expression::ArrayExpression(array) => array.elements.iter().all(|item| match item {
            ArrayExpressionElement::SpreadElement(spread) => check(&spread.argument),
            _ => item.as_expression().is_none_or(check),
        }),
        other => is_arithmetic(other),
    }
}

fn is_arithmetic(node: &Expression) -> bool {
    match node.get_inner_expression() {
        Expression::UnaryExpression(unary) => is_arithmetic(&unary.argument),
        Expression::LogicalExpression(logical) => is_arithmetic(&logical.right) && is_arithmetic(&logical.left),
        Expression::BinaryExpression(binary) => is_arithmetic(&binary.right) && is_arithmetic(&binary.left),
        Expression::ConditionalExpression(choice) => {
            [&choice.test, &choice.consequent, &choice.alternate].into_iter().all(is_arithmetic)
        }
        Expression::SequenceExpression(sequence) => sequence.expressions.iter().all(is_arithmetic),
        Expression::TemplateLiteral(template) => template.expressions.iter().all(is_arithmetic),
        other => is_primitive(other),
    }
}

fn is_plain_data(node: &Expression) -> bool {
    match node.without_parentheses() {
        Expression::ArrayExpression(array) => {
            array.elements.iter().all(|item| item.is_elision() || item.as_expression().is_some_and(is_plain_data))
        }
        Expression::ObjectExpression(object) => {
            object.properties.iter().all(|property| plain_property(property).is_some_and(|it| is_plain_data(&it.value)))
        }
        other => is_plain_scalar(other),
    }
}

fn is_plain_scalar(node: &Expression) -> bool {
    match node.without_parentheses() {
        Expression::TemplateLiteral(template) => template.expressions.iter().all(is_plain_scalar),
        other => other.is_undefined() || is_primitive(other),
    }
}

fn plain_property<'p, 'a>(property: &'p ObjectPropertyKind<'a>) -> Option<&'p ObjectProperty<'a>> {
    property
        .as_property()
        .filter(|property| property.kind == PropertyKind::Init && !property.method && !property.computed)
}

/// The names and values of an object literal, if it has no spread, method or computed key.
pub fn entries<'a>(node: &'a Expression<'a>) -> Option<Vec<(Cow<'a, str>, &'a Expression<'a>)>> {
    let Expression::ObjectExpression(object) = node.without_parentheses() else { return None };
    let entry = |property| {
        let ObjectProperty { key, value, .. } = plain_property(property)?;
        match key {
            PropertyKey::StaticIdentifier(name) => Some((name.name.as_str().into(), value)),
            PropertyKey::BigIntLiteral(_) => None,
            _ => Some((literal(key.as_expression()?, Numbers::AsText)?, value)),
        }
    };
    object.properties.iter().map(entry).collect()
}
