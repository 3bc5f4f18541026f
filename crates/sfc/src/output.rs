//! What compiling a component gives. It crosses to JavaScript as JSON, with the code and its mappings beside that.

use std::borrow::Cow;
use std::ops::Not;

use serde::{Serialize, Serializer};
use ts_rs::TS;
use vuelo_source::{Code, LineIndex, Printed, Report};

use crate::blocks::{Block, Blocks};
use crate::component::Job;
use crate::plan::is_vapor;

/// A compiled component. Its JSON leaves out what is empty or false.
#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Output {
    /// The module. Empty where there are errors.
    #[serde(skip)]
    pub code: String,
    /// The `mappings` of its source map.
    #[serde(skip)]
    pub mappings: Option<String>,
    /// The component id.
    pub id: String,
    /// `<template>`
    #[serde(skip_serializing_if = "Option::is_none")]
    pub template: Option<BlockRow>,
    /// `<script>`
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<BlockRow>,
    /// `<script setup>`
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script_setup: Option<BlockRow>,
    /// Each `<style>`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub styles: Vec<BlockRow>,
    /// Each other block.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub custom_blocks: Vec<BlockRow>,
    /// The script, where it is not part of `code`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script_module: Option<Module>,
    /// The expressions of `v-bind()` in the styles.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub css_vars: Vec<String>,
    /// Whether a scoped style uses `:slotted()`.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub slotted: bool,
    /// Whether it is a Vapor component.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub vapor: bool,
    /// Whether `code` requests any of the blocks from the plugin.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub imports_blocks: bool,
    /// Whether `code` is TypeScript, for the bundler's transformer.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub holds_type_script: bool,
    /// The files that types were read from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dependencies: Vec<String>,
    /// The paths where types were looked for and nothing was, if a plugin has asked for them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing_files: Vec<String>,
    /// In the order of the file.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<Report>,
    /// In the order of the file.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Report>,
    /// The code of each kind of correction that was made.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub corrections: Vec<Code>,
    /// The place and the reason of each, where there are any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub corrected: Vec<Report>,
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
#[derive(Debug, Serialize, TS)]
#[ts(optional_fields)]
pub struct BlockInfo {
    /// The tag.
    #[serde(rename = "type")]
    pub tag: String,
    /// Each attribute, with its value unless that is empty.
    #[serde(serialize_with = "as_object")]
    #[ts(type = "Record<string, string | true>")]
    pub attrs: Vec<(String, Option<String>)>,
    /// Where the content starts.
    pub start: u32,
    /// Where it ends.
    pub end: u32,
    /// The line of its start, counted from 1.
    pub line: u32,
    /// The column of its start, counted from 1.
    pub column: u32,
}

/// A block of a result. It crosses as an array, since `JSON.parse` takes longer over a key than over its value.
#[derive(Debug, TS)]
#[ts(
    type = "[type: string, attrs: BlockInfo['attrs'], start: number, end: number, line: number, column: number, code: string | null]"
)]
pub struct BlockRow {
    /// Its tag and its place.
    pub block: BlockInfo,
    /// The scoped CSS of a plain style.
    pub code: Option<String>,
}

impl Serialize for BlockRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Attrs<'a>(#[serde(serialize_with = "as_object")] &'a [(String, Option<String>)]);
        let BlockInfo { tag, attrs, start, end, line, column } = &self.block;
        (tag, Attrs(attrs), start, end, line, column, &self.code).serialize(serializer)
    }
}

fn as_object<S: Serializer>(attrs: &[(String, Option<String>)], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Value<'a> {
        Text(&'a str),
        Flag(bool),
    }
    serializer
        .collect_map(attrs.iter().map(|(name, value)| (name, value.as_deref().map_or(Value::Flag(true), Value::Text))))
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
        }
    }
}

impl Output {
    /// All that the blocks alone say.
    pub(crate) fn describe(job: Job, blocks: &Blocks, css_vars: &[Cow<str>]) -> Self {
        let lines = LineIndex::new(job.source);
        let info = |block: &Block| BlockRow { block: BlockInfo::new(block, &lines), code: None };
        Self {
            id: job.id.to_owned(),
            template: blocks.template.as_ref().map(info),
            script: blocks.script.as_ref().map(info),
            script_setup: blocks.setup.as_ref().map(info),
            styles: blocks.styles.iter().map(info).collect(),
            custom_blocks: blocks.custom.iter().map(info).collect(),
            css_vars: css_vars.iter().map(|expression| expression.to_string()).collect(),
            slotted: blocks.has_slotted_style(),
            vapor: is_vapor(job, blocks),
            ..Self::default()
        }
    }

    fn blocks(&self) -> impl Iterator<Item = &BlockRow> {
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
        let reports = self.errors.iter().chain(&self.warnings).chain(&self.corrected);
        let texts = self.dependencies.iter().chain(&self.missing_files).chain(&self.css_vars);
        size_of::<Self>()
            + self.code.capacity()
            + text(&self.mappings)
            + self.script_module.as_ref().map_or(0, |module| module.code.capacity() + text(&module.mappings))
            + self.blocks().map(|row| size_of::<BlockRow>() + attributes(&row.block) + text(&row.code)).sum::<usize>()
            + texts.map(|text| size_of::<String>() + text.len()).sum::<usize>()
            + reports.map(|report| size_of::<Report>() + report.message.len() + report.frame.len()).sum::<usize>()
    }
}
