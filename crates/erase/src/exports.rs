//! Exports of types.
//!
//! ```text
//! interface A {}
//! export { A, type B, c }    ->    export { c }
//! ```

use oxc_ast::ast::*;
use oxc_ast_visit::VisitJs;
use rustc_hash::FxHashSet;

use crate::eraser::Eraser;
use crate::statements::{declaration_of, is_type_declaration};

/// The top-level names that have no value. Empty where the program exports nothing by name, as most do not.
pub fn type_names<'a>(program: &Program<'a>) -> FxHashSet<&'a str> {
    let exports_a_name = |statement: &Statement| match statement {
        Statement::ExportDefaultDeclaration(export) => {
            matches!(export.declaration, ExportDefaultDeclarationKind::Identifier(_))
        }
        _ => matches!(statement, Statement::ExportNamedDeclaration(_)),
    };
    let mut types = FxHashSet::default();
    if !program.body.iter().any(exports_a_name) {
        return types;
    }
    let mut values = Vec::new();
    let mut note = |id: &BindingIdentifier<'a>, is_type: bool| match is_type {
        true => _ = types.insert(id.name.as_str()),
        false => values.push(id.name.as_str()),
    };
    for statement in &program.body {
        if let Statement::ImportDeclaration(import) = statement {
            for specifier in import.specifiers.iter().flatten() {
                let is_marked = matches!(specifier, ImportDeclarationSpecifier::ImportSpecifier(named) if named.import_kind.is_type());
                note(specifier.local(), is_marked || import.import_kind.is_type());
            }
        } else if let Some(declaration) = declaration_of(statement) {
            let is_type = is_type_declaration(declaration);
            if let Declaration::VariableDeclaration(variables) = declaration {
                let ids = variables.declarations.iter().flat_map(|variable| variable.id.get_binding_identifiers());
                ids.for_each(|id| note(id, is_type));
            } else if let Some(id) = declaration.id() {
                note(id, is_type);
            }
        }
    }
    for name in values {
        types.remove(name);
    }
    types
}

impl<'a> Eraser<'a, '_> {
    pub fn is_type_export(&self, export: &ModuleDeclaration) -> bool {
        let all_types = |list: &[ExportSpecifier]| !list.is_empty() && list.iter().all(|item| self.exports_type(item));
        match export {
            ModuleDeclaration::ExportDeclaration(export) => is_type_declaration(&export.declaration),
            ModuleDeclaration::ExportNamedDeclaration(list) => {
                list.export_kind.is_type() || all_types(&list.specifiers)
            }
            ModuleDeclaration::ExportFromDeclaration(list) => list.export_kind.is_type() || all_types(&list.specifiers),
            ModuleDeclaration::ExportAllDeclaration(export) => export.export_kind.is_type(),
            ModuleDeclaration::ExportDefaultDeclaration(export) => match &export.declaration {
                ExportDefaultDeclarationKind::TSInterfaceDeclaration(_) => true,
                ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.body.is_none(),
                ExportDefaultDeclarationKind::Identifier(id) => self.type_names.contains(id.name.as_str()),
                _ => false,
            },
            ModuleDeclaration::TSNamespaceExportDeclaration(_) => true,
            ModuleDeclaration::ImportDeclaration(_) | ModuleDeclaration::TSExportAssignment(_) => false,
        }
    }

    fn exports_type(&self, specifier: &ExportSpecifier) -> bool {
        specifier.export_kind.is_type()
            || matches!(&specifier.local, ModuleExportName::IdentifierReference(id) if self.type_names.contains(id.name.as_str()))
    }

    pub fn export_specifiers(&mut self, specifiers: &[ExportSpecifier<'a>]) {
        for specifier in specifiers {
            if !self.exports_type(specifier) {
                self.visit_module_export_name(&specifier.local);
                continue;
            }
            let next = self.token_after(specifier.span.end);
            self.edits.remove(if &self.text[next] == "," { specifier.span.merge(next) } else { specifier.span });
        }
    }
}
