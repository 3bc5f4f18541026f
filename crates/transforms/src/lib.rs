//! Users' JavaScript transforms: the tree that they are shown, and what they make of it.
//!
//! `plugin/needs/transforms` is the other end. Both ways go JSON, whose types are in `lib/boundary.d.ts`.
//! Vue calls a user's transform between
//! its own steps on entering an element and those on leaving it. So an edited element comes back twice: as it was
//! entered, and in [`ElementChange::left`] as it was left.

mod declarations;
mod edited_tree;
mod look_ups;
mod offsets;
mod questions;
mod rebuild;
mod records;
mod show;

use std::cell::LazyCell;

use serde::Deserialize;
use ts_rs::TS;
use vuelo_source::Diagnostic;
use vuelo_template::assets::Imports;
use vuelo_template::ast::{Element, Node, Value};
use vuelo_template::{Arena, Expr};

pub use self::declarations::declarations;
use self::look_ups::LookUps;
use self::offsets::Offsets;
pub use self::questions::answer;
pub use self::show::{TemplateTree, show};

/// What the transforms have done to one template.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct UserChanges {
    /// Absent if they left the tree alone.
    tree: Option<edited_tree::TreeRecord>,
    reports: Vec<TransformReport>,
    /// Every import, the assets' included.
    pub imports: Vec<Import>,
    /// The helpers that they asked for.
    pub helpers: Vec<RequestedHelper>,
    /// Absent if they never looked.
    components: Option<LookUps>,
    /// Absent if they never looked.
    directives: Option<LookUps>,
}

/// What a transform gave to `context.onError` or `context.onWarn`.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
struct TransformReport {
    message: String,
    start: u32,
    end: u32,
    is_error: bool,
}

impl UserChanges {
    /// The errors, or else the warnings, that the transforms have reported about `source`.
    pub fn reports(&self, errors: bool, source: &str) -> Vec<Diagnostic> {
        let offsets = LazyCell::new(|| Offsets::new(source));
        let place = |TransformReport { message, start, end, .. }: &TransformReport| {
            Diagnostic::new("template-transform", offsets.span(*start, *end), message)
        };
        self.reports.iter().filter(|report| report.is_error == errors).map(place).collect()
    }

    /// The imports that the assets find in place, so that each keeps the number that the transforms saw.
    pub fn asset_imports<'a>(&self, arena: Arena<'a>) -> Imports<'a> {
        questions::numbered_imports(self.imports.iter().map(|import| import.asset.as_deref()), arena)
    }
}

/// An entry of `context.imports`.
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields, rename = "TransformImport")]
pub struct Import {
    /// What follows `import`.
    pub clause: String,
    /// What follows `from`.
    pub path: String,
    /// For an asset: its path before any transform saw it.
    pub asset: Option<String>,
}

/// A runtime helper that a transform has asked for.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RequestedHelper {
    /// Its name in `vue`.
    pub name: String,
    /// Whether the code that transforms wrote uses it.
    pub is_mentioned: bool,
}

/// The tree that the transforms left, and the side tables that the annotations of its nodes refer to.
#[derive(Debug)]
pub struct ChangedTree<'a> {
    /// The nodes to compile in place of the parsed ones.
    pub nodes: &'a [Node<'a>],
    /// What the transforms have done outside the tree.
    pub changes: &'a UserChanges,
    elements: &'a [ElementChange<'a>],
    finished: &'a [Finished],
}

impl<'a> ChangedTree<'a> {
    /// What the transforms have done to `element`, unless they left the whole tree alone.
    pub fn change(&self, element: &Element) -> Option<&'a ElementChange<'a>> {
        Some(&self.elements[element.annotation?.index()])
    }

    /// Present where a transform wrote `expr` as final code, whose names already reach their variables.
    pub fn finished(&self, expr: &Expr) -> Option<Finished> {
        Some(self.finished[expr.annotation?.index()])
    }
}

/// What the transforms have done to one element. In an edited tree, every element has one.
#[derive(Clone, Copy, Debug)]
pub struct ElementChange<'a> {
    /// The element as they left it. Absent on that element itself, and on a `<template>` that they never see.
    pub left: Option<&'a Element<'a>>,
    /// Where each prop of `left` comes from.
    pub origins: &'a [Origin<'a>],
    /// It is compiled, for the imports and cache slots that it takes, and not printed.
    pub is_removed: bool,
    /// It is a `<template>` around what became of an element with `v-if` or `v-for`.
    pub is_stand_in: bool,
    /// What becomes of text among its children.
    pub text: Text,
    /// On the server: a `<template>` around the content of each slot's vnode branch, which is transformed apart.
    pub vnode_branches: Option<&'a [&'a Element<'a>]>,
}

/// Where a prop that the transforms left comes from.
#[derive(Clone, Copy, Debug)]
pub enum Origin<'a> {
    /// It is the entered prop at this index, with whatever entering made of it.
    Entered(usize),
    /// It has the value of that prop.
    ValueOf(usize),
    /// It is new, or changed.
    Own,
    /// It is a directive that a transform has compiled.
    Compiled(&'a Compiled<'a>),
}

/// What a `directiveTransform` returned.
#[derive(Debug)]
pub struct Compiled<'a> {
    /// The keys and values that the directive stands for.
    pub properties: &'a [(Value<'a>, Value<'a>)],
    /// Whether it is applied at run time too.
    pub needs_runtime: bool,
}

/// Vue merges the text in the list of children that a node had on entry, which a transform may since have swapped.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "TextMerging")]
pub enum Text {
    /// Neighbours are joined, and become vnodes.
    #[default]
    Merged,
    /// The same, but text that is the only child stays a string.
    Bare,
    /// Nothing is joined.
    Apart,
    /// The list is printed as it was on entry, while a merged copy takes cache slots.
    Shadowed,
}

/// How an expression that a transform wrote is printed as it stands.
#[derive(Clone, Copy, Debug)]
pub struct Finished {
    /// Vue's `constType`, from 0 to 3.
    pub const_type: u8,
    /// Whether Vue holds it in pieces.
    pub is_compound: bool,
}
