//! Selectors, read just finely enough to place the scope attribute, and printed as they were written.

use vuelo_source::{Diagnostic, Span, Writer};

use crate::lexer::{after_closer, after_comment, byte_set, scan};
use crate::{MAX_NESTING, syntax_error, too_deep};

pub type Selector<'a> = Vec<Part<'a>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A run of tags, classes, ids, attributes and `&`.
    Simple,
    Universal,
    Pseudo,
    /// The space between an ancestor and a descendant.
    Descendant,
    Combinator,
    /// Matches outside the component, so it cannot take the attribute.
    Global,
}

#[derive(Clone, Debug)]
pub struct Part<'a> {
    pub kind: Kind,
    pub space_before: &'a str,
    pub text: &'a str,
    /// What a pseudo-class has in parentheses.
    pub arguments: Vec<Selector<'a>>,
    pub space_after: &'a str,
}

impl<'a> Part<'a> {
    pub fn new(kind: Kind, text: &'a str) -> Self {
        Self { kind, space_before: "", text, arguments: Vec::new(), space_after: "" }
    }

    pub fn is_combinator(&self) -> bool {
        matches!(self.kind, Kind::Descendant | Kind::Combinator)
    }

    /// Whether the attribute can go after it, or into its arguments.
    pub fn can_anchor(&self) -> bool {
        matches!((self.kind, self.text), (Kind::Simple | Kind::Universal, _) | (Kind::Pseudo, ":is" | ":where"))
    }

    pub fn is_deep(&self) -> bool {
        matches!(self.text, ":deep" | "::v-deep")
    }

    pub fn has_deep(&self) -> bool {
        self.is_deep() || self.arguments.iter().flatten().any(Self::has_deep)
    }

    pub fn is_deep_combinator(&self) -> bool {
        self.kind == Kind::Combinator && (self.text == ">>>" || self.text.eq_ignore_ascii_case("/deep/"))
    }

    pub fn is_slotted(&self) -> bool {
        matches!(self.text, ":slotted" | "::v-slotted")
    }

    pub fn is_global(&self) -> bool {
        matches!(self.text, ":global" | "::v-global")
    }

    pub fn is_vue_pseudo(&self) -> bool {
        self.is_deep() || self.is_slotted() || self.is_global()
    }

    /// Whether it means something to Vue, and nothing to a browser.
    pub fn is_vue_syntax(&self) -> bool {
        self.is_vue_pseudo() || self.is_deep_combinator()
    }
}

pub fn has_vue_syntax(list: &[Selector]) -> bool {
    list.iter()
        .flatten()
        .any(|part| part.kind != Kind::Simple && (part.is_vue_syntax() || has_vue_syntax(&part.arguments)))
}

pub fn is_blank(selector: &Selector) -> bool {
    selector.iter().all(|part| part.text.trim().is_empty())
}

pub fn count_parts(selector: &Selector) -> usize {
    selector.iter().map(|part| 1 + part.arguments.iter().map(count_parts).sum::<usize>()).sum()
}

/// Removes the space before and after `selector`.
pub fn trim_ends(selector: &mut Selector) {
    if let Some(first) = selector.first_mut() {
        first.space_before = "";
    }
    if let Some(last) = selector.last_mut() {
        last.space_after = "";
    }
}

pub fn print(list: &[Selector], out: &mut Writer) {
    for (index, selector) in list.iter().enumerate() {
        if index > 0 {
            out.push(",");
        }
        for part in selector {
            out.push(part.space_before);
            out.copy(part.text);
            if !part.arguments.is_empty() {
                out.push("(");
                print(&part.arguments, out);
                out.push(")");
            }
            out.push(part.space_after);
        }
    }
}

/// Reads a comma-separated list. The position of an error is an offset in `text`.
pub fn parse(text: &str) -> Result<Vec<Selector<'_>>, Diagnostic> {
    let mut parser = Parser { text, at: 0 };
    let list = parser.list(0)?;
    if parser.at < text.len() { Err(parser.unexpected()) } else { Ok(list) }
}

static ENDS_NAME: [bool; 256] = byte_set(b"\t\n\x0c\r &*!,:;()[]'\"+|~>/\\.#");

struct Parser<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> Option<u8> {
        self.text.as_bytes().get(self.at + ahead).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek(0) == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn take_while(&mut self, continues: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        self.at = scan(self.text.as_bytes(), start, |byte| !continues(byte));
        &self.text[start..self.at]
    }

    fn list(&mut self, depth: usize) -> Result<Vec<Selector<'a>>, Diagnostic> {
        if depth > MAX_NESTING {
            return Err(too_deep(Span::empty(self.at as u32), "The parentheses of this selector"));
        }
        let mut list = vec![self.selector(depth)?];
        while self.eat(b',') {
            list.push(self.selector(depth)?);
        }
        Ok(list)
    }

    fn selector(&mut self, depth: usize) -> Result<Selector<'a>, Diagnostic> {
        let mut parts: Selector = Vec::new();
        loop {
            let mut space = self.take_while(|byte| byte.is_ascii_whitespace());
            if matches!(self.peek(0), None | Some(b',' | b')')) {
                match parts.last_mut() {
                    Some(last) if !space.is_empty() => last.space_after = space,
                    None if !space.is_empty() => parts.push(Part::new(Kind::Simple, space)),
                    _ => {}
                }
                return Ok(parts);
            }
            let part = self.part(depth)?;
            if part.kind != Kind::Combinator && !parts.is_empty() && !space.is_empty() {
                parts.push(Part::new(Kind::Descendant, std::mem::take(&mut space)));
            }
            parts.push(Part { space_before: space, ..part });
        }
    }

    fn part(&mut self, depth: usize) -> Result<Part<'a>, Diagnostic> {
        let start = self.at;
        let kind = match (self.peek(0), self.peek(1)) {
            (Some(b':'), _) => return self.pseudo(depth),
            (Some(b'>' | b'+' | b'~'), _) | (Some(b'|'), Some(b'|')) => {
                self.take_while(|byte| matches!(byte, b'>' | b'+' | b'~' | b'|'));
                Kind::Combinator
            }
            (Some(b'/'), next) if next != Some(b'*') => {
                self.at += 1;
                if !(self.name() && self.eat(b'/')) {
                    self.at = start;
                    return Err(self.unexpected());
                }
                Kind::Combinator
            }
            _ => self.simple()?,
        };
        let mut part = Part::new(kind, &self.text[start..self.at]);
        if kind == Kind::Combinator {
            part.space_after = self.take_while(|byte| byte.is_ascii_whitespace());
        }
        Ok(part)
    }

    fn pseudo(&mut self, depth: usize) -> Result<Part<'a>, Diagnostic> {
        let start = self.at;
        let colons = Span::sized(start as u32, self.take_while(|byte| byte == b':').len() as u32);
        // A stray `.` or `#` counts as the start of the name.
        if !((self.eat(b'.') || self.eat(b'#')) | self.name()) {
            return Err(syntax_error(colons, "The colon needs the name of a pseudo-class or pseudo-element after it.")
                .with_hint("If this is a declaration, look for a missing semicolon before the rule that follows it."));
        }
        let mut part = Part::new(Kind::Pseudo, &self.text[start..self.at]);
        while self.eat(b'(') {
            part.arguments.append(&mut self.list(depth + 1)?);
            if !self.eat(b')') {
                return Err(self.unexpected());
            }
        }
        Ok(part)
    }

    /// Skips a name with its escapes, and returns whether there was one.
    fn name(&mut self) -> bool {
        let start = self.at;
        loop {
            self.take_while(|byte| !ENDS_NAME[byte as usize]);
            if !self.eat(b'\\') {
                return self.at > start;
            }
            let digits = self.text.bytes().skip(self.at).take(6).take_while(u8::is_ascii_hexdigit).count();
            self.at += digits;
            match digits {
                0 if self.peek(0).is_some_and(|byte| byte == b' ' || !byte.is_ascii_whitespace()) => {
                    self.at = self.text.ceil_char_boundary(self.at + 1);
                }
                1..6 => _ = self.eat(b' '),
                _ => {}
            }
        }
    }

    fn simple(&mut self) -> Result<Kind, Diagnostic> {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        loop {
            self.name();
            let end = match (self.peek(0), self.peek(1)) {
                (Some(b'*'), Some(b'|')) | (Some(b'.' | b'#' | b'&'), _) => Some(self.at + 1),
                (Some(b'|'), next) if next != Some(b'|') => Some(self.at + 1),
                (Some(b'*'), _) if self.at == start || bytes[self.at - 1] == b'|' => {
                    self.at += 1;
                    return Ok(Kind::Universal);
                }
                (Some(b'/'), Some(b'*')) => after_comment(bytes, self.at),
                (Some(quote @ (b'"' | b'\'')), _) => after_closer(bytes, self.at + 1, quote),
                (Some(b'['), _) => self.after_group(b'[', b']'),
                (Some(b'('), _) => self.after_group(b'(', b')'),
                _ if self.at > start => return Ok(Kind::Simple),
                _ => None,
            };
            self.at = end.ok_or_else(|| self.unexpected())?;
        }
    }

    fn after_group(&self, opener: u8, closer: u8) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let (mut at, mut depth) = (self.at, 0);
        loop {
            let byte = *bytes.get(at)?;
            at = match byte {
                b'\\' => at + 2,
                b'"' | b'\'' => after_closer(bytes, at + 1, byte)?,
                _ => at + 1,
            };
            depth += i32::from(byte == opener) - i32::from(byte == closer);
            if depth == 0 {
                return Some(at);
            }
        }
    }

    #[cold]
    fn unexpected(&self) -> Diagnostic {
        let at = Span::empty(self.at as u32);
        match self.text[self.at..].chars().next() {
            None => syntax_error(at, "The selector ends before its `)`."),
            Some('/') if self.peek(1) == Some(b'/') => syntax_error(at, "CSS has no line comments.")
                .with_hint("Write /* … */, or give the block a `lang` such as scss."),
            Some(found) => syntax_error(at, format!("A selector cannot have `{found}` here."))
                .with_hint("If it is part of a name, put a backslash before it."),
        }
    }
}
