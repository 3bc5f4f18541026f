//! Builds the tree from tokens.

mod props;
mod v_for;
mod whitespace;

use std::borrow::Cow;

use oxc_allocator::Allocator;
use vuelo_source::{Diagnostic, Since, Span};

use crate::ParseOptions;
use crate::arena::Arena;
use crate::ast::{Element, Kind, Namespace, Node, Prop, Role};
use crate::errors::Problem;
use crate::expression::{ExpressionParser, Grammar};
use crate::html::{is_math_tag, is_native_tag, is_svg_tag, is_void_tag};
use crate::tokenizer::{RawAttribute, Token, Tokenizer};

/// Elements nest no deeper than this. Browsers stop at 512.
pub const MAX_DEPTH: usize = 1000;

/// What a text holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// A template.
    Html,
    /// A `.vue` file: blocks of raw text, and a `<template>` block of markup.
    Sfc,
}

/// A parsed text.
#[derive(Debug)]
pub struct Document<'a> {
    /// The top-level nodes.
    pub children: &'a [Node<'a>],
    /// What is wrong with it.
    pub errors: Vec<Diagnostic>,
    /// Whether [`ParseOptions::prefers_javascript`] may change it.
    pub is_ambiguous: bool,
}

/// Parses `source` and the expressions in it.
pub fn parse<'a>(arena: &'a Allocator, source: &'a str, dialect: Dialect, options: ParseOptions<'a>) -> Document<'a> {
    Parser::new(arena, source, dialect, options).run(|_| {})
}

/// The tokens that the parser sees in a template.
pub fn tokenize<'a>(arena: &'a Allocator, source: &'a str, options: ParseOptions<'a>) -> Vec<Token> {
    let mut tokens = Vec::new();
    Parser::new(arena, source, Dialect::Html, options).run(|token| tokens.push(token));
    tokens
}

struct OpenElement<'a> {
    tag: &'a str,
    namespace: Namespace,
    props: &'a [Prop<'a>],
    start: u32,
    content_start: u32,
    /// Where its children start in [`Parser::nodes`].
    first_child: usize,
    holds_text: bool,
}

struct Parser<'a> {
    arena: Arena<'a>,
    source: &'a str,
    dialect: Dialect,
    options: ParseOptions<'a>,
    tokenizer: Tokenizer<'a>,
    expressions: ExpressionParser<'a>,
    open: Vec<OpenElement<'a>>,
    /// The children of every open element, end to end.
    nodes: Vec<Node<'a>>,
    /// Text that more may join, since a dropped comment does not divide it.
    text: Option<(Cow<'a, str>, Span)>,
    attributes: Vec<RawAttribute>,
    /// How many elements were open outside the one with `v-pre`.
    v_pre_depth: Option<usize>,
    open_pre_tags: u32,
    in_xml: bool,
    /// No `&` stands between the last text that was decoded and this offset.
    plain_until: u32,
}

impl<'a> Parser<'a> {
    fn new(arena: &'a Allocator, source: &'a str, dialect: Dialect, options: ParseOptions<'a>) -> Self {
        let mut expressions = ExpressionParser::new(Arena(arena));
        expressions.prefers_javascript = options.prefers_javascript;
        expressions.skips_code = options.skips_code;
        expressions.scanner.misjudges_scopes = options.misjudges_scopes;
        Self {
            arena: Arena(arena),
            source,
            dialect,
            options,
            tokenizer: Tokenizer::new(source, options.delimiters),
            expressions,
            open: Vec::with_capacity(16),
            nodes: Vec::with_capacity(64),
            text: None,
            attributes: Vec::with_capacity(16),
            v_pre_depth: None,
            open_pre_tags: 0,
            in_xml: false,
            plain_until: 0,
        }
    }

    fn run(mut self, mut observe: impl FnMut(Token)) -> Document<'a> {
        let mut tag = Span::default();
        while let Some(token) = self.tokenizer.next() {
            observe(token);
            match token {
                Token::Text(span) => {
                    let text = self.decode(span, htmlize::Context::General);
                    self.add_text(text, span);
                }
                Token::RawText(span) => self.add_text(self.source[span].into(), span),
                Token::Interpolation(span) => self.interpolation(span),
                Token::TagStart(name) => tag = name,
                Token::Attribute(attribute) => self.attributes.push(attribute),
                Token::TagEnd { .. } if self.open.len() >= MAX_DEPTH => {
                    let message = format!("Elements are nested more than {MAX_DEPTH} deep.");
                    let error = Diagnostic::new("nesting-too-deep", tag, message).with_hint("Look for unclosed tags.");
                    return Document { children: &[], errors: vec![error], is_ambiguous: false };
                }
                Token::TagEnd { span, self_closing } => self.start_element(tag, span.end, self_closing),
                Token::EndTag { name, span } => self.end_tag(&self.source[name], span),
                Token::Comment { content, span } if self.options.comments => {
                    self.add(Node::Comment(&self.source[content], span));
                }
                Token::Cdata(span) if self.is_in_foreign_element() => self.add_text(self.source[span].into(), span),
                Token::Cdata(span) => self.report(Problem::CdataInHtml, span.expand_left(9)),
                Token::Instruction(span) if !self.is_in_foreign_element() => {
                    self.report(Problem::ProcessingInstruction, span);
                }
                Token::Comment { .. } | Token::Instruction(_) => {}
            }
        }
        while let Some(element) = self.open.last() {
            self.report(Problem::MissingEndTag, Span::new(element.start, element.content_start));
            self.end_element(Span::empty(self.source.len() as u32));
        }
        let children = self.take_children(0, false);
        let mut errors = self.tokenizer.errors;
        errors.append(&mut self.expressions.errors);
        Document { children, errors, is_ambiguous: self.expressions.is_ambiguous }
    }

    #[cold]
    fn report(&mut self, problem: Problem, span: Span) {
        self.tokenizer.errors.push(problem.at(span));
    }

    fn is_in_foreign_element(&self) -> bool {
        self.open.last().is_some_and(|parent| parent.namespace != Namespace::Html)
    }

    /// The text at `span`, with its entities decoded. Spans must come in the order of the source.
    #[inline]
    fn decode(&mut self, span: Span, context: htmlize::Context) -> Cow<'a, str> {
        if self.plain_until < span.end {
            let rest = &self.source.as_bytes()[span.start as usize..];
            self.plain_until = span.start + memchr::memchr(b'&', rest).unwrap_or(rest.len()) as u32;
        }
        let text = &self.source[span];
        if self.plain_until < span.end { htmlize::unescape_in(text, context) } else { Cow::Borrowed(text) }
    }

    fn add_text(&mut self, text: Cow<'a, str>, span: Span) {
        match &mut self.text {
            Some((earlier, whole)) => {
                earlier.to_mut().push_str(&text);
                whole.end = span.end;
            }
            None => self.text = Some((text, span)),
        }
    }

    fn flush_text(&mut self) {
        if let Some((text, span)) = self.text.take() {
            self.nodes.push(Node::Text(self.arena.str(text), span));
        }
    }

    fn add(&mut self, node: Node<'a>) {
        self.flush_text();
        self.nodes.push(node);
    }

    fn interpolation(&mut self, span: Span) {
        let (open, close) = self.options.delimiters;
        let inner = self.source[span.shrink_left(open.len() as u32).shrink_right(close.len() as u32)].trim_ascii();
        let place = vuelo_source::span_in(self.source, inner).unwrap_or(span);
        let text = self.arena.str(self.decode(place, htmlize::Context::General));
        let expr = self.expressions.parse(text, place, Grammar::Expression);
        self.add(Node::Interpolation(expr, span));
    }

    fn start_element(&mut self, name: Span, content_start: u32, self_closing: bool) {
        self.flush_text();
        let tag = &self.source[name];
        let props = self.props();
        let namespace = self.namespace_of(tag);
        let is_empty = self_closing || is_void_tag(tag);
        let text_mode = if is_empty { None } else { self.text_mode(tag, props) };
        if let Some(escapable) = text_mode {
            self.tokenizer.enter_text(tag, escapable);
        }
        self.open_pre_tags += u32::from(tag == "pre" && namespace == Namespace::Html);
        self.in_xml |= namespace != Namespace::Html;
        let (start, first_child, holds_text) = (name.start - 1, self.nodes.len(), text_mode.is_some());
        self.open.push(OpenElement { tag, namespace, props, start, content_start, first_child, holds_text });
        if is_empty {
            self.end_element(Span::empty(content_start));
        }
    }

    /// Whether the content of `tag` is text and, if so, whether entities and interpolations count in it.
    fn text_mode(&self, tag: &str, props: &[Prop]) -> Option<bool> {
        if self.dialect == Dialect::Sfc && self.open.is_empty() {
            let is_other_language =
                |prop: &Prop| prop.name == "lang" && prop.text().is_some_and(|lang| !matches!(lang, "" | "html"));
            return (tag != "template" || props.iter().any(is_other_language)).then_some(false);
        }
        let is = |name: &str| tag.eq_ignore_ascii_case(name);
        match tag.as_bytes() {
            _ if self.in_xml => None,
            [b's', b'c' | b't', ..] if is("script") || is("style") => Some(false),
            [b't', b'i' | b'e', ..] if is("title") || is("textarea") => Some(true),
            _ => None,
        }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#tree-construction-dispatcher>
    fn namespace_of(&self, tag: &str) -> Namespace {
        let any_tag_opens = self.options.vue.has(Since::NamespaceOfAnyTag);
        let opens_svg = tag == "svg" || (any_tag_opens && is_svg_tag(tag));
        let inherited = self.open.last().map_or(Namespace::Html, |parent| {
            let declares_html = |prop: &Prop| {
                prop.name == "encoding" && matches!(prop.text(), Some("text/html" | "application/xhtml+xml"))
            };
            let returns_to_html = match (parent.namespace, parent.tag) {
                (Namespace::Svg, "foreignObject" | "desc" | "title") => true,
                (Namespace::Math, "annotation-xml") => opens_svg || parent.props.iter().any(declares_html),
                (Namespace::Math, "mi" | "mo" | "mn" | "ms" | "mtext") => !matches!(tag, "mglyph" | "malignmark"),
                _ => false,
            };
            if returns_to_html { Namespace::Html } else { parent.namespace }
        });
        match inherited {
            Namespace::Html if opens_svg => Namespace::Svg,
            Namespace::Html if tag == "math" || (any_tag_opens && is_math_tag(tag)) => Namespace::Math,
            _ => inherited,
        }
    }

    fn end_tag(&mut self, name: &str, span: Span) {
        if is_void_tag(name) {
            return;
        }
        let Some(depth) = self.open.iter().rposition(|element| element.tag.eq_ignore_ascii_case(name)) else {
            return self.report(Problem::StrayEndTag, span);
        };
        if let Some(unclosed) = self.open[depth + 1..].last() {
            self.report(Problem::MissingEndTag, Span::new(unclosed.start, unclosed.content_start));
        }
        while self.open.len() > depth + 1 {
            self.end_element(Span::empty(span.start));
        }
        self.end_element(span);
    }

    fn end_element(&mut self, end_tag: Span) {
        let Some(open) = self.open.pop() else { return };
        let OpenElement { tag, namespace, props, .. } = open;
        let is_html = namespace == Namespace::Html;
        self.flush_text();
        if is_html
            && matches!(tag, "pre" | "textarea")
            && let Some(Node::Text(text, _)) = self.nodes.get_mut(open.first_child)
        {
            *text = text.strip_prefix('\n').or_else(|| text.strip_prefix("\r\n")).unwrap_or(text);
        }
        let mut element = Element {
            tag,
            role: Role::Element,
            namespace,
            props,
            kinds: props.iter().map(|prop| prop.kind).collect(),
            children: self.take_children(open.first_child, open.holds_text),
            span: Span::new(open.start, end_tag.end),
            content: Span::new(open.content_start, end_tag.start),
            annotation: None,
        };
        if self.v_pre_depth.is_none() {
            element.role = self.role_of(&element);
        } else if self.v_pre_depth == Some(self.open.len()) {
            (self.v_pre_depth, self.tokenizer.interpolates) = (None, true);
        }
        self.open_pre_tags -= u32::from(is_html && tag == "pre");
        self.in_xml &= self.is_in_foreign_element();
        self.nodes.push(Node::Element(self.arena.alloc(element)));
    }

    fn take_children(&mut self, first: usize, verbatim: bool) -> &'a [Node<'a>] {
        self.flush_text();
        if !verbatim {
            self.condense(first);
        }
        let children = self.arena.slice(&self.nodes[first..]);
        self.nodes.truncate(first);
        children
    }

    fn role_of(&self, element: &Element) -> Role {
        let tag = element.tag;
        let grouping = [Kind::If, Kind::ElseIf, Kind::Else, Kind::For, Kind::Slot];
        let names_component = |prop: &Prop| prop.name == "is" && prop.text().is_some_and(|is| is.starts_with("vue:"));
        if tag == "slot" {
            Role::Slot
        } else if tag == "template" && grouping.iter().any(|&kind| element.kinds.has(kind)) {
            Role::Template
        } else if self.options.custom_elements.iter().any(|custom| custom == tag) {
            Role::Element
        } else if tag.starts_with(|first: char| first.is_ascii_uppercase())
            || !is_native_tag(tag)
            || element.props.iter().any(names_component)
        {
            Role::Component
        } else {
            Role::Element
        }
    }
}
