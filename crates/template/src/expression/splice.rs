//! Copies an expression without its types, and has a back end write each name that must reach a variable.

use vuelo_source::Span;

use super::{Expr, Identifier, Usage};
use crate::backend::Options;
use crate::corrections::LET_WRITE;

/// How deep a back end lets [`Splicer::repeat`] nest. Each `let` in `a = b = c = …` doubles the text.
pub const MAX_REPEAT_DEPTH: u32 = 12;

/// What [`splice`] needs from a back end.
pub trait Splicer<'a> {
    /// Writes a piece of the author's text.
    fn copy(&mut self, text: &'a str);

    /// Writes generated text.
    fn push(&mut self, text: &'a str);

    /// Comes first for each variable. True if nothing is left to do: it stays as written, or has been replaced.
    fn intercept(&mut self, name: &'a str, span: Span, cursor: &mut Cursor<'a>) -> bool;

    /// Whether `name` is a `let` that the code uses directly, so that a write must allow for a ref and for a plain value.
    fn is_let(&self, name: &str) -> bool;

    /// Writes `_isRef(name) ? `.
    fn test_for_ref(&mut self, name: &'a str);

    /// Writes `_unref`.
    fn unref(&mut self);

    /// The template's options.
    fn options(&self) -> &Options<'a>;

    /// Splices `range` of `expr` one more time. False if that nests too deeply.
    fn repeat(&mut self, expr: &'a Expr<'a>, range: Span) -> bool;

    /// Writes the code that reaches the variable `name`, after its key if it is a shorthand property.
    fn variable(&mut self, name: &'a str, identifier: Identifier);
}

/// How far an expression has been copied.
pub struct Cursor<'a> {
    expr: &'a Expr<'a>,
    at: u32,
    next_erasure: usize,
}

impl<'a> Cursor<'a> {
    /// Copies up to `span`, and skips it, so that `out` can write something in its place.
    #[inline]
    pub fn replace(&mut self, span: Span, out: &mut impl Splicer<'a>) {
        self.copy_to(span.start, out);
        self.at = span.end;
    }

    fn copy_to(&mut self, end: u32, out: &mut impl Splicer<'a>) {
        while let Some(edit) = self.expr.erasures.get(self.next_erasure).filter(|edit| edit.span.end <= end) {
            self.next_erasure += 1;
            if edit.span.start >= self.at {
                out.copy(&self.expr.text[Span::new(self.at, edit.span.start)]);
                out.push(edit.text);
                self.at = edit.span.end;
            }
        }
        if self.at < end {
            out.copy(&self.expr.text[Span::new(self.at, end)]);
            self.at = end;
        }
    }
}

/// Writes `range` of `expr` to `out`. False if a [`Splicer::repeat`] gave up.
pub fn splice<'a>(expr: &'a Expr<'a>, range: Span, out: &mut impl Splicer<'a>) -> bool {
    let next_erasure = expr.erasures.partition_point(|edit| edit.span.start < range.start);
    let mut cursor = Cursor { expr, at: range.start, next_erasure };
    for &identifier in expr.identifiers_in(range) {
        let Identifier { span, usage, is_shorthand } = identifier;
        if usage == Usage::Name || span.start < cursor.at {
            continue;
        }
        let name = &expr.text[span];
        if out.intercept(name, span, &mut cursor) {
            continue;
        }
        match usage {
            // `a = b` becomes `_isRef(a) ? a.value = b : a = b`.
            Usage::Assigned { whole, operator, value_start } if out.is_let(name) => {
                cursor.copy_to(whole.start, out);
                out.test_for_ref(name);
                [name, ".value ", operator.as_str(), " "].into_iter().for_each(|text| out.push(text));
                if !out.repeat(expr, Span::new(value_start, whole.end)) {
                    return false;
                }
                out.push(" : ");
                cursor.copy_to(span.end, out);
            }
            // `a++` becomes `_isRef(a) ? a.value++ : a++`.
            Usage::Updated { whole, operator, is_prefix, is_operand } if out.is_let(name) => {
                cursor.replace(whole, out);
                // Vue's `processExpression` prints `b && a++` as `b && _isRef(a) ? …`. A call groups it, and unlike a
                // parenthesis it cannot continue the line before.
                let is_grouped = is_operand && out.options().corrects(&LET_WRITE, expr.place_of(whole));
                if is_grouped {
                    out.unref();
                    out.push("(");
                }
                out.test_for_ref(name);
                let (before, after) = if is_prefix { (operator.as_str(), "") } else { ("", operator.as_str()) };
                [before, name, ".value", after, " : ", before, name, after].into_iter().for_each(|text| out.push(text));
                if is_grouped {
                    out.push(")");
                }
            }
            // In `[a] = b`, Vue's `processExpression` leaves `a` as it is, which replaces a ref.
            Usage::Destructured if out.is_let(name) && corrects_target(name, expr.place_of(span), out.options()) => {
                cursor.replace(span, out);
                if is_shorthand {
                    [name, ": "].into_iter().for_each(|text| out.push(text));
                }
                out.push("(");
                out.test_for_ref(name);
                [name, " : { set value(_", name, ") { ", name, " = _", name, " } }).value"]
                    .into_iter()
                    .for_each(|text| out.push(text));
            }
            _ => {
                cursor.replace(span, out);
                out.variable(name, identifier);
            }
        }
    }
    cursor.copy_to(range.end, out);
    true
}

fn corrects_target(name: &str, place: Span, options: &Options) -> bool {
    !options.bindings.is_some_and(|bindings| bindings.plain_lets.contains(name)) && options.corrects(&LET_WRITE, place)
}
