//! Finds the names of keyframes in a value, as a browser reads it.

use std::borrow::Cow;

use crate::lexer::{after_closer, after_comment, scan};

/// An identifier or a string that may name keyframes.
pub struct Name<'a> {
    /// Without quotes and escapes.
    pub value: Cow<'a, str>,
    pub is_quoted: bool,
    /// Where a suffix goes.
    pub end: usize,
    /// How many commas come before it.
    pub animation: usize,
}

/// Those outside functions, and those in the fallback of a `var()`.
pub fn names(text: &str) -> Vec<Name<'_>> {
    let bytes = text.as_bytes();
    let (mut names, mut at, mut animation, mut depth) = (Vec::new(), 0, 0, 0_usize);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        let (content, is_quoted) = match byte {
            b'"' | b'\'' => {
                let Some(end) = after_closer(bytes, at, byte) else { break };
                at = end;
                (start + 1..end - 1, true)
            }
            _ if byte == b'\\' || is_name_byte(byte) => {
                at = after_name(text, start);
                if bytes.get(at) == Some(&b'(') {
                    at += 1;
                    depth += usize::from(depth > 0 || !text[start..at].eq_ignore_ascii_case("var("));
                    continue;
                }
                (start..at, false)
            }
            _ => {
                match byte {
                    b'/' if bytes.get(at) == Some(&b'*') => at = after_comment(bytes, start).unwrap_or(bytes.len()),
                    b',' if depth == 0 => animation += 1,
                    b'(' => depth += 1,
                    b')' => depth = depth.saturating_sub(1),
                    _ => {}
                }
                continue;
            }
        };
        if depth == 0 {
            names.push(Name { end: content.end, value: unescaped(&text[content]), is_quoted, animation });
        }
    }
    names
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_') || !byte.is_ascii()
}

fn after_name(text: &str, mut at: usize) -> usize {
    loop {
        at = scan(text.as_bytes(), at, |byte| !is_name_byte(byte));
        let Some(escaped) = text[at..].strip_prefix('\\') else { return at };
        at = text.len() - escape(escaped).1.len();
    }
}

/// The character that `text`, which follows a backslash, starts with, and the rest.
fn escape(text: &str) -> (Option<char>, &str) {
    let (digits, rest) = text.split_at(text.bytes().take(6).take_while(u8::is_ascii_hexdigit).count());
    if let Ok(code) = u32::from_str_radix(digits, 16) {
        return (char::from_u32(code), rest.strip_prefix(|next: char| next.is_ascii_whitespace()).unwrap_or(rest));
    }
    let mut characters = text.chars();
    (characters.next().filter(|first| *first != '\n'), characters.as_str())
}

fn unescaped(mut text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return Cow::Borrowed(text);
    }
    let mut value = String::new();
    while let Some((before, after)) = text.split_once('\\') {
        let character;
        (character, text) = escape(after);
        value.push_str(before);
        value.extend(character);
    }
    Cow::Owned(value + text)
}
