//! Splits a `.vue` file into its blocks.

use std::borrow::Cow;

use oxc_allocator::Allocator;
use vuelo_script::Language;
use vuelo_source::text::trim;
use vuelo_source::{Diagnostic, Span, with_arena};
use vuelo_template::ast::{Element, Kind};
use vuelo_template::{Dialect, ParseOptions};

/// A top-level element.
#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    /// The element. Only an HTML template has parsed children.
    pub element: &'a Element<'a>,
    /// The text between its tags.
    pub content: &'a str,
}

impl<'a> Block<'a> {
    /// Each attribute, with its value unless that is empty.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, Option<&'a str>)> + use<'a> {
        let attributes = self.element.props.iter().filter(|prop| prop.kind == Kind::Attribute);
        attributes.map(|prop| (prop.name, prop.text().filter(|value| !value.is_empty())))
    }

    /// Whether it has the attribute `name`.
    pub fn has(&self, name: &str) -> bool {
        self.attributes().any(|(other, _)| other == name)
    }

    /// The value of the attribute `name`.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.attributes().find(|&(other, _)| other == name)?.1
    }

    /// A template's language, unless that is HTML.
    pub fn language(&self) -> Option<&'a str> {
        self.get("lang").filter(|&lang| lang != "html")
    }

    /// Whether it is a template whose children the parser has read.
    pub fn is_inline_html(&self) -> bool {
        self.get("src").is_none() && self.language().is_none()
    }

    /// The start tag.
    pub fn tag_span(&self) -> Span {
        Span::new(self.element.span.start, self.element.content.start)
    }
}

/// The blocks of a file.
#[derive(Debug, Default)]
pub struct Blocks<'a> {
    /// `<template>`
    pub template: Option<Block<'a>>,
    /// `<script>`
    pub script: Option<Block<'a>>,
    /// `<script setup>`
    pub setup: Option<Block<'a>>,
    /// Each `<style>`.
    pub styles: Vec<Block<'a>>,
    /// Each other block.
    pub custom: Vec<Block<'a>>,
    /// The language of a script that holds nothing. It still says that the template is TypeScript.
    pub empty_script_lang: Option<&'a str>,
    /// The first block with the attribute `vapor`. It may be a script that holds nothing.
    pub vapor_marker: Option<Block<'a>>,
    /// What is wrong with the markup.
    pub errors: Vec<Diagnostic>,
}

impl<'a> Blocks<'a> {
    /// Splits `source`, and parses its template on the way.
    pub fn split(arena: &'a Allocator, source: &'a str, options: ParseOptions<'a>) -> Self {
        let document = vuelo_template::parse(arena, source, Dialect::Sfc, options);
        let mut blocks = Self { errors: document.errors, ..Self::default() };
        for element in document.children.iter().filter_map(|node| node.element()) {
            blocks.add(Block { element, content: &source[element.content] });
        }
        // The script's language may be stated after the template.
        if document.is_ambiguous && !options.prefers_javascript && !blocks.has_typescript() {
            return Self::split(arena, source, ParseOptions { prefers_javascript: true, ..options });
        }
        blocks.check();
        blocks
    }

    /// Makes each block's content a slice of `text`, which starts with a copy of the source.
    pub fn borrow_from(&mut self, text: &'a str) {
        let singles = [&mut self.template, &mut self.script, &mut self.setup].into_iter().flatten();
        for block in singles.chain(&mut self.styles).chain(&mut self.custom) {
            block.content = &text[block.element.content];
        }
    }

    /// Whether a script block, even an empty one, says that it is TypeScript.
    pub fn has_typescript(&self) -> bool {
        let langs =
            [self.script, self.setup].map(|block| block?.get("lang")).into_iter().chain([self.empty_script_lang]);
        langs.filter_map(Language::named).any(|language| language.is_typescript)
    }

    fn add(&mut self, block: Block<'a>) {
        let tag = block.element.tag;
        if self.vapor_marker.is_none() && matches!(tag, "template" | "script") && block.has("vapor") {
            self.vapor_marker = Some(block);
        }
        if tag != "template" && trim(block.content).is_empty() && !block.has("src") {
            self.empty_script_lang = self.empty_script_lang.or(block.get("lang").filter(|_| tag == "script"));
            return;
        }
        let (place, name) = match tag {
            "template" => (&mut self.template, "<template>"),
            "script" if block.has("setup") || block.has("vapor") => (&mut self.setup, "<script setup>"),
            "script" => (&mut self.script, "<script>"),
            "style" => return self.styles.push(block),
            _ => return self.custom.push(block),
        };
        if place.is_some() {
            self.refuse(
                block,
                "duplicate-block",
                format!("A component can have only one {name} block."),
                "Merge the two.",
            );
        } else {
            *place = Some(block);
        }
    }

    fn refuse(&mut self, block: Block, code: &'static str, message: impl Into<String>, hint: &str) {
        self.errors.push(Diagnostic::new(code, block.tag_span(), message).with_hint(hint));
    }

    fn check(&mut self) {
        if let Some(template) = self.template.filter(|template| template.has("functional")) {
            self.refuse(
                template,
                "removed-feature",
                "Vue 3 has no functional templates.",
                "Remove `functional`, and read props without `props.`.",
            );
        }
        if let Some(&style) = self.styles.iter().find(|style| style.has("vars")) {
            self.refuse(
                style,
                "removed-feature",
                "Styles have no `vars` attribute.",
                "Write `v-bind(name)` in the CSS.",
            );
        }
        if let Some(setup) = self.setup {
            if let Some(external) =
                [Some(setup), self.script].into_iter().flatten().find(|block| block.get("src").is_some())
            {
                self.refuse(
                    external,
                    "setup-with-src",
                    "A component with <script setup> cannot load a script through `src`.",
                    "Move the code into the block, or import it.",
                );
            }
            if self.script.is_some_and(|script| script.get("lang") != setup.get("lang")) {
                self.refuse(
                    setup,
                    "mixed-languages",
                    "<script> and <script setup> have different languages.",
                    "Give both the same `lang`.",
                );
            }
        }
        if self.errors.is_empty() && self.template.or(self.script).or(self.setup).is_none() {
            let error =
                Diagnostic::new("empty-component", Span::default(), "A component needs a <template> or a <script>.");
            self.errors.push(error.with_hint("Add `<template></template>`."));
        }
    }

    /// The script block whose attributes count.
    pub fn main_script(&self) -> Option<Block<'a>> {
        self.setup.or(self.script)
    }

    /// Whether any style is scoped.
    pub fn has_scoped_style(&self) -> bool {
        self.styles.iter().any(|style| style.has("scoped"))
    }

    /// Whether a scoped style uses `:slotted()`.
    pub fn has_slotted_style(&self) -> bool {
        self.styles.iter().any(|style| style.has("scoped") && vuelo_style::uses_slotted(style.content))
    }

    /// The expressions of `v-bind()` in the styles.
    pub fn css_variables(&self) -> Vec<Cow<'a, str>> {
        let mut variables = Vec::new();
        self.styles.iter().for_each(|style| vuelo_style::collect_variables(style.content, &mut variables));
        variables
    }
}

/// The content of each script in another component, and whether it has JSX.
pub(crate) fn scripts_of(source: &str) -> Vec<vuelo_types::FoundScript> {
    let found = |block: Block, is_setup| vuelo_types::FoundScript {
        content: block.element.content,
        has_jsx: Language::named(block.get("lang")).is_some_and(|language| language.has_jsx),
        is_setup,
    };
    with_arena(|arena| {
        let blocks = Blocks::split(arena, source, ParseOptions { skips_code: true, ..ParseOptions::default() });
        let scripts = [blocks.script.map(|block| found(block, false)), blocks.setup.map(|block| found(block, true))];
        scripts.into_iter().flatten().collect()
    })
}
