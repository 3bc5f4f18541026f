//! Maps an expression as Vue's `processExpression` does: the start and end of each word, or of the whole if it has none.

use vuelo_source::text::is_name_byte;
use vuelo_source::{Span, Writer, span_in};
use vuelo_template::expression::Expr;

/// Writes the `pieces` that `expr` became. `written` is its place in the source.
pub fn write(pieces: &[&str], expr: &Expr, written: &str, out: &mut Writer) {
    let is_in_source = expr.text.as_ptr() == written.as_ptr();
    if expr.identifiers.is_empty() || !is_in_source {
        out.mark_slice(written);
        for piece in pieces {
            if is_in_source && piece.contains(':') { write_keys(piece, out) } else { out.push(piece) }
        }
        return out.mark_end(written);
    }
    for piece in pieces {
        let Some(span) = span_in(expr.text, piece) else {
            out.push(piece);
            continue;
        };
        // An empty piece stands before a word's prefix.
        if span.is_empty() && expr.identifiers.binary_search_by_key(&span.start, |word| word.span.start).is_ok() {
            out.mark_slice(piece);
        }
        let words = &expr.identifiers[expr.identifiers.partition_point(|word| word.span.start < span.start)..];
        let mut at = span.start;
        for word in words.iter().take_while(|word| word.span.end <= span.end) {
            write_keys(&expr.text[Span::new(at, word.span.start)], out);
            let name = &expr.text[word.span];
            out.mark_slice(name);
            out.push(name);
            out.mark_end(name);
            at = word.span.end;
        }
        write_keys(&expr.text[Span::new(at, span.end)], out);
    }
}

/// Writes what stands between words. Vue does not map the keys of objects, but they are where a debugger stops.
fn write_keys(text: &str, out: &mut Writer) {
    let mut written = 0;
    for (end, _) in text.bytes().enumerate().filter(|&(_, byte)| byte == b':' || byte == b'(') {
        let start = end - text.as_bytes()[..end].iter().rev().take_while(|&&byte| is_name_byte(byte)).count();
        if start < end {
            out.push(&text[written..start]);
            out.mark_slice(&text[start..]);
            written = start;
        }
    }
    out.push(&text[written..]);
}
