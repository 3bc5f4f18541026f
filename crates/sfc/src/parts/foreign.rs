//! Takes over a render function, or a script, that Vue's own compiler made.

use oxc_allocator::Allocator;
use oxc_ast::ast::{Declaration, Program, Statement};
use oxc_parser::Parser;
use oxc_span::SourceType;
use vuelo_source::{LineIndex, Position, Span, Writer};

use super::template::Rendered;
use crate::ForeignRender;
use crate::job::Component;

/// Gives the function `head` in place of its `export function render`. A closure has no head.
pub fn adopt<'a, 's>(
    component: &Component<'a>,
    foreign: &ForeignRender,
    head: Option<&str>,
    blank: &Writer<'s>,
) -> Rendered<'a, 's> {
    let (mut preamble, mut render) = (blank.fork(), blank.fork());
    preamble.push(&foreign.preamble);
    let module = parse(component, component.arena, if head.is_some() { &foreign.code } else { &foreign.preamble });
    let (old, new) = exported_head(&module).zip(head).unwrap_or_default();
    let origins = foreign.mappings.iter().flat_map(|mappings| origins(mappings, &foreign.code, component.job.source));
    let moved = origins.filter_map(|(at, original)| match at.checked_sub(old.end) {
        Some(past) => Some((old.start + new.len() as u32 + past, original)),
        None => (at < old.start).then_some((at, original)),
    });
    render.push_mapped(&[&foreign.code[..old.start as usize], new, &foreign.code[old.end as usize..]].concat(), moved);
    Rendered { preamble, render, imports_unref: imports_unref(&module), variables: Vec::new() }
}

pub fn write_script(component: &Component, foreign: &ForeignRender, out: &mut Writer) {
    let origins = foreign.mappings.iter().flat_map(|mappings| origins(mappings, &foreign.code, component.job.source));
    out.push_mapped(&foreign.code, origins);
    out.push("\n");
}

fn parse<'t>(component: &Component, arena: &'t Allocator, code: &'t str) -> Program<'t> {
    Parser::new(arena, code, SourceType::mjs().with_typescript(component.plan.is_typescript)).parse().program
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
