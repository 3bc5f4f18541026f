//! Encodes a writer's marks as the `mappings` of a source map.
//!
//! No processor could predict the text, so the common paths do not branch on it.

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

/// Each number that takes one digit or two, with the first digit in the low byte.
static SHORT_NUMBERS: [u16; 1024] = {
    let mut table = [0; 1024];
    let mut number = 0;
    while number < table.len() {
        let digits = if number < 32 { [BASE64[number], 0] } else { [BASE64[number & 31 | 32], BASE64[number >> 5]] };
        table[number] = u16::from_le_bytes(digits);
        number += 1;
    }
    table
};

/// The step from `previous` to `value`, with its sign in the lowest bit.
#[inline(always)]
fn step(value: u32, previous: u32) -> u32 {
    value.abs_diff(previous) << 1 | u32::from(value < previous)
}

struct Encoder<'t> {
    code_lines: LineIndex<'t>,
    source_lines: LineIndex<'t>,
    out: Vec<u8>,
    /// The two places of the last segment.
    generated: Position,
    original: Position,
}

impl Encoder<'_> {
    /// Writes the first `length` of `bytes`.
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
        let steps = [
            step(generated.column, select_unpredictable(breaks == 0, self.generated.column, 0)),
            step(original.line, self.original.line),
            step(original.column, self.original.column),
        ];
        (self.generated, self.original) = (generated, original);
        if self.out.is_empty() || breaks > 8 || (steps[0] | steps[1] | steps[2]) as usize >= SHORT_NUMBERS.len() {
            return self.long_segment(breaks, steps);
        }
        self.put(select_unpredictable(breaks == 0, [b','; 8], [b';'; 8]), breaks.max(1));
        let (mut bytes, mut length) = (0, 0);
        let digits = steps.map(|step| SHORT_NUMBERS[step as usize % SHORT_NUMBERS.len()]);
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
        let mut tokens = Tokens { was_in_word: false, has_lost_column: true };
        let mut last = 0;
        for start in (0..mark.copied).step_by(WINDOW) {
            let (mut starts, far) = tokens.find(&code[(mark.generated + start) as usize..]);
            starts &= u64::MAX >> (WINDOW as u32).saturating_sub(mark.copied - start);
            while starts != 0 {
                let bit = starts.trailing_zeros();
                let distance = start + bit - last;
                (last, starts) = (start + bit, starts & (starts - 1));
                if (far >> bit & 1) | u64::from(distance >> 4) != 0 {
                    self.segment(mark.generated + last, mark.original + last);
                    continue;
                }
                // Both columns move on by the same small step.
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
    /// Whether a line break or a wide character has come since the last token.
    has_lost_column: bool,
}

impl Tokens {
    /// A bit for each token's start, and for each of those whose column does not follow from its distance to the last.
    #[inline(always)]
    fn find(&mut self, text: &[u8]) -> (u64, u64) {
        let window = Window::<WINDOW>::new(text);
        let words = window.bits(Lanes::is_name);
        let continued = words & (words << 1 | u64::from(self.was_in_word));
        let starts = !window.bits(|lanes| lanes.is_between(0, b' ')) & !continued;
        // Adding carries each of these over the bytes that follow it, into the next token's start.
        let upsets = window.bits(|lanes| lanes.is(b'\n') | lanes.is_beyond_ascii()) & !starts;
        let (carried, has_lost_column) = (!starts).carrying_add(upsets, self.has_lost_column);
        *self = Self { was_in_word: words >> (WINDOW - 1) == 1, has_lost_column };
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
