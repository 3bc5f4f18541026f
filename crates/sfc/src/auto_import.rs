//! Tells the plugin which names it may have to import, in a component and in an ordinary module.

use serde::Serialize;
use ts_rs::TS;
use vuelo_script::{Language, ModuleFacts};
use vuelo_source::LineIndex;

use crate::Part;
use crate::guard::{guarded, refusal};
use crate::job::Component;

/// The names that a component's code mentions and does not declare.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Unlinked {
    /// Each tag, and the variable that the caller must declare for it.
    tags: Vec<(String, String)>,
    /// Each directive without its `v-`, and its variable.
    directives: Vec<(String, String)>,
    /// The free names of the template's expressions.
    template: Vec<String>,
    /// The free names of the scripts.
    script: Vec<String>,
    /// Whether the render function is part of the script.
    renders_in_script: bool,
}

impl Unlinked {
    /// Call it once the component is printed. Nothing, unless the caller has offered imports.
    pub(crate) fn of(component: &Component) -> Option<Self> {
        let (host, open) = (&component.job.file.host, component.open?.take());
        let is_wanted = host.part == Part::Main && host.auto_import.as_ref()?.variables;
        let script = component.script.filter(|_| is_wanted).map(|script| script.free_names());
        Some(Self {
            tags: open.tags.into_iter().collect(),
            directives: open.directives.into_iter().collect(),
            template: open.variables.into_iter().collect(),
            script: script.into_iter().flatten().map(str::to_owned).collect(),
            renders_in_script: component.plan.is_inline(),
        })
    }

    /// Roughly how much memory it holds.
    pub(crate) fn bytes(&self) -> usize {
        let pairs = self.tags.iter().chain(&self.directives).flat_map(|(name, variable)| [name, variable]);
        pairs.chain(&self.template).chain(&self.script).map(|name| size_of::<String>() + name.len()).sum()
    }
}

/// The JSON of a module's free names and exports, and of its errors.
pub fn scan_module(source: &str, language: Language) -> String {
    let json = |facts: &ModuleFacts, errors| serde_json::to_string(&(facts, errors)).expect("results are plain data");
    let scanned = guarded(source, |arena| match ModuleFacts::read(arena, source, language) {
        Ok(facts) => json(&facts, Vec::new()),
        Err(error) => json(&ModuleFacts::default(), vec![error.report(&LineIndex::new(source))]),
    });
    scanned.unwrap_or_else(|error| json(&ModuleFacts::default(), refusal(error, source)))
}
