//! A state machine that cuts a template into tokens.
//!
//! Each state jumps to the next byte that matters. The parser steers it between tokens, because what counts as markup
//! depends on the open elements.

use memchr::memmem;
use vuelo_source::lanes::{self, Lanes, Mask};
use vuelo_source::{Diagnostic, Span};

use crate::errors::Problem;

/// A piece of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// Text in which entities count.
    Text(Span),
    /// The content of a script, style or custom block.
    RawText(Span),
    /// An interpolation with its delimiters.
    Interpolation(Span),
    /// The name in `<name`.
    TagStart(Span),
    /// An attribute or directive.
    Attribute(RawAttribute),
    /// The `>` or `/>` of a start tag.
    TagEnd {
        /// Empty where the next tag cut this one short.
        span: Span,
        /// Whether it is `/>`.
        self_closing: bool,
    },
    /// `</name>`
    EndTag {
        /// The name.
        name: Span,
        /// The whole tag.
        span: Span,
    },
    /// `<!--content-->`
    Comment {
        /// The text.
        content: Span,
        /// The whole comment.
        span: Span,
    },
    /// The content of a CDATA section.
    Cdata(Span),
    /// `<?…>`
    Instruction(Span),
}

/// `name="value"`, before it is known to be an attribute or a directive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawAttribute {
    /// The name, with any argument and modifiers.
    pub name: Span,
    /// The value, without quotes.
    pub value: Option<Span>,
    /// Where it all ends.
    pub end: u32,
}

#[derive(Clone, Copy)]
enum State<'a> {
    Markup,
    /// Between the attributes of the start tag at this offset.
    InTag(usize),
    /// Up to the end tag of this name, nothing is special.
    RawText(&'a str),
    /// Up to the end tag of this name, only entities and interpolations are special.
    EscapableText(&'a str),
}

pub struct Tokenizer<'a> {
    source: &'a str,
    at: usize,
    state: State<'a>,
    delimiters: (&'a str, &'a str),
    /// Off under `v-pre`.
    pub interpolates: bool,
    pub errors: Vec<Diagnostic>,
}

fn span(start: usize, end: usize) -> Span {
    Span::new(start as u32, end as u32)
}

#[inline(always)]
fn ends_name(bytes: Lanes) -> Mask {
    bytes.is_whitespace() | bytes.is(b'/') | bytes.is(b'>')
}

pub fn is_directive_name(name: &str) -> bool {
    matches!(name.as_bytes(), [b':' | b'@' | b'#' | b'.', ..] | [b'v', b'-', ..])
}

impl<'a> Tokenizer<'a> {
    pub fn new(source: &'a str, delimiters: (&'a str, &'a str)) -> Self {
        Self { source, at: 0, state: State::Markup, delimiters, interpolates: true, errors: Vec::new() }
    }

    /// Reads the content of the `tag` just opened as text.
    pub fn enter_text(&mut self, tag: &'a str, escapable: bool) {
        self.state = if escapable { State::EscapableText(tag) } else { State::RawText(tag) };
    }

    pub fn next(&mut self) -> Option<Token> {
        loop {
            let token = match self.state {
                State::InTag(start) => self.in_tag(start),
                _ if self.at >= self.source.len() => return None,
                State::Markup => self.markup(),
                State::RawText(tag) => self.text_until_end_of(tag, false).map(Token::RawText),
                State::EscapableText(_) if self.interpolation_starts(self.at) => self.interpolation(),
                State::EscapableText(tag) => self.text_until_end_of(tag, true).map(Token::Text),
            };
            if token.is_some() {
                return token;
            }
        }
    }

    fn byte(&self, at: usize) -> Option<u8> {
        self.source.as_bytes().get(at).copied()
    }

    fn rest(&self, from: usize) -> &'a [u8] {
        self.source.as_bytes().get(from..).unwrap_or_default()
    }

    /// The first offset from `from` whose byte passes `test`, or the end.
    #[inline(always)]
    fn seek(&self, from: usize, test: impl Fn(Lanes) -> Mask) -> usize {
        lanes::seek(self.source.as_bytes(), from, test)
    }

    #[inline(always)]
    fn skip_whitespace(&self, from: usize) -> usize {
        self.seek(from, |bytes| !bytes.is_whitespace())
    }

    /// As [`Self::skip_whitespace`], where there hardly ever is any.
    #[inline(always)]
    fn skip_stray_whitespace(&self, from: usize) -> usize {
        if self.byte(from).is_some_and(|byte| byte > b' ') { from } else { self.skip_whitespace(from) }
    }

    fn find(&self, from: usize, needle: &str) -> Option<usize> {
        let first = needle.as_bytes()[0];
        let mut candidates = memchr::memchr_iter(first, self.rest(from)).map(|found| from + found);
        candidates.find(|&at| self.rest(at).starts_with(needle.as_bytes()))
    }

    #[cold]
    fn report(&mut self, problem: Problem, start: usize, end: usize) {
        self.errors.push(problem.at(span(start, end)));
    }

    /// Reports what the end of the source cut short.
    #[cold]
    fn cut_short(&mut self, problem: Problem, start: usize) -> Option<Token> {
        self.report(problem, start, start + 1);
        (self.at, self.state) = (self.source.len(), State::Markup);
        None
    }

    fn interpolation_starts(&self, at: usize) -> bool {
        self.interpolates && self.rest(at).starts_with(self.delimiters.0.as_bytes())
    }

    fn tag_starts(&self, at: usize) -> bool {
        let opens = |next: u8| next.is_ascii_alphabetic() || matches!(next, b'/' | b'!' | b'?');
        self.byte(at) == Some(b'<') && self.byte(at + 1).is_none_or(opens)
    }

    /// The first offset of a `<` or an opening delimiter at which `stops` holds, or the end.
    #[inline]
    fn text_end(&self, stops: impl Fn(usize) -> bool) -> usize {
        let (mut from, delimiter) = (self.at, self.delimiters.0.as_bytes()[0]);
        loop {
            let found = self.seek(from, |bytes| bytes.is(b'<') | bytes.is(delimiter));
            if found == self.source.len() || stops(found) {
                return found;
            }
            from = found + 1;
        }
    }

    fn markup(&mut self) -> Option<Token> {
        let start = self.at;
        if !self.tag_starts(start) {
            if self.interpolation_starts(start) {
                return self.interpolation();
            }
            // Most text is the indentation before a tag.
            self.at = self.skip_whitespace(start);
            if !self.tag_starts(self.at) {
                self.at = self.text_end(|at| self.tag_starts(at) || self.interpolation_starts(at));
            }
            return Some(Token::Text(span(start, self.at)));
        }
        match self.byte(start + 1) {
            None => self.cut_short(Problem::EndBeforeTagName, start),
            Some(b'/') => self.end_tag(start),
            Some(b'!') => self.declaration(start),
            Some(b'?') => {
                self.skip_past_bracket(start);
                Some(Token::Instruction(span(start, self.at)))
            }
            Some(_) => {
                self.at = self.seek(start + 2, ends_name);
                self.state = State::InTag(start);
                Some(Token::TagStart(span(start + 1, self.at)))
            }
        }
    }

    fn skip_past_bracket(&mut self, from: usize) {
        self.at = (self.seek(from, |bytes| bytes.is(b'>')) + 1).min(self.source.len());
    }

    fn interpolation(&mut self) -> Option<Token> {
        let start = self.at;
        let Some(close) = self.find(start + self.delimiters.0.len(), self.delimiters.1) else {
            return self.cut_short(Problem::UnclosedInterpolation, start);
        };
        self.at = close + self.delimiters.1.len();
        Some(Token::Interpolation(span(start, self.at)))
    }

    fn text_until_end_of(&mut self, tag: &str, escapable: bool) -> Option<Span> {
        let closes = |at: usize| {
            let name = self.rest(at).strip_prefix(b"</").and_then(|rest| rest.get(..=tag.len()));
            name.and_then(<[u8]>::split_last).is_some_and(|(&after, name)| {
                name.eq_ignore_ascii_case(tag.as_bytes()) && (after == b'>' || after.is_ascii_whitespace())
            })
        };
        let start = self.at;
        let end = if escapable {
            self.text_end(|at| closes(at) || self.interpolation_starts(at))
        } else {
            let mut candidates = memchr::memchr_iter(b'<', self.rest(start)).map(|found| start + found);
            candidates.find(|&at| closes(at)).unwrap_or(self.source.len())
        };
        if closes(end) {
            self.state = State::Markup;
        }
        self.at = end;
        (end > start).then(|| span(start, end))
    }

    fn end_tag(&mut self, start: usize) -> Option<Token> {
        let name_start = self.skip_stray_whitespace(start + 2);
        let Some(first) = self.byte(name_start) else { return self.cut_short(Problem::EndBeforeTagName, start) };
        let name_end = self.seek(name_start, |bytes| bytes.is(b'>') | bytes.is_whitespace());
        let close = self.seek(name_end, |bytes| bytes.is(b'>'));
        if close == self.source.len() {
            return self.cut_short(Problem::UnclosedTag, start);
        }
        self.at = close + 1;
        if first == b'>' {
            self.report(Problem::MissingEndTagName, start, self.at);
            None
        } else if first.is_ascii_alphabetic() {
            Some(Token::EndTag { name: span(name_start, name_end), span: span(start, self.at) })
        } else {
            Some(Token::Comment { content: span(name_start, close), span: span(start, self.at) })
        }
    }

    fn declaration(&mut self, start: usize) -> Option<Token> {
        if self.rest(start).starts_with(b"<!--") {
            // The dashes that open a comment can close it too, as in `<!-->`.
            let Some(close) = self.find(start + 2, "-->") else {
                return self.cut_short(Problem::UnclosedComment, start);
            };
            self.at = close + 3;
            Some(Token::Comment { content: span(start + 4, close.max(start + 4)), span: span(start, self.at) })
        } else if self.rest(start).starts_with(b"<![CDATA[") {
            let content = start + "<![CDATA[".len();
            let Some(length) = memmem::find(self.rest(content), b"]]>") else {
                return self.cut_short(Problem::UnclosedCdata, start);
            };
            self.at = content + length + 3;
            Some(Token::Cdata(span(content, content + length)))
        } else {
            self.skip_past_bracket(start);
            None
        }
    }

    fn in_tag(&mut self, tag_start: usize) -> Option<Token> {
        let start = self.skip_whitespace(self.at);
        let (end, self_closing) = match self.rest(start) {
            [] => return self.cut_short(Problem::UnclosedTag, tag_start),
            [b'>', ..] => (start + 1, false),
            [b'/', b'>', ..] => (start + 2, true),
            [b'<', b'/', ..] => (start, false),
            [b'/', ..] => {
                self.at = start + 1;
                self.report(Problem::StraySlash, start, self.at);
                return None;
            }
            _ => return self.attribute(start, tag_start),
        };
        (self.at, self.state) = (end, State::Markup);
        Some(Token::TagEnd { span: span(start, end), self_closing })
    }

    fn attribute(&mut self, start: usize, tag_start: usize) -> Option<Token> {
        if self.byte(start) == Some(b'=') {
            self.report(Problem::EqualsBeforeAttributeName, start, start + 1);
        }
        let is_misplaced = |bytes: Lanes| bytes.is(b'"') | bytes.is(b'\'') | bytes.is(b'<');
        let mut name_end = self.seek(start + 1, |bytes| ends_name(bytes) | bytes.is(b'=') | is_misplaced(bytes));
        if matches!(self.byte(name_end), Some(b'"' | b'\'' | b'<')) {
            if !is_directive_name(&self.source[start..]) {
                self.report(Problem::BadCharacterInAttributeName, name_end, name_end + 1);
            }
            name_end = self.seek(name_end, |bytes| ends_name(bytes) | bytes.is(b'='));
        }
        self.at = name_end;
        let equals = self.skip_stray_whitespace(name_end);
        let mut value = None;
        if self.byte(equals) == Some(b'=') {
            value = self.attribute_value(self.skip_stray_whitespace(equals + 1));
            if value.is_none() {
                return self.cut_short(Problem::UnclosedTag, tag_start);
            }
        } else if self.rest(equals).starts_with(b"</") {
            // After a `<script setup` without its `>`, all of the code would pass for attributes.
            self.report(Problem::StraySlash, equals + 1, equals + 2);
        }
        Some(Token::Attribute(RawAttribute { name: span(start, name_end), value, end: self.at as u32 }))
    }

    fn attribute_value(&mut self, start: usize) -> Option<Span> {
        if let quote @ (b'"' | b'\'') = self.byte(start)? {
            let end = self.seek(start + 1, |bytes| bytes.is(quote));
            self.byte(end)?;
            self.at = end + 1;
            return Some(span(start + 1, end));
        }
        self.at = self.seek(start, |bytes| bytes.is(b'>') | bytes.is_whitespace());
        if let Some(bad) = self.source[start..self.at].find(['"', '\'', '<', '=', '`']) {
            self.report(Problem::BadCharacterInUnquotedValue, start + bad, start + bad + 1);
        }
        Some(span(start, self.at))
    }
}
