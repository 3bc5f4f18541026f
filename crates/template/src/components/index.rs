//! Looks a tag up among the project's components, so that it can be imported at build time.

use vuelo_source::text::{camelize, pascalize};
use vuelo_source::{Diagnostic, Span};

use super::{Components, Resolution, is_component_tag};
use crate::{ComponentIndex, Problems};

impl<'a> Components<'a> {
    /// Follows Vue's order at run time: the component's own name, local registration, and then the rest.
    pub(super) fn look_up(&self, tag: &str) -> Resolution<'a> {
        let name = pascalize(tag);
        if self.own_name == Some(&name) {
            return Resolution::Itself;
        }
        match self.index.and_then(|index| index.files.get(&*name)) {
            Some(_) if self.is_registered_locally(tag) => Resolution::Registered,
            Some(path) if self.may_register_more() => Resolution::RegisteredOrImported(path),
            Some(path) => Resolution::Imported(path),
            None => Resolution::Registered,
        }
    }

    fn is_registered_locally(&self, tag: &str) -> bool {
        let locals = self.bindings.map_or(&[][..], |bindings| &bindings.local_components);
        [tag.into(), camelize(tag), pascalize(tag)].iter().any(|name| locals.contains(&&**name))
    }

    fn may_register_more(&self) -> bool {
        self.bindings.is_some_and(|bindings| bindings.has_unknown_components)
    }

    pub(super) fn warn_if_unknown(&self, tag: &str, span: Span, index: &ComponentIndex, problems: &mut Problems) {
        let name = pascalize(tag);
        let is_global = index.globals.iter().any(|global| pascalize(global) == name);
        if is_global || self.is_registered_locally(tag) || self.may_register_more() || is_component_tag(tag) {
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
