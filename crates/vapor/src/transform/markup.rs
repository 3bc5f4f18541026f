//! Writes the HTML that nodes are cloned from.

use std::borrow::Cow;

use vuelo_source::text::{is_js_whitespace, push_escaped};
use vuelo_template::{Arena, OrderedSet, html};

use crate::ir::Html;

#[derive(Default)]
pub struct Markup<'a> {
    /// The HTML of every open node, end to end, as it stands inside a JavaScript string.
    pub open: String,
    /// The start tag being written, in the same form. It is finished after the element's content.
    tag: String,
    pub templates: OrderedSet<Html<'a>>,
}

/// Whether `name` would be read back as one attribute's name.
pub fn is_safe_name(name: &str) -> bool {
    !name.bytes().any(|byte| byte <= b' ' || matches!(byte, b'"' | b'\'' | b'<' | b'=' | b'/' | b'>'))
}

impl<'a> Markup<'a> {
    pub fn push(&mut self, html: &str) {
        push_escaped(&mut self.open, html);
    }

    pub fn push_text(&mut self, text: &str) {
        self.push(&html::escape(text));
    }

    pub fn begin_tag(&mut self, name: &str) {
        self.tag.push('<');
        push_escaped(&mut self.tag, name);
    }

    /// Adds an attribute, in quotes only where it needs them. An `&` stays as it is.
    pub fn attribute(&mut self, name: &str, value: &str) {
        self.tag.push(' ');
        push_escaped(&mut self.tag, name);
        if value.is_empty() {
            return;
        }
        let is_special =
            |character| matches!(character, '"' | '\'' | '`' | '=' | '<' | '>') || is_js_whitespace(character);
        let quote = if value.contains(is_special) { "\\\"" } else { "" };
        let value = if value.contains('"') { value.replace('"', "&quot;").into() } else { Cow::Borrowed(value) };
        self.tag.extend(["=", quote]);
        push_escaped(&mut self.tag, &value);
        self.tag.push_str(quote);
    }

    /// Adds an attribute whose value is that of `code`.
    pub fn computed_attribute(&mut self, name: &str, code: &str) {
        self.attribute(name, "");
        self.tag.extend([r#"=\"" + "#, code, r#" + "\""#]);
    }

    /// Puts the start tag before the content, which begins at `start`.
    pub fn end_tag(&mut self, start: usize, drops_first_newline: bool) {
        self.tag.push('>');
        if drops_first_newline && ["\\n", "\\r\\n"].iter().any(|newline| self.open[start..].starts_with(newline)) {
            self.tag.push_str("\\n");
        }
        self.open.insert_str(start, &self.tag);
        self.tag.clear();
    }

    /// Makes a template of what was written from `start` on. Equal ones are shared.
    pub fn take(&mut self, start: usize, namespace: u8, [is_root, is_static]: [bool; 2], arena: Arena<'a>) -> usize {
        let escaped = arena.0.alloc_str(&self.open[start..]);
        self.open.truncate(start);
        self.templates.insert_full(Html { escaped, namespace, is_root, is_static }).0
    }

    /// The template of an empty text node.
    pub fn empty_text(&mut self, namespace: u8, arena: Arena<'a>) -> usize {
        self.take(self.open.len(), namespace, [false; 2], arena)
    }
}
