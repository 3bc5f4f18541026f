//! The one writer of generated code.

use crate::mappings::{self, Mark};
use crate::{span_in, text};

/// Finished output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Printed {
    /// The generated text.
    pub code: String,
    /// The `mappings` field of its source map, which has one source and no names.
    pub mappings: Option<String>,
}

/// Gathers generated text and ranges of the source, and remembers where each range came from.
pub struct Writer<'s> {
    source: &'s str,
    code: String,
    marks: Option<Vec<Mark>>,
}

impl<'s> Writer<'s> {
    /// An empty writer. With `source_map`, slices of `source` are mapped.
    pub fn new(source: &'s str, source_map: bool) -> Self {
        Self { source, code: String::new(), marks: source_map.then(Vec::new) }
    }

    /// An empty writer for the same source, to be [appended](Self::append) later.
    #[must_use]
    pub fn fork(&self) -> Self {
        Self::new(self.source, self.marks.is_some())
    }

    /// Makes room for `bytes` more of output.
    pub fn reserve(&mut self, bytes: usize) {
        if let Some(marks) = &mut self.marks {
            marks.reserve(bytes / 32);
        }
        self.code.reserve(bytes);
    }

    /// The text whose slices it maps.
    pub fn source(&self) -> &'s str {
        self.source
    }

    /// The text so far.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Whether a source map is being recorded.
    pub fn is_mapping(&self) -> bool {
        self.marks.is_some()
    }

    /// Writes generated text.
    #[inline]
    pub fn push(&mut self, text: &str) {
        self.code.push_str(text);
    }

    /// Writes several pieces of generated text.
    #[inline]
    pub fn push_all<const N: usize>(&mut self, parts: [&str; N]) {
        for part in parts {
            self.code.push_str(part);
        }
    }

    /// Writes a whole number.
    #[inline]
    pub fn push_number(&mut self, number: impl itoa::Integer) {
        self.code.push_str(itoa::Buffer::new().format(number));
    }

    /// Writes `text` as a double-quoted JavaScript string.
    #[inline]
    pub fn push_quoted(&mut self, text: &str) {
        text::push_quoted(&mut self.code, text);
    }

    /// Writes the line `import { name as _name, … } from "module"`, unless there are no names.
    pub fn push_helper_import<'n>(&mut self, names: impl IntoIterator<Item = &'n str>, module: &str) {
        let start = self.code.len();
        for name in names {
            self.push_all([if self.code.len() == start { "import { " } else { ", " }, name, " as _", name]);
        }
        if self.code.len() > start {
            self.push(" } from ");
            self.push_quoted(module);
            self.push("\n");
        }
    }

    /// Writes `text`, and maps each of its tokens if it is a slice of the source.
    #[inline]
    pub fn copy(&mut self, text: &str) {
        if let Some(marks) = &mut self.marks
            && !text.is_empty()
            && let Some(span) = span_in(self.source, text)
        {
            marks.push(Mark { generated: self.code.len() as u32, original: span.start, copied: span.size() });
        }
        self.code.push_str(text);
    }

    /// Maps what is written next to the source offset `original`.
    #[inline]
    pub fn mark(&mut self, original: u32) {
        if let Some(marks) = &mut self.marks {
            marks.push(Mark { generated: self.code.len() as u32, original, copied: 0 });
        }
    }

    /// Maps what is written next to the start of `text`, if that is a slice of the source.
    #[inline]
    pub fn mark_slice(&mut self, text: &str) {
        if self.marks.is_some()
            && let Some(span) = span_in(self.source, text)
        {
            self.mark(span.start);
        }
    }

    /// Maps what is written next to the end of `text`, if that is a slice of the source.
    #[inline]
    pub fn mark_end(&mut self, text: &str) {
        self.mark_slice(&text[text.len()..]);
    }

    /// Forgets the mappings of the text from the offset `generated` on.
    pub fn unmap_from(&mut self, generated: usize) {
        if let Some(marks) = &mut self.marks {
            marks.truncate(marks.partition_point(|mark| (mark.generated as usize) < generated));
        }
    }

    /// Writes all that `other` holds.
    pub fn append(&mut self, other: &Self) {
        if let (Some(marks), Some(added)) = (&mut self.marks, &other.marks) {
            let shift = self.code.len() as u32;
            marks.extend(added.iter().map(|mark| Mark { generated: mark.generated + shift, ..*mark }));
        }
        self.code.push_str(&other.code);
    }

    /// Writes text that another tool generated. `origins` pairs rising offsets in `code` with offsets in the source.
    pub fn push_mapped(&mut self, code: &str, origins: impl IntoIterator<Item = (u32, u32)>) {
        if let Some(marks) = &mut self.marks {
            let shift = self.code.len() as u32;
            marks.extend(origins.into_iter().map(|(at, original)| Mark { generated: at + shift, original, copied: 0 }));
        }
        self.code.push_str(code);
    }

    /// The source offset behind the offset `generated` of the text so far.
    pub fn origin(&self, generated: u32) -> Option<u32> {
        let marks = self.marks.as_ref()?;
        let mark = marks[marks.partition_point(|mark| mark.generated <= generated).checked_sub(1)?];
        let distance = generated - mark.generated;
        if distance < mark.copied {
            return Some(mark.original + distance);
        }
        // As in a source map, a mapping ends with its line.
        let between = self.code.as_bytes().get((mark.generated + mark.copied) as usize..generated as usize)?;
        (!between.contains(&b'\n')).then_some(mark.original + mark.copied)
    }

    /// Encodes the source map, if one was asked for.
    pub fn finish(self) -> Printed {
        let mappings = self.marks.map(|marks| mappings::encode(self.source, &self.code, &marks));
        Printed { code: self.code, mappings }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maps_each_token_of_a_copied_range() {
        let source = "é\nfoo(bar)\n  baz";
        let mut out = Writer::new(source, true);
        out.push("// 😀\nx = ");
        out.copy(&source[3..]);
        assert_eq!(out.finish().mappings.unwrap(), ";IACA,GAAG,CAAC,GAAG;EACL");
    }

    #[test]
    fn appended_text_keeps_its_origin() {
        let source = "one two";
        let mut out = Writer::new(source, true);
        let mut tail = out.fork();
        tail.copy(&source[4..]);
        out.push("head\n");
        out.append(&tail);
        assert_eq!((out.origin(2), out.origin(6)), (None, Some(5)));
    }
}
