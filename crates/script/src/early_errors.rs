//! The syntax errors that oxc leaves to its semantic pass: a name declared twice, a stray `break`, and the like.
//!
//! That pass costs more than parsing. So one quick walk looks for places that could be wrong, and only a script that
//! has some gets the pass, which has the last word on them.

use std::cell::Cell;

use oxc_allocator::{Allocator, ArenaVec};
use oxc_ast::AstKind;
use oxc_ast::ast::{
    BindingIdentifier, CatchClause, Class, Expression, Function, ModuleDeclaration, Program, TSEnumDeclaration,
    TSInterfaceDeclaration, TSNamespaceDeclaration, TSSignature, TSType, TSTypeAliasDeclaration, UnaryOperator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_semantic::{ScopeFlags, ScopeId, SemanticBuilder};
use oxc_span::GetSpan;
use vuelo_source::text::{has_legacy_octal, is_reserved_in_modules};
use vuelo_source::{Diagnostic, Span};

/// The errors in a script that has parsed.
pub fn find(program: &Program) -> Vec<Diagnostic> {
    let mut walker = Walker {
        text: program.source_text,
        names: Vec::with_capacity(64),
        scopes: Vec::with_capacity(16),
        ..Walker::default()
    };
    walker.visit_program(program);
    if !walker.suspects.is_empty() {
        walker.errors.extend(confirm(program, walker.suspects));
    }
    walker.errors
}

#[cold]
fn confirm(program: &Program, mut suspects: Vec<Span>) -> Vec<Diagnostic> {
    // The semantic pass needs the hashes of names, which the first parse left out.
    let arena = Allocator::default();
    let parsed = Parser::new(&arena, program.source_text, program.source_type).parse();
    let analysed = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
    suspects.sort_unstable_by_key(|span| span.start);
    let mut furthest = 0;
    for suspect in &mut suspects {
        furthest = suspect.end.max(furthest);
        suspect.end = furthest;
    }
    let is_suspect =
        |at: u32| suspects[..suspects.partition_point(|it| it.start <= at)].last().is_some_and(|it| at < it.end);
    // oxc also knows rules of TypeScript's checker, which Vue's compiler does not apply.
    let errors = analysed.diagnostics.errors().filter(|error| !error.code.is_some());
    errors
        .filter(|error| error.labels.iter().any(|label| is_suspect(label.offset())))
        .map(Diagnostic::from_parser)
        .collect()
}

#[derive(Default)]
struct Walker<'a> {
    text: &'a str,
    suspects: Vec<Span>,
    errors: Vec<Diagnostic>,
    /// What the open scopes declare.
    names: Vec<(&'a str, Span)>,
    scopes: Vec<Scope>,
    /// How many loops and switches are open in this function.
    loops: u32,
    switches: u32,
}

struct Scope {
    first_name: usize,
    /// For a function, the counts outside it.
    outer_counts: Option<(u32, u32)>,
}

impl<'a> Visit<'a> for Walker<'a> {
    fn enter_scope(&mut self, flags: ScopeFlags, _: &Cell<Option<ScopeId>>) {
        let outer_counts =
            flags.is_var().then(|| (std::mem::take(&mut self.loops), std::mem::take(&mut self.switches)));
        self.scopes.push(Scope { first_name: self.names.len(), outer_counts });
    }

    fn leave_scope(&mut self) {
        let Some(Scope { first_name, outer_counts }) = self.scopes.pop() else { return };
        (self.loops, self.switches) = outer_counts.unwrap_or((self.loops, self.switches));
        let names = &mut self.names[first_name..];
        names.sort_unstable_by(|(a, _), (b, _)| a.len().cmp(&b.len()).then_with(|| a.bytes().cmp(b.bytes())));
        for pair in names.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            self.suspects.push(pair[1].1);
        }
        self.names.truncate(first_name);
    }

    /// Each caller passes a constant kind, so inlining leaves one arm or none.
    #[inline(always)]
    fn enter_node(&mut self, kind: AstKind<'a>) {
        let is_suspect = match kind {
            AstKind::ForStatement(_) | AstKind::ForInStatement(_) | AstKind::ForOfStatement(_) => self.enter_loop(),
            AstKind::WhileStatement(_) | AstKind::DoWhileStatement(_) => self.enter_loop(),
            AstKind::SwitchStatement(_) => {
                self.switches += 1;
                false
            }
            AstKind::BreakStatement(it) => {
                it.label.is_some() || self.jump("break", self.loops + self.switches, it.span)
            }
            AstKind::ContinueStatement(it) => it.label.is_some() || self.jump("continue", self.loops, it.span),
            AstKind::VariableDeclaration(it) => it.kind.is_var() && self.is_in_block(),
            AstKind::IdentifierReference(it) => is_reserved_in_modules(&it.name),
            AstKind::NumericLiteral(it) => it.raw.is_some_and(|raw| has_legacy_octal(&raw)),
            AstKind::StringLiteral(it) => {
                it.raw.is_some_and(|raw| raw.len() != it.value.len() + 2 && has_legacy_octal(&raw))
            }
            AstKind::UnaryExpression(it) => {
                it.operator == UnaryOperator::Delete
                    && matches!(it.argument.without_parentheses(), Expression::Identifier(_))
            }
            AstKind::WithStatement(_) | AstKind::LabeledStatement(_) | AstKind::ExportSpecifier(_) => true,
            AstKind::Super(_) | AstKind::PrivateIdentifier(_) => true,
            _ => false,
        };
        if is_suspect {
            self.suspects.push(kind.span());
        }
    }

    #[inline(always)]
    fn leave_node(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::ForStatement(_) | AstKind::ForInStatement(_) | AstKind::ForOfStatement(_) => self.loops -= 1,
            AstKind::WhileStatement(_) | AstKind::DoWhileStatement(_) => self.loops -= 1,
            AstKind::SwitchStatement(_) => self.switches -= 1,
            _ => {}
        }
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        if is_reserved_in_modules(&it.name) || matches!(it.name.as_str(), "eval" | "arguments") {
            self.suspects.push(it.span);
        }
        self.names.push((it.name.as_str(), it.span));
    }

    /// A function's name belongs to the scope around it, and an overload's to none.
    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        let Some(body) = &it.body else { return };
        if let Some(id) = it.id.as_ref().filter(|_| it.is_declaration()) {
            self.visit_binding_identifier(id);
        }
        self.enter_scope(flags, &it.scope_id);
        self.visit_formal_parameters(&it.params);
        self.visit_function_body(body);
        self.leave_scope();
    }

    fn visit_module_declaration(&mut self, it: &ModuleDeclaration<'a>) {
        if self.scopes.len() > 1 {
            self.suspects.push(it.span());
        }
        walk::walk_module_declaration(self, it);
    }

    /// The parameter and the block share their names.
    fn visit_catch_clause(&mut self, it: &CatchClause<'a>) {
        self.enter_scope(ScopeFlags::CatchClause, &it.scope_id);
        it.param.iter().for_each(|parameter| self.visit_catch_parameter(parameter));
        self.visit_statements(&it.body.body);
        self.leave_scope();
    }

    /// Classes are rare in components, and have many rules of their own.
    fn visit_class(&mut self, it: &Class<'a>) {
        self.suspects.push(it.span);
        walk::walk_class(self, it);
    }

    // Types may share their names with values and with each other.
    fn visit_ts_type(&mut self, it: &TSType<'a>) {
        Separators(self).visit_ts_type(it);
    }

    fn visit_ts_type_alias_declaration(&mut self, it: &TSTypeAliasDeclaration<'a>) {
        self.visit_ts_type(&it.type_annotation);
    }

    fn visit_ts_interface_declaration(&mut self, it: &TSInterfaceDeclaration<'a>) {
        Separators(self).visit_ts_interface_body(&it.body);
    }

    fn visit_ts_enum_declaration(&mut self, _: &TSEnumDeclaration<'a>) {}
    fn visit_ts_namespace_declaration(&mut self, _: &TSNamespaceDeclaration<'a>) {}
}

impl Walker<'_> {
    fn enter_loop(&mut self) -> bool {
        self.loops += 1;
        false
    }

    /// Decided here, because oxc lets a jump leave an arrow function.
    fn jump(&mut self, keyword: &str, targets: u32, span: Span) -> bool {
        if targets == 0 {
            let error =
                Diagnostic::new("syntax", span, format!("This `{keyword}` has no loop around it in its own function."));
            self.errors.push(error.with_hint("Leave a callback with `return`, or use `for…of`."));
        }
        false
    }

    /// Whether a `var` here could clash with a name in another scope.
    fn is_in_block(&self) -> bool {
        self.scopes.last().is_some_and(|scope| scope.outer_counts.is_none())
    }
}

/// oxc reads `{ label string }` as two members.
struct Separators<'w, 'a>(&'w mut Walker<'a>);

impl<'a> Visit<'a> for Separators<'_, 'a> {
    fn visit_ts_signatures(&mut self, it: &ArenaVec<'a, TSSignature<'a>>) {
        for pair in it.windows(2) {
            let gap = &self.0.text.as_bytes()[pair[0].span().end as usize - 1..pair[1].span().start as usize];
            if !gap.iter().any(|byte| matches!(byte, b';' | b',' | b'\n' | b'\r')) {
                let error =
                    Diagnostic::new("syntax", pair[1].span(), "A `:`, `;` or line break is missing before this.");
                self.0.errors.push(error);
            }
        }
        walk::walk_ts_signatures(self, it);
    }
}
