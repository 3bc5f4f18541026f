//! Finds the calls that look a component or directive up by a name that is written out, as compiled JSX has them.

use oxc_ast::ast::{Argument, CallExpression, Expression, Program, VariableDeclarator};
use oxc_ast_visit::{VisitJs, walk_js};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A call of `resolveComponent` or `resolveDirective`.
#[derive(Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LookUp {
    name: String,
    is_directive: bool,
    /// Whether a compiled template or JSX makes the call, and not the author.
    is_compiled: bool,
    /// Whether it is a compiled template's.
    is_in_template: bool,
    /// Where the call starts, in bytes.
    pub start: u32,
    /// Where it ends.
    pub end: u32,
}

pub fn look_ups(program: &Program) -> Vec<LookUp> {
    let mut finder = Finder::default();
    if program.source_text.contains("resolveComponent") || program.source_text.contains("resolveDirective") {
        finder.visit_program(program);
    }
    finder.found
}

#[derive(Default)]
struct Finder {
    found: Vec<LookUp>,
    is_in_template: bool,
}

impl<'a> VisitJs<'a> for Finder {
    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        let name = it.id.get_identifier_name().map_or("", |name| name.as_str());
        self.is_in_template = name.starts_with("_component_") || name.starts_with("_directive_");
        walk_js::walk_variable_declarator(self, it);
        self.is_in_template = false;
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        if let (Expression::Identifier(callee), [Argument::StringLiteral(name)]) = (&it.callee, it.arguments.as_slice())
        {
            // Babel numbers a helper whose name is taken.
            let helper = callee.name.trim_start_matches('_').trim_end_matches(|last: char| last.is_ascii_digit());
            if matches!(helper, "resolveComponent" | "resolveDirective") {
                self.found.push(LookUp {
                    name: name.value.to_string(),
                    is_directive: helper == "resolveDirective",
                    is_compiled: callee.name.starts_with('_'),
                    is_in_template: self.is_in_template,
                    start: it.span.start,
                    end: it.span.end,
                });
            }
        }
        walk_js::walk_call_expression(self, it);
    }
}
