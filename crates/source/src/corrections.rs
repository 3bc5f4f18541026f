//! The places where Vuelo's output departs from Vue's, because Vue's gives a wrong page.

use std::cell::RefCell;

use crate::{Diagnostic, Span};

/// A kind of wrong result that Vuelo corrects. Each crate lists its own, and `docs/internals/corrections.md` has them all.
#[derive(Debug, PartialEq, Eq)]
pub struct Correction {
    /// Its kebab-case name.
    pub code: &'static str,
    /// What Vue's output does wrong, as a sentence.
    pub reason: &'static str,
}

/// The corrections that are made in one text.
#[derive(Debug, Default)]
pub struct Corrections {
    is_off: bool,
    made: RefCell<Vec<(&'static Correction, Span)>>,
}

impl Corrections {
    /// `vuelo verify` compares the output of one that `is_off` with Vue's, so that a correction hides no other difference.
    pub fn new(is_off: bool) -> Self {
        Self { is_off, ..Self::default() }
    }

    /// Makes none.
    pub fn off() -> Self {
        Self::new(true)
    }

    /// Records a correction at `span`, and says whether to make it. Ask only where Vue's output is wrong.
    #[cold]
    #[must_use]
    pub fn make(&self, correction: &'static Correction, span: Span) -> bool {
        if !self.is_off {
            self.made.borrow_mut().push((correction, span));
        }
        !self.is_off
    }

    /// Takes those made so far, in the order of the text.
    pub fn take(&self) -> Vec<(&'static Correction, Span)> {
        let mut made = self.made.take();
        made.sort_by_key(|&(correction, span)| (span.start, correction.code));
        made.dedup();
        made
    }

    /// The same, each with its reason as the message.
    pub fn take_diagnostics(&self) -> Vec<Diagnostic> {
        self.take()
            .into_iter()
            .map(|(correction, span)| Diagnostic::new(correction.code, span, correction.reason))
            .collect()
    }
}
