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

    fn segment(&mut self, column: u32, original: Position) {
        if self.column == Some(column) {
            return;
        }
        if self.column.is_some() {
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
        // In UTF-16 units: where the rest of the line starts, and the last token on it.
        let (mut line_start, mut last_token) = (0, None);
        let mut tokens = Tokens::default();
        let mut buffer = [0; CHUNK];
        for chunk in text.chunks(CHUNK) {
            for &token in tokens.find(chunk, &mut buffer) {
                let at = token >> 1;
                match last_token.map(|last| at - last) {
                    _ if token & 1 == 1 => {
                        self.next_line();
                        (column, original) = (0, Position { line: original.line + 1, column: 0 });
                        (line_start, last_token) = (at + 1, None);
                        continue;
                    }
                    // Both columns move on by the same small step.
                    Some(step @ ..16) => {
                        let digit = BASE64[step as usize * 2];
                        self.out.extend_from_slice(&[b',', digit, b'A', b'A', digit]);
                        self.column = Some(column + at - line_start);
                        self.original.column += step;
                    }
                    _ => {
                        let distance = at - line_start;
                        self.segment(column + distance, Position { column: original.column + distance, ..original });
                    }
                }
                last_token = Some(at);
            }
        }
        column + tokens.units - line_start
    }
}

const CHUNK: usize = 32;

/// Finds where tokens and lines start. It never branches on the text, which no processor could predict.
#[derive(Default)]
struct Tokens {
    units: u32,
    was_in_word: u8,
}

impl Tokens {
    const IN_WORD: u8 = 1;
    const STARTS: u8 = 2;

    /// For each byte: its flags, its UTF-16 length, and whether it ends the line.
    const CLASSES: [[u8; 4]; 256] = {
        let mut table = [[0; 4]; 256];
        let mut index = 0;
        while index < 256 {
            let byte = index as u8;
            let is_word = crate::text::is_name_byte(byte);
            let flags = is_word as u8 * Self::IN_WORD + (byte > b' ' || byte == b'\n') as u8 * Self::STARTS;
            table[index] = [flags, (byte & 0xC0 != 0x80) as u8 + (byte >= 0xF0) as u8, (byte == b'\n') as u8, 0];
            index += 1;
        }
        table
    };

    /// Each entry is twice an offset in UTF-16 units, and one more for a line break.
    #[inline]
    fn find<'b>(&mut self, chunk: &[u8], found: &'b mut [u32; CHUNK]) -> &'b [u32] {
        let mut count = 0;
        for &byte in chunk {
            let [flags, width, is_break, _] = Self::CLASSES[byte as usize];
            found[count % CHUNK] = self.units << 1 | u32::from(is_break);
            count += usize::from((flags / Self::STARTS) & !(flags & self.was_in_word));
            (self.units, self.was_in_word) = (self.units + u32::from(width), flags);
        }
        &found[..count]
    }
}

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
        let original = lines.position_near(mark.original, encoder.original.line);
        at = start + mark.copied as usize;
        if mark.copied == 0 {
            encoder.segment(column, original);
        } else {
            column = encoder.copied(&code[start..at], column, original);
        }
    }
    // The cache keeps this.
    encoder.out.shrink_to_fit();
    String::from_utf8(encoder.out).expect("mappings are ASCII")
}
