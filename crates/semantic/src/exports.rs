//! Exports that are repeated or undeclared, which oxc looks for in JavaScript only.

use oxc_ast::AstKind;
use oxc_ast::ast::{BindingIdentifier, Declaration, ExportDefaultDeclarationKind, Program, Statement};
use oxc_span::GetSpan;
use rustc_hash::{FxHashMap, FxHashSet};
use vuelo_source::{Diagnostic, Span};

use crate::declarations::{Declarations, Declarer, Rules};

/// With `is_alone`, no other block can declare a name.
pub fn check<'a>(program: &'a Program<'a>, is_alone: bool, errors: &mut Vec<Diagnostic>) {
    let body = &program.body;
    let mut exported = FxHashSet::default();
    let mut export = |name, span: Span, errors: &mut Vec<Diagnostic>| {
        if !exported.insert(name) {
            errors.push(Diagnostic::new("syntax", span, format!("`{name}` has already been exported.")));
        }
    };
    for (index, statement) in body.iter().enumerate() {
        let Statement::ExportDefaultDeclaration(default) = statement else { continue };
        match &default.declaration {
            ExportDefaultDeclarationKind::Identifier(word)
                if word.name == "abstract"
                    && word.span.end == default.span.end
                    && matches!(body.get(index + 1), Some(Statement::ClassDeclaration(_))) =>
            {
                let message = "At the end of a line, `abstract` is the name of a variable.";
                errors.push(Diagnostic::new("syntax", word.span, message).with_hint("Put `class` on the same line."));
            }
            ExportDefaultDeclarationKind::TSInterfaceDeclaration(_) => {}
            ExportDefaultDeclarationKind::FunctionDeclaration(overload) if overload.body.is_none() => {}
            _ => export("default", default.span, errors),
        }
    }
    if !body.iter().any(|statement| matches!(statement, Statement::ExportNamedDeclaration(_))) {
        return;
    }
    let is_value = top_level_names(program);
    for statement in body {
        match statement {
            Statement::ExportDeclaration(_) => {
                Declarations(Rules::Language, |id: &BindingIdentifier<'a>, declarer| {
                    // Enums merge.
                    if declarer != Declarer::Other {
                        export(id.name.as_str(), id.span, errors);
                    }
                })
                .body(std::slice::from_ref(statement));
            }
            Statement::ExportNamedDeclaration(list) if list.export_kind.is_value() => {
                for specifier in list.specifiers.iter().filter(|specifier| specifier.export_kind.is_value()) {
                    let local = specifier.local.name();
                    match is_value.get(local.as_str()) {
                        Some(true) => export(specifier.exported.name().as_str(), specifier.span, errors),
                        None if is_alone => {
                            let message = format!("`{local}` is exported, but is not declared.");
                            errors.push(Diagnostic::new("syntax", specifier.local.span(), message));
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }
}

/// Each name, and whether it surely has a value.
fn top_level_names<'a>(program: &'a Program<'a>) -> FxHashMap<&'a str, bool> {
    let mut names = FxHashMap::default();
    for statement in &program.body {
        let declaration = match statement {
            Statement::ExportDeclaration(export) => Some(&export.declaration),
            Statement::ExportDefaultDeclaration(export) => {
                if let ExportDefaultDeclarationKind::TSInterfaceDeclaration(interface) = &export.declaration {
                    names.insert(interface.id.name.as_str(), false);
                }
                None
            }
            _ => statement.as_declaration(),
        };
        if let Some(Declaration::VariableDeclaration(variables)) = declaration {
            let ids = variables.declarations.iter().flat_map(|variable| variable.id.get_binding_identifiers());
            names.extend(ids.map(|id| (id.name.as_str(), false)));
        }
        names.extend(declaration.and_then(Declaration::id).map(|id| (id.name.as_str(), false)));
    }
    Declarations(Rules::Language, |id: &BindingIdentifier<'a>, declarer| {
        names.insert(id.name.as_str(), declarer != Declarer::Other);
    })
    .of(AstKind::Program(program));
    names
}
