//! What compiling a component gives, and how that crosses to JavaScript. `convert.js` gives the grammar.

use serde::Serialize;
use ts_rs::TS;
use vuelo_source::{LineIndex, Packer, Printed, Report};

use crate::Unlinked;
use crate::blocks::Block;

/// A compiled component.
#[derive(Debug, Default)]
pub struct Output {
    /// The module. Empty where there are errors.
    pub code: String,
    /// The `mappings` of its source map.
    pub mappings: Option<String>,
    /// The component id.
    pub id: String,
    /// `<template>`
    pub template: Option<BlockInfo>,
    /// `<script>`
    pub script: Option<BlockInfo>,
    /// `<script setup>`
    pub script_setup: Option<BlockInfo>,
    /// Each `<style>`.
    pub styles: Vec<BlockInfo>,
    /// Each other block.
    pub custom_blocks: Vec<BlockInfo>,
    /// The script's `lang`, where the blocks are left out.
    pub script_lang: Option<String>,
    /// The script, where it is not part of `code`.
    pub script_module: Option<Module>,
    /// The expressions of `v-bind()` in the styles.
    pub css_vars: Vec<String>,
    /// Whether a scoped style uses `:slotted()`.
    pub slotted: bool,
    /// Whether it is a Vapor component.
    pub vapor: bool,
    /// Vue's `bindingMetadata`, where it was asked for.
    pub bindings: Option<serde_json::Value>,
    /// The names that are left for the caller to import, where it offered to.
    pub unlinked: Option<Box<Unlinked>>,
    /// Whether `code` is TypeScript, for the bundler's transformer.
    pub holds_typescript: bool,
    /// The files that types were read from.
    pub dependencies: Vec<String>,
    /// In the order of the file.
    pub errors: Vec<Report>,
    /// In the order of the file.
    pub warnings: Vec<Report>,
}

/// The parts of a result that most components lack, under their names in the JavaScript API.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Extras<'o> {
    #[serde(skip_serializing_if = "Option::is_none")]
    script_module: Option<&'o Module>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    css_vars: &'o [String],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    slotted: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    vapor: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional, type = "Record<string, unknown>")]
    bindings: Option<&'o serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unlinked: Option<&'o Unlinked>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    holds_type_script: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    errors: &'o [Report],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'o [Report],
}

impl Extras<'_> {
    fn is_empty(&self) -> bool {
        matches!(
            self,
            Self {
                script_module: None,
                css_vars: [],
                slotted: false,
                vapor: false,
                bindings: None,
                unlinked: None,
                holds_type_script: false,
                errors: [],
                warnings: [],
            }
        )
    }
}

/// Code with its mappings.
#[derive(Debug, Default, Serialize, TS)]
pub struct Module {
    /// The code.
    pub code: String,
    /// The `mappings` of its source map.
    pub mappings: Option<String>,
}

impl From<Printed> for Module {
    fn from(Printed { code, mappings }: Printed) -> Self {
        Self { code, mappings }
    }
}

/// A block, placed in the units of JavaScript strings.
#[derive(Debug)]
pub struct BlockInfo {
    /// The tag.
    pub tag: String,
    /// Each attribute, with its value unless that is empty.
    pub attrs: Vec<(String, Option<String>)>,
    /// Where the content starts.
    pub start: u32,
    /// Where it ends.
    pub end: u32,
    /// The line of its start, counted from 1.
    pub line: u32,
    /// The column of its start, counted from 1.
    pub column: u32,
    /// The scoped CSS of a plain style.
    pub code: Option<String>,
}

impl BlockInfo {
    pub(crate) fn new(block: &Block, lines: &LineIndex) -> Self {
        let span = block.element.content;
        let position = lines.position(span.start);
        Self {
            tag: block.element.tag.to_owned(),
            attrs: block.attributes().map(|(name, value)| (name.to_owned(), value.map(str::to_owned))).collect(),
            start: lines.utf16_offset(span.start),
            end: lines.utf16_offset(span.end),
            line: position.line + 1,
            column: position.column + 1,
            code: None,
        }
    }

    fn pack(&self, out: &mut Packer) {
        for number in [self.start, self.end, self.line, self.column, self.attrs.len() as u32] {
            out.number(number);
        }
        for (name, value) in &self.attrs {
            out.text(name);
            out.optional(value.as_deref());
        }
        out.optional(self.code.as_deref());
    }
}

impl Output {
    /// All of it as one string, which is the cheapest value to hand over. It is written over what `buffer` holds.
    pub fn pack(&self, mut buffer: String) -> String {
        buffer.clear();
        let mut out = Packer(buffer);
        out.text(&self.id);
        let has_blocks = self.blocks().next().is_some();
        out.number(has_blocks);
        if has_blocks {
            self.pack_blocks(&mut out);
        } else {
            out.optional(self.script_lang.as_deref());
        }
        out.number(self.dependencies.len() as u32);
        self.dependencies.iter().for_each(|path| out.text(path));
        out.optional(self.extras_json().as_deref());
        out.optional(self.mappings.as_deref());
        out.0 + &self.code
    }

    fn pack_blocks(&self, out: &mut Packer) {
        for single in [&self.template, &self.script, &self.script_setup] {
            out.number(single.is_some());
            single.iter().for_each(|block| block.pack(out));
        }
        out.number(self.styles.len() as u32);
        self.styles.iter().for_each(|block| block.pack(out));
        out.number(self.custom_blocks.len() as u32);
        for block in &self.custom_blocks {
            out.text(&block.tag);
            block.pack(out);
        }
    }

    fn extras_json(&self) -> Option<String> {
        let extras = Extras {
            script_module: self.script_module.as_ref(),
            css_vars: &self.css_vars,
            slotted: self.slotted,
            vapor: self.vapor,
            bindings: self.bindings.as_ref(),
            unlinked: self.unlinked.as_deref(),
            holds_type_script: self.holds_typescript,
            errors: &self.errors,
            warnings: &self.warnings,
        };
        (!extras.is_empty()).then(|| serde_json::to_string(&extras).expect("results are plain data"))
    }

    fn blocks(&self) -> impl Iterator<Item = &BlockInfo> {
        let singles = [&self.template, &self.script, &self.script_setup].into_iter().flatten();
        singles.chain(&self.styles).chain(&self.custom_blocks)
    }

    /// Gives back the room that its mappings had to grow in.
    pub(crate) fn shrink(&mut self) {
        let of_script = self.script_module.as_mut().and_then(|module| module.mappings.as_mut());
        self.mappings.iter_mut().chain(of_script).for_each(String::shrink_to_fit);
    }

    /// Roughly how much memory it holds.
    pub(crate) fn bytes(&self) -> usize {
        let text = |text: &Option<String>| text.as_ref().map_or(0, String::capacity);
        let attributes =
            |block: &BlockInfo| block.attrs.iter().map(|(name, value)| 48 + name.len() + text(value)).sum::<usize>();
        let reports = self.errors.iter().chain(&self.warnings);
        size_of::<Self>()
            + self.code.capacity()
            + text(&self.mappings)
            + self.unlinked.as_deref().map_or(0, Unlinked::bytes)
            + self.script_module.as_ref().map_or(0, |module| module.code.capacity() + text(&module.mappings))
            + self.blocks().map(|block| size_of::<BlockInfo>() + attributes(block) + text(&block.code)).sum::<usize>()
            + self.dependencies.iter().chain(&self.css_vars).map(|text| size_of::<String>() + text.len()).sum::<usize>()
            + reports.map(|report| size_of::<Report>() + report.message.len() + report.frame.len()).sum::<usize>()
    }
}
