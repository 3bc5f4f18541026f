//! Corrects the syntactic pass where Vue's compiler accepts a type and misreads it.
//!
//! That pass notes where it may have missed something, so only those components pay for the evaluator.

use oxc_ast::ast::TSType;
use rustc_hash::FxHashSet;

use crate::corrections::{BOOLEAN_PROP, MERGED_INTERFACE, UNION_PROPS};
use crate::evaluate::Evaluator;
use crate::ir::Type;
use crate::{Prop, Resolver};

/// What the syntactic pass may have missed. The numbers are indexes among the props.
#[derive(Default)]
pub struct Oversights {
    /// The props whose unknown type may be a Boolean.
    pub unread: Vec<usize>,
    /// The required props that a side of a union lacks.
    pub one_sided: Vec<usize>,
    /// Another declaration may add members to one of the interfaces.
    pub is_merged: bool,
}

impl Resolver<'_> {
    pub(crate) fn correct_props(&mut self, ty: &TSType, props: &mut Vec<Prop>, oversights: Oversights) {
        let Oversights { unread, one_sided, is_merged } = oversights;
        let (corrections, span) = (self.component.corrections, self.component.span_of(ty));
        if !one_sided.is_empty() && self.component.checks_required && corrections.make(&UNION_PROPS, span) {
            one_sided.into_iter().for_each(|index| props[index].optional = true);
        }
        if !unread.is_empty() {
            let keys: Vec<_> = unread.iter().map(|&index| &*props[index].key).collect();
            let verdicts = self.ask_again(ty, |evaluator, ty| evaluator.boolean_props(ty, &keys));
            for (index, is_boolean) in unread.into_iter().zip(verdicts) {
                props[index].is_cast = is_boolean && corrections.make(&BOOLEAN_PROP, span);
            }
        }
        if is_merged && let Ok(all) = self.ask_again(ty, |evaluator, ty| evaluator.props(ty)) {
            self.add_merged(ty, props, all, |prop| &prop.key);
        }
    }

    pub(crate) fn casts_model(&mut self, ty: &TSType) -> bool {
        self.ask_again(ty, |evaluator, ty| evaluator.is_boolean_model(ty))
            && self.component.corrections.make(&BOOLEAN_PROP, self.component.span_of(ty))
    }

    pub(crate) fn correct_events(&mut self, ty: &TSType, events: &mut Vec<String>) {
        if let Ok(all) = self.ask_again(ty, |evaluator, ty| evaluator.events(ty)) {
            self.add_merged(ty, events, all, |name| name);
        }
    }

    fn add_merged<T>(&self, ty: &TSType, found: &mut Vec<T>, mut all: Vec<T>, name: impl Fn(&T) -> &String) {
        let known: FxHashSet<_> = found.iter().map(&name).collect();
        all.retain(|member| !known.contains(name(member)));
        if !all.is_empty() && self.component.corrections.make(&MERGED_INTERFACE, self.component.span_of(ty)) {
            found.append(&mut all);
        }
    }

    /// The warnings stay those of the syntactic pass.
    fn ask_again<T>(&mut self, ty: &TSType, ask: impl for<'e> FnOnce(&mut Evaluator<'e>, &'e Type) -> T) -> T {
        let unchecked = std::mem::take(&mut self.files.unchecked);
        let answer = self.evaluate(ty, ask);
        self.files.unchecked = unchecked;
        answer
    }
}
