//! One parsed script block.

use oxc_allocator::Allocator;
use oxc_ast::ast::{CallExpression, Expression, Program};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;
use vuelo_semantic::early_errors::{self, Place};
use vuelo_source::{Diagnostic, Span, limits};

use crate::Findings;

/// What a script is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language {
    /// It has types.
    pub is_typescript: bool,
    /// It has JSX.
    pub has_jsx: bool,
}

impl Language {
    /// The language of a `lang` attribute, if it is one that can be compiled.
    pub fn named(lang: Option<&str>) -> Option<Self> {
        let lang = lang.unwrap_or("js");
        matches!(lang, "js" | "jsx" | "ts" | "tsx")
            .then(|| Self { is_typescript: lang.starts_with('t'), has_jsx: lang.ends_with('x') })
    }

    /// How oxc is told to read it.
    pub fn source_type(self) -> SourceType {
        SourceType::mjs().with_typescript(self.is_typescript).with_jsx(self.has_jsx)
    }
}

/// The content of a block.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    /// A slice of the `.vue` file.
    pub text: &'a str,
    /// Where it starts in the file.
    pub offset: u32,
}

/// Spans in the tree count from the start of `text`.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub text: &'a str,
    pub offset: u32,
    pub program: &'a Program<'a>,
}

impl<'a> Block<'a> {
    pub fn parse(
        arena: &'a Allocator,
        Source { text, offset }: Source<'a>,
        language: Language,
        place: Place,
        findings: &mut Findings,
    ) -> Option<Self> {
        if let Err(error) = limits::check_script(text, language != Language::default()) {
            findings.errors.push(error.shifted(offset));
            return None;
        }
        let options =
            ParseOptions { enable_ident_hashes: false, parse_regular_expression: true, ..ParseOptions::default() };
        let parsed = Parser::new(arena, text, language.source_type()).with_options(options).parse();
        findings.errors.extend(parsed.diagnostics.iter().map(|error| Diagnostic::from_parser(error).shifted(offset)));
        if let Some(hashbang) = &parsed.program.hashbang {
            let error = Diagnostic::new("syntax", hashbang.span, "A `#!` line can stand only at the start of a file.");
            findings.errors.push(error.with_hint("Remove it.").shifted(offset));
        }
        if !parsed.diagnostics.is_empty() {
            return None;
        }
        let program = &*arena.alloc(parsed.program);
        findings.errors.extend(early_errors::in_script(program, place).into_iter().map(|error| error.shifted(offset)));
        Some(Self { text, offset, program })
    }

    /// What a removed statement leaves behind. As in Vue, its semicolon goes with it even where that starts the next
    /// line, unless the lines that would then join could not parse. [`crate::semicolons`] has those that could.
    pub fn remainder(&self, statement: Span) -> &'static str {
        let next = &self.text[statement.end as usize..];
        if next.starts_with("[]") || next.starts_with("[...") { ";" } else { "" }
    }

    pub fn whole(&self) -> Span {
        Span::sized(0, self.text.len() as u32)
    }

    #[cold]
    pub fn problem(&self, code: &'static str, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, span, message).shifted(self.offset)
    }
}

/// The name and the call, where `expression` calls a plain name.
pub fn named_call<'e, 'a>(expression: &'e Expression<'a>) -> Option<(&'a str, &'e CallExpression<'a>)> {
    let Expression::CallExpression(call) = expression.without_parentheses() else { return None };
    let Expression::Identifier(callee) = call.callee.without_parentheses() else { return None };
    Some((callee.name.as_str(), call))
}

pub fn argument<'e, 'a>(call: &'e CallExpression<'a>, index: usize) -> Option<&'e Expression<'a>> {
    call.arguments.get(index)?.as_expression()
}
