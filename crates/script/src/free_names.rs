//! The values that code uses and does not declare, which are globals or are for someone to import.

use indexmap::IndexSet;
use oxc_ast::ast::{Program, Statement};
use oxc_ast_visit::VisitJs;
use rustc_hash::FxBuildHasher;
use vuelo_semantic::{Finder, Scopes};
use vuelo_source::Binding;

use crate::Script;
use crate::macros::is_macro;

/// In the order of their first use.
pub type Names<'a> = IndexSet<&'a str, FxBuildHasher>;

pub fn free_names<'a>(program: &Program<'a>, is_outside: &dyn Fn(&str) -> bool) -> Names<'a> {
    let mut finder = Finder::new(&|_| true);
    finder.visit_program(program);
    // Whatever `export { Shape }` names is declared, though perhaps as a type.
    let lists = program.body.iter().filter_map(|statement| match statement {
        Statement::ExportNamedDeclaration(list) => Some(&list.specifiers),
        _ => None,
    });
    let exported: Names = lists.flatten().map(|specifier| specifier.local.name().as_str()).collect();
    let names = finder.found.iter().map(|reference| reference.name);
    names.filter(|name| !is_outside(name) && !exported.contains(name)).collect()
}

impl<'a> Script<'a> {
    /// The names that neither block declares.
    pub fn free_names(&self) -> Vec<&'a str> {
        let is_imported = |name: &str| self.imports.by_name.contains_key(name);
        let (mut names, mut plain_scope) = (Names::default(), Scopes::default());
        if let Some(plain) = &self.plain {
            // Constants that leave `setup` stand beside the plain script.
            let is_hoisted = |name: &str| self.bindings.get(name) == Some(Binding::LiteralConst);
            names = free_names(plain.program, &|name| is_imported(name) || is_hoisted(name));
            plain_scope.declare(&plain.program.body);
        }
        if let Some(setup) = &self.setup {
            let is_outside = |name: &str| is_imported(name) || plain_scope.contains(name) || is_macro(name);
            names.extend(free_names(setup.block.program, &is_outside));
        }
        names.into_iter().collect()
    }
}
