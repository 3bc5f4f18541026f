//! Splits CSS into the coarse tokens that decide where a statement ends.

use std::borrow::Cow;

use memchr::{memchr2, memmem};
use vuelo_source::text::is_word_byte;
use vuelo_source::{Diagnostic, Span};

use crate::syntax_error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Space,
    Comment,
    Word,
    AtWord,
    /// A string, or parentheses whose content needs no reading.
    Opaque,
    /// One of `{}[]():;`.
    Mark(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

impl Token {
    pub fn is_trivia(&self) -> bool {
        matches!(self.kind, Kind::Space | Kind::Comment)
    }
}

/// A table of the bytes in `members`.
pub const fn byte_set(members: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    let mut index = 0;
    while index < members.len() {
        set[members[index] as usize] = true;
        index += 1;
    }
    set
}

static ENDS_WORD: [bool; 256] = byte_set(b"\t\n\x0c\r !\"#'():;@[\\]{}/");
static ENDS_AT_WORD: [bool; 256] = byte_set(b"\t\n\x0c\r \"#'()/;[\\]{}");
static ENDS_PLAIN_GROUP: [bool; 256] = byte_set(b"\r\n\"'()/\\");

/// The offset of the first byte from `start` on for which `stops` holds, or the length.
#[inline]
pub fn scan(bytes: &[u8], start: usize, stops: impl Fn(u8) -> bool) -> usize {
    bytes[start..].iter().position(|&byte| stops(byte)).map_or(bytes.len(), |length| start + length)
}

/// The offset after the first `closer` from `at` on that no backslash escapes.
pub fn after_closer(bytes: &[u8], mut at: usize, closer: u8) -> Option<usize> {
    loop {
        at += memchr2(closer, b'\\', bytes.get(at..)?)?;
        if bytes[at] == closer {
            return Some(at + 1);
        }
        at += 2;
    }
}

/// The offset after the comment that starts at `start`.
pub fn after_comment(bytes: &[u8], start: usize) -> Option<usize> {
    memmem::find(&bytes[start + 2..], b"*/").map(|length| start + length + 4)
}

/// Whether the `(` at `parenthesis` opens a `url()` without quotes, in which quotes and comments are text.
pub fn opens_bare_url(bytes: &[u8], parenthesis: usize) -> bool {
    let is_name_byte = |&byte: &u8| is_word_byte(byte) || matches!(byte, b'-' | b'\\') || !byte.is_ascii();
    let Some((before, name)) = bytes[..parenthesis].split_last_chunk::<3>() else { return false };
    name.eq_ignore_ascii_case(b"url")
        && !before.last().is_some_and(is_name_byte)
        && !matches!(bytes[parenthesis + 1..].trim_ascii_start().first(), Some(b'"' | b'\''))
}

pub struct Lexer<'a> {
    css: &'a str,
    pub at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(css: &'a str, at: usize) -> Self {
        Self { css, at }
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Token>, Diagnostic> {
        let (bytes, start) = (self.css.as_bytes(), self.at);
        let Some(&byte) = bytes.get(start) else { return Ok(None) };
        let unclosed = |what| syntax_error(Span::sized(start as u32, 1), format!("This {what} is never closed."));
        let (kind, end) = match byte {
            _ if byte.is_ascii_whitespace() => (Kind::Space, scan(bytes, start, |next| !next.is_ascii_whitespace())),
            b'{' | b'}' | b'[' | b']' | b')' | b':' | b';' => (Kind::Mark(byte), start + 1),
            b'(' => self.parenthesis().ok_or_else(|| unclosed("url()"))?,
            b'"' | b'\'' => (Kind::Opaque, after_closer(bytes, start + 1, byte).ok_or_else(|| unclosed("string"))?),
            b'/' if bytes.get(start + 1) == Some(&b'*') => {
                (Kind::Comment, after_comment(bytes, start).ok_or_else(|| unclosed("comment"))?)
            }
            b'@' => (Kind::AtWord, scan(bytes, start + 1, |next| ENDS_AT_WORD[next as usize])),
            b'\\' => (Kind::Word, self.after_escape()),
            _ => (Kind::Word, self.after_word()),
        };
        self.at = end;
        Ok(Some(Token { kind, span: Span::new(start as u32, end as u32) }))
    }

    #[inline]
    fn after_word(&self) -> usize {
        let bytes = self.css.as_bytes();
        let mut end = self.at;
        loop {
            end = scan(bytes, end + 1, |byte| ENDS_WORD[byte as usize]);
            if bytes.get(end) != Some(&b'/') || bytes.get(end + 1) == Some(&b'*') {
                return end;
            }
        }
    }

    fn after_escape(&self) -> usize {
        let (bytes, next) = (self.css.as_bytes(), self.at + 1);
        match bytes.get(next) {
            Some(byte) if byte.is_ascii_hexdigit() => {
                let end = scan(bytes, next, |digit| !digit.is_ascii_hexdigit());
                end + usize::from(bytes.get(end) == Some(&b' '))
            }
            Some(&byte) if byte != b'/' && !byte.is_ascii_whitespace() => self.css.ceil_char_boundary(next + 1),
            _ => next,
        }
    }

    fn parenthesis(&self) -> Option<(Kind, usize)> {
        let (bytes, inside) = (self.css.as_bytes(), self.at + 1);
        if opens_bare_url(bytes, self.at) {
            return Some((Kind::Opaque, after_closer(bytes, inside, b')')?));
        }
        let end = scan(bytes, inside, |byte| ENDS_PLAIN_GROUP[byte as usize]);
        Some(if bytes.get(end) == Some(&b')') { (Kind::Opaque, end + 1) } else { (Kind::Mark(b'('), inside) })
    }
}

/// A selector, prelude or value without its comments, apart from those that keep two tokens from joining.
pub fn without_comments(text: &str) -> Cow<'_, str> {
    if !text.contains("/*") {
        return Cow::Borrowed(text);
    }
    let mut kept = String::with_capacity(text.len());
    let mut lexer = Lexer::new(text, 0);
    let mut follows_space = true;
    while let Ok(Some(Token { kind, span })) = lexer.next() {
        let precedes_space = text.as_bytes().get(span.end as usize).is_none_or(u8::is_ascii_whitespace);
        if kind != Kind::Comment || !(follows_space || precedes_space || kept.ends_with(',')) {
            kept.push_str(&text[span]);
        }
        follows_space = kind == Kind::Space;
    }
    kept.push_str(&text[lexer.at..]);
    Cow::Owned(kept)
}
