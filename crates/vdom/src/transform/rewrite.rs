//! Makes each name in an expression reach its variable.
//!
//! `count + 1` becomes `_ctx.count + 1`, `$setup.count + 1` or, inside `setup`, `count.value + 1`.

use oxc_allocator::ArenaVec;
use vuelo_source::text::{props_access, quoted};
use vuelo_source::{Binding, Diagnostic, Span};
use vuelo_template::expression::{Expr, Identifier, Shape, Usage, is_global};
use vuelo_template::names::{Reach, check_strictness};

use super::Context;
use crate::helpers::Helper;
use crate::ir::{Code, Constancy, Origin};

/// `a = b = c = …` doubles with each `let`, since each assignment is written for a ref and for a plain value.
const MAX_NESTED_ASSIGNMENTS: u32 = 12;

struct Output<'a> {
    pieces: ArenaVec<'a, &'a str>,
    variables: ArenaVec<'a, &'a str>,
    calls_unref: bool,
    calls_is_ref: bool,
}

/// Copies an expression's text without its types.
struct Cursor<'a> {
    expr: &'a Expr<'a>,
    at: u32,
    next_erasure: usize,
}

impl<'a> Cursor<'a> {
    fn copy_to(&mut self, end: u32, out: &mut Output<'a>) {
        while let Some(edit) = self.expr.erasures.get(self.next_erasure).filter(|edit| edit.span.end <= end) {
            self.next_erasure += 1;
            if edit.span.start >= self.at {
                out.pieces.extend([&self.expr.text[Span::new(self.at, edit.span.start)], edit.text]);
                self.at = edit.span.end;
            }
        }
        if self.at < end {
            out.pieces.push(&self.expr.text[Span::new(self.at, end)]);
            self.at = end;
        }
    }
}

impl<'a> Context<'a> {
    pub fn code(&mut self, expr: &'a Expr<'a>) -> &'a Code<'a> {
        let pieces = self.arena.vec(4);
        let mut out = Output { pieces, variables: self.arena.vec(0), calls_unref: false, calls_is_ref: false };
        let rewrites = self.rewrites_names();
        if rewrites {
            check_strictness(expr, &mut self.problems);
        }
        let constancy = if expr.shape == Shape::Word && rewrites {
            self.word(expr, &mut out)
        } else {
            if vuelo_source::span_in(self.source, expr.text).is_none() {
                // Text with decoded entities is a copy, so all of it maps to where it starts.
                out.pieces.extend(self.source.get(expr.span.start as usize..expr.span.start as usize));
            }
            self.splice(expr, Span::sized(0, expr.text.len() as u32), 0, &mut out);
            if expr.is_constant && rewrites { Constancy::Literal } else { Constancy::Varies }
        };
        if expr.ends_in_comment {
            out.pieces.push("\n");
        }
        self.arena.alloc(Code {
            pieces: out.pieces.into_arena_slice(),
            constancy,
            is_compound: rewrites && !expr.identifiers.is_empty(),
            origin: Origin::Written(expr),
            variables: out.variables.into_arena_slice(),
            calls_unref: out.calls_unref,
            calls_is_ref: out.calls_is_ref,
        })
    }

    fn word(&mut self, expr: &'a Expr<'a>, out: &mut Output<'a>) -> Constancy {
        let name = expr.text;
        let kept = if !expr.declared.is_empty() || self.scope.contains(name) {
            Constancy::Varies
        } else if matches!(name, "true" | "false" | "null" | "this") {
            Constancy::Literal
        } else {
            let binding = self.binding(name);
            if binding.is_some() || !is_global(name) {
                // The name of a same-name binding may be a camelized copy, so its place comes from the span.
                out.pieces
                    .push(self.source.get(expr.span.start as usize..expr.span.start as usize).unwrap_or_default());
                self.access(name, binding, Usage::Read, out);
                return if binding.is_some_and(Binding::is_const) { Constancy::SkipsPatch } else { Constancy::Varies };
            }
            Constancy::Cacheable
        };
        out.pieces.push(name);
        kept
    }

    /// Returns false if it gave up, with an error.
    fn splice(&mut self, expr: &'a Expr<'a>, range: Span, depth: u32, out: &mut Output<'a>) -> bool {
        let next_erasure = expr.erasures.partition_point(|edit| edit.span.start < range.start);
        let mut cursor = Cursor { expr, at: range.start, next_erasure };
        let identifiers = if self.rewrites_names() { expr.identifiers } else { &[] };
        let identifiers = &identifiers[identifiers.partition_point(|id| id.span.start < range.start)..];
        for &Identifier { span, usage, is_shorthand } in identifiers.iter().take_while(|id| id.span.end <= range.end) {
            if usage == Usage::Name || span.start < cursor.at {
                continue;
            }
            let name = &expr.text[span];
            if self.scope.contains(name) {
                continue;
            }
            if is_global(name) || name == "require" {
                // An import of that name would be what this reaches.
                out.variables.push(name);
                continue;
            }
            let binding = self.binding(name);
            let may_be_plain = self.options.inline && binding == Some(Binding::SetupLet);
            match usage {
                Usage::Assigned { .. } if may_be_plain && depth == MAX_NESTED_ASSIGNMENTS => {
                    let message = format!("More than {depth} assignments to `let` variables are nested here.");
                    self.problems.errors.push(
                        Diagnostic::new("nesting-too-deep", expr.span, message)
                            .with_hint("Assign in a function of the script."),
                    );
                    return false;
                }
                Usage::Assigned { whole, operator, value_start } if may_be_plain => {
                    cursor.copy_to(whole.start, out);
                    self.test_for_ref(name, out);
                    out.pieces.extend([name, ".value ", operator.as_str(), " "]);
                    if !self.splice(expr, Span::new(value_start, whole.end), depth + 1, out) {
                        return false;
                    }
                    out.pieces.push(" : ");
                }
                Usage::Updated { whole, operator, is_prefix } if may_be_plain => {
                    cursor.copy_to(whole.start, out);
                    self.test_for_ref(name, out);
                    let (before, after) = if is_prefix { (operator.as_str(), "") } else { ("", operator.as_str()) };
                    out.pieces.extend([before, name, ".value", after, " : ", before, name, after]);
                    cursor.at = whole.end;
                }
                _ => {
                    cursor.copy_to(span.start, out);
                    if is_shorthand {
                        out.pieces.extend([name, ": "]);
                    }
                    out.pieces.push(&name[..0]);
                    self.access(name, binding, usage, out);
                    cursor.at = span.end;
                }
            }
        }
        cursor.copy_to(range.end, out);
        true
    }

    fn test_for_ref(&mut self, name: &'a str, out: &mut Output<'a>) {
        self.helper(Helper::IsRef);
        out.calls_is_ref = true;
        out.pieces.extend(["_isRef(", name, ") ? "]);
    }

    fn access(&mut self, name: &'a str, binding: Option<Binding>, usage: Usage, out: &mut Output<'a>) {
        let inline = self.options.inline;
        let reach = Reach::of(name, binding, inline, usage);
        let (before, after) = match reach {
            Reach::AliasedProp => {
                let prop = self.options.bindings.and_then(|bindings| bindings.prop_aliases.get(name)).unwrap_or(&name);
                let access = if inline { props_access(prop) } else { format!("$props[{}]", quoted(prop)) };
                return out.pieces.push(self.arena.str(access));
            }
            Reach::Prop => (if inline { "__props." } else { "$props." }, ""),
            Reach::Data => ("$data.", ""),
            Reach::Options => ("$options.", ""),
            Reach::Instance => ("_ctx.", ""),
            Reach::SetupState => ("$setup.", ""),
            Reach::RefValue => ("", ".value"),
            Reach::Unref => {
                self.helper(Helper::Unref);
                out.calls_unref = true;
                if usage == Usage::Read { ("_unref(", ")") } else { ("(_unref(", "))") }
            }
            Reach::Variable => ("", ""),
        };
        if matches!(reach, Reach::Variable | Reach::RefValue | Reach::Unref) {
            out.variables.push(name);
        }
        out.pieces.extend([before, name, after].into_iter().filter(|piece| !piece.is_empty()));
    }
}
