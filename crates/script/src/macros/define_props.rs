//! `const props = withDefaults(defineProps<T>(), defaults)` becomes the `props` option and `const props = __props`.

use oxc_ast::ast::{BindingPattern, CallExpression, Expression, TSType};
use vuelo_source::{Binding, Bindings};
use vuelo_types::{Prop, Resolver};

use super::props_destructure::Destructure;
use super::{Removal, type_argument};
use crate::block::{argument, named_call};
use crate::options_object::listed_names;
use crate::setup::Analyzer;

pub struct Props<'a> {
    pub runtime: Option<&'a Expression<'a>>,
    /// The second argument of `withDefaults`.
    pub defaults: Option<&'a Expression<'a>>,
    pub destructure: Option<Destructure<'a>>,
    pub(super) resolved: Vec<Prop>,
    ty: Option<&'a TSType<'a>>,
}

impl<'a> Props<'a> {
    pub fn add_bindings(&self, bindings: &mut Bindings<'a>) {
        bindings.kinds.extend(self.runtime.into_iter().flat_map(listed_names).map(|name| (name, Binding::Props)));
        for entry in self
            .destructure
            .iter()
            .flat_map(|destructure| &destructure.entries)
            .filter(|entry| entry.local != entry.key)
        {
            bindings.kinds.insert(entry.local, Binding::PropsAliased);
            bindings.prop_aliases.insert(entry.local, entry.key);
        }
    }
}

impl<'a> Analyzer<'_, 'a> {
    pub(super) fn define_props(
        &mut self,
        name: &str,
        outer: &'a CallExpression<'a>,
        target: Option<&'a BindingPattern<'a>>,
    ) -> Removal<'a> {
        let has_defaults = name == "withDefaults";
        let Some(call) = (if has_defaults { self.call_inside_defaults(outer) } else { Some(outer) }) else {
            return Removal::Kept;
        };
        self.check_once("defineProps", call, self.setup.props.is_some());
        self.check_one_form("defineProps", call);
        let destructure = match target {
            Some(BindingPattern::ObjectPattern(pattern)) if has_defaults => {
                let message = "Props that are destructured from `withDefaults()` are not reactive.";
                let hint = "Put the defaults in the pattern: `const { size = 1 } = defineProps<…>()`.";
                self.findings.warnings.push(self.problem("defaults-with-destructure", pattern.span, message, hint));
                None
            }
            Some(BindingPattern::ObjectPattern(pattern)) => self.destructure(pattern, outer),
            _ => None,
        };
        let removal = match &destructure {
            Some(destructure) => destructure.rest.map_or(Removal::Removed, Removal::KeptAs),
            None if target.is_some() => {
                self.setup.edits.replace(outer.span, "__props");
                Removal::Kept
            }
            None => Removal::Removed,
        };
        let defaults = argument(outer, 1).filter(|_| has_defaults);
        self.setup.props = Some(Props {
            runtime: argument(call, 0),
            defaults,
            destructure,
            resolved: Vec::new(),
            ty: type_argument(call),
        });
        removal
    }

    fn call_inside_defaults(&mut self, outer: &'a CallExpression<'a>) -> Option<&'a CallExpression<'a>> {
        let message = match argument(outer, 0).and_then(named_call) {
            Some(("defineProps", call)) if !call.arguments.is_empty() => {
                "`withDefaults()` is for props declared by a type."
            }
            Some(("defineProps", _)) if outer.arguments.len() < 2 => {
                "`withDefaults()` needs the defaults as its second argument."
            }
            Some(("defineProps", call)) => return Some(call),
            _ => "The first argument of `withDefaults()` must be the `defineProps()` call itself.",
        };
        self.error("macro-usage", outer.span, message, "Write `withDefaults(defineProps<Props>(), { size: 1 })`.");
        None
    }

    pub fn resolve_props(&mut self, resolver: &mut Resolver, bindings: &mut Bindings<'a>) {
        let Some(Props { ty: Some(ty), resolved, .. }) = &mut self.setup.props else { return };
        match resolver.props(ty) {
            Ok(props) => *resolved = props,
            Err(error) => self.findings.errors.push(error),
        }
        for prop in resolved {
            bindings.kinds.entry(self.arena.alloc_str(&prop.key)).or_insert(Binding::Props);
        }
        self.check_default_types();
    }
}
