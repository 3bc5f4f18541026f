//! What an edit changed, so that a hot update can be as small as possible.

use oxc_allocator::Allocator;
use oxc_ast::ast::{Program, Statement};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::ContentEq;
use ts_rs::TS;
use vuelo_script::Language;
use vuelo_source::limits;
use vuelo_template::usage;

use crate::blocks::{Block, Blocks};
use crate::guard::in_arena;
use crate::{Compiler, FileOptions};

/// How two versions of a component differ.
#[derive(Debug, Default, PartialEq, Eq, serde::Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Changes {
    /// The script has to run again.
    pub script: bool,
    /// The render function differs, the script aside.
    pub template: bool,
    /// The indexes of the style blocks that differ.
    pub styles: Vec<usize>,
    /// The indexes of the custom blocks that differ.
    pub custom_blocks: Vec<usize>,
    /// The main module requests other blocks than before.
    pub imports: bool,
    /// A new render function is not enough, so instances lose their state.
    pub remount: bool,
}

impl Compiler {
    /// Nothing, where either version cannot be split into blocks.
    pub fn changes(&self, before: &str, after: &str, file: &FileOptions) -> Option<Changes> {
        let longer = if before.len() > after.len() { before } else { after };
        let compare_in = |arena: &Allocator| {
            let [before, after] =
                [before, after].map(|text| Blocks::split(arena, text, self.options.parse_options(file)));
            (before.errors.is_empty() && after.errors.is_empty()).then(|| compare(arena, &before, &after, file))
        };
        in_arena(longer, compare_in).ok().flatten()
    }
}

fn compare<'a>(arena: &'a Allocator, before: &Blocks<'a>, after: &Blocks<'a>, file: &FileOptions) -> Changes {
    let markup = !both(before.template, after.template, same_block);
    let same_program = |before, after| same_script(arena, before, after);
    let script = !both(before.script, after.script, same_program)
        || !both(before.setup, after.setup, same_program)
        || before.vapor_marker.is_some() != after.vapor_marker.is_some()
        || before.css_variables() != after.css_variables()
        || (markup && uses_new_import(arena, before, after));
    // Vue gives an element its scope attributes, a slot's among them, only when it mounts it.
    let scoping = before.has_scoped_style() != after.has_scoped_style()
        || before.has_slotted_style() != after.has_slotted_style();
    let styles = differing(&before.styles, &after.styles);
    let custom_blocks = differing(&before.custom, &after.custom);

    // These styles are values that the component holds, not sheets in the page.
    let is_held = |style: &Block| file.custom_element || style.has("module");
    let held_styles =
        styles.iter().flat_map(|&index| [before.styles.get(index), after.styles.get(index)]).flatten().any(is_held);
    Changes {
        script,
        template: markup || scoping,
        imports: !both(before.template, after.template, same_request)
            || !same_requests(&before.styles, &after.styles)
            || !same_requests(&before.custom, &after.custom),
        remount: script
            || scoping
            || held_styles
            || !custom_blocks.is_empty()
            || before.template.is_some() != after.template.is_some(),
        styles,
        custom_blocks,
    }
}

/// Whether two blocks are both absent, or `same`.
fn both<'a>(before: Option<Block<'a>>, after: Option<Block<'a>>, same: impl Fn(Block<'a>, Block<'a>) -> bool) -> bool {
    before.zip(after).map_or(before.is_none() && after.is_none(), |(before, after)| same(before, after))
}

fn same_request(before: Block, after: Block) -> bool {
    before.element.tag == after.element.tag && before.attributes().eq(after.attributes())
}

fn same_requests(before: &[Block], after: &[Block]) -> bool {
    before.len() == after.len() && before.iter().zip(after).all(|(&before, &after)| same_request(before, after))
}

fn same_block(before: Block, after: Block) -> bool {
    same_request(before, after) && (before.get("src").is_some() || before.content == after.content)
}

fn differing<'a>(before: &[Block<'a>], after: &[Block<'a>]) -> Vec<usize> {
    let differs = |&index: &usize| !both(before.get(index).copied(), after.get(index).copied(), same_block);
    (0..before.len().max(after.len())).filter(differs).collect()
}

fn parse<'a>(arena: &'a Allocator, script: Block<'a>) -> Option<Program<'a>> {
    limits::check_nesting(script.content).ok()?;
    let source_type = Language::named(script.get("lang"))?.source_type();
    let options = ParseOptions { preserve_parens: false, ..ParseOptions::default() };
    let parsed = Parser::new(arena, script.content, source_type).with_options(options).parse();
    parsed.diagnostics.is_empty().then_some(parsed.program)
}

/// Formatting and comments do not count, but for the one comment that changes the props.
fn same_script<'a>(arena: &'a Allocator, before: Block<'a>, after: Block<'a>) -> bool {
    let ignores = |script: Block| script.content.matches("@vue-ignore").count();
    let same_tree = || {
        let (Some(before), Some(after)) = (parse(arena, before), parse(arena, after)) else { return false };
        before.directives.content_eq(&after.directives) && before.body.content_eq(&after.body)
    };
    same_block(before, after) || (same_request(before, after) && ignores(before) == ignores(after) && same_tree())
}

/// A TypeScript `<script setup>` gives its template only the imports that the template used when it was compiled.
fn uses_new_import<'a>(arena: &'a Allocator, before: &Blocks<'a>, after: &Blocks<'a>) -> bool {
    let language = after.setup.and_then(|setup| Language::named(setup.get("lang")));
    let Some(old) = before.template.filter(|_| language.is_some_and(|language| language.is_typescript)) else {
        return false;
    };
    if old.has("src") || old.has("lang") {
        return false;
    }
    let Some(new) = after.template else { return false };
    let [used, uses] = [old, new].map(|template| usage::used_names(template.element.children));
    // A template that cannot be read here may use any of them.
    let is_opaque = new.has("src") || new.has("lang");
    if !is_opaque && uses.is_subset(&used) {
        return false;
    }
    let is_new = |name: &str| !used.contains(name) && (is_opaque || uses.contains(name));
    after.script.into_iter().chain(after.setup).filter_map(|script| parse(arena, script)).any(|program| {
        program.body.iter().any(|statement| match statement {
            Statement::ImportDeclaration(import) if import.import_kind.is_value() => {
                import.specifiers.iter().flatten().any(|specifier| is_new(specifier.local().name.as_str()))
            }
            _ => false,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = r#"<script setup lang="ts">import { a, b } from './x'; const n = 1 + (2 * 3)</script>
<template><p>{{ a }}</p></template>
<style scoped>p { top: 0 }</style><style>i { top: 1px }</style><style module>u { top: 2px }</style>
<docs>text</docs>"#;

    fn edit(from: &str, to: &str, file: &FileOptions) -> Option<Changes> {
        assert!(SOURCE.contains(from));
        Compiler::new(Default::default()).changes(SOURCE, &SOURCE.replacen(from, to, 1), file)
    }

    #[test]
    fn each_edit_changes_only_what_it_must() {
        let none = Changes::default;
        let script = || Changes { script: true, remount: true, ..none() };
        for (from, to, expected) in [
            ("'./x'; const n = 1 + (2 * 3)", "\"./x\"\n// note\nconst n = 1 + 2 * 3;", none()),
            ("1 + (2 * 3)", "(1 + 2) * 3", script()),
            ("const n", "const const", script()),
            ("const n", "/* @vue-ignore */ const n", script()),
            ("lang=\"ts\"", "lang=\"ts\" generic=\"T\"", script()),
            ("<template>", "<template vapor>", Changes { template: true, imports: true, ..script() }),
            ("{{ a }}", "{{ n }}", Changes { template: true, ..none() }),
            ("{{ a }}", "{{ b }}", Changes { template: true, ..script() }),
            ("1px", "3px", Changes { styles: vec![1], ..none() }),
            ("1px", "v-bind(n)", Changes { styles: vec![1], ..script() }),
            ("2px", "3px", Changes { styles: vec![2], remount: true, ..none() }),
            ("p {", ":slotted(p) {", Changes { styles: vec![0], template: true, remount: true, ..none() }),
            ("<style>", "<style scoped>", Changes { styles: vec![1], imports: true, ..none() }),
            (" scoped", "", Changes { styles: vec![0], imports: true, template: true, remount: true, ..none() }),
            ("<docs>", "<style>b {}</style><docs>", Changes { styles: vec![3], imports: true, ..none() }),
            ("text", "other", Changes { custom_blocks: vec![0], remount: true, ..none() }),
            ("<docs>text</docs>", "", Changes { custom_blocks: vec![0], imports: true, remount: true, ..none() }),
        ] {
            assert_eq!(edit(from, to, &FileOptions::default()), Some(expected), "{from} to {to}");
        }
    }

    #[test]
    fn a_custom_element_holds_its_styles() {
        let file = FileOptions { custom_element: true, ..FileOptions::default() };
        assert!(edit("1px", "3px", &file).unwrap().remount);
    }

    #[test]
    fn broken_markup_has_no_answer() {
        assert_eq!(edit("</p>", "", &FileOptions::default()), None);
    }
}
