//! Encodes a writer's marks as the `mappings` of a source map.
//!
//! A branch on the text would often be mispredicted, so the common paths use tables and bit masks instead.

use std::hint::select_unpredictable;

use crate::lanes::{Lanes, Window};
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

/// The base64 VLQ of each value that takes one digit or two, with the first digit in the low byte.
static SHORT_VLQS: [u16; 1024] = {
    let mut table = [0; 1024];
    let mut value = 0;
    while value < table.len() {
        let digits = if value < 32 { [BASE64[value], 0] } else { [BASE64[value & 31 | 32], BASE64[value >> 5]] };
        table[value] = u16::from_le_bytes(digits);
        value += 1;
    }
    table
};

/// `value - previous` as a VLQ holds it, with the sign in the lowest bit.
#[inline(always)]
fn delta(value: u32, previous: u32) -> u32 {
    value.abs_diff(previous) << 1 | u32::from(value < previous)
}

struct Encoder<'t> {
    code_lines: LineIndex<'t>,
    source_lines: LineIndex<'t>,
    out: Vec<u8>,
    /// The last segment, to which the next is relative.
    generated: Position,
    original: Position,
}

impl Encoder<'_> {
    /// Writes the first `length` of `bytes`. Copying all eight is one store, whatever the length.
    #[inline(always)]
    fn put(&mut self, bytes: [u8; 8], length: u32) {
        let end = self.out.len() + length as usize;
        self.out.extend_from_slice(&bytes);
        self.out.truncate(end);
    }

    /// Maps an offset of the code to one of the source.
    #[inline]
    fn segment(&mut self, generated: u32, original: u32) {
        let (generated, original) = (self.code_lines.position(generated), self.source_lines.position(original));
        let breaks = generated.line - self.generated.line;
        let deltas = [
            delta(generated.column, select_unpredictable(breaks == 0, self.generated.column, 0)),
            delta(original.line, self.original.line),
            delta(original.column, self.original.column),
        ];
        (self.generated, self.original) = (generated, original);
        if self.out.is_empty() || breaks > 8 || (deltas[0] | deltas[1] | deltas[2]) as usize >= SHORT_VLQS.len() {
            return self.long_segment(breaks, deltas);
        }
        self.put(select_unpredictable(breaks == 0, [b','; 8], [b';'; 8]), breaks.max(1));
        let (mut bytes, mut length) = (0, 0);
        let digits = deltas.map(|delta| SHORT_VLQS[delta as usize % SHORT_VLQS.len()]);
        for digits in [digits[0], u16::from(b'A'), digits[1], digits[2]] {
            bytes |= u64::from(digits) << (8 * length);
            length += 1 + u32::from(digits > 0xFF);
        }
        self.put(bytes.to_le_bytes(), length);
    }

    #[cold]
    fn long_segment(&mut self, breaks: u32, [column, original_line, original_column]: [u32; 3]) {
        if breaks == 0 && !self.out.is_empty() {
            self.out.push(b',');
        }
        self.out.extend(std::iter::repeat_n(b';', breaks as usize));
        for mut rest in [column, 0, original_line, original_column] {
            while rest > 31 {
                self.out.push(BASE64[(rest & 31 | 32) as usize]);
                rest >>= 5;
            }
            self.out.push(BASE64[rest as usize]);
        }
    }

    /// Maps each word and punctuation mark that `mark` covers.
    fn copied(&mut self, code: &[u8], mark: Mark) {
        let mut tokens = Tokens { was_in_word: false, needs_position: true };
        let mut last = 0;
        for start in (0..mark.copied).step_by(WINDOW) {
            let (mut starts, needs_position) = tokens.find(&code[(mark.generated + start) as usize..]);
            starts &= u64::MAX >> (WINDOW as u32).saturating_sub(mark.copied - start);
            while starts != 0 {
                let bit = starts.trailing_zeros();
                let distance = start + bit - last;
                (last, starts) = (start + bit, starts & (starts - 1));
                if (needs_position >> bit & 1) | u64::from(distance >> 4) != 0 {
                    self.segment(mark.generated + last, mark.original + last);
                    continue;
                }
                // Both columns move on by the same distance, which is under 16 and so takes one digit.
                let digit = BASE64[distance as usize % 16 * 2];
                self.put([b',', digit, b'A', b'A', digit, 0, 0, 0], 5);
                self.generated.column += distance;
                self.original.column += distance;
            }
        }
    }
}

const WINDOW: usize = 64;

/// Finds where tokens start, in one window of a text after another.
struct Tokens {
    was_in_word: bool,
    /// Whether a line break or a non-ASCII character has come since the last token, so that the next token's column
    /// cannot be had by counting bytes.
    needs_position: bool,
}

impl Tokens {
    /// Two masks with a bit for each byte: where tokens start, and which of those need their position looked up.
    #[inline(always)]
    fn find(&mut self, text: &[u8]) -> (u64, u64) {
        let window = Window::<WINDOW>::new(text);
        let words = window.bits(Lanes::is_name);
        let continued = words & (words << 1 | u64::from(self.was_in_word));
        let starts = !window.bits(|lanes| lanes.is_between(0, b' ')) & !continued;
        // In `!starts`, the bytes between two tokens are a run of ones. Adding a bit anywhere in that run carries into
        // the zero at its end, which is the next token's start.
        let column_breaks = window.bits(|lanes| lanes.is(b'\n') | lanes.is_beyond_ascii()) & !starts;
        let (carried, needs_position) = (!starts).carrying_add(column_breaks, self.needs_position);
        *self = Self { was_in_word: words >> (WINDOW - 1) == 1, needs_position };
        (starts, carried & starts)
    }
}

pub fn encode(source: &str, code: &str, marks: &[Mark]) -> String {
    let mut encoder = Encoder {
        code_lines: LineIndex::new(code),
        source_lines: LineIndex::new(source),
        out: Vec::with_capacity(code.len()),
        generated: Position::default(),
        original: Position::default(),
    };
    let mut mapped = 0;
    for (index, &mark) in marks.iter().enumerate() {
        // Of two marks at one place, the later is the more exact.
        if mark.generated < mapped || marks.get(index + 1).is_some_and(|next| next.generated == mark.generated) {
            continue;
        }
        mapped = mark.generated + mark.copied;
        if mark.copied == 0 {
            encoder.segment(mark.generated, mark.original);
        } else {
            encoder.copied(code.as_bytes(), mark);
        }
    }
    String::from_utf8(encoder.out).expect("mappings are ASCII")
}
