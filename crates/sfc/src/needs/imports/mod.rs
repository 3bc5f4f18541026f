//! Auto-imports: asks where the names that a component leaves open come from, and imports those that its code uses.

mod open_names;
mod statements;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vuelo_template::open_names::{ImportKinds, Supplied};

pub use self::statements::{add_to_modules, print_imports};
use super::{Caller, Need};
use crate::component::{Component, Job};
use crate::problems::{Problems, is_installed};

/// The names that a component mentions and does not declare.
#[derive(Serialize, TS)]
pub struct ImportsNeed<'a> {
    tags: Vec<String>,
    /// Without their `v-`.
    directives: Vec<String>,
    /// The variables of the template and of the styles' `v-bind()`.
    template: Vec<String>,
    script: Vec<&'a str>,
}

/// Those of an `ImportsNeed` that the plugin knows, each with its import.
#[derive(Default, Deserialize, TS)]
pub struct Imports {
    tags: Vec<(String, Import)>,
    directives: Vec<(String, Import)>,
    template: Vec<(String, Import)>,
    script: Vec<(String, Import)>,
}

/// Where a name comes from.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Import {
    from: String,
    /// The export: `default`, `*` or its name.
    name: String,
    /// Modules to load with it, such as its styles.
    side_effects: Option<Vec<String>>,
}

impl Imports {
    pub fn supplied(&self) -> Supplied<'_> {
        let [tags, directives, variables] = [&self.tags, &self.directives, &self.template]
            .map(|imports| imports.iter().map(|(name, _)| name.as_str()).collect());
        Supplied { tags, directives, variables }
    }
}

/// Nothing, where the plugin imports nothing for this file.
pub fn kinds(job: Job) -> Option<ImportKinds> {
    job.needs().imports.filter(|_| !is_installed(job.filename))
}

/// Asks for the names that `component.open` takes.
pub async fn ask(component: &Component<'_>, caller: &Caller, problems: &mut Problems) -> Option<Imports> {
    let open = component.open.filter(|_| !problems.has_errors())?;
    open_names::find(component, open);
    let script = component.script.filter(|_| open.kinds.variables && component.job.is_main());
    let open = open.take();
    let need = ImportsNeed {
        tags: open.tags.into_keys().collect(),
        directives: open.directives.into_keys().collect(),
        template: open.variables.into_iter().collect(),
        script: script.map(|script| script.free_names()).unwrap_or_default(),
    };
    if need.tags.is_empty() && need.directives.is_empty() && need.template.is_empty() && need.script.is_empty() {
        return Some(Imports::default());
    }
    caller.ask(Need::Imports(need), problems).await
}
