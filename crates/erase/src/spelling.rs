//! Spells names and calls as a printer would, for the plugins that find them by their text.
//!
//! ```text
//! (import.meta as any)
//!   .env.NAME                                     import.meta.env.NAME
//! new (Worker as any)((url) as URL, )       ->    new Worker(url )
//! ```
//!
//! A dotted name can stand wherever parentheses can, and means the same there. Any other expression loses its
//! parentheses only where something else already encloses it.

use oxc_ast::ast::*;
use oxc_ast_visit::VisitJs;
use oxc_span::GetSpan;
use vuelo_source::text::is_name_byte;

use crate::eraser::Eraser;
use crate::tokens::tokens;

/// Whether `expression` is `a`, `a.b.c` or `import.meta.a`, apart from types and parentheses.
///
/// In `(a?.b).c` the parentheses end a chain, which is a node of its own, and so they stay.
fn is_dotted_name(mut expression: &Expression) -> bool {
    loop {
        match expression.get_inner_expression() {
            Expression::StaticMemberExpression(member) => expression = &member.object,
            // `for ((async) of a)` and `(let)[a]` need theirs.
            Expression::Identifier(root) => return !matches!(root.name.as_str(), "async" | "let"),
            root => return matches!(root, Expression::ImportMeta(_) | Expression::ThisExpression(_)),
        }
    }
}

impl<'a> Eraser<'a, '_> {
    /// Makes `text` of `span`, unless it is that already.
    #[inline]
    pub fn respell(&mut self, span: Span, text: &'a str) {
        if &self.text[span] != text {
            self.edits.replace(span, text);
        }
    }

    /// Visits a dotted name, removes what leads up to it from `start`, and returns where the name itself ends.
    fn open_name(&mut self, start: u32, wrapped: &Expression<'a>) -> u32 {
        let name = wrapped.get_inner_expression();
        let prefix = Span::new(start, name.span().start);
        if !prefix.is_empty() {
            // `return(a).b`, and `return<T>(a).b`
            let before = self.byte(prefix.start.wrapping_sub(1));
            self.edits.replace(prefix, if is_name_byte(before) || before == b'>' { " " } else { "" });
        }
        self.visit_expression(name);
        name.span().end
    }

    #[inline]
    pub fn static_member(&mut self, member: &StaticMemberExpression<'a>) {
        let dot = if member.optional { "?." } else { "." };
        let is_tight = member.object.get_inner_expression().span().end + dot.len() as u32 == member.property.span.start;
        if (is_tight && !member.object.is_typescript_syntax()) || !is_dotted_name(&member.object) {
            return self.visit_expression(&member.object);
        }
        let end = self.open_name(member.span.start, &member.object);
        self.respell(Span::new(end, member.property.span.start), dot);
    }

    pub fn parentheses(&mut self, wrapped: &Expression<'a>, content: &Expression<'a>) {
        if !is_dotted_name(content) {
            return self.enclosed(content);
        }
        let suffix = Span::new(self.open_name(wrapped.span().start, wrapped), wrapped.span().end);
        self.edits.replace(suffix, if is_name_byte(self.byte(suffix.end)) { " " } else { "" });
        self.last_removed_end = suffix.end;
    }

    /// Visits an expression that needs no parentheses of its own. Comments stay, for `/* @vite-ignore */`.
    pub fn enclosed(&mut self, mut expression: &Expression<'a>) {
        loop {
            let inner = match expression {
                Expression::ParenthesizedExpression(it) => {
                    self.edits.remove(Span::sized(it.span.start, 1));
                    &it.expression
                }
                Expression::TSAsExpression(it) => &it.expression,
                Expression::TSSatisfiesExpression(it) => &it.expression,
                Expression::TSNonNullExpression(it) => &it.expression,
                Expression::TSTypeAssertion(it) => {
                    self.edits.remove(Span::new(it.span.start, it.expression.span().start));
                    expression = &it.expression;
                    continue;
                }
                _ => return self.visit_expression(expression),
            };
            self.edits.remove(Span::new(inner.span().end, expression.span().end));
            expression = inner;
        }
    }

    #[inline]
    pub fn argument(&mut self, argument: &Expression<'a>) {
        match argument.get_inner_expression() {
            Expression::SequenceExpression(_) => self.visit_expression(argument),
            _ => self.enclosed(argument),
        }
    }

    /// The tree has no node for the parentheses in `(a.b as T) = c`.
    #[inline]
    pub fn assignment_target(&mut self, assignment: &AssignmentExpression<'a>) {
        let cast = assignment.left.as_simple_assignment_target().and_then(SimpleAssignmentTarget::get_expression);
        let Some(name) = cast.filter(|name| is_dotted_name(name)) else {
            return self.visit_assignment_target(&assignment.left);
        };
        let end = self.open_name(assignment.span.start, name);
        let after = Span::new(assignment.left.span().end, assignment.right.span().start);
        let closers = tokens(self.text, after).take_while(|&token| &self.text[token] == ")");
        self.edits.remove(Span::new(end, closers.last().map_or(after.start, |closer| closer.end)));
    }

    /// Visits what is called, and joins a dotted name to the `(` after it.
    #[inline]
    pub fn callee(&mut self, callee: &Expression<'a>, types: Option<&TSTypeParameterInstantiation>, is_joined: bool) {
        self.visit_expression(callee);
        let end = callee.span().end;
        if is_joined && self.byte(end) != b'(' && is_dotted_name(callee) {
            self.join_to_parenthesis(end, types.map_or(end, |types| types.span.end));
        } else {
            self.remove_node(types);
        }
    }

    /// Removes all from `start` up to the first token after `read`.
    pub fn join_to_parenthesis(&mut self, start: u32, read: u32) {
        self.respell(Span::new(start, self.token_after(read).start), "");
    }

    /// Leaves one space between a keyword that starts `whole` and a dotted name.
    pub fn after_keyword(&mut self, keyword: &str, whole: Span, operand: &Expression) {
        let gap = Span::new(whole.start + keyword.len() as u32, operand.span().start);
        if !gap.is_empty() && is_dotted_name(operand) {
            self.respell(gap, " ");
        }
    }

    /// Up to Vite 7, `new Worker(new URL('a', import.meta.url,))` is not found.
    pub fn remove_trailing_comma(&mut self, last_argument: Span) {
        let next = self.token_after(last_argument.end);
        if &self.text[next] == "," {
            self.edits.remove(next);
        }
    }
}
