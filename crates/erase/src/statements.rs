//! Statements that hold nothing but types, and the semicolons that their removal calls for.
//!
//! ```text
//! a = b as T          a = b;
//! c = d               c = d
//! type U = 1    ->
//! ;[e] = f            ;[e] = f
//! ```

use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::GetSpan;

use crate::eraser::Eraser;

impl<'a> Eraser<'a, '_> {
    pub fn statements(&mut self, statements: &[Statement<'a>]) {
        // Whether the text that ended the previous statement is gone.
        let mut is_open = false;
        for statement in statements {
            let span = statement.span();
            if self.is_type_statement(statement) {
                // The values of `declare const enum E { A = 4 }` are written where they are used.
                self.needs_lowering |=
                    self.inlines_enums && matches!(declaration_of(statement), Some(Declaration::TSEnumDeclaration(_)));
                self.edits.remove(span);
                is_open = true;
                continue;
            }
            if is_open && matches!(self.byte(span.start), b'(' | b'[' | b'`' | b'+' | b'-' | b'/' | b'<') {
                self.edits.insert(span.start, ";");
            }
            walk_js::walk_statement(self, statement);
            is_open = self.last_removed_end == span.end;
            // In a script, the next statement may yet be moved or removed, so its first byte settles nothing.
            if is_open && self.is_program {
                self.edits.insert(span.end, ";");
                is_open = false;
            }
        }
    }

    pub fn is_type_statement(&self, statement: &Statement) -> bool {
        match statement.as_declaration() {
            Some(declaration) => is_type_declaration(declaration),
            None => statement.as_module_declaration().is_some_and(|export| self.is_type_export(export)),
        }
    }

    /// Vite's printer puts braces around a branch that an `else` could attach to, whether or not one follows.
    pub fn if_statement(&mut self, statement: &IfStatement<'a>) {
        self.visit_expression(&statement.test);
        let needs_braces = self.is_program && ends_in_open_if(&statement.consequent);
        if needs_braces {
            self.edits.insert(statement.consequent.span().start, "{ ");
        }
        self.visit_statement(&statement.consequent);
        if needs_braces {
            self.edits.insert(statement.consequent.span().end, " }");
        }
        if let Some(alternate) = &statement.alternate {
            self.visit_statement(alternate);
        }
    }
}

fn ends_in_open_if(mut statement: &Statement) -> bool {
    loop {
        statement = match statement {
            Statement::IfStatement(inner) => match &inner.alternate {
                Some(alternate) => alternate,
                None => return true,
            },
            Statement::ForStatement(inner) => &inner.body,
            Statement::ForInStatement(inner) => &inner.body,
            Statement::ForOfStatement(inner) => &inner.body,
            Statement::WhileStatement(inner) => &inner.body,
            Statement::LabeledStatement(inner) => &inner.body,
            _ => return false,
        };
    }
}

/// Whether `declaration` leaves nothing behind at run time.
pub fn is_type_declaration(declaration: &Declaration) -> bool {
    match declaration {
        Declaration::VariableDeclaration(variables) => variables.declare,
        Declaration::FunctionDeclaration(function) => function.body.is_none(),
        Declaration::ClassDeclaration(class) => class.declare,
        Declaration::TSEnumDeclaration(enumeration) => enumeration.declare,
        Declaration::TSNamespaceDeclaration(namespace) => namespace.declare || holds_only_types(namespace),
        Declaration::TSImportEqualsDeclaration(import) => import.import_kind.is_type(),
        Declaration::TSTypeAliasDeclaration(_)
        | Declaration::TSInterfaceDeclaration(_)
        | Declaration::TSExternalModuleDeclaration(_)
        | Declaration::TSGlobalDeclaration(_) => true,
    }
}

fn holds_only_types(namespace: &TSNamespaceDeclaration) -> bool {
    match &namespace.body {
        TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => holds_only_types(inner),
        TSNamespaceDeclarationBody::TSModuleBlock(block) => {
            block.body.iter().all(|statement| match declaration_of(statement) {
                Some(Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_)) => true,
                Some(Declaration::TSNamespaceDeclaration(inner)) => holds_only_types(inner),
                _ => false,
            })
        }
    }
}

/// The declaration that `statement` is, or exports.
pub fn declaration_of<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s Declaration<'a>> {
    match statement {
        Statement::ExportDeclaration(export) => Some(&export.declaration),
        _ => statement.as_declaration(),
    }
}
