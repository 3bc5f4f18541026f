//! Drops and shortens the whitespace that a browser would not show.

use std::borrow::Cow;

use vuelo_source::{lanes, span_in};

use super::Parser;
use crate::ast::Node;
use crate::html::is_blank;

impl Parser<'_> {
    #[inline]
    fn is_blank(&self, text: &str) -> bool {
        let Some(span) = span_in(self.source, text) else { return is_blank(text) };
        lanes::seek(self.source.as_bytes(), span.start as usize, |bytes| !bytes.is_whitespace()) >= span.end as usize
    }

    /// Condenses the nodes from `first` on, which are one element's children.
    pub(super) fn condense(&mut self, first: usize) {
        let condenses = !self.options.preserve_whitespace;
        let mut kept = first;
        for index in first..self.nodes.len() {
            let mut node = self.nodes[index];
            if let Node::Text(text, _) = &mut node {
                if self.open_pre_tags > 0 {
                    if text.contains('\r') {
                        *text = self.arena.str(text.replace("\r\n", "\n"));
                    }
                } else if self.is_blank(text) {
                    let is_dropped = match (self.nodes[first..kept].last(), self.nodes.get(index + 1)) {
                        (None, _) | (_, None) => true,
                        (Some(Node::Element(_)), Some(Node::Element(_))) => condenses && text.contains(['\n', '\r']),
                        (Some(Node::Element(_) | Node::Comment(..)), Some(Node::Element(_) | Node::Comment(..))) => {
                            condenses
                        }
                        _ => false,
                    };
                    if is_dropped {
                        continue;
                    }
                    *text = " ";
                } else if condenses {
                    *text = self.arena.str(single_spaced(text));
                }
            }
            self.nodes[kept] = node;
            kept += 1;
        }
        self.nodes.truncate(kept);
    }
}

/// Turns each run of whitespace into one space.
pub(super) fn single_spaced(text: &str) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    let has_break = bytes.iter().fold(false, |found, &byte| found | (byte < b' '));
    if !has_break && !bytes.windows(2).fold(false, |found, pair| found | (pair == b"  ")) {
        return Cow::Borrowed(text);
    }
    let mut spaced = String::with_capacity(text.len());
    if bytes[0].is_ascii_whitespace() {
        spaced.push(' ');
    }
    for word in text.split_ascii_whitespace() {
        spaced.push_str(word);
        spaced.push(' ');
    }
    if !bytes[bytes.len() - 1].is_ascii_whitespace() {
        spaced.pop();
    }
    Cow::Owned(spaced)
}
