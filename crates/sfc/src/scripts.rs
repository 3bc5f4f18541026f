//! Reads an ordinary module, for the plugin's auto-imports.

use serde::Serialize;
use ts_rs::TS;
use vuelo_script::{Language, ModuleFacts};
use vuelo_source::{LineIndex, Report};

use crate::guard::{in_arena, refusal};
use crate::to_json;

/// A module's free names and exports, or why they are not known.
#[derive(Serialize, TS)]
pub(crate) struct ScannedModule<'a> {
    #[serde(flatten)]
    facts: ModuleFacts<'a>,
    errors: Vec<Report>,
}

/// The JSON of a `ScannedModule`.
pub fn scan_module(source: &str, language: Language) -> String {
    let failure = |errors| to_json(&ScannedModule { facts: ModuleFacts::default(), errors });
    let scanned = in_arena(source, |arena| match ModuleFacts::read(arena, source, language) {
        Ok(facts) => to_json(&ScannedModule { facts, errors: Vec::new() }),
        Err(error) => failure(vec![error.report(&LineIndex::new(source))]),
    });
    scanned.unwrap_or_else(|error| failure(refusal(error, source)))
}
