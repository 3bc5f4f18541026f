//! Finds the `let` variables that hold a plain value, as `let count = 0` does, and not a ref.

use oxc_ast::ast::{Expression, Statement};
use vuelo_source::{Binding, Bindings};

use crate::block::Block;

/// Fills in [`Bindings::plain_lets`].
pub fn add_plain_lets<'a>(block: &Block<'a>, bindings: &mut Bindings<'a>) {
    for statement in &block.program.body {
        let Statement::VariableDeclaration(declaration) = statement else { continue };
        for declarator in declaration.declarations.iter().filter(|it| it.init.as_ref().is_some_and(is_plain)) {
            let name = declarator.id.get_binding_identifier().map(|name| name.name.as_str());
            bindings.plain_lets.extend(name.filter(|name| bindings.kinds.get(name) == Some(&Binding::SetupLet)));
        }
    }
}

/// `null` often stands in for a ref that comes later.
fn is_plain(value: &Expression) -> bool {
    match value.get_inner_expression() {
        Expression::NullLiteral(_) => false,
        Expression::ArrayExpression(_) | Expression::ObjectExpression(_) | Expression::TemplateLiteral(_) => true,
        other => other.is_literal(),
    }
}
