//! Where a rule's selectors are, for its errors and corrections.

use vuelo_source::{Correction, Corrections, Diagnostic, Span, span_in};

use crate::selector::Part;

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub css: &'a str,
    pub span: Span,
    pub corrections: &'a Corrections,
}

impl Site<'_> {
    pub fn corrects(&self, correction: &'static Correction) -> bool {
        self.corrections.make(correction, self.span)
    }

    /// A selector with comments is read from a copy, so its parts are reported at the whole list.
    pub fn corrects_part(&self, correction: &'static Correction, part: &Part) -> bool {
        self.corrections.make(correction, span_in(self.css, part.text).unwrap_or(self.span))
    }

    #[cold]
    pub fn too_large(&self) -> Diagnostic {
        Diagnostic::new("selector-too-large", self.span, "This selector has too many branches to scope.")
            .with_hint("Give the branches with :deep(), :slotted() or :global() a rule of their own.")
    }
}
