//! Looks a tag up among the project's components, so that it can be imported at build time.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use ts_rs::TS;
use vuelo_source::text::{camelize, pascalize, quoted};
use vuelo_source::{Bindings, Diagnostic, Span};

use super::{Components, Dictionary, Resolution, asset_variable, is_component_tag};
use crate::Problems;
use crate::open_names::is_among;

/// The components that a project has imported at build time.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct ComponentIndex {
    /// The path of each component, by its PascalCase name.
    pub files: FxHashMap<String, String>,
    /// Names that the app registers at run time.
    pub globals: Vec<String>,
    /// The `globals` in PascalCase, and all names. Made for the first tag that is no file.
    #[serde(skip)]
    #[ts(skip)]
    prepared: OnceLock<(FxHashSet<String>, Dictionary)>,
}

impl ComponentIndex {
    fn prepared(&self) -> &(FxHashSet<String>, Dictionary) {
        self.prepared.get_or_init(|| {
            let globals = self.globals.iter().map(|name| pascalize(name).into_owned()).collect();
            (globals, Dictionary::new(self.files.keys().chain(&self.globals).map(String::as_str)))
        })
    }
}

impl<'a> Components<'a> {
    /// Whether a tag may become an import.
    pub(super) fn imports_tags(&self) -> bool {
        self.index.is_some() || self.open.is_some_and(|open| open.kinds.tags)
    }

    /// Local registration comes first, as at run time. A file never imports itself.
    pub(super) fn look_up(&self, tag: &'a str) -> Resolution<'a> {
        let name = pascalize(tag);
        let is_own = self.own_name == Some(&name) || self.open.is_some_and(|open| open.is_own_tag(tag));
        let at_run_time = if is_own { Resolution::Itself } else { Resolution::Registered };
        if !self.imports_tags() || is_component_tag(tag) || self.is_registered_locally(tag) {
            return at_run_time;
        }
        let (prefix, resolution): (_, fn(_) -> _) = if self.may_register_more() {
            ("_imported_", Resolution::RegisteredOrImported)
        } else {
            (self.import_prefix(), Resolution::Imported)
        };
        if self.open.is_some_and(|open| open.takes_tag(tag, self.variable(prefix, tag))) {
            return resolution(None);
        }
        match self.index.and_then(|index| index.files.get(&*name)) {
            Some(path) if path == self.path => Resolution::Itself,
            Some(path) if !is_own => resolution(Some(path)),
            _ => at_run_time,
        }
    }

    /// Whether the caller has an import for `tag`, which then wins over a variable of the script.
    pub fn is_supplied(&self, tag: &str) -> bool {
        self.open.is_some_and(|open| open.supplies_tag(tag))
    }

    /// The variable and the path of each component that the module imports itself.
    pub fn imports(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.named.iter().filter_map(|(tag, resolution)| match *resolution {
            Resolution::Imported(path) => Some((self.variable(self.import_prefix(), tag), path?)),
            Resolution::RegisteredOrImported(path) => Some((self.variable("_imported_", tag), path?)),
            _ => None,
        })
    }

    /// Once the walk is over: moves the directives that the caller imports out of [`Self::directives`].
    pub fn leave_directives_open(&mut self) {
        let Some(open) = self.open else { return };
        for name in std::mem::take(&mut self.directives) {
            let prefix = if self.may_inherit_directives() { "_importedDirective_" } else { "_directive_" };
            if !open.takes_directive(name, prefix, self.bindings, self.arena) {
                self.directives.insert(name);
            } else if self.may_inherit_directives() {
                self.inheritable_directives.push(name);
            }
        }
    }

    /// Whether mixins or the like may give the component directives that its script does not list.
    pub fn may_inherit_directives(&self) -> bool {
        self.has_options && self.bindings.is_some_and(|it| it.has_unknown_components || it.has_unknown_directives)
    }

    /// The expression for one of [`Self::inheritable_directives`]. `resolveDirective` would warn where it finds none.
    pub fn inherited_or_imported(&self, name: &str) -> &'a str {
        let mut spellings = vec![name.into(), camelize(name), pascalize(name)];
        spellings.dedup();
        let own = spellings.iter().map(|name| ["_ctx.$options.directives?.[", &quoted(name), "] ?? "].concat());
        self.arena.concat([&own.collect::<String>(), asset_variable(self.arena, "_importedDirective_", name)])
    }

    /// Adds the value of a static `is` to [`Self::named`], if there is an import for it.
    pub fn import_by_is(&mut self, name: &'a str) -> bool {
        self.reserve_variable(name);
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
        let (globals, dictionary) = index.prepared();
        let is_known = is_component_tag(tag) || globals.contains(&*pascalize(tag)) || self.is_registered_locally(tag);
        if is_known || self.may_register_more() {
            return;
        }
        let mut warning = unknown_tag(tag, span, self.bindings);
        warning.hint.get_or_insert_with(|| match dictionary.nearest(tag) {
            Some(nearest) => format!("Did you mean <{nearest}>?"),
            None => "If the app registers it, list it in `components.globals`.".to_owned(),
        });
        problems.warnings.push(warning);
    }
}

/// The warning for a tag that matches nothing. It has a hint where a component of the script's own is near.
pub fn unknown_tag(tag: &str, span: Span, bindings: Option<&Bindings>) -> Diagnostic {
    let own = bindings.into_iter().flat_map(|bindings| {
        let variables = bindings.kinds.keys().filter(|name| name.starts_with(char::is_uppercase));
        variables.chain(&bindings.local_components).copied()
    });
    let mut warning = Diagnostic::new("unknown-component", span, format!("No component is known by the name <{tag}>."));
    warning.hint = Dictionary::new(own).nearest(tag).map(|nearest| format!("Did you mean <{nearest}>?"));
    warning
}
