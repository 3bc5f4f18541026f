//! Changes to the author's text, applied while it is copied.

use crate::{Span, Writer};

/// Replaces a range with other text. An empty range inserts, and an empty text removes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit<'a> {
    /// The range, in the text that was parsed.
    pub span: Span,
    /// What takes its place.
    pub text: &'a str,
}

/// The edits of one text.
///
/// Edits may nest. The outer one wins, and the inner ones still apply when a range inside it is copied on its own, as
/// when the argument of a removed macro call moves elsewhere.
#[derive(Debug, Default)]
pub struct Edits<'a> {
    list: Vec<Edit<'a>>,
}

impl<'a> Edits<'a> {
    /// Replaces `span` with `text`.
    #[inline]
    pub fn replace(&mut self, span: Span, text: &'a str) {
        self.list.push(Edit { span, text });
    }

    /// Removes `span`.
    #[inline]
    pub fn remove(&mut self, span: Span) {
        self.replace(span, "");
    }

    /// Inserts `text`, after earlier insertions at the same offset and before any replacement that starts there.
    #[inline]
    pub fn insert(&mut self, at: u32, text: &'a str) {
        self.replace(Span::empty(at), text);
    }

    /// Puts the edits in the order of the text, and returns them. Of two with the same range, the first wins.
    pub fn sort(&mut self) -> &[Edit<'a>] {
        self.list.sort_by_key(|edit| (edit.span.start, !edit.span.is_empty(), u32::MAX - edit.span.end));
        &self.list
    }

    /// Adds the edits of `other` after these.
    pub fn extend(&mut self, other: &Self) {
        self.list.extend_from_slice(&other.list);
    }

    /// Forgets every edit, and keeps the memory.
    pub fn clear(&mut self) {
        self.list.clear();
    }

    /// Copies `range` of `text` with the edits that lie inside it, which must have been [sorted](Self::sort).
    ///
    /// An insertion at the range's end belongs to it, and one at its start does not. `kept` is told each range that
    /// survives.
    pub fn copy(&self, text: &str, range: Span, out: &mut Writer, mut kept: impl FnMut(Span)) {
        let first = self.list.partition_point(|edit| edit.span.start < range.start);
        let mut copied = range.start;
        for edit in self.list[first..].iter().take_while(|edit| edit.span.start <= range.end) {
            let before_range = edit.span.end == range.start && range.start > 0;
            if edit.span.start < copied || edit.span.end > range.end || before_range {
                continue;
            }
            let untouched = Span::new(copied, edit.span.start);
            kept(untouched);
            out.copy(&text[untouched]);
            if !edit.text.is_empty() && !edit.span.is_empty() {
                out.mark_slice(&text[edit.span]);
            }
            out.push(edit.text);
            copied = edit.span.end;
        }
        let rest = Span::new(copied, range.end);
        kept(rest);
        out.copy(&text[rest]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inner_edits_apply_only_when_their_range_is_copied_alone() {
        let text = "call(a as T); b";
        let mut edits = Edits::default();
        edits.remove(Span::new(6, 11));
        edits.replace(Span::new(0, 12), "x");
        edits.insert(15, "()");
        edits.sort();
        let copy = |range| {
            let mut out = Writer::new(text, false);
            edits.copy(text, range, &mut out, |_| {});
            out.finish().code
        };
        assert_eq!(copy(Span::new(0, 15)), "x; b()");
        assert_eq!(copy(Span::new(5, 11)), "a");
    }
}
