//! The `v-bind()` expressions of the styles, which reach the script's variables as template expressions do.

use vuelo_template::CssVar;

use crate::ir::{Build, Js};
use crate::transform::Context;

impl<'a> Context<'a> {
    /// `{ "name": (expression), … }`
    pub fn css_vars_object(&mut self, variables: &[CssVar<'a>]) -> Js<'a> {
        let mut parts = vec![Js::Raw("{")];
        for variable in variables {
            let expr = self.parse(variable.expression);
            // Vue reads the whole object as one expression, where a global is never a script's variable.
            let is_global = vuelo_template::expression::is_global(expr.text) || expr.text == "require";
            let value = if is_global { Js::Raw(expr.text) } else { Js::Code(self.code(expr)) };
            parts.extend([Js::Raw("\n  "), Js::Raw(variable.key), Js::Raw(": ("), value, Js::Raw("),")]);
        }
        parts.push(Js::Raw("\n}"));
        self.arena.joined(&parts)
    }
}
