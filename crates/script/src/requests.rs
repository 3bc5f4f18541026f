//! Finds the ways in which a module asks a bundler for others.

use oxc_ast::ast::{Argument, CallExpression, Expression, ImportExpression, NewExpression, Program};
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_syntax::module_record::ModuleRecord;
use serde::Serialize;
use ts_rs::TS;

/// What a module asks a bundler for.
#[derive(Default, Serialize, TS)]
pub struct Requests<'a> {
    /// Of its imports and re-exports, static or not. `import type` is left out.
    specifiers: Vec<&'a str>,
    /// The fixed parts of each template literal that is imported.
    templates: Vec<Vec<&'a str>>,
    /// The patterns of each `import.meta.glob` that gives modules or workers.
    globs: Vec<Vec<&'a str>>,
    /// The path of each `new URL(path, import.meta.url)`.
    urls: Vec<&'a str>,
}

impl<'a> Requests<'a> {
    pub(crate) fn of(program: &Program<'a>, record: &ModuleRecord<'a>) -> Self {
        let values = record.requested_modules.iter().filter(|(_, uses)| uses.iter().any(|it| !it.is_type));
        let mut requests = Self { specifiers: values.map(|(name, _)| name.as_str()).collect(), ..Self::default() };
        if !record.dynamic_imports.is_empty() || !record.import_metas.is_empty() {
            requests.visit_program(program);
        }
        requests
    }
}

impl<'a> VisitJs<'a> for Requests<'a> {
    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        if let Some(specifier) = text(&it.source) {
            self.specifiers.push(specifier);
        } else if let Expression::TemplateLiteral(template) = &it.source {
            self.templates.push(template.quasis.iter().filter_map(|it| Some(it.value.cooked?.as_str())).collect());
        }
        walk_js::walk_import_expression(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        if is_import_meta(&it.callee, "glob") && argument(&it.arguments, 1).is_none_or(gives_modules) {
            self.globs.push(match argument(&it.arguments, 0) {
                Some(Expression::ArrayExpression(list)) => {
                    list.elements.iter().filter_map(|it| text(it.as_expression()?)).collect()
                }
                pattern => pattern.and_then(text).into_iter().collect(),
            });
        }
        walk_js::walk_call_expression(self, it);
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        if it.callee.is_specific_id("URL") && argument(&it.arguments, 1).is_some_and(|it| is_import_meta(it, "url")) {
            self.urls.extend(argument(&it.arguments, 0).and_then(text));
        }
        walk_js::walk_new_expression(self, it);
    }
}

fn argument<'e, 'a>(arguments: &'e [Argument<'a>], index: usize) -> Option<&'e Expression<'a>> {
    arguments.get(index)?.as_expression()
}

fn text<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    match expression {
        Expression::StringLiteral(literal) => Some(literal.value.as_str()),
        Expression::TemplateLiteral(literal) => Some(literal.single_quasi()?.as_str()),
        _ => None,
    }
}

fn is_import_meta(expression: &Expression, name: &str) -> bool {
    let Expression::StaticMemberExpression(member) = expression else { return false };
    matches!(member.object.get_inner_expression(), Expression::ImportMeta(_)) && member.property.name == name
}

/// `{ query: '?raw' }` gives texts, and under a `base` the patterns start elsewhere.
fn gives_modules(options: &Expression) -> bool {
    let Expression::ObjectExpression(options) = options else { return false };
    options.properties.iter().filter_map(|it| it.as_property()).all(|it| match it.key.static_name().as_deref() {
        Some("query" | "as") => text(&it.value).is_some_and(|query| query.contains("worker")),
        name => name != Some("base"),
    })
}
