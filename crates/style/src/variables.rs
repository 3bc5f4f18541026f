//! `v-bind()`, which becomes a custom property that the component sets.
//!
//! ```text
//! color: v-bind('theme.color')   ->   color: var(--1-theme\.color)
//! ```

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memmem};
use rustc_hash::FxHashSet;
use vuelo_source::text::{is_js_whitespace, trim};
use vuelo_source::{Since, Vue};

use crate::lexer::{after_closer, after_comment, opens_bare_url, scan};

/// Each unclosed call costs a scan to the end of the text, so the search gives up after this many.
const MAX_UNCLOSED_CALLS: usize = 16;

struct Call<'a> {
    range: Range<usize>,
    expression: &'a str,
}

pub fn mentions_binding(css: &str) -> bool {
    memmem::find(css.as_bytes(), b"v-bind").is_some()
}

fn calls(text: &str) -> impl Iterator<Item = Call<'_>> {
    let (mut read, mut unclosed) = (0, 0);
    memmem::find_iter(text.as_bytes(), "v-bind").filter_map(move |start| {
        if start < read || unclosed > MAX_UNCLOSED_CALLS {
            return None;
        }
        let inside = text[start + "v-bind".len()..].trim_start_matches(is_js_whitespace).strip_prefix('(')?;
        let Some(length) = argument_length(inside.as_bytes()) else {
            unclosed += 1;
            return None;
        };
        read = text.len() - inside.len() + length + 1;
        let argument = trim(&inside[..length]);
        let unquoted = ['"', '\''].into_iter().find_map(|quote| argument.strip_prefix(quote)?.strip_suffix(quote));
        Some(Call { range: start..read, expression: unquoted.unwrap_or(argument) })
    })
}

/// Vue knows no escapes in the strings of an argument.
fn argument_length(bytes: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0);
    loop {
        match *bytes.get(at)? {
            quote @ (b'"' | b'\'') => at += 1 + memchr(quote, &bytes[at + 1..])?,
            b'(' => depth += 1,
            b')' if depth == 0 => return Some(at),
            b')' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}

/// `value` with each `v-bind()` replaced by its `var()`.
pub fn rewrite(value: &str, id: &str, is_production: bool) -> String {
    let mut out = String::new();
    let mut copied = 0;
    for Call { range, expression } in calls(value) {
        out.extend([&value[copied..range.start], "var(--", &variable_name(id, expression, is_production), ")"]);
        copied = range.end;
    }
    out + &value[copied..]
}

/// Adds the expressions of `v-bind()` that `found` does not have yet. The block may be Sass, Less or Stylus.
///
/// An expression is borrowed from `css` unless a comment interrupts it.
pub fn collect_variables<'a>(css: &'a str, found: &mut Vec<Cow<'a, str>>) {
    if !mentions_binding(css) {
        return;
    }
    let mut code = String::with_capacity(css.len());
    let mut pieces = Vec::new();
    for piece in between_comments(css) {
        pieces.push((code.len(), piece));
        code.push_str(piece);
    }
    let mut seen: FxHashSet<_> = found.iter().cloned().collect();
    for Call { expression, .. } in calls(&code) {
        let start = expression.as_ptr().addr() - code.as_ptr().addr();
        let (offset, piece) = pieces[pieces.partition_point(|(offset, _)| *offset <= start) - 1];
        let original = piece.get(start - offset..start - offset + expression.len());
        let expression = original.map_or_else(|| Cow::Owned(expression.to_owned()), Cow::Borrowed);
        if seen.insert(expression.clone()) {
            found.push(expression);
        }
    }
}

/// The text around block and line comments. Strings and bare URLs hold no comments.
fn between_comments(css: &str) -> Vec<&str> {
    let bytes = css.as_bytes();
    let mut pieces = Vec::new();
    let (mut start, mut at) = (0, 0);
    while let Some(&byte) = bytes.get(at) {
        at = match (byte, bytes.get(at + 1)) {
            (b'/', Some(&kind @ (b'*' | b'/'))) => {
                pieces.push(&css[start..at]);
                start = match kind {
                    b'*' => after_comment(bytes, at).unwrap_or(bytes.len()),
                    _ => scan(bytes, at, |byte| matches!(byte, b'\n' | b'\r')),
                };
                start
            }
            (b'"' | b'\'', _) => after_string(bytes, at),
            (b'\\', _) => at + 2,
            (b'(', _) if opens_bare_url(bytes, at) => after_closer(bytes, at + 1, b')').unwrap_or(bytes.len()),
            _ => at + 1,
        };
    }
    pieces.push(&css[start..]);
    pieces
}

/// A string ends with its line at the latest.
fn after_string(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    loop {
        at += match &bytes[at..] {
            [] | [b'\n' | b'\r', ..] => return at,
            [byte, ..] if *byte == bytes[start] => return at + 1,
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', _, ..] => 2,
            _ => 1,
        };
    }
}

/// The name of the custom property for `expression`, as it stands in CSS after `--`.
pub fn variable_name(id: &str, expression: &str, is_production: bool) -> String {
    if is_production { hashed_name(id, expression) } else { escaped_name(id, expression, ["\\a ", "\\d "]) }
}

/// The JavaScript string, with its quotes, that keys `expression` in `useCssVars`, or with `ssr` in `_cssVars`.
pub fn variable_key(id: &str, expression: &str, is_production: bool, ssr: bool, vue: Vue) -> String {
    if ssr {
        let prefix = if vue.has(Since::MarkedCssVars) { ":--" } else { "--" };
        // The server writes the name into a style attribute, so the string holds the escapes of CSS.
        return vuelo_source::text::quoted(&[prefix, &variable_name(id, expression, is_production)].concat());
    }
    // The browser is given the bare name, which is what JavaScript reads from the same escapes.
    let name = if is_production { hashed_name(id, expression) } else { escaped_name(id, expression, ["\\n", "\\r"]) };
    ["\"", &name, "\""].concat()
}

/// Lightning CSS reprints `v-bind('a ? "b" : c')` as `v-bind("a ? \"b\" : c")`, which must name the same variable.
fn with_plain_quotes(expression: &str) -> Cow<'_, str> {
    if expression.contains("\\\"") { expression.replace("\\\"", "\"").into() } else { expression.into() }
}

fn escaped_name(id: &str, expression: &str, [line_feed, carriage_return]: [&str; 2]) -> String {
    let mut name = [id, "-"].concat();
    for character in with_plain_quotes(expression).chars() {
        match character {
            '\n' => name.push_str(line_feed),
            '\r' => name.push_str(carriage_return),
            '-' | '_' => name.push(character),
            _ if character == ' ' || character.is_ascii_punctuation() => name.extend(['\\', character]),
            _ => name.push(character),
        }
    }
    name
}

/// The digest that the `hash-sum` package gives a string, which folds in the string's type before its text.
fn hashed_name(id: &str, expression: &str) -> String {
    let text = [id, &with_plain_quotes(expression)].concat();
    let digest = ["[object String]", "string", &text].iter().fold(0u64, |seed, text| {
        let sum = text.encode_utf16().fold(seed as i32, |sum, unit| sum.wrapping_mul(31).wrapping_add(unit.into()));
        u64::from(sum.unsigned_abs()) << u8::from(sum < 0)
    });
    let name = format!("{digest:08x}");
    if name.starts_with(|first: char| first.is_ascii_digit()) { ["v", &name].concat() } else { name }
}
