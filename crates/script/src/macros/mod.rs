//! The compiler macros, which count only at the top level of `<script setup>`.

mod define_emits;
mod define_model;
mod define_options;
mod define_props;
mod props_destructure;
mod runtime_props;

use oxc_ast::ast::{CallExpression, ExpressionStatement, TSType, VariableDeclarator};
use oxc_span::GetSpan;

pub use self::define_emits::Emits;
pub use self::define_model::Model;
pub use self::define_props::Props;
use crate::block::named_call;
use crate::setup::Analyzer;

pub fn is_macro(name: &str) -> bool {
    matches!(
        name,
        "defineProps"
            | "withDefaults"
            | "defineEmits"
            | "defineModel"
            | "defineExpose"
            | "defineOptions"
            | "defineSlots"
    )
}

/// What becomes of a variable that a macro initialises.
pub enum Removal<'a> {
    Kept,
    /// Only the rest of the pattern stays, under this name.
    KeptAs(&'a str),
    Removed,
}

fn type_argument<'a>(call: &'a CallExpression<'a>) -> Option<&'a TSType<'a>> {
    call.type_arguments.as_ref()?.params.first()
}

impl<'a> Analyzer<'_, 'a> {
    /// Returns whether the statement is removed.
    pub fn macro_statement(&mut self, statement: &'a ExpressionStatement<'a>) -> bool {
        let Some((name, call)) = named_call(statement.expression.get_inner_expression()) else { return false };
        match name {
            "defineProps" | "withDefaults" => _ = self.define_props(name, call, None),
            "defineEmits" => self.define_emits(call, false),
            "defineOptions" => self.define_options(call),
            "defineSlots" => self.define_slots(call),
            "defineModel" => {
                self.define_model(call);
                return false;
            }
            "defineExpose" => {
                let was_called = std::mem::replace(&mut self.setup.exposes, true);
                self.check_once(name, call, was_called);
                self.setup.edits.replace(call.callee.span(), "__expose");
                return false;
            }
            _ => return false,
        }
        self.setup.edits.replace(statement.span, self.setup.block.remainder(statement.span));
        true
    }

    pub fn macro_declarator(&mut self, declarator: &'a VariableDeclarator<'a>) -> Removal<'a> {
        match declarator.init.as_ref().and_then(|init| named_call(init.get_inner_expression())) {
            Some((name @ ("defineProps" | "withDefaults"), call)) => {
                return self.define_props(name, call, Some(&declarator.id));
            }
            Some(("defineEmits", call)) => self.define_emits(call, true),
            Some(("defineModel", call)) => self.define_model(call),
            Some(("defineSlots", call)) => {
                self.define_slots(call);
                self.setup.uses_slots = true;
                self.setup.edits.replace(call.span, "_useSlots()");
            }
            Some(("defineOptions", call)) => {
                self.error(
                    "macro-usage",
                    call.span,
                    "`defineOptions()` has no value to assign.",
                    "Call it as a statement of its own.",
                );
            }
            _ => {}
        }
        Removal::Kept
    }

    fn define_slots(&mut self, call: &CallExpression) {
        let was_called = std::mem::replace(&mut self.setup.declares_slots, true);
        self.check_once("defineSlots", call, was_called);
        if !call.arguments.is_empty() {
            self.error(
                "macro-usage",
                call.span,
                "`defineSlots()` takes no arguments.",
                "Describe the slots in a type argument.",
            );
        }
    }

    fn check_once(&mut self, name: &str, call: &CallExpression, was_called: bool) {
        if was_called {
            self.error(
                "duplicate-macro",
                call.span,
                format!("`{name}()` can be called only once."),
                "Merge the two calls.",
            );
        }
    }

    fn check_one_form(&mut self, name: &str, call: &CallExpression) {
        if call.type_arguments.is_some() && !call.arguments.is_empty() {
            self.error(
                "macro-usage",
                call.span,
                format!("`{name}()` takes a type or a value, not both."),
                "Remove one of them.",
            );
        }
    }
}
