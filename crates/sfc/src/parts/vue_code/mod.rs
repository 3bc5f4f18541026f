//! Takes over a render function, or a script, that Vue's own compiler made.

mod imports;

use oxc_ast::ast::{Declaration, Program, Statement};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;
use vuelo_source::{LineIndex, Span, Writer, span_in};

use super::template::Rendered;
use crate::component::Component;
use crate::mappings::segments;
use crate::needs::vue_compiler::{VueCode, VueOutput};
use crate::problems::Problems;

/// A range of Vue's code, and the text for it.
type Replacement = (Span, String);

/// What Vue's compiler has made, parsed.
pub struct FromVue<'a> {
    pub script: Option<Parsed<'a>>,
    pub render: Option<Parsed<'a>>,
}

pub struct Parsed<'a> {
    given: &'a VueCode,
    program: Program<'a>,
}

impl<'a> FromVue<'a> {
    pub fn parse(component: &Component<'a>, output: &'a VueOutput) -> Self {
        let [script, render] = [&output.script, &output.render]
            .map(|given| given.as_ref().map(|given| Parsed { given, program: parse(component, &given.code) }));
        Self { script, render }
    }

    /// Offers each name that the code leaves open to `component.open`.
    pub fn find_open_names(&self, component: &Component) {
        for Parsed { program, .. } in self.render.iter().chain(&self.script) {
            imports::link(component, program, &mut Writer::new("", false), &mut Problems::default());
        }
    }
}

impl Parsed<'_> {
    /// Gives the function `head` in place of its `export function render`. A closure has no head.
    pub fn adopt<'a, 's>(
        &self,
        component: &Component<'a>,
        head: Option<&str>,
        blank: &Writer<'s>,
        problems: &mut Problems,
    ) -> Rendered<'a, 's> {
        let (mut preamble, mut render) = (blank.fork(), blank.fork());
        let given_preamble = self.given.preamble.as_deref().unwrap_or_default();
        let mut replacements = imports::link(component, &self.program, &mut preamble, problems);
        preamble.push(given_preamble);
        replacements.extend(exported_head(&self.program).zip(head.map(str::to_owned)));
        write(self.given, component.markup.map_or("", |markup| markup.source), replacements, &mut render);
        let imports_unref = imports_unref(&self.program) || imports_unref(&parse(component, given_preamble));
        Rendered { preamble, render, imports_unref, variables: Vec::new(), problems: Default::default() }
    }

    pub fn write_script(&self, component: &Component, out: &mut Writer, problems: &mut Problems) {
        let replacements = imports::link(component, &self.program, out, problems);
        write(self.given, component.job.source, replacements, out);
        out.push("\n");
    }
}

/// The mappings of `given` lead to `source`. They are kept if `out` maps that text.
fn write(given: &VueCode, source: &str, mut replacements: Vec<Replacement>, out: &mut Writer) {
    let code = given.code.as_str();
    let mapped = given.mappings.as_deref().zip(span_in(out.source(), source));
    let origins = mapped.into_iter().flat_map(|(mappings, place)| origins(mappings, code, source, place.start));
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

/// Each mapping as an offset in `code`, and one in the text in which `source` starts at `start`.
fn origins(mappings: &str, code: &str, source: &str, start: u32) -> Vec<(u32, u32)> {
    let (code, source) = (LineIndex::new(code), LineIndex::new(source));
    let offsets = |(generated, original)| (code.offset(generated), start + source.offset(original));
    segments(mappings).into_iter().map(offsets).collect()
}
