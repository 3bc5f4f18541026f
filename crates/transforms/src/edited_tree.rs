//! The form in which an edited tree comes back. It is a flat list, since `serde_json` reads only 128 levels.

use serde::Deserialize;
use ts_rs::TS;

use crate::Text;
use crate::records::{LeafRecord, PropRecord, ValueRecord};

/// The tree that the transforms left. Children come before their parents, which name them by their index.
#[derive(Debug, Deserialize, TS)]
pub struct TreeRecord {
    pub nodes: Vec<NodeRecord>,
    /// The root's children.
    pub top: Vec<usize>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum NodeRecord {
    Leaf(LeafRecord<'static>),
    Element(ElementRecord),
}

/// An element as Vue's own steps entered it, with how the users' transforms left it.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ElementRecord {
    pub start: u32,
    pub end: u32,
    pub tag: String,
    /// Vue's `ElementTypes`.
    pub tag_type: u8,
    /// Vue's `Namespaces`.
    pub ns: Option<u8>,
    pub props: Vec<EnteredProp>,
    pub children: Vec<usize>,
    pub left: Option<LeftElement>,
    /// In place of `left` where nothing changed: how many of `props` the transforms saw.
    pub kept_props: Option<usize>,
    /// It is compiled, for the imports and cache slots that it takes, and not printed.
    pub is_removed: Option<bool>,
    /// It is a `<template>` around what became of an element with `v-if` or `v-for`.
    pub is_stand_in: Option<bool>,
    pub text: Option<Text>,
    /// On the server: a `<template>` around the content of each slot's vnode branch.
    pub vnode_branches: Option<Vec<usize>>,
}

/// A prop, or the index of one among all those of the parsed template.
#[derive(Debug, Deserialize, TS)]
#[serde(untagged)]
pub enum EnteredProp {
    Parsed(usize),
    Own(Box<PropRecord<'static>>),
}

/// An element as the transforms left it.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LeftElement {
    pub tag: String,
    pub tag_type: u8,
    pub props: Vec<LeftProp>,
}

/// A prop, or the index of one among those that its element was entered with.
#[derive(Debug, Deserialize, TS)]
#[serde(untagged)]
pub enum LeftProp {
    Entered(usize),
    Own(Box<PropRecord<'static>>),
    Compiled(Box<CompiledDirective>),
}

/// A directive, and what a `directiveTransform` returned for it.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CompiledDirective {
    pub directive: PropRecord<'static>,
    pub properties: Vec<CompiledProperty>,
    pub needs_runtime: bool,
}

#[derive(Debug, Deserialize, TS)]
pub struct CompiledProperty {
    pub key: ValueRecord<'static>,
    pub value: ValueRecord<'static>,
}
