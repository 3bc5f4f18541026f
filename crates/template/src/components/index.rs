//! Looks a tag up among the project's components, so that it can be imported at build time.

use vuelo_source::text::pascalize;
use vuelo_source::{Diagnostic, Span};

use super::{Components, Resolution, asset_variable, is_component_tag};
use crate::open_names::is_among;
use crate::{ComponentIndex, Problems};

impl<'a> Components<'a> {
    /// Follows Vue's order at run time: the component's own name, local registration, and then the rest.
    pub(super) fn look_up(&self, tag: &str) -> Resolution<'a> {
        let name = pascalize(tag);
        if self.own_name == Some(&name) {
            return Resolution::Itself;
        }
        let Some(index) = self.index.filter(|_| !self.is_registered_locally(tag)) else {
            return Resolution::Registered;
        };
        let (prefix, resolution): (_, fn(_) -> _) = if self.may_register_more() {
            ("_imported_", Resolution::RegisteredOrImported)
        } else {
            (self.import_prefix(), Resolution::Imported)
        };
        let path = index.files.get(&*name).map(String::as_str);
        // A caller that takes tags takes the files' too, since the order of all their imports is that of their styles.
        let is_offered = path.is_some() || !is_expected_at_run_time(tag, index);
        if self.open.is_some_and(|open| is_offered && open.takes_tag(tag, prefix, self.arena)) {
            return resolution(None);
        }
        if path.is_some() { resolution(path) } else { Resolution::Registered }
    }

    /// The variable and the path of each component that the module imports itself.
    pub fn imports(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.named.iter().filter_map(|(tag, resolution)| match *resolution {
            Resolution::Imported(path) => Some((asset_variable(self.arena, self.import_prefix(), tag), path?)),
            Resolution::RegisteredOrImported(path) => Some((asset_variable(self.arena, "_imported_", tag), path?)),
            _ => None,
        })
    }

    /// Once the walk is over: drops the look-ups of the directives that the caller imports.
    pub fn leave_directives_open(&mut self) {
        if let Some(open) = self.open {
            self.directives.retain(|name| !open.takes_directive(name, "_directive_", self.bindings, self.arena));
        }
    }

    /// Adds the value of a static `is` to [`Self::named`], if there is an import for it.
    pub fn import_by_is(&mut self, name: &'a str) -> bool {
        let resolution = self.look_up(name);
        let is_imported = matches!(resolution, Resolution::Imported(_) | Resolution::RegisteredOrImported(_));
        if is_imported {
            self.register(name, resolution);
        }
        is_imported
    }

    fn import_prefix(&self) -> &'static str {
        if self.is_declared_by_others { "_imported_" } else { "_component_" }
    }

    fn is_registered_locally(&self, tag: &str) -> bool {
        self.bindings.is_some_and(|bindings| is_among(tag, &bindings.local_components))
    }

    fn may_register_more(&self) -> bool {
        self.bindings.is_some_and(|bindings| bindings.has_unknown_components)
    }

    pub(super) fn warn_if_unknown(&self, tag: &str, span: Span, index: &ComponentIndex, problems: &mut Problems) {
        let name = pascalize(tag);
        if is_expected_at_run_time(tag, index) || self.is_registered_locally(tag) || self.may_register_more() {
            return;
        }
        let mut known: Vec<&str> = index.files.keys().chain(&index.globals).map(String::as_str).collect();
        if let Some(bindings) = self.bindings {
            known.extend(&bindings.local_components);
            known.extend(bindings.kinds.keys().filter(|name| name.starts_with(char::is_uppercase)));
        }
        let wanted = name.to_lowercase();
        let distances =
            known.iter().map(|known| (strsim::osa_distance(&pascalize(known).to_lowercase(), &wanted), known));
        let hint = match distances.min().filter(|&(distance, _)| distance <= wanted.len().div_ceil(4)) {
            Some((_, nearest)) => format!("Did you mean <{nearest}>?"),
            None => "If the app registers it, list it in `components.globals`.".to_owned(),
        };
        let message = format!("No component is known by the name <{tag}>.");
        problems.warnings.push(Diagnostic::new("unknown-component", span, message).with_hint(hint));
    }
}

fn is_expected_at_run_time(tag: &str, index: &ComponentIndex) -> bool {
    let name = pascalize(tag);
    is_component_tag(tag) || index.globals.iter().any(|global| pascalize(global) == name)
}
