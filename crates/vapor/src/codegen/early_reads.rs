//! Which repeated reads cannot be made at the start of their effect, where Vue's `processExpressions` puts them all.

use rustc_hash::FxHashSet;
use vuelo_source::Binding;

use super::Printer;
use super::occurrences::{Occurrences, Subject};

pub struct EarlyReads<'e, 't, 'a, 's> {
    p: &'e Printer<'t, 'a, 's>,
    /// The variables that the effect takes a member of in any case.
    objects: FxHashSet<&'a str>,
}

impl<'e, 't, 'a, 's> EarlyReads<'e, 't, 'a, 's> {
    pub fn new(p: &'e Printer<'t, 'a, 's>, found: &Occurrences<'a>) -> Self {
        let objects = found.subjects.iter().filter(|(_, subject)| subject.is_object).map(|(&name, _)| name);
        let has_guards = found.subjects.values().any(|subject| !subject.is_variable && !subject.is_unconditional);
        Self { p, objects: if has_guards { objects.collect() } else { FxHashSet::default() } }
    }

    /// Whether a local for `subject`, whose text is `text`, would throw where the template does not.
    pub fn would_throw(&self, text: &str, subject: &Subject) -> bool {
        if subject.is_variable {
            // The `i` of `list.map((i) => a[i] + b[i])`.
            return !subject.is_free;
        }
        subject.has_local || (!subject.is_unconditional && !self.is_harmless(text, subject))
    }

    /// Whether it is one step from a variable, and that either holds an object or is followed by `?.`.
    fn is_harmless(&self, text: &str, subject: &Subject) -> bool {
        let Some(&first) = subject.names.first().filter(|span| span.start == 0) else { return false };
        let (name, step) = (&text[first], &text[first.end as usize..]);
        let options = &self.p.template.options;
        let is_object = || match options.binding(name) {
            _ if self.objects.contains(name) => true,
            _ if self.p.scope.get(name).is_some() => false,
            Some(binding) => binding.is_const() || binding == Binding::SetupReactiveConst,
            None => name.starts_with('$'),
        };
        step.is_empty() || (subject.is_one_step && (step.starts_with("?.") || is_object()))
    }
}
