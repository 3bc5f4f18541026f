//! What the addon says of itself when it is loaded.

use serde::Serialize;
use ts_rs::TS;

use crate::FileOptions;

/// Lets the JavaScript refuse an addon that it does not belong to.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    version: &'static str,
    /// A hash of the types that cross the boundary. It tells builds of one version apart.
    fingerprint: String,
    /// The names of the options that belong to one file.
    file_options: Vec<String>,
}

impl Default for Description {
    fn default() -> Self {
        let file = serde_json::to_value(FileOptions::default()).expect("options are plain data");
        Self {
            version: env!("CARGO_PKG_VERSION"),
            fingerprint: serde_json::from_str(include_str!("../../../lib/boundary.json")).expect("it is a string"),
            file_options: file.as_object().into_iter().flat_map(|options| options.keys().cloned()).collect(),
        }
    }
}
