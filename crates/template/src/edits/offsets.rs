//! Offsets as JavaScript counts them, in UTF-16 units.

use vuelo_source::Span;

pub struct Offsets {
    /// The byte at which each unit's character starts, and then the length. Empty for ASCII, where the two agree.
    bytes: Vec<u32>,
    length: u32,
}

impl Offsets {
    pub fn new(text: &str) -> Self {
        let length = text.len() as u32;
        let starts = text.char_indices().flat_map(|(at, c)| std::iter::repeat_n(at as u32, c.len_utf16()));
        Self { bytes: if text.is_ascii() { Vec::new() } else { starts.chain([length]).collect() }, length }
    }

    pub fn units(&self, span: Span) -> (u32, u32) {
        let unit = |at| if self.bytes.is_empty() { at } else { self.bytes.partition_point(|&byte| byte < at) as u32 };
        (unit(span.start), unit(span.end))
    }

    /// Always a range of the text, whatever a transform has put into a `loc`.
    pub fn span(&self, start: u32, end: u32) -> Span {
        let byte = |at: u32| match self.bytes.get(at as usize) {
            Some(&byte) => byte,
            None if self.bytes.is_empty() => at.min(self.length),
            None => self.length,
        };
        Span::new(byte(start), byte(end.max(start)))
    }
}
