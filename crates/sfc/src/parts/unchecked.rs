//! Keeps a type checker away from an inlined template, whose code has no types and has lost those of its expressions.
//!
//! ```text
//! return (_ctx, _cache) => { // @ts-ignore
//! return _createElementVNode("a", { onClick: $event => (input.value.focus()) })
//! ```
//!
//! TypeScript can skip only a file or a line. A comment at the end of the line before leaves the mappings as they are.

use oxc_ast::ast::{JSXText, StringLiteral, TemplateElement};
use oxc_ast_visit::Visit;
use oxc_parser::Parser;
use oxc_span::{SourceType, Span};
use vuelo_script::Language;

use super::template::Rendered;
use crate::component::Component;

/// The places where a line break is part of a value.
struct Texts(Vec<Span>);

impl<'a> Visit<'a> for Texts {
    fn visit_template_element(&mut self, text: &TemplateElement<'a>) {
        self.0.push(text.span);
    }

    fn visit_string_literal(&mut self, text: &StringLiteral<'a>) {
        self.0.push(text.span);
    }

    fn visit_jsx_text(&mut self, text: &JSXText<'a>) {
        self.0.push(text.span);
    }
}

/// The script's `module`, with each line that came from the `inlined` template exempt.
pub fn exempt(component: &Component, module: &str, inlined: &Rendered) -> String {
    let language = component.blocks.main_script().and_then(|script| Language::named(script.get("lang")));
    let source_type = language.map_or(SourceType::ts(), Language::source_type);
    let mut texts = Texts(Vec::new());
    texts.visit_program(&Parser::new(component.arena, module, source_type).parse().program);
    texts.0.sort_unstable_by_key(|span| span.start);
    let is_in_text = |at: usize| {
        let before = &texts.0[..texts.0.partition_point(|span| span.start as usize <= at)];
        before.last().is_some_and(|span| at < span.end as usize)
    };
    let pieces = [inlined.preamble.code(), inlined.render.code()];
    let pieces = pieces.map(|piece| module.rfind(piece).map_or(0..0, |start| start..start + piece.len()));

    let (mut out, mut end) = (String::with_capacity(module.len() * 2), 0usize);
    for line in module.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let is_generated = pieces.iter().any(|piece| piece.start < end && start < piece.end);
        if is_generated && start > 0 && !is_in_text(start - 1) {
            out.pop();
            out.truncate(out.strip_suffix('\r').map_or(out.len(), str::len));
            out.push_str(" // @ts-ignore\n");
        }
        out.push_str(line);
    }
    out
}
