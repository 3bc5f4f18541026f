//! `await x` in `setup` becomes `([__temp, __restore] = withAsyncContext(() => x), await __temp, __restore())`,
//! so that the code after it still knows its component.

use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::GetSpan;
use oxc_syntax::scope::ScopeFlags;
use vuelo_source::Edits;
use vuelo_source::text::is_word_byte;

use crate::block::Block;

#[derive(Clone, Copy, Default)]
pub struct Awaits {
    /// `setup` must be async.
    pub any: bool,
    /// Some `await` was rewritten.
    pub restore_context: bool,
}

struct Rewriter<'r, 'a> {
    text: &'a str,
    edits: &'r mut Edits<'a>,
    found: Awaits,
    /// The start of the statement being visited, if a `(` there would continue the one before.
    needs_semicolon_at: Option<u32>,
    /// The start of the `await` whose value is not used.
    unused_at: Option<u32>,
}

fn mentions_await(text: &str) -> bool {
    let is_word = |at: Option<usize>| at.and_then(|at| text.as_bytes().get(at)).is_some_and(|&byte| is_word_byte(byte));
    memchr::memmem::find_iter(text.as_bytes(), b"await").any(|at| !is_word(at.checked_sub(1)) && !is_word(Some(at + 5)))
}

pub fn rewrite<'a>(block: &Block<'a>, edits: &mut Edits<'a>) -> Awaits {
    let mut rewriter =
        Rewriter { text: block.text, edits, found: Awaits::default(), needs_semicolon_at: None, unused_at: None };
    if mentions_await(block.text) {
        rewriter.statements(&block.program.body, 0);
    }
    rewriter.found
}

impl<'a> Rewriter<'_, 'a> {
    fn statements(&mut self, statements: &[Statement<'a>], first_exposed: usize) {
        for (index, statement) in statements.iter().enumerate() {
            self.needs_semicolon_at = (index >= first_exposed).then(|| statement.span().start);
            self.visit_statement(statement);
        }
    }
}

impl<'a> VisitJs<'a> for Rewriter<'_, 'a> {
    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}

    fn visit_statements(&mut self, it: &oxc_allocator::ArenaVec<'a, Statement<'a>>) {
        self.statements(it, 1);
    }

    fn visit_expression_statement(&mut self, it: &ExpressionStatement<'a>) {
        if let Expression::AwaitExpression(awaited) = it.expression.without_parentheses() {
            self.unused_at = Some(awaited.span.start);
        }
        self.visit_expression(&it.expression);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.found.any |= it.r#await;
        walk_js::walk_for_of_statement(self, it);
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        self.found.any |= it.kind.is_await();
        walk_js::walk_variable_declaration(self, it);
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        self.found = Awaits { any: true, restore_context: true };
        let argument = it.argument.span();
        if self.needs_semicolon_at == Some(it.span.start) {
            self.edits.insert(it.span.start, ";");
        }
        let opening = match mentions_await(&self.text[argument]) {
            true => "(([__temp, __restore] = _withAsyncContext(async () => (",
            false => "(([__temp, __restore] = _withAsyncContext(() => (",
        };
        self.edits.replace(Span::new(it.span.start, argument.start), opening);
        let closing = match self.unused_at == Some(it.span.start) {
            true => "))),\n  await __temp, __restore()\n)",
            false => "))),\n  __temp = await __temp, __restore(), __temp\n)",
        };
        self.edits.insert(it.span.end, closing);
        self.visit_expression(&it.argument);
    }
}
