//! Takes over a render function, or a script, that Vue's own compiler made.

mod imports;

use oxc_ast::ast::{Declaration, Program, Statement};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;
use vuelo_source::{LineIndex, Position, Span, Writer};

use super::template::Rendered;
use crate::ForeignRender;
use crate::job::Component;
use crate::problems::Problems;

/// A range of Vue's code, and the text for it.
type Replacement = (Span, String);

/// Gives the function `head` in place of its `export function render`. A closure has no head.
pub fn adopt<'a, 's>(
    component: &Component<'a>,
    foreign: &ForeignRender,
    head: Option<&str>,
    blank: &Writer<'s>,
    problems: &mut Problems,
) -> Rendered<'a, 's> {
    let (mut preamble, mut render) = (blank.fork(), blank.fork());
    let program = parse(component, &foreign.code);
    let mut replacements = imports::link(component, &program, &mut preamble, problems);
    preamble.push(&foreign.preamble);
    replacements.extend(exported_head(&program).zip(head.map(str::to_owned)));
    write(component, foreign, replacements, &mut render);
    let imports_unref = imports_unref(&program) || imports_unref(&parse(component, &foreign.preamble));
    Rendered { preamble, render, imports_unref, variables: Vec::new(), problems: Default::default() }
}

pub fn write_script(component: &Component, foreign: &ForeignRender, out: &mut Writer, problems: &mut Problems) {
    let replacements = imports::link(component, &parse(component, &foreign.code), out, problems);
    write(component, foreign, replacements, out);
    out.push("\n");
}

fn write(component: &Component, foreign: &ForeignRender, mut replacements: Vec<Replacement>, out: &mut Writer) {
    let code = foreign.code.as_str();
    let origins = foreign.mappings.iter().flat_map(|mappings| origins(mappings, code, component.job.source));
    let mut origins = origins.peekable();
    replacements.sort_by_key(|(span, _)| span.start);
    replacements.push((Span::empty(code.len() as u32), String::new()));
    let mut from = 0;
    for (span, text) in replacements {
        // A mapping at the start of what is replaced goes to the new text, and those further inside are dropped.
        let due = std::iter::from_fn(|| origins.next_if(|&(at, _)| at <= span.start));
        let moved: Vec<_> = due.filter_map(|(at, original)| Some((at.checked_sub(from)?, original))).collect();
        out.push_mapped(&code[Span::new(from, span.start)], moved);
        out.push(&text);
        from = span.end;
    }
}

fn parse<'t, 'a: 't>(component: &Component<'a>, code: &'t str) -> Program<'t> {
    // Vapor's inlined render code is a function's body.
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let lang = component.blocks.main_script().and_then(|script| script.get("lang"));
    let dialect = SourceType::mjs().with_typescript(component.plan.is_typescript);
    let dialect = dialect.with_jsx(matches!(lang, Some("jsx" | "tsx")));
    Parser::new(component.arena, code, dialect).with_options(options).parse().program
}

/// From `export` to the end of the function's name.
fn exported_head(module: &Program) -> Option<Span> {
    module.body.iter().find_map(|statement| {
        let Statement::ExportDeclaration(export) = statement else { return None };
        let Declaration::FunctionDeclaration(function) = &export.declaration else { return None };
        Some(Span::new(export.span.start, function.id.as_ref()?.span.end))
    })
}

fn imports_unref(module: &Program) -> bool {
    module.body.iter().any(|statement| {
        matches!(statement, Statement::ImportDeclaration(import)
            if import.specifiers.iter().flatten().any(|specifier| specifier.local().name == "_unref"))
    })
}

/// Each mapping as an offset in `code` and one in `source`.
fn origins(mappings: &str, code: &str, source: &str) -> Vec<(u32, u32)> {
    let json =
        serde_json::json!({ "version": 3, "sources": [""], "names": vec![""; mappings.len()], "mappings": mappings })
            .to_string();
    let Ok(map) = oxc_sourcemap::SourceMap::from_json_string(&json) else { return Vec::new() };
    let (generated, original) = (LineIndex::new(code), LineIndex::new(source));
    let offsets = map.get_tokens().filter(|token| token.get_source_id().is_some()).map(|token| {
        let at = generated.offset(Position { line: token.get_dst_line(), column: token.get_dst_col() });
        (at, original.offset(Position { line: token.get_src_line(), column: token.get_src_col() }))
    });
    offsets.collect()
}
