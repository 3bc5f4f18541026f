//! Keeps two statements apart when those between them are taken away, semicolon and all.
//!
//! ```text
//! const a = b              const a = b
//! defineOptions({})   ->
//! ;[c] = d                 ;[c] = d
//! ```

use oxc_ast::ast::{Declaration, ExportDefaultDeclarationKind, Statement};
use oxc_span::GetSpan;

use crate::block::Block;

/// Whether `next` would be read as more of `previous`, if only a line break stood between them. Without `previous`, it
/// follows the block's directives.
pub fn would_join(block: &Block, previous: Option<&Statement>, next: &Statement) -> bool {
    let continues = match block.text[next.span()].as_bytes() {
        [b'+', b'+', ..] | [b'-', b'-', ..] => false,
        text => matches!(text.first(), Some(b'(' | b'[' | b'`' | b'+' | b'-' | b'/' | b'<')),
    };
    let last =
        previous.map(Statement::span).or_else(|| block.program.directives.last().map(|directive| directive.span));
    continues && last.is_some_and(|span| !block.text[span].ends_with(';')) && previous.is_none_or(ends_in_expression)
}

fn ends_in_expression(mut statement: &Statement) -> bool {
    let has_last_value = |declaration: &Declaration| match declaration {
        Declaration::VariableDeclaration(variables) => {
            variables.declarations.last().is_some_and(|it| it.init.is_some())
        }
        _ => false,
    };
    loop {
        statement = match statement {
            Statement::ExpressionStatement(_) | Statement::ThrowStatement(_) => return true,
            Statement::IfStatement(inner) => inner.alternate.as_ref().unwrap_or(&inner.consequent),
            Statement::ForStatement(inner) => &inner.body,
            Statement::ForInStatement(inner) => &inner.body,
            Statement::ForOfStatement(inner) => &inner.body,
            Statement::WhileStatement(inner) => &inner.body,
            Statement::LabeledStatement(inner) => &inner.body,
            Statement::ExportDeclaration(export) => return has_last_value(&export.declaration),
            Statement::ExportDefaultDeclaration(export) => {
                return !matches!(export.declaration, ExportDefaultDeclarationKind::TSInterfaceDeclaration(_));
            }
            _ => return statement.as_declaration().is_some_and(has_last_value),
        };
    }
}
