//! A style block, compiled apart from its component.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use ts_rs::TS;
use vuelo_source::Printed;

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

/// Scopes plain CSS, and rewrites its `v-bind()`.
pub fn compile_style(
    css: &str,
    StyleOptions { filename, id, scoped, is_production, trim, source_map }: StyleOptions,
) -> (Printed, Json) {
    let options = vuelo_style::Options { id: &id, scoped, is_production, trim: trim != Some(false), source_map };
    match guarded(css, |_| vuelo_style::compile(css, &options)).flatten() {
        Ok(compiled) => {
            let warnings = if is_installed(&filename) { Vec::new() } else { reports(compiled.warnings, css) };
            (compiled.printed, json!({ "errors": [], "warnings": warnings }))
        }
        Err(error) => (Printed::default(), json!({ "errors": reports(vec![error], css), "warnings": [] })),
    }
}
