//! Offsets as JavaScript counts them, in UTF-16 units.

use vuelo_source::Span;

pub struct Offsets<'t> {
    text: &'t str,
    /// The byte and the unit at which each character outside ASCII ends. In between, the two go up together.
    marks: Vec<(u32, u32)>,
}

impl<'t> Offsets<'t> {
    pub fn new(text: &'t str) -> Self {
        let mut surplus = 0;
        let mark = |(at, c): (usize, char)| {
            surplus += c.len_utf8() - c.len_utf16();
            let end = at + c.len_utf8();
            (end as u32, (end - surplus) as u32)
        };
        let wide = text.char_indices().filter(|(_, c)| !c.is_ascii());
        Self { text, marks: if text.is_ascii() { Vec::new() } else { wide.map(mark).collect() } }
    }

    fn last_mark(&self, is_passed: impl FnMut(&(u32, u32)) -> bool) -> (u32, u32) {
        self.marks[..self.marks.partition_point(is_passed)].last().copied().unwrap_or_default()
    }

    pub fn units(&self, span: Span) -> (u32, u32) {
        let unit = |at| {
            let (byte, unit) = self.last_mark(|mark| mark.0 <= at);
            at - byte + unit
        };
        (unit(span.start), unit(span.end))
    }

    /// Always a range of the text, whatever a transform has put into a `loc`.
    pub fn span(&self, start: u32, end: u32) -> Span {
        let byte = |at| {
            let (byte, unit) = self.last_mark(|mark| mark.1 <= at);
            self.text.floor_char_boundary(byte as usize + (at - unit) as usize) as u32
        };
        Span::new(byte(start), byte(end.max(start)))
    }
}

#[test]
fn counts_as_javascript_does() {
    let text = "aé😀b語";
    let offsets = Offsets::new(text);
    for (byte, unit) in [(0, 0), (1, 1), (3, 2), (7, 4), (8, 5), (11, 6)] {
        assert_eq!(offsets.units(Span::new(0, byte)), (0, unit));
        assert_eq!(offsets.span(0, unit), Span::new(0, byte));
    }
    // From the middle of the emoji to beyond the text.
    assert_eq!(offsets.span(3, u32::MAX), Span::new(3, 11));
}
