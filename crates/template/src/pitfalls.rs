//! Warns where Vue's output, which we keep, silently does something other than what the template says.

use vuelo_source::{Diagnostic, Span, span_in};

use crate::ast::{Element, Kind};
use crate::{Expr, Problems};

/// In `function tick() { tick() }`, the second name becomes `_ctx.tick`. A name that `stays_bare` is unharmed.
#[inline]
pub fn warn_of_missed_local(expr: &Expr, stays_bare: impl FnOnce(&str) -> bool, problems: &mut Problems) {
    let Some(span) = expr.missed_local else { return };
    let name = &expr.text[span];
    if stays_bare(name) {
        return;
    }
    let message = format!("This `{name}` will be looked up on the component, and not be the one declared here.");
    let hint = "Vue does not see this kind of declaration in a template. Move the code into a function of the script.";
    problems.warnings.push(Diagnostic::new("missed-local", expr.place_of(span), message).with_hint(hint));
}

/// In a `srcset` that it rewrites, Vue's `transformSrcset` splits `./a,b.png` in two, where a browser reads one URL.
pub fn warn_of_srcset_comma(srcset: &str, source: &str, attribute: Span, problems: &mut Problems) {
    // <https://html.spec.whatwg.org/multipage/images.html#parsing-a-srcset-attribute>
    let mut rest = srcset;
    while !rest.is_empty() {
        rest = rest.trim_start_matches(|next: char| next == ',' || next.is_ascii_whitespace());
        let (word, after) = rest.split_at(rest.find(|next: char| next.is_ascii_whitespace()).unwrap_or(rest.len()));
        let url = word.trim_end_matches(',');
        rest = if url.len() < word.len() { after } else { after.split_once(',').map_or("", |(_, later)| later) };
        // Vue mends the first comma of a data URL, and in `./a.png,./b.png` two URLs are what is meant.
        let mut parts = url.split(',').skip(1 + usize::from(crate::assets::is_data(url)));
        if parts.any(|part| !["./", "../", "/", "@/", "~"].iter().any(|start| part.starts_with(start))) {
            let message = "This URL will be split at its comma into two images.";
            let warning = Diagnostic::new("srcset-comma", span_in(source, url).unwrap_or(attribute), message);
            problems
                .warnings
                .push(warning.with_hint("Write `%2C` for a comma in a URL, and a space after one between URLs."));
        }
    }
}

/// For `<option>a</option>` under `v-model`, Vue's `ssrTransformModel` compares the model with `null`, not with `"a"`.
pub fn warn_of_option_without_value(option: &Element, problems: &mut Problems) {
    // A disabled option is a placeholder, which an empty model is meant to select.
    if option.prop("disabled").is_some_and(|disabled| disabled.kind == Kind::Attribute) {
        return;
    }
    let message = "This <option> has no `value`, so the server will not select it when the model equals its text.";
    let warning = Diagnostic::new("option-without-value", Span::new(option.span.start, option.content.start), message);
    problems.warnings.push(warning.with_hint("Give it a `value` or a `:value`."));
}
