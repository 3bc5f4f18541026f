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
            for (at, character) in text.char_indices().filter(|(_, c)| !c.is_ascii()) {
                total += (character.len_utf8() - character.len_utf16()) as u32;
                surplus.push(((at + character.len_utf8()) as u32, total));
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
        let offset = offset.min(self.text.len() as u32);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_and_offsets_agree() {
        let text = "a\n日本😀x\r\n\nend";
        let lines = LineIndex::new(text);
        assert_eq!(lines.position(text.find('x').unwrap() as u32), Position { line: 1, column: 4 });
        for (offset, _) in text.char_indices() {
            assert_eq!(lines.offset(lines.position(offset as u32)), offset as u32);
        }
    }
}
