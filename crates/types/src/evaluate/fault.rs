//! Why a type could not be resolved, and how that is put to the author.

use vuelo_source::{Diagnostic, Span};

use super::Evaluator;
use crate::context::Exceeded;
use crate::disk::{self, Tracker};
use crate::ir::{Module, Reference};
use crate::missing::{Missing, TSCONFIG_HINT};
use crate::{MAX_DEPTH, MAX_STEPS};

#[derive(Clone, Copy)]
pub enum Problem<'e> {
    Undeclared,
    /// The importer, and the specifier.
    NoModule(&'e Module, &'e str),
    NotExported(&'e Module, &'e str),
    Unreadable(&'e Module),
    NoMember(&'e str),
    NotObject,
    OpenKeys,
    ComputedKey,
    MixedEvents,
}

#[derive(Clone, Copy)]
pub struct Fault<'e> {
    pub problem: Problem<'e>,
    /// The innermost name that has the problem, and its file.
    pub site: Option<(&'e Module, &'e Reference)>,
    /// The innermost name in the component that leads there.
    pub origin: Option<Span>,
}

impl Fault<'_> {
    pub fn missing(&self) -> Option<Missing> {
        if let Problem::NoModule(importer, source) = self.problem { Some(Missing::new(importer, source)) } else { None }
    }
}

/// Ends an evaluation.
#[derive(Clone, Copy)]
pub enum Stop<'e> {
    Limit(Exceeded),
    Fault(&'e Fault<'e>),
}

impl From<Exceeded> for Stop<'_> {
    fn from(exceeded: Exceeded) -> Self {
        Self::Limit(exceeded)
    }
}

const IGNORE_HINT: &str = "To leave a base type out, so that its properties fall through as attributes, put \
                           `/* @vue-ignore */` before its name.";

impl<'e> Evaluator<'e> {
    pub(super) fn fault(&self, problem: Problem<'e>) -> Stop<'e> {
        Stop::Fault(self.context.arena.alloc(Fault { problem, site: None, origin: None }))
    }

    /// Records that `reference`, in `module`, led to `fault`.
    pub(super) fn trace(&self, fault: &'e Fault<'e>, module: &'e Module, reference: &'e Reference) -> &'e Fault<'e> {
        let site =
            fault.site.or((!module.path.is_empty() && !reference.span.is_empty()).then_some((module, reference)));
        let origin = fault.origin.or(std::ptr::eq(module, self.context.component).then_some(reference.span));
        self.context.arena.alloc(Fault { site, origin, ..*fault })
    }

    #[cold]
    pub(super) fn diagnostic(&mut self, stop: Stop<'e>) -> Diagnostic {
        let fault = match stop {
            Stop::Fault(fault) => fault,
            Stop::Limit(exceeded) => return limit(exceeded, self.span),
        };
        let name = fault.site.map(|(_, reference)| {
            let names = std::iter::once(&reference.name).chain(&reference.members);
            names.map(|name| name.as_str()).collect::<Vec<_>>().join(".")
        });
        let mut subject = name.map_or("this type".to_owned(), |name| format!("`{name}`"));
        if let Some((module, reference)) =
            fault.site.filter(|(module, _)| !std::ptr::eq(*module, self.context.component))
        {
            subject =
                format!("{subject} (at {})", position(module, reference.span.start, &mut self.context.files.tracker));
        }
        let (reason, hint) = match fault.problem {
            Problem::Undeclared => {
                self.context.watch_globals();
                let reason =
                    "it is not declared or imported in that file, nor global in a file that the tsconfig lists";
                match disk::tsconfig_faults(&self.context.component.path, &mut self.context.files.tracker) {
                    Some(faults) => (format!("{reason}{faults}"), TSCONFIG_HINT.to_owned()),
                    None => (
                        reason.to_owned(),
                        format!(
                            "Import it or, if it is global, add its file to the tsconfig's `include`. {IGNORE_HINT}"
                        ),
                    ),
                }
            }
            Problem::NoModule(importer, source) => {
                let (reason, hint) = Missing::new(importer, source).explain(&mut self.context.files.tracker);
                (reason, hint.to_owned())
            }
            Problem::ComputedKey => (
                "the value of a computed key is not known at compile time, and Vue needs the name of each".to_owned(),
                "Write the key out, or make it a `const` that holds a string literal.".to_owned(),
            ),
            Problem::NotExported(module, name) => (
                format!("{} does not export a type called `{name}`", module.path),
                "Check the spelling, and export the type from that file.".to_owned(),
            ),
            Problem::Unreadable(module) => {
                let (reason, offset) = module.error.clone().unwrap_or_default();
                let reason = format!(
                    "its file cannot be read ({}: {})",
                    position(module, offset, &mut self.context.files.tracker),
                    reason.trim_end_matches('.')
                );
                (reason, "Fix that file first.".to_owned())
            }
            Problem::NoMember(name) => (
                format!("there is no member called `{name}`"),
                "Check the spelling, and that it is exported.".to_owned(),
            ),
            Problem::NotObject => (
                "it is not an object type whose keys can be listed".to_owned(),
                format!("Use an interface or an object type, or pass the macro a run-time declaration. {IGNORE_HINT}"),
            ),
            Problem::OpenKeys => (
                "it allows any key, and Vue needs the name of each".to_owned(),
                "List the keys, or read them from `useAttrs()`.".to_owned(),
            ),
            Problem::MixedEvents => {
                let message = "The type of `defineEmits()` has both call signatures and properties.";
                return Diagnostic::new("mixed-emits-type", self.span, message).with_hint(
                    "Write every event as `name: [value: Type]`, or every event as `(event: 'name', value: Type): void`.",
                );
            }
        };
        let message = format!("Cannot resolve {subject}: {reason}.");
        Diagnostic::new("unresolved-type", fault.origin.unwrap_or(self.span), message).with_hint(hint)
    }
}

fn limit(exceeded: Exceeded, span: Span) -> Diagnostic {
    let (message, hint) = match exceeded {
        Exceeded::Depth => (
            format!("This type refers to itself, or leads more than {MAX_DEPTH} types deep."),
            "Look for an alias or an `extends` that leads back to its own declaration.",
        ),
        Exceeded::Steps => (
            format!("This type takes more than {MAX_STEPS} steps to expand."),
            "Look for a template literal or an intersection that multiplies large unions, and list the keys instead.",
        ),
    };
    Diagnostic::new("type-too-complex", span, message).with_hint(hint)
}

/// `path:line`. Modules do not keep their text, so the file is read again.
fn position(module: &Module, offset: u32, tracker: &mut Tracker) -> String {
    let text = disk::decode(tracker.read(&module.path).unwrap_or_default());
    let line = text.bytes().take(offset as usize).filter(|byte| *byte == b'\n').count() + 1;
    format!("{}:{line}", module.path)
}
