//! Asks webpack's loader what a hot update does to the component, once all of its text is known.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Caller, Need};
use crate::plan::{Destination, Plan};
use crate::problems::Problems;

/// Tells a running component what an update does to it.
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HotVersions {
    /// Stands for the component's text.
    pub version: String,
    /// The version whose instances can keep their state.
    pub keeps_state_of: Option<String>,
}

pub async fn ask(plan: Plan<'_>, caller: &Caller, problems: &mut Problems) -> Option<HotVersions> {
    if !matches!(plan.destination, Destination::Webpack(module) if module.hot) {
        return None;
    }
    caller.ask(Need::HotVersions, problems).await.flatten()
}
