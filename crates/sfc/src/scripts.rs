//! Reads an ordinary module for the plugin's auto-imports, and gives it the imports that it lacks.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vuelo_script::{LookUp, ModuleFacts};
use vuelo_source::{LineIndex, Report};

use crate::guard::{in_arena, refusal};
use crate::needs::imports::{Import, statements};
use crate::to_json;

/// A module's free names, requests and exports, or why they are not known.
#[derive(Serialize, TS)]
pub(crate) struct ScannedModule<'a> {
    #[serde(flatten)]
    facts: ModuleFacts<'a>,
    errors: Vec<Report>,
}

/// The JSON of a `ScannedModule`.
pub fn scan_module(source: &str, filename: &str) -> String {
    let failure = |errors| to_json(&ScannedModule { facts: ModuleFacts::default(), errors });
    let scanned = in_arena(source, |arena| match ModuleFacts::read(arena, source, filename) {
        Ok(facts) => to_json(&ScannedModule { facts, errors: Vec::new() }),
        Err(error) => failure(vec![error.report(&LineIndex::new(source))]),
    });
    scanned.unwrap_or_else(|error| failure(refusal(error, source)))
}

/// What an ordinary module lacks.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ModuleImports {
    variables: Vec<(String, Import)>,
    /// In the order of the text.
    look_ups: Vec<(LookUp, Import)>,
}

/// Nothing in `source` moves, so its source map still holds: the imports follow it, and a look-up's variable is padded.
pub fn complete_module(source: &str, imports: ModuleImports) -> String {
    let ModuleImports { mut variables, look_ups } = imports;
    let (mut code, mut copied) = (String::with_capacity(source.len()), 0);
    for (index, (LookUp { start, end, .. }, import)) in look_ups.into_iter().enumerate() {
        let variable = format!("_found_{index}");
        let rest = source[start as usize + variable.len()..end as usize].encode_utf16();
        code.extend([&source[copied..start as usize], &variable]);
        code.extend(rest.map(|unit| if unit == u16::from(b'\n') { '\n' } else { ' ' }));
        copied = end as usize;
        variables.push((variable, import));
    }
    code.extend([&source[copied..], "\n;", &statements(&variables), "\n"]);
    code
}
