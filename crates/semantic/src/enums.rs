//! Bounds the strings that oxc works out for enums, where `B = A + A, C = B + B` doubles with each member.

use oxc_ast::ast::*;
use oxc_ast_visit::VisitJs;
use rustc_hash::FxHashMap;
use vuelo_source::Diagnostic;
use vuelo_source::limits::MAX_ENUM_BYTES;

#[derive(Default)]
pub struct EnumSizes<'a> {
    /// The length of each member that is a string, by the names of its enum and itself.
    strings: FxHashMap<(&'a str, &'a str), usize>,
    current: &'a str,
    copied: usize,
    pub error: Option<Diagnostic>,
}

impl<'a> EnumSizes<'a> {
    /// Roughly how long `value` is, if it is a string.
    fn length(&mut self, value: &Expression<'a>) -> Option<usize> {
        let member = match value.without_parentheses() {
            Expression::StringLiteral(literal) => return Some(literal.value.len()),
            Expression::TemplateLiteral(template) => {
                let holes = template.expressions.iter().map(|hole| self.length(hole).unwrap_or(1));
                return Some(holes.fold(template.span.size() as usize, usize::saturating_add));
            }
            Expression::BinaryExpression(binary) => {
                let (left, right) = (self.length(&binary.left), self.length(&binary.right));
                return left.or(right).map(|_| left.unwrap_or(1).saturating_add(right.unwrap_or(1)));
            }
            Expression::UnaryExpression(unary) => return self.length(&unary.argument),
            Expression::Identifier(name) => (self.current, name.name.as_str()),
            other => {
                let access = other.as_member_expression()?;
                (access.object().get_identifier_reference()?.name.as_str(), access.static_property_name()?)
            }
        };
        let length = *self.strings.get(&member)?;
        self.copied = self.copied.saturating_add(length);
        Some(length)
    }
}

impl<'a> VisitJs<'a> for EnumSizes<'a> {
    fn visit_ts_enum_declaration(&mut self, enumeration: &TSEnumDeclaration<'a>) {
        for member in &enumeration.body.members {
            self.current = enumeration.id.name.as_str();
            let Some(value) = &member.initializer else { continue };
            if let Some(length) = self.length(value) {
                self.strings.insert((self.current, member.id.static_name().as_str()), length);
            }
            if self.copied > MAX_ENUM_BYTES && self.error.is_none() {
                let message =
                    format!("The members of enums repeat more than {} MiB of each other's text.", MAX_ENUM_BYTES >> 20);
                let error = Diagnostic::new("enum-too-large", member.span, message);
                self.error = Some(error.with_hint("Make constants of them, which are worked out when the code runs."));
            }
            self.visit_expression(value);
        }
    }
}
