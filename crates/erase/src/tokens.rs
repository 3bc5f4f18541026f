//! Finds the keywords and marks that the tree gives no span for.

use vuelo_source::Span;
use vuelo_source::text::{is_js_whitespace, is_word_byte};

/// The words and single marks of `range`, which must hold no literal. Comments are skipped.
pub fn tokens(text: &str, range: Span) -> impl Iterator<Item = Span> {
    let mut rest = &text[range];
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(is_js_whitespace);
            if rest.starts_with("//") {
                rest = rest.split_once(['\n', '\r', '\u{2028}', '\u{2029}'])?.1;
            } else if let Some(comment) = rest.strip_prefix("/*") {
                rest = comment.split_once("*/")?.1;
            } else {
                let word = rest.bytes().take_while(|&byte| is_word_byte(byte)).count();
                let length = word.max(rest.chars().next()?.len_utf8());
                let token = Span::sized(range.end - rest.len() as u32, length as u32);
                rest = &rest[length..];
                return Some(token);
            }
        }
    })
}
