//! Auto-imports: asks where the names that a component leaves open come from, and imports those that its code uses.

mod messages;
mod open_names;
mod own_tag;
mod statements;

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vuelo_source::text::pascalize;
use vuelo_template::open_names::Supplied;

pub use self::messages::nearest_names;
use self::own_tag::{Recursion, recursion};
pub use self::statements::{add_to_modules, statements};
use super::{Caller, Need};
use crate::component::Component;
use crate::problems::Problems;

/// The names that a component mentions and does not declare.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ImportsNeed<'a> {
    tags: Vec<String>,
    /// The file's own name, where a tag with it may be a recursion.
    recursive_name: Option<&'a str>,
    /// Without their `v-`.
    directives: Vec<String>,
    /// The variables of the template and of the styles' `v-bind()`.
    template: Vec<String>,
    script: Vec<&'a str>,
}

/// Those of an `ImportsNeed` that the plugin knows, each with its import.
#[derive(Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Imports {
    tags: Vec<(String, Import)>,
    directives: Vec<(String, Import)>,
    template: Vec<(String, Import)>,
    script: Vec<(String, Import)>,
    /// The tags that name the file itself.
    own_tags: Vec<String>,
    /// The tags to warn about.
    unknown_tags: Vec<String>,
    /// Each name that could not be looked up, and why.
    failures: Vec<(String, String)>,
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
    /// Its import attributes.
    with: Option<BTreeMap<String, String>>,
}

impl Imports {
    pub fn supplied(&self) -> Supplied<'_> {
        let [tags, directives, variables] = [&self.tags, &self.directives, &self.template]
            .map(|imports| imports.iter().map(|(name, _)| name.as_str()).collect());
        Supplied { tags, own_tags: self.own_tags.iter().map(String::as_str).collect(), directives, variables }
    }
}

/// Asks for the names that `component.open` takes.
pub async fn ask(component: &Component<'_>, caller: &Caller, problems: &mut Problems) -> Option<Imports> {
    let open = component.open.filter(|_| !problems.has_errors())?;
    let own_name = open_names::find(component, open);
    let script = component.script.filter(|_| open.kinds.variables && component.job.is_main());
    let mut open = open.take();
    let is_own = |tag: &str| own_name == Some(&pascalize(tag));
    let recursion = match own_name.zip(component.markup).filter(|_| open.tags.keys().any(|tag| is_own(tag))) {
        Some((own_name, markup)) => recursion(markup.nodes, own_name, component.bindings(), false),
        None => Recursion::Impossible,
    };
    open.tags.retain(|tag, _| recursion != Recursion::Evident || !is_own(tag));
    let need = ImportsNeed {
        tags: open.tags.into_keys().collect(),
        recursive_name: own_name.filter(|_| recursion == Recursion::Possible),
        directives: open.directives.into_keys().collect(),
        template: open.variables.into_iter().collect(),
        script: script.map(|script| script.free_names()).unwrap_or_default(),
    };
    if need.tags.is_empty() && need.directives.is_empty() && need.template.is_empty() && need.script.is_empty() {
        return Some(Imports::default());
    }
    // A mixin may have a name that only the template uses, and would hide the import.
    let has_mixins = component.bindings().is_some_and(|bindings| bindings.has_unknown_components);
    let inheritable: Vec<_> =
        need.template.iter().filter(|name| has_mixins && !need.script.contains(&name.as_str())).cloned().collect();
    let mut imports: Imports = caller.ask(Need::Imports(need), problems).await?;
    imports.failures.retain(|(name, _)| !inheritable.contains(name));
    messages::report_failures(component, &imports.failures, &open.places, problems);
    imports.unknown_tags.retain(|tag| !is_own(tag));
    let warnings = messages::unknown_tags(component, &imports.unknown_tags, &open.places);
    if !warnings.is_empty() {
        caller.ask::<IgnoredAny>(Need::UnknownTags { warnings }, problems).await;
    }
    Some(imports)
}
