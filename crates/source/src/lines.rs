//! Byte offsets to lines and columns, and back.

use crate::lanes::{Lanes, Window};

/// A place in a text. Both numbers count from 0, and columns count UTF-16 units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

const CHUNK: usize = 64;

/// The line breaks in [`CHUNK`] bytes, so that an offset finds its line without a search.
#[derive(Clone, Copy)]
struct Chunk {
    breaks: u64,
    /// The line of its first byte, and the offset at which that line starts.
    line: u32,
    line_start: u32,
}

impl Chunk {
    /// The line after those of its `breaks`, and where that starts. `start` is its own offset.
    #[inline(always)]
    fn after(self, breaks: u64, start: u32) -> (u32, u32) {
        let past_last = start + u64::BITS - breaks.leading_zeros();
        (self.line + breaks.count_ones(), std::hint::select_unpredictable(breaks == 0, self.line_start, past_last))
    }
}

/// The line breaks of a text, and where its UTF-8 and UTF-16 lengths part ways.
pub struct LineIndex<'s> {
    text: &'s str,
    /// The last one holds the offset of the text's end.
    chunks: Vec<Chunk>,
    /// For each non-ASCII character: the offset of its end, and the bytes so far beyond the UTF-16 length.
    surplus: Vec<(u32, u32)>,
}

impl<'s> LineIndex<'s> {
    /// Indexes `text`.
    pub fn new(text: &'s str) -> Self {
        let (mut line, mut line_start, mut surplus) = (0, 0, Vec::new());
        let chunks = (0..text.len() / CHUNK + 1).map(|index| {
            let (start, rest) = ((index * CHUNK) as u32, &text.as_bytes()[index * CHUNK..]);
            let window = Window::<CHUNK>::new(rest);
            if window.bits(Lanes::is_beyond_ascii) != 0 {
                add_surplus(&rest[..rest.len().min(CHUNK)], start, &mut surplus);
            }
            let chunk = Chunk { breaks: window.bits(|lanes| lanes.is(b'\n')), line, line_start };
            (line, line_start) = chunk.after(chunk.breaks, start);
            chunk
        });
        Self { text, chunks: chunks.collect(), surplus }
    }

    /// The number of lines, which is at least one.
    pub fn count(&self) -> u32 {
        self.position(u32::MAX).line + 1
    }

    /// The offset at which `line` starts.
    pub fn line_start(&self, line: u32) -> u32 {
        let Some(index) = self.chunks.partition_point(|chunk| chunk.line < line).checked_sub(1) else {
            return 0;
        };
        let chunk = self.chunks[index];
        let mut breaks = (0..CHUNK).filter(|bit| chunk.breaks >> bit & 1 == 1);
        breaks.nth((line - chunk.line - 1) as usize).map_or(self.text.len(), |bit| index * CHUNK + bit + 1) as u32
    }

    /// The text of `line`, without its line break.
    pub fn line(&self, line: u32) -> &'s str {
        self.text[self.line_start(line) as usize..self.line_start(line + 1) as usize].trim_end_matches(['\n', '\r'])
    }

    /// The index that JavaScript has for the byte at `offset`.
    #[inline]
    pub fn utf16_offset(&self, offset: u32) -> u32 {
        let passed = self.surplus.partition_point(|&(end, _)| end <= offset);
        offset - passed.checked_sub(1).map_or(0, |last| self.surplus[last].1)
    }

    /// The place of the byte at `offset`, or the end of the text if that comes first.
    #[inline]
    pub fn position(&self, offset: u32) -> Position {
        let offset = offset.min(self.text.len() as u32);
        let (chunk, within) = (self.chunks[offset as usize / CHUNK], offset % CHUNK as u32);
        let (line, line_start) = chunk.after(chunk.breaks & !(u64::MAX << within), offset - within);
        if self.surplus.is_empty() {
            return Position { line, column: offset - line_start };
        }
        Position { line, column: self.utf16_offset(offset) - self.utf16_offset(line_start) }
    }

    /// The byte offset of what JavaScript has at `index`, or the end of the text if that comes first.
    pub fn byte_offset(&self, index: u32) -> u32 {
        self.offset(Position { line: 0, column: index })
    }

    /// The byte offset of `position`, or the end of the text if that comes first.
    pub fn offset(&self, position: Position) -> u32 {
        let units = self.utf16_offset(self.line_start(position.line)).saturating_add(position.column);
        let passed = self.surplus.partition_point(|&(end, surplus)| end - surplus <= units);
        let surplus = passed.checked_sub(1).map_or(0, |last| self.surplus[last].1);
        self.text.floor_char_boundary(units.saturating_add(surplus) as usize) as u32
    }
}

#[cold]
fn add_surplus(bytes: &[u8], start: u32, surplus: &mut Vec<(u32, u32)>) {
    let mut total = surplus.last().map_or(0, |last| last.1);
    for (at, lead) in (start..).zip(bytes).filter(|&(_, &byte)| byte >= 0xC0) {
        let length = lead.leading_ones();
        total += length - if length == 4 { 2 } else { 1 };
        surplus.push((at + length, total));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_and_offsets_agree_with_counting() {
        for padding in 0..=2 * CHUNK {
            let text = format!("{}a\n日本😀x\r\n\n{}end", "-".repeat(padding), "\n".repeat(padding));
            let lines = LineIndex::new(&text);
            for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
                let before = &text[..offset];
                let column = before.rsplit('\n').next().unwrap().encode_utf16().count() as u32;
                let expected = Position { line: before.matches('\n').count() as u32, column };
                assert_eq!(lines.position(offset as u32), expected);
                assert_eq!(lines.offset(expected), offset as u32);
                assert_eq!(lines.byte_offset(lines.utf16_offset(offset as u32)), offset as u32);
                assert_eq!(lines.utf16_offset(offset as u32), before.encode_utf16().count() as u32);
            }
            assert_eq!(lines.count(), padding as u32 + 4);
            assert_eq!(lines.line_start(lines.count()), text.len() as u32);
        }
    }
}
