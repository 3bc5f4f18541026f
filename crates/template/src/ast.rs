//! The parsed template. It lives in the arena, borrows the source, and never changes.

use std::num::NonZeroU32;

use serde::Serialize;
use vuelo_source::Span;

use crate::expression::Expr;
use crate::html::is_blank;

/// A child of an element, or of the root.
#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    /// A tag and its content.
    Element(&'a Element<'a>),
    /// Text, with entities decoded and whitespace condensed.
    Text(&'a str, Span),
    /// The text of a comment.
    Comment(&'a str, Span),
    /// `{{ expression }}`
    Interpolation(&'a Expr<'a>, Span),
}

impl<'a> Node<'a> {
    /// The node as an element.
    pub fn element(self) -> Option<&'a Element<'a>> {
        if let Self::Element(element) = self { Some(element) } else { None }
    }

    /// Its place in the template.
    pub fn span(self) -> Span {
        match self {
            Self::Element(element) => element.span,
            Self::Text(_, span) | Self::Comment(_, span) | Self::Interpolation(_, span) => span,
        }
    }

    /// Whether this is a comment or whitespace.
    pub fn is_trivia(self) -> bool {
        match self {
            Self::Comment(..) => true,
            Self::Text(text, _) => is_blank(text),
            _ => false,
        }
    }
}

/// What a tag stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// A DOM element.
    Element,
    /// A component.
    Component,
    /// `<slot>`
    Slot,
    /// A `<template>` that only groups its children for a directive.
    Template,
}

/// The language of an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Namespace {
    /// HTML.
    Html,
    /// SVG.
    Svg,
    /// MathML.
    Math,
}

/// A tag and its content.
#[derive(Debug)]
pub struct Element<'a> {
    /// The name as written.
    pub tag: &'a str,
    /// What it stands for.
    pub role: Role,
    /// Its language.
    pub namespace: Namespace,
    /// Attributes and directives, in order.
    pub props: &'a [Prop<'a>],
    /// The kinds among `props`.
    pub kinds: KindSet,
    /// The content.
    pub children: &'a [Node<'a>],
    /// From the start tag to the end tag.
    pub span: Span,
    /// Between the two tags.
    pub content: Span,
    /// The parser sets none.
    pub annotation: Option<Annotation>,
}

/// An index into a side table, in which a later stage keeps facts about the nodes that it has built.
#[derive(Clone, Copy, Debug)]
pub struct Annotation(NonZeroU32);

impl Annotation {
    /// Adds `entry` to `table`, and refers to it.
    pub fn push<T>(table: &mut Vec<T>, entry: T) -> Self {
        let annotation = Self(NonZeroU32::MIN.saturating_add(table.len() as u32));
        table.push(entry);
        annotation
    }

    /// The entry's index in its table.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl<'a> Element<'a> {
    /// The first directive of a kind.
    #[inline]
    pub fn directive(&self, kind: Kind) -> Option<&'a Prop<'a>> {
        if self.kinds.has(kind) { self.props.iter().find(|prop| prop.kind == kind) } else { None }
    }

    /// The attribute or binding called `name`.
    pub fn prop(&self, name: &str) -> Option<&'a Prop<'a>> {
        self.props.iter().find(|prop| prop.sets(name))
    }

    /// The first attribute or binding called `name` that has a value.
    pub fn valued_prop(&self, name: &str) -> Option<&'a Prop<'a>> {
        self.props.iter().find(|prop| prop.sets(name) && !matches!(prop.value, Value::None))
    }

    /// Whether this is `<template v-slot>`, whose `v-if` and `v-for` make slots rather than children.
    pub fn is_slot_template(&self) -> bool {
        self.role == Role::Template && self.kinds.has(Kind::Slot)
    }

    /// The `v-if`, `v-else-if` or `v-else` that makes this element a branch.
    pub fn branch(&self) -> Option<&'a Prop<'a>> {
        let is_branch = self.kinds.has(Kind::If) || self.kinds.has(Kind::ElseIf) || self.kinds.has(Kind::Else);
        if is_branch && !self.is_slot_template() { self.props.iter().find(|prop| prop.kind.is_branch()) } else { None }
    }
}

/// A plain attribute, or which directive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the directive of that name")]
pub enum Kind {
    Attribute,
    Bind,
    On,
    Model,
    Slot,
    If,
    ElseIf,
    Else,
    For,
    Show,
    Html,
    Text,
    Once,
    Memo,
    Cloak,
    Pre,
    Custom,
}

impl Kind {
    /// The kind of `v-name`.
    pub fn of_directive(name: &str) -> Self {
        match name {
            "bind" => Self::Bind,
            "on" => Self::On,
            "model" => Self::Model,
            "slot" => Self::Slot,
            "if" => Self::If,
            "else-if" => Self::ElseIf,
            "else" => Self::Else,
            "for" => Self::For,
            "show" => Self::Show,
            "html" => Self::Html,
            "text" => Self::Text,
            "once" => Self::Once,
            "memo" => Self::Memo,
            "cloak" => Self::Cloak,
            "pre" => Self::Pre,
            _ => Self::Custom,
        }
    }

    /// Whether it is `v-if`, `v-else-if` or `v-else`.
    pub fn is_branch(self) -> bool {
        matches!(self, Self::If | Self::ElseIf | Self::Else)
    }
}

/// A set of [`Kind`]s.
#[derive(Clone, Copy, Debug, Default)]
pub struct KindSet(u32);

impl KindSet {
    /// Whether `kind` is in the set.
    #[inline]
    pub fn has(self, kind: Kind) -> bool {
        self.0 & 1 << kind as u32 != 0
    }
}

impl FromIterator<Kind> for KindSet {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        Self(kinds.into_iter().fold(0, |set, kind| set | 1 << kind as u32))
    }
}

/// An attribute or a directive.
#[derive(Clone, Copy, Debug)]
pub struct Prop<'a> {
    /// Which of the two, and which directive.
    pub kind: Kind,
    /// The attribute's name, or the directive's without `v-`.
    pub name: &'a str,
    /// What follows a directive's `:`.
    pub argument: Argument<'a>,
    /// What follows each `.`.
    pub modifiers: &'a [&'a str],
    /// What follows the `=`.
    pub value: Value<'a>,
    /// From the name to the end of the value.
    pub span: Span,
}

impl<'a> Prop<'a> {
    /// Whether this is the attribute or binding called `name`.
    #[inline]
    pub fn sets(&self, name: &str) -> bool {
        match (self.kind, self.argument) {
            (Kind::Attribute, _) => self.name == name,
            (Kind::Bind, Argument::Static(argument)) => argument == name,
            _ => false,
        }
    }

    /// Whether it binds names that are known only at run time.
    pub fn binds_unknown_names(&self) -> bool {
        self.kind == Kind::Bind && !matches!(self.argument, Argument::Static(_))
    }

    /// A directive's expression.
    pub fn expr(&self) -> Option<&'a Expr<'a>> {
        if let Value::Expr(expr) = self.value { Some(expr) } else { None }
    }

    /// An attribute's value.
    pub fn text(&self) -> Option<&'a str> {
        if let Value::Text(text) = self.value { Some(text) } else { None }
    }
}

/// A directive's argument.
#[derive(Clone, Copy, Debug)]
pub enum Argument<'a> {
    /// There is none.
    None,
    /// `:name`
    Static(&'a str),
    /// `:[expression]`
    Dynamic(&'a Expr<'a>),
}

/// The value of an attribute or directive.
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    /// There is none.
    None,
    /// An attribute's text.
    Text(&'a str),
    /// A directive's JavaScript.
    Expr(&'a Expr<'a>),
    /// The parts of a `v-for`.
    Loop(&'a Loop<'a>),
}

/// `(value, key, index) in source`
#[derive(Debug)]
pub struct Loop<'a> {
    /// The value, key and index, each of which may be left out.
    pub aliases: [Option<&'a Expr<'a>>; 3],
    /// What is looped over.
    pub source: &'a Expr<'a>,
}

const _: () = assert!(size_of::<Node>() <= 32 && size_of::<Prop>() <= 96);
