//! What the plugins and the command line need to know about a version of Vue.

use serde::Serialize;
use ts_rs::TS;
use vuelo_source::{Since, Vue};

/// How far a version of Vue is supported.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct VueSupport {
    /// The version whose compiler is the model for the output.
    followed: String,
    /// Whether ordinary components are known to run on it.
    is_compared: bool,
    /// Whether it has Vapor components.
    has_vapor: bool,
    /// Whether those are known to run on it.
    is_vapor_compared: bool,
}

impl From<Vue> for VueSupport {
    fn from(vue: Vue) -> Self {
        Self {
            followed: vue.followed().to_string(),
            is_compared: vue.is_compared(),
            has_vapor: vue.has(Since::Vapor),
            is_vapor_compared: vue.is_vapor_compared(),
        }
    }
}
