//! The `v-bind()` expressions of the styles, which reach the script's variables as template expressions do.

use vuelo_template::Problems;
use vuelo_template::names::is_ambient;

use crate::helpers::Helpers;
use crate::ir::{Build, Js};
use crate::state::{Input, Scopes};
use crate::transform::rewrite::rewrite;

/// `{ "name": (expression), … }`
pub fn css_vars_object<'a>(input: &Input<'a>, helpers: &mut Helpers<'a>, problems: &mut Problems) -> Js<'a> {
    let scopes = &Scopes::new(input);
    let mut parts = vec![Js::Raw("{")];
    for variable in input.options.css_vars {
        // Beside a preprocessor's HTML, the styles are no part of the template's text.
        let is_apart = vuelo_source::span_in(input.source, variable.expression).is_none();
        let input = &Input { source: if is_apart { variable.expression } else { input.source }, ..*input };
        let expr = input.parse(variable.expression, problems);
        // Vue's `genCssVarsCode` reads the whole object as one expression, so `v-bind(Map)` is never a script's `Map`.
        let value = if is_ambient(expr.text) {
            Js::Raw(expr.text)
        } else {
            Js::Code(rewrite(expr, input, scopes, helpers, problems))
        };
        parts.extend([Js::Raw("\n  "), Js::Raw(variable.key), Js::Raw(": ("), value, Js::Raw("),")]);
    }
    parts.push(Js::Raw("\n}"));
    input.arena.joined(&parts)
}
