//! `defineOptions({ inheritAttrs: false })` is merged into the component.

use oxc_ast::ast::{CallExpression, Expression};
use vuelo_source::text::capitalize;

use crate::block::argument;
use crate::options_object::{as_object, properties, word_key};
use crate::setup::Analyzer;

impl<'a> Analyzer<'_, 'a> {
    pub(super) fn define_options(&mut self, call: &'a CallExpression<'a>) {
        self.check_once("defineOptions", call, self.setup.options.is_some());
        if call.type_arguments.is_some() {
            self.error("macro-usage", call.span, "`defineOptions()` takes no type argument.", "Remove it.");
        }
        self.setup.options = argument(call, 0).map(Expression::get_inner_expression);
        for property in self.setup.options.and_then(as_object).into_iter().flat_map(properties) {
            if let Some(name @ ("props" | "emits" | "expose" | "slots")) = word_key(property) {
                let hint = format!("Use `define{}()`.", capitalize(name));
                self.error(
                    "macro-usage",
                    property.span,
                    format!("`{name}` cannot be declared in `defineOptions()`."),
                    &hint,
                );
            }
        }
    }
}
