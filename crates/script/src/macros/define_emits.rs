//! `const emit = defineEmits<{ close: [] }>()` becomes `emits: ["close"]` and `const emit = __emit`.

use oxc_ast::ast::{CallExpression, Expression, TSType};
use oxc_span::GetSpan;
use vuelo_types::Resolver;

use super::type_argument;
use crate::block::argument;
use crate::component::Printer;
use crate::setup::Analyzer;

pub struct Emits<'a> {
    pub runtime: Option<&'a Expression<'a>>,
    pub is_assigned: bool,
    ty: Option<&'a TSType<'a>>,
    events: Vec<String>,
}

impl<'a> Analyzer<'_, 'a> {
    pub(super) fn define_emits(&mut self, call: &'a CallExpression<'a>, is_assigned: bool) {
        self.check_once("defineEmits", call, self.setup.emits.is_some());
        self.check_one_form("defineEmits", call);
        self.setup.emits =
            Some(Emits { runtime: argument(call, 0), is_assigned, ty: type_argument(call), events: Vec::new() });
        if is_assigned {
            self.setup.edits.replace(call.span, "__emit");
        }
    }

    pub fn resolve_emits(&mut self, resolver: &mut Resolver) {
        if let Some(Emits { ty: Some(ty), events, .. }) = &mut self.setup.emits {
            match resolver.events(ty) {
                Ok(resolved) => *events = resolved,
                Err(error) => self.findings.errors.push(error),
            }
        }
    }
}

impl Printer<'_, '_, '_> {
    pub fn emits_option(&mut self) {
        let setup = self.setup;
        let declared = setup.emits.as_ref().filter(|emits| emits.runtime.is_some() || !emits.events.is_empty());
        let own = declared.map(|emits| {
            move |printer: &mut Self| match emits.runtime {
                Some(runtime) => printer.copy(runtime.span()),
                None => printer.strings(&emits.events),
            }
        });
        self.option_with_models("emits", own, |printer| {
            printer.strings(setup.models.iter().map(|model| format!("update:{}", model.name)));
        });
    }
}
