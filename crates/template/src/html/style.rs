//! The `style` attribute, as text and as declarations.

use std::borrow::Cow;

use vuelo_source::text::{is_word_byte, push_quoted, trim};

use crate::OrderedMap;

/// Property names with their values, in order and each name once.
#[derive(Default)]
pub struct Declarations(OrderedMap<String, Option<String>>);

impl Declarations {
    /// Reads `color: red; top: 0`.
    pub fn parse(text: &str) -> Self {
        let mut declarations = Self::default();
        declarations.extend_from_text(text);
        declarations
    }

    /// Adds the declarations in `text`.
    pub fn extend_from_text(&mut self, text: &str) {
        let text = without_comments(text);
        // A `;` is inside parentheses, as in `url(data:…;base64,…)`, when a `)` follows before any `(`.
        let mut items = Vec::new();
        let (mut end, mut in_parentheses) = (text.len(), false);
        for (at, byte) in text.bytes().enumerate().rev() {
            match byte {
                b'(' | b')' => in_parentheses = byte == b')',
                b';' if !in_parentheses => items.push(&text[at + 1..std::mem::replace(&mut end, at)]),
                _ => {}
            }
        }
        items.push(&text[..end]);
        for (name, value) in items.iter().rev().filter_map(|item| item.split_once(':')) {
            if !value.is_empty() {
                self.set(trim(name), Some(trim(value)));
            }
        }
    }

    /// Sets a property, which keeps its first place. `None` takes its value away, but not that place.
    pub fn set(&mut self, name: &str, value: Option<&str>) {
        self.0.insert(name.to_owned(), value.map(str::to_owned));
    }

    fn entries(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter().filter_map(|(name, value)| Some((name, value.as_ref()?)))
    }

    /// As a JavaScript object.
    pub fn to_json(&self) -> String {
        let mut json = String::from("{");
        for (index, (name, value)) in self.entries().enumerate() {
            if index > 0 {
                json.push(',');
            }
            push_quoted(&mut json, name);
            json.push(':');
            push_quoted(&mut json, value);
        }
        json + "}"
    }

    /// As the text of an attribute, with names in CSS's spelling.
    pub fn to_css(&self) -> String {
        self.to_css_with_vendors(&["webkit-", "moz-", "ms-"])
    }

    /// The same, where only names that start with one of `vendors` get a leading `-`.
    pub fn to_css_with_vendors(&self, vendors: &[&str]) -> String {
        let mut css = String::new();
        for (name, value) in self.entries() {
            let name = if name.starts_with("--") { name.clone() } else { hyphenate(name) };
            let is_vendor = vendors.iter().any(|vendor| name.starts_with(vendor));
            css.extend([if is_vendor { "-" } else { "" }, &name, ":", value, ";"]);
        }
        css
    }
}

/// `text` with CSS's escape for each `;` in quotes at which Vue's `parseStringStyle` would split it, if there is one.
pub fn with_quotes_kept(text: &str) -> Option<String> {
    let bytes = text.as_bytes();
    let mut quoted = Vec::new();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        match byte {
            b'\\' => at += 1,
            b'/' if bytes.get(at) == Some(&b'*') => {
                at = text[at + 1..].find("*/").map_or(text.len(), |length| at + length + 3)
            }
            b'"' | b'\'' => {
                let Some(end) = string_end(bytes, at, byte) else { break };
                quoted.extend((at..end).filter(|&at| bytes[at] == b';' && bytes[at - 1] != b'\\'));
                at = end;
            }
            _ => {}
        }
    }
    let (mut next_parenthesis, mut searched) = (None, text.len());
    quoted.reverse();
    quoted.retain(|&at| {
        next_parenthesis = text[at..searched].bytes().find(|byte| matches!(byte, b'(' | b')')).or(next_parenthesis);
        searched = at;
        next_parenthesis != Some(b')')
    });
    let mut kept = String::new();
    let mut copied = 0;
    for &at in quoted.iter().rev() {
        kept.extend([&text[copied..at], "\\3b "]);
        copied = at + 1;
    }
    (copied > 0).then(|| kept + &text[copied..])
}

fn hyphenate(name: &str) -> String {
    let mut hyphenated = String::with_capacity(name.len() + 2);
    for (at, character) in name.char_indices() {
        if character.is_ascii_uppercase() && at > 0 && is_word_byte(name.as_bytes()[at - 1]) {
            hyphenated.push('-');
        }
        hyphenated.extend(character.to_lowercase());
    }
    hyphenated
}

fn without_comments(text: &str) -> Cow<'_, str> {
    if !text.contains("/*") {
        return Cow::Borrowed(text);
    }
    let bytes = text.as_bytes();
    let mut kept = String::new();
    let (mut at, mut copied) = (0, 0);
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        match byte {
            b'\\' => at += 1,
            b'"' | b'\'' => at = string_end(bytes, at, byte).unwrap_or(at),
            b'/' if bytes.get(at) == Some(&b'*') => {
                let Some(length) = text[at + 1..].find("*/") else { break };
                kept.push_str(&text[copied..at - 1]);
                at += length + 3;
                copied = at;
            }
            _ => {}
        }
    }
    Cow::Owned(kept + &text[copied..])
}

fn string_end(bytes: &[u8], mut at: usize, quote: u8) -> Option<usize> {
    while *bytes.get(at)? != quote {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_only_the_quoted_semicolons_that_vue_splits_at() {
        assert_eq!(with_quotes_kept("a: 'b;c;'; d: e").as_deref(), Some(r"a: 'b\3b c\3b '; d: e"));
        assert_eq!(with_quotes_kept("a: url('b;c(d;)')").as_deref(), Some(r"a: url('b\3b c(d;)')"));
        for text in ["a: url('b;c'); d: 'e'", "/* it's */ a: b; c: 'd'", "a: 'b; c: d"] {
            assert_eq!(with_quotes_kept(text), None, "{text}");
        }
    }

    #[test]
    fn keeps_semicolons_in_parentheses_and_drops_comments() {
        let style = Declarations::parse("top: 1px; /* a: b; */ background: url(a;b); content: '/**/'; top: 0");
        assert_eq!(style.to_json(), r#"{"top":"0","background":"url(a;b)","content":"'/**/'"}"#);
    }

    #[test]
    fn spells_names_as_css() {
        assert_eq!(Declarations::parse("WebkitFlex: 1; --aB: 2").to_css(), "-webkit-flex:1;--aB:2;");
    }
}
