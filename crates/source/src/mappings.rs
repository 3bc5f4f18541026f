//! Encodes a writer's marks as the `mappings` of a source map.

use crate::lines::utf16_len;
use crate::{LineIndex, Position};

/// The generated text at one offset came from the source at another.
#[derive(Clone, Copy)]
pub struct Mark {
    pub generated: u32,
    pub original: u32,
    /// How many bytes from there on are the same in both.
    pub copied: u32,
}

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

#[derive(Default)]
struct Encoder {
    out: Vec<u8>,
    /// The generated column of the line's last segment.
    column: Option<u32>,
    original: Position,
}

impl Encoder {
    #[inline]
    fn number(&mut self, value: u32, previous: u32) {
        let mut rest = value.abs_diff(previous) << 1 | u32::from(value < previous);
        while rest > 31 {
            self.out.push(BASE64[(rest & 31 | 32) as usize]);
            rest >>= 5;
        }
        self.out.push(BASE64[rest as usize]);
    }

    #[inline]
    fn segment(&mut self, column: u32, original: Position) {
        if let Some(previous) = self.column {
            let step = column - previous;
            if step == 0 {
                return;
            }
            // Most segments are the next token of a copied line.
            if step < 16 && original == (Position { column: self.original.column + step, ..self.original }) {
                let digit = BASE64[step as usize * 2];
                self.out.extend_from_slice(&[b',', digit, b'A', b'A', digit]);
                (self.column, self.original) = (Some(column), original);
                return;
            }
            self.out.push(b',');
        }
        self.number(column, self.column.unwrap_or(0));
        self.out.push(b'A');
        self.number(original.line, self.original.line);
        self.number(original.column, self.original.column);
        (self.column, self.original) = (Some(column), original);
    }

    #[inline]
    fn next_line(&mut self) {
        self.out.push(b';');
        self.column = None;
    }

    /// Maps each word and punctuation mark of `text`, and returns the generated column after it.
    fn copied(&mut self, text: &[u8], mut column: u32, mut original: Position) -> u32 {
        let mut at = 0;
        while let Some(&byte) = text.get(at) {
            let start = at;
            at += 1;
            let width = if byte == b'\n' {
                self.next_line();
                (column, original) = (0, Position { line: original.line + 1, column: 0 });
                continue;
            } else if byte <= b' ' {
                1
            } else {
                self.segment(column, original);
                let mut seen = byte;
                while IN_WORD[byte as usize] && at < text.len() && IN_WORD[text[at] as usize] {
                    seen |= text[at];
                    at += 1;
                }
                if seen.is_ascii() { (at - start) as u32 } else { utf16_len(&text[start..at]) }
            };
            column += width;
            original.column += width;
        }
        column
    }
}

static IN_WORD: [bool; 256] = {
    let mut table = [true; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

pub fn encode(source: &str, code: &str, marks: &[Mark]) -> String {
    let lines = LineIndex::new(source);
    let is_ascii = code.is_ascii();
    let code = code.as_bytes();
    let mut encoder = Encoder { out: Vec::with_capacity(code.len()), ..Encoder::default() };
    let (mut at, mut column) = (0, 0);
    for (index, mark) in marks.iter().enumerate() {
        let start = mark.generated as usize;
        // Of two marks at one place, the later is the more exact.
        if start < at || marks.get(index + 1).is_some_and(|next| next.generated == mark.generated) {
            continue;
        }
        let mut unmapped = &code[at..start];
        while let Some(end) = memchr::memchr(b'\n', unmapped) {
            encoder.next_line();
            (column, unmapped) = (0, &unmapped[end + 1..]);
        }
        column += if is_ascii { unmapped.len() as u32 } else { utf16_len(unmapped) };
        let original = lines.position(mark.original);
        at = start + mark.copied as usize;
        if mark.copied == 0 {
            encoder.segment(column, original);
        } else {
            column = encoder.copied(&code[start..at], column, original);
        }
    }
    String::from_utf8(encoder.out).expect("mappings are ASCII")
}
