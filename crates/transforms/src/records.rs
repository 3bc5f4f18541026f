//! The forms in which props, leaves and values come back from JavaScript. Offsets count UTF-16 units.

use std::borrow::Cow;

use serde::Deserialize;
use ts_rs::TS;

/// Vue's `NodeTypes`.
pub mod node_type {
    pub const ELEMENT: u8 = 1;
    pub const TEXT: u8 = 2;
    pub const COMMENT: u8 = 3;
    pub const INTERPOLATION: u8 = 5;
}

/// Text, a comment or an interpolation.
#[derive(Debug, Deserialize, TS)]
pub struct LeafRecord<'a> {
    /// Vue's `NodeTypes`.
    #[serde(rename = "type")]
    pub node_type: u8,
    pub start: u32,
    pub end: u32,
    pub value: ValueRecord<'a>,
}

/// An attribute or a directive.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct PropRecord<'a> {
    pub start: u32,
    pub end: u32,
    pub name: Cow<'a, str>,
    pub value: Option<ValueRecord<'a>>,
    #[serde(default)]
    #[ts(as = "Option<bool>")]
    pub is_directive: bool,
    pub argument: Option<ValueRecord<'a>>,
    #[serde(default)]
    #[ts(as = "Option<Vec<String>>")]
    pub modifiers: Vec<Cow<'a, str>>,
    /// A `v-for` has this in place of a value.
    #[serde(rename = "loop")]
    pub v_for: Option<Box<LoopRecord<'a>>>,
}

/// `(value, key, index) in source`
#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct LoopRecord<'a> {
    pub source: ExpressionRecord<'a>,
    pub value: Option<ExpressionRecord<'a>>,
    pub key: Option<ExpressionRecord<'a>>,
    pub index: Option<ExpressionRecord<'a>>,
}

/// Plain text, or JavaScript.
#[derive(Debug, Deserialize, TS)]
#[serde(untagged)]
pub enum ValueRecord<'a> {
    Text(Cow<'a, str>),
    Expression(ExpressionRecord<'a>),
}

/// A piece of JavaScript. Only those that come back from the transforms have more than a text and a range.
#[derive(Debug, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ExpressionRecord<'a> {
    pub text: Cow<'a, str>,
    pub start: u32,
    pub end: u32,
    /// Present for finished code, which is printed as it stands. Otherwise the names are yet to be rewritten.
    pub const_type: Option<u8>,
    /// Whether Vue holds the finished code in pieces.
    #[serde(default)]
    #[ts(as = "Option<bool>")]
    pub is_compound: bool,
    /// In place of a text: the value is what the compiler makes of the element's prop at this index, such as a URL.
    pub from_prop: Option<usize>,
}
