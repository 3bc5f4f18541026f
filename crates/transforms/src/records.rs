//! The forms in which props, leaves and values cross to JavaScript and back. Offsets count UTF-16 units.

use std::borrow::Cow;
use std::ops::Not;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Vue's `NodeTypes`.
pub mod node_type {
    pub const TEXT: u8 = 2;
    pub const COMMENT: u8 = 3;
    pub const INTERPOLATION: u8 = 5;
}

/// Text, a comment or an interpolation.
#[derive(Debug, Deserialize, Serialize, TS)]
pub struct LeafRecord<'a> {
    /// Vue's `NodeTypes`.
    #[serde(rename = "type")]
    pub node_type: u8,
    pub start: u32,
    pub end: u32,
    pub value: ValueRecord<'a>,
}

/// An attribute or a directive.
#[derive(Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct PropRecord<'a> {
    pub start: u32,
    pub end: u32,
    pub name: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<ValueRecord<'a>>,
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(as = "Option<bool>")]
    pub is_directive: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub argument: Option<ValueRecord<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>")]
    pub modifiers: Vec<Cow<'a, str>>,
    /// A `v-for` has this in place of a value.
    #[serde(rename = "loop", skip_serializing_if = "Option::is_none")]
    pub v_for: Option<Box<LoopRecord<'a>>>,
}

/// `(value, key, index) in source`
#[derive(Debug, Deserialize, Serialize, TS)]
#[ts(optional_fields)]
pub struct LoopRecord<'a> {
    pub source: ExpressionRecord<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<ExpressionRecord<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<ExpressionRecord<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<ExpressionRecord<'a>>,
}

/// Plain text, or JavaScript.
#[derive(Debug, Deserialize, Serialize, TS)]
#[serde(untagged)]
pub enum ValueRecord<'a> {
    Text(Cow<'a, str>),
    Expression(ExpressionRecord<'a>),
}

/// A piece of JavaScript. Only those that come back from the transforms have more than a text and a range.
#[derive(Debug, Default, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ExpressionRecord<'a> {
    pub text: Cow<'a, str>,
    pub start: u32,
    pub end: u32,
    /// Present for finished code, which is printed as it stands. Otherwise the names are yet to be rewritten.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub const_type: Option<u8>,
    /// Whether Vue holds the finished code in pieces.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[ts(as = "Option<bool>")]
    pub is_compound: bool,
    /// In place of a text: the value is what the compiler makes of the element's prop at this index, such as a URL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from_prop: Option<usize>,
}
