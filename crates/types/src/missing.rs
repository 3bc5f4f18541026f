//! Imports that were not found. Where only a prop's type needed one, that is a warning.

use std::sync::Arc;

use vuelo_source::{Diagnostic, Span};

use crate::disk::{self, Tracker};
use crate::ir::{Module, Name};

pub const TSCONFIG_HINT: &str = "Fix that tsconfig first: what it says is left out.";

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

    /// The reason and the hint.
    #[cold]
    pub fn explain(&self, tracker: &mut Tracker) -> (String, &'static str) {
        let Self { importer, source } = self;
        let search = disk::describe_search(importer, source, tracker);
        let reason = format!("\"{source}\", imported by {importer}, was not found. Looked for {search}");
        if disk::is_relative(source) {
            return (reason, "Check the path of the import.");
        }
        match disk::tsconfig_faults(importer, tracker) {
            Some(faults) => (reason + &faults, TSCONFIG_HINT),
            None => (reason, "Install the package, or add the alias to `compilerOptions.paths` in tsconfig.json."),
        }
    }
}

impl Unchecked {
    #[cold]
    pub fn warning(&self, macro_type: Span, tracker: &mut Tracker) -> Diagnostic {
        let subject = self.key.as_ref().map_or("This model".to_owned(), |key| format!("The prop `{key}`"));
        let (reason, hint) = self.missing.explain(tracker);
        let message =
            format!("{subject} has no run-time type, so Vue will not check it or cast it to a Boolean: {reason}.");
        Diagnostic::new("unresolved-prop-type", self.origin.unwrap_or(macro_type), message).with_hint(hint)
    }
}
