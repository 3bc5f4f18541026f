//! What an ordinary `.js` or `.ts` module needs from others, and offers them.

use oxc_allocator::Allocator;
use oxc_ast::ast::{Declaration, Statement};
use oxc_parser::Parser;
use oxc_span::SourceType;
use oxc_syntax::module_record::{ExportEntry, ExportExportName, ExportImportName};
use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;
use vuelo_semantic::Scopes;
use vuelo_source::{Diagnostic, limits};

use crate::free_names::free_names;
use crate::look_ups::{LookUp, look_ups};
use crate::requests::Requests;

/// A name that a module exports, or an `export *`.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Export<'a> {
    name: Option<&'a str>,
    /// The module that it is re-exported from.
    from: Option<&'a str>,
    /// Its name there.
    imported: Option<&'a str>,
    is_value: bool,
    is_type: bool,
}

/// The outside of a module.
#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ModuleFacts<'a> {
    /// The values that it uses and does not declare.
    free: Vec<&'a str>,
    look_ups: Vec<LookUp>,
    exports: Vec<Export<'a>>,
    stars: Vec<Export<'a>>,
    requests: Requests<'a>,
}

impl<'a> ModuleFacts<'a> {
    /// Gives the first error where `text` does not parse. It is JavaScript unless `filename` says TypeScript.
    pub fn read(arena: &'a Allocator, text: &'a str, filename: &str) -> Result<Self, Diagnostic> {
        limits::check_nesting(text)?;
        let language =
            SourceType::from_path(filename).ok().filter(|it| it.is_typescript()).unwrap_or(SourceType::jsx());
        let parsed = Parser::new(arena, text, language.with_module(true)).parse();
        if let Some(error) = parsed.diagnostics.first() {
            return Err(Diagnostic::from_parser(error));
        }
        let (program, record) = (&parsed.program, &parsed.module_record);
        let types: FxHashSet<_> = program.body.iter().filter_map(declared_type).collect();
        let mut values = Scopes::default();
        values.declare(&program.body);

        let is_default_import = |entry: &ExportEntry, name: &str| {
            record.import_entries.iter().any(|import| {
                import.import_name.is_default()
                    && import.local_name.name == name
                    && entry.module_request.as_ref().is_some_and(|request| request.span == import.module_request.span)
            })
        };
        let describe = |entry: &ExportEntry<'a>| {
            let local = entry.local_name.name().map(|name| name.as_str());
            let names_type = local.is_some_and(|name| types.contains(name));
            let only_type = names_type && !local.is_some_and(|name| values.contains(name));
            Export {
                name: match &entry.export_name {
                    ExportExportName::Name(name) => Some(name.name.as_str()),
                    ExportExportName::Default(_) => Some("default"),
                    ExportExportName::Null => None,
                },
                from: entry.module_request.as_ref().map(|request| request.name.as_str()),
                imported: match &entry.import_name {
                    // For `import a from './a'; export { a }`, oxc records the local name.
                    ExportImportName::Name(it) if is_default_import(entry, it.name.as_str()) => Some("default"),
                    ExportImportName::Name(it) => Some(it.name.as_str()),
                    _ => None,
                },
                is_value: !entry.is_type && !only_type,
                is_type: entry.is_type || names_type,
            }
        };
        Ok(Self {
            free: free_names(program, &|_| false).into_iter().collect(),
            look_ups: look_ups(program),
            exports: record.local_export_entries.iter().chain(&record.indirect_export_entries).map(describe).collect(),
            stars: record.star_export_entries.iter().map(describe).collect(),
            requests: Requests::of(program, record),
        })
    }
}

fn declared_type<'a>(statement: &Statement<'a>) -> Option<&'a str> {
    let declaration = match statement {
        Statement::ExportDeclaration(export) => &export.declaration,
        _ => statement.as_declaration()?,
    };
    let is_type = matches!(
        declaration,
        Declaration::ClassDeclaration(_)
            | Declaration::TSEnumDeclaration(_)
            | Declaration::TSInterfaceDeclaration(_)
            | Declaration::TSTypeAliasDeclaration(_)
    );
    declaration.id().filter(|_| is_type).map(|id| id.name.as_str())
}
