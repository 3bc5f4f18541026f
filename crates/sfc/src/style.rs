//! A style block, compiled apart from its component.

use serde::Deserialize;
use serde_json::json;
use ts_rs::TS;
use vuelo_source::{Corrections, Packer, Printed};

use crate::guard::guarded;
use crate::problems::{is_installed, reports};

/// How a style block is compiled after the bundler's preprocessors.
#[derive(Debug, Default, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct StyleOptions {
    filename: String,
    id: String,
    scoped: bool,
    is_production: bool,
    trim: Option<bool>,
    source_map: bool,
}

/// Scopes plain CSS, and rewrites its `v-bind()`. It packs the problems, if there are any, the mappings and the code.
pub fn compile_style(
    css: &str,
    StyleOptions { filename, id, scoped, is_production, trim, source_map }: StyleOptions,
) -> String {
    let corrections = &Corrections::default();
    let options =
        vuelo_style::Options { id: &id, scoped, is_production, trim: trim != Some(false), source_map, corrections };
    let (printed, errors, warnings) = match guarded(css, |_| vuelo_style::compile(css, &options)).flatten() {
        Ok(compiled) if is_installed(&filename) => (compiled.printed, Vec::new(), Vec::new()),
        Ok(compiled) => (compiled.printed, Vec::new(), reports(compiled.warnings, css)),
        Err(error) => (Printed::default(), reports(vec![error], css), Vec::new()),
    };
    let has_problems = !errors.is_empty() || !warnings.is_empty();
    let mut out = Packer(String::new());
    out.optional(has_problems.then(|| json!({ "errors": errors, "warnings": warnings }).to_string()).as_deref());
    out.optional(printed.mappings.as_deref());
    out.0 + &printed.code
}
