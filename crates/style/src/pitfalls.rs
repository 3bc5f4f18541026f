//! Warnings about CSS that scoping breaks. The output stays Vue's.

use vuelo_source::{Diagnostic, Span};

#[cold]
pub fn dropped_arguments(span: Span, pseudo: &str) -> Diagnostic {
    let message = format!("`{pseudo}()` keeps its first selector only, so the rule will not apply to the others.");
    Diagnostic::new("dropped-selector", span, message)
        .with_hint(format!("Write `{pseudo}(.a), {pseudo}(.b)` for `{pseudo}(.a, .b)`."))
}

#[cold]
pub fn global_with_neighbours(span: Span, pseudo: &str) -> Diagnostic {
    let message = format!("All that stands outside `{pseudo}()` is dropped, so the rule will apply to other elements.");
    Diagnostic::new("dropped-selector", span, message).with_hint(format!(
        "Write `{pseudo}(.a .b)` for a global rule, `.a .b` to scope `.b` alone, or `.a :deep(.b)` to scope `.a` alone."
    ))
}

#[cold]
pub fn leading_universal(span: Span, combinator: &str) -> Diagnostic {
    let message = format!("Scoping drops this `*`, so the selector will start with `{combinator}`.");
    Diagnostic::new("dropped-selector", span, message)
        .with_hint(format!("Write `:where(*) {combinator} …`, or name the parent, as in `.list > * {combinator} …`."))
}

#[cold]
pub fn nested_under_mixed_list(span: Span) -> Diagnostic {
    let message =
        "This rule will not be scoped, even under the plain selectors of its parent, since another has `:deep()`.";
    Diagnostic::new("unscoped-rule", span, message)
        .with_hint("Give the parent's selectors with `:deep()` a rule of their own.")
}

#[cold]
pub fn quoted_keyframes(span: Span) -> Diagnostic {
    let message = "Scoping adds to this name after its closing quote, so browsers will ignore the keyframes.";
    Diagnostic::new("quoted-keyframes", span, message)
        .with_hint("Write the name without quotes, here and where it is used.")
}

#[cold]
pub fn quoted_animation(span: Span) -> Diagnostic {
    let message = "Scoping renames the keyframes but not a name in quotes, so this animation will not run.";
    Diagnostic::new("quoted-keyframes", span, message).with_hint("Write the name without quotes.")
}
