//! TypeScript removal.
//!
//! Nearly all TypeScript is removed by [edits](Edits) on a tree that is already parsed, which costs one walk. The few
//! forms that need code generated for them, such as enums, are reported, and the module then goes through [`lower`].
//! Either way the result has the syntax tree that Vite's own transform gives, and its spelling of dotted names.
//!
//! Trees must be parsed with `preserve_parens`.

mod classes;
mod eraser;
mod exports;
mod lower;
mod spelling;
mod statements;
mod tokens;

use oxc_ast::ast::{Expression, Program, Statement};
use oxc_ast_visit::VisitJs;
use vuelo_semantic::Scopes;
use vuelo_source::{Edits, Span};

use crate::eraser::Eraser;
pub use crate::lower::lower;

/// The settings of the tsconfig and of Vite that shape the output. The default is Vite's, without a tsconfig.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// Keep imports that are never used as values.
    pub verbatim_module_syntax: bool,
    /// Keep class fields as fields, rather than assign them in the constructor.
    pub use_define_for_class_fields: bool,
    /// TypeScript's `experimentalDecorators`.
    pub legacy_decorators: bool,
    /// TypeScript's `emitDecoratorMetadata`.
    pub emit_decorator_metadata: bool,
    /// TypeScript's `strictNullChecks`, which shows in that metadata.
    pub strict_null_checks: bool,
    /// Write the values of enum members where they are used, and drop the enums that nothing else needs.
    pub inline_enums: bool,
    /// Vite's `oxc.target`, such as `es2020` or `chrome100`. Empty means `esnext`.
    pub targets: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            verbatim_module_syntax: false,
            use_define_for_class_fields: true,
            legacy_decorators: false,
            emit_decorator_metadata: false,
            strict_null_checks: true,
            inline_enums: false,
            targets: Vec::new(),
        }
    }
}

/// What the walk of a program found.
#[derive(Debug, Default)]
pub struct Erased<'a> {
    /// The edits are not enough: discard them, and pass the module to [`lower`].
    pub needs_lowering: bool,
    /// Each use of an import as a value, in the order of the text.
    pub references: Vec<(Span, &'a str)>,
}

/// Adds the edits that remove the types of `program`, apart from its import declarations.
///
/// The edit of a removed statement covers exactly its span, and every other edit lies within the node that it belongs
/// to, so any node can be copied on its own.
pub fn erase_program<'a>(
    program: &Program<'a>,
    is_import: &dyn Fn(&str) -> bool,
    options: &Options,
    edits: &mut Edits<'a>,
) -> Erased<'a> {
    let mut eraser = Eraser::new(program.source_text, edits);
    eraser.scopes = Scopes::of(is_import);
    eraser.scopes.declare(&program.body);
    eraser.lowers_fields = !options.use_define_for_class_fields;
    eraser.inlines_enums = options.inline_enums;
    eraser.is_program = true;
    eraser.type_names = exports::type_names(program);
    eraser.statements(&program.body);
    let lowers_syntax = options.targets.iter().any(|target| !target.eq_ignore_ascii_case("esnext"));
    Erased { needs_lowering: eraser.needs_lowering || lowers_syntax, references: eraser.references }
}

/// Adds the edits that remove the types of an expression parsed from `text`. Returns whether it needs [`lower`].
pub fn erase_expression<'a>(expression: &Expression<'a>, text: &'a str, edits: &mut Edits<'a>) -> bool {
    let mut eraser = Eraser::new(text, edits);
    eraser.visit_expression(expression);
    eraser.needs_lowering
}

/// Adds the edits that remove the types of statements parsed from `text`. Returns whether they need [`lower`].
pub fn erase_statements<'a>(statements: &[Statement<'a>], text: &'a str, edits: &mut Edits<'a>) -> bool {
    let mut eraser = Eraser::new(text, edits);
    eraser.statements(statements);
    eraser.needs_lowering
}
