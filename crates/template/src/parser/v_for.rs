//! Takes `(value, key, index) in source` apart.

use vuelo_source::text::{is_js_whitespace, trim};
use vuelo_source::{Span, span_in};

use super::Parser;
use crate::ast::{Loop, Value};
use crate::errors::Problem;
use crate::expression::Grammar;

impl<'a> Parser<'a> {
    pub(super) fn v_for(&mut self, text: &'a str, place: Span) -> Value<'a> {
        let Some((aliases, source)) = split_at_keyword(text) else {
            self.report(Problem::MalformedFor, place);
            return Value::None;
        };
        let aliases = split_aliases(aliases);
        if (0..2).any(|at| must_be_last(aliases[at]) && aliases[at + 1..].iter().any(|later| !later.is_empty())) {
            self.report(Problem::InvalidExpression, place);
        }
        let mut parse =
            |part, grammar| self.expressions.parse(part, span_in(self.source, part).unwrap_or(place), grammar);
        let aliases = aliases.map(|alias| (!alias.is_empty()).then(|| parse(alias, Grammar::Parameters)));
        let source = parse(source, Grammar::Expression);
        Value::Loop(self.arena.alloc(Loop { aliases, source }))
    }
}

/// `a,` and `...a` are valid parameter lists, but nothing can follow them.
fn must_be_last(alias: &str) -> bool {
    let last = trim(alias.rsplit(',').next().unwrap_or_default());
    alias.ends_with(',') || last.starts_with("...") && !last.ends_with(['}', ']'])
}

fn split_at_keyword(text: &str) -> Option<(&str, &str)> {
    text.match_indices(is_js_whitespace).find_map(|(at, space)| {
        let rest = &text[at + space.len()..];
        let source = rest.strip_prefix("in").or_else(|| rest.strip_prefix("of"))?;
        (source.starts_with(is_js_whitespace) && !trim(source).is_empty()).then(|| (trim(&text[..at]), trim(source)))
    })
}

fn split_aliases(text: &str) -> [&str; 3] {
    let text = text.strip_prefix('(').unwrap_or(text);
    let text = text.strip_suffix(')').unwrap_or(text);
    // Commas before the last closing bracket belong to the value's pattern.
    let pattern_end = text.rfind(['}', ']']).map_or(0, |at| at + 1);
    let mut commas = text[pattern_end..].rmatch_indices(',').map(|(at, _)| pattern_end + at);
    match (commas.next(), commas.next()) {
        (Some(second), Some(first)) => [&text[..first], &text[first + 1..second], &text[second + 1..]],
        (Some(only), None) => [&text[..only], &text[only + 1..], ""],
        _ => [text, "", ""],
    }
    .map(trim)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_patterns_from_the_key_and_index() {
        assert_eq!(split_at_keyword("index of\n list"), Some(("index", "list")));
        assert_eq!(split_at_keyword("item in "), None);
        assert_eq!(split_aliases("({ a, b }, key, i)"), ["{ a, b }", "key", "i"]);
        assert_eq!(split_aliases("(, key)"), ["", "key", ""]);
    }
}
