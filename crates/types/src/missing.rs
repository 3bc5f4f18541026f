//! Imports that were not found. Where only a prop's type needed one, that is a warning.

use std::sync::Arc;

use vuelo_source::{Diagnostic, Span};

use crate::disk::{self, Tracker};
use crate::ir::{Module, Name};

/// An import that leads to no file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missing {
    pub importer: Arc<str>,
    pub source: Name,
}

/// A prop that has lost its type.
pub struct Unchecked {
    pub missing: Missing,
    /// Absent for a model.
    pub key: Option<String>,
    /// The name in the component that leads to the import.
    pub origin: Option<Span>,
}

impl Missing {
    pub fn new(importer: &Module, source: &str) -> Self {
        Self { importer: importer.path.clone(), source: source.into() }
    }

    #[cold]
    pub fn reason(&self, tracker: &mut Tracker) -> String {
        let Self { importer, source } = self;
        let search = disk::describe_search(importer, source, tracker);
        format!("\"{source}\", imported by {importer}, was not found. Looked for {search}")
    }

    pub fn hint(&self) -> &'static str {
        if disk::is_relative(&self.source) {
            return "Check the path of the import.";
        }
        "Install the package, or add the alias to `compilerOptions.paths` in tsconfig.json."
    }
}

impl Unchecked {
    #[cold]
    pub fn warning(&self, macro_type: Span, tracker: &mut Tracker) -> Diagnostic {
        let subject = self.key.as_ref().map_or("This model".to_owned(), |key| format!("The prop `{key}`"));
        let reason = self.missing.reason(tracker);
        let message =
            format!("{subject} has no run-time type, so Vue will not check it or cast it to a Boolean: {reason}.");
        Diagnostic::new("unresolved-prop-type", self.origin.unwrap_or(macro_type), message)
            .with_hint(self.missing.hint())
    }
}
