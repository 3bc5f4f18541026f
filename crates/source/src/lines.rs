//! Byte offsets to lines and columns, and back.

/// A place in a text. Both numbers count from 0, and columns count UTF-16 units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

/// The line starts of a text, and where its UTF-8 and UTF-16 lengths part ways.
pub struct LineIndex<'s> {
    text: &'s str,
    starts: Vec<u32>,
    /// For each non-ASCII character: the offset of its end, and the bytes so far beyond the UTF-16 length.
    surplus: Vec<(u32, u32)>,
}

impl<'s> LineIndex<'s> {
    /// Indexes `text`.
    pub fn new(text: &'s str) -> Self {
        let mut starts = Vec::with_capacity(text.len() / 24 + 1);
        starts.push(0);
        starts.extend(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1));
        let mut surplus = Vec::new();
        if !text.is_ascii() {
            let mut total = 0;
            for (index, chunk) in text.as_bytes().chunks(64).enumerate().filter(|(_, chunk)| !chunk.is_ascii()) {
                for (at, lead) in (index as u32 * 64..).zip(chunk).filter(|&(_, &byte)| byte >= 0xC0) {
                    let length = lead.leading_ones();
                    total += length - if length == 4 { 2 } else { 1 };
                    surplus.push((at + length, total));
                }
            }
        }
        Self { text, starts, surplus }
    }

    /// The number of lines, which is at least one.
    pub fn count(&self) -> u32 {
        self.starts.len() as u32
    }

    /// The offset at which `line` starts.
    pub fn line_start(&self, line: u32) -> u32 {
        self.starts.get(line as usize).copied().unwrap_or(self.text.len() as u32)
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
        self.position_near(offset, 0)
    }

    /// As [`Self::position`], and quicker where the place is on `likely_line` or the next.
    #[inline]
    pub(crate) fn position_near(&self, offset: u32, likely_line: u32) -> Position {
        let offset = offset.min(self.text.len() as u32);
        let line = match self.starts.get(likely_line as usize..) {
            Some(&[start, next, after, ..]) if (start..after).contains(&offset) => {
                likely_line as usize + usize::from(offset >= next)
            }
            _ => self.starts.partition_point(|&start| start <= offset) - 1,
        };
        Position { line: line as u32, column: self.utf16_offset(offset) - self.utf16_offset(self.starts[line]) }
    }

    /// The byte offset of `position`, or the end of the text if that comes first.
    pub fn offset(&self, position: Position) -> u32 {
        let units = self.utf16_offset(self.line_start(position.line)).saturating_add(position.column);
        let passed = self.surplus.partition_point(|&(end, surplus)| end - surplus <= units);
        let surplus = passed.checked_sub(1).map_or(0, |last| self.surplus[last].1);
        self.text.floor_char_boundary(units.saturating_add(surplus) as usize) as u32
    }
}

/// Finds a few places in a text without indexing it. It is quickest when asked in rising order.
pub struct Locator<'s> {
    text: &'s [u8],
    /// The last offset asked for, and the lines and UTF-16 units before it.
    at: usize,
    line: u32,
    units: u32,
    /// The UTF-16 units before its line.
    line_start: u32,
}

impl<'s> Locator<'s> {
    /// Starts at the beginning of `text`.
    pub fn new(text: &'s str) -> Self {
        Self { text: text.as_bytes(), at: 0, line: 0, units: 0, line_start: 0 }
    }

    /// The index that JavaScript has for the byte at `offset`, and its place.
    pub fn locate(&mut self, offset: u32) -> (u32, Position) {
        let offset = offset as usize;
        if offset < self.at {
            (self.at, self.line, self.units, self.line_start) = (0, 0, 0, 0);
        }
        let passed = &self.text[std::mem::replace(&mut self.at, offset)..offset];
        self.line += memchr::memchr_iter(b'\n', passed).count() as u32;
        self.units += utf16_len(passed);
        if let Some(line_break) = memchr::memrchr(b'\n', passed) {
            self.line_start = self.units - utf16_len(&passed[line_break + 1..]);
        }
        (self.units, Position { line: self.line, column: self.units - self.line_start })
    }
}

/// The length in JavaScript of the UTF-8 `bytes`.
pub(crate) fn utf16_len(bytes: &[u8]) -> u32 {
    if bytes.is_ascii() {
        return bytes.len() as u32;
    }
    bytes.iter().map(|&byte| u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_and_offsets_agree() {
        let text = "a\n日本😀x\r\n\nend";
        let lines = LineIndex::new(text);
        assert_eq!(lines.position(text.find('x').unwrap() as u32), Position { line: 1, column: 4 });
        let mut locator = Locator::new(text);
        for (offset, _) in text.char_indices() {
            let offset = offset as u32;
            assert_eq!(lines.offset(lines.position(offset)), offset);
            assert_eq!(locator.locate(offset), (lines.utf16_offset(offset), lines.position(offset)));
        }
    }
}
