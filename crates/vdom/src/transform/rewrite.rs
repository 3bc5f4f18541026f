//! Makes each name in an expression reach its variable.
//!
//! `count + 1` becomes `_ctx.count + 1`, `$setup.count + 1` or, inside `setup`, `count.value + 1`.

use oxc_allocator::ArenaVec;
use vuelo_source::text::{props_access, quoted};
use vuelo_source::{Binding, Diagnostic, Span};
use vuelo_template::Problems;
use vuelo_template::expression::{Expr, Identifier, Shape, Usage, is_global};
use vuelo_template::names::{Reach, check_deletions, check_strictness};
use vuelo_template::pitfalls::warn_of_missed_local;

use crate::helpers::{Helper, Helpers};
use crate::ir::{Code, Constancy, Origin};
use crate::state::{Input, Scopes};

/// `a = b = c = …` doubles with each `let`, since each assignment is written for a ref and for a plain value.
const MAX_NESTED_ASSIGNMENTS: u32 = 12;

struct Rewriter<'t, 'a> {
    input: &'t Input<'a>,
    scopes: &'t Scopes<'a>,
    problems: &'t mut Problems,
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
    fn copy_to(&mut self, end: u32, pieces: &mut ArenaVec<'a, &'a str>) {
        while let Some(edit) = self.expr.erasures.get(self.next_erasure).filter(|edit| edit.span.end <= end) {
            self.next_erasure += 1;
            if edit.span.start >= self.at {
                pieces.extend([&self.expr.text[Span::new(self.at, edit.span.start)], edit.text]);
                self.at = edit.span.end;
            }
        }
        if self.at < end {
            pieces.push(&self.expr.text[Span::new(self.at, end)]);
            self.at = end;
        }
    }
}

pub fn rewrite<'a>(
    expr: &'a Expr<'a>,
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    problems: &mut Problems,
) -> &'a Code<'a> {
    let rewrites = input.rewrites_names();
    if rewrites {
        let stays_bare = |name: &str| {
            scopes.contains(name)
                || is_global(name)
                || Reach::of(name, input.binding(name), input.options.is_inline(), Usage::Read) == Reach::Variable
        };
        check_strictness(expr, problems);
        check_deletions(expr, stays_bare, problems);
        warn_of_missed_local(expr, stays_bare, problems);
    }
    let (pieces, variables) = (input.arena.vec(4), input.arena.vec(0));
    let mut out = Rewriter { input, scopes, problems, pieces, variables, calls_unref: false, calls_is_ref: false };
    let start = || input.source.get(expr.span.start as usize..expr.span.start as usize);
    let finished = input.changed.and_then(|tree| tree.finished(expr));
    let constancy = if let Some(finished) = finished {
        out.pieces.extend(start());
        out.copy_finished(expr);
        [Constancy::Varies, Constancy::SkipsPatch, Constancy::Cacheable, Constancy::Literal]
            [usize::from(finished.const_type)]
    } else if expr.shape != Shape::Word || !rewrites {
        if vuelo_source::span_in(input.source, expr.text).is_none() {
            // Text with decoded entities is a copy, so all of it maps to where it starts.
            out.pieces.extend(start());
        }
        out.splice(expr, Span::sized(0, expr.text.len() as u32), 0);
        if expr.is_constant && rewrites { Constancy::Literal } else { Constancy::Varies }
    } else {
        match Word::of(expr, input, scopes) {
            Word::Kept(constancy) => {
                out.pieces.push(expr.text);
                constancy
            }
            Word::Outer(binding) => {
                // The name of a same-name binding may be a camelized copy, so its place comes from the span.
                out.pieces.push(start().unwrap_or_default());
                out.access(expr.text, binding, Usage::Read);
                if binding.is_some_and(Binding::is_const) { Constancy::SkipsPatch } else { Constancy::Varies }
            }
        }
    };
    if expr.ends_in_comment {
        out.pieces.push("\n");
    }
    if out.calls_unref {
        helpers.request(Helper::Unref);
    }
    if out.calls_is_ref {
        helpers.request(Helper::IsRef);
    }
    input.arena.alloc(Code {
        pieces: out.pieces.into_arena_slice(),
        constancy,
        is_compound: finished.map_or(rewrites && !expr.identifiers.is_empty(), |finished| finished.is_compound),
        origin: Origin::Written(expr),
        variables: out.variables.into_arena_slice(),
        calls_unref: out.calls_unref,
        calls_is_ref: out.calls_is_ref,
    })
}

/// Whether [`rewrite`] would give simple code with the text of `expr`.
pub fn stays_as_written(expr: &Expr, input: &Input, scopes: &Scopes) -> bool {
    if expr.shape != Shape::Word || !input.rewrites_names() {
        return (expr.identifiers.is_empty() || !input.rewrites_names())
            && expr.erasures.is_empty()
            && !expr.ends_in_comment;
    }
    match Word::of(expr, input, scopes) {
        Word::Kept(_) => true,
        Word::Outer(binding) => {
            Reach::of(expr.text, binding, input.options.is_inline(), Usage::Read) == Reach::Variable
        }
    }
}

/// What an expression of one word is.
enum Word {
    /// A variable of the template, a literal or a global.
    Kept(Constancy),
    /// A variable of the script or the instance.
    Outer(Option<Binding>),
}

impl Word {
    #[inline]
    fn of(expr: &Expr, input: &Input, scopes: &Scopes) -> Self {
        let name = expr.text;
        if !expr.declared.is_empty() || scopes.contains(name) {
            return Self::Kept(Constancy::Varies);
        }
        if matches!(name, "true" | "false" | "null" | "this") {
            return Self::Kept(Constancy::Literal);
        }
        // Vue's `processExpression` lets a script's `Map` win over the global in `:a="Map"`, but not in `:a="[Map]"`.
        match input.binding(name) {
            None if is_global(name) => Self::Kept(Constancy::Cacheable),
            binding => Self::Outer(binding),
        }
    }
}

impl<'a> Rewriter<'_, 'a> {
    /// Code from a user's transform loses only its types.
    #[cold]
    fn copy_finished(&mut self, expr: &'a Expr<'a>) {
        Cursor { expr, at: 0, next_erasure: 0 }.copy_to(expr.text.len() as u32, &mut self.pieces);
        self.variables.extend(expr.references());
    }

    /// Returns false if it gave up, with an error.
    fn splice(&mut self, expr: &'a Expr<'a>, range: Span, depth: u32) -> bool {
        let next_erasure = expr.erasures.partition_point(|edit| edit.span.start < range.start);
        let mut cursor = Cursor { expr, at: range.start, next_erasure };
        let identifiers = if self.input.rewrites_names() { expr.identifiers } else { &[] };
        let identifiers = &identifiers[identifiers.partition_point(|id| id.span.start < range.start)..];
        for &Identifier { span, usage, is_shorthand } in identifiers.iter().take_while(|id| id.span.end <= range.end) {
            if usage == Usage::Name || span.start < cursor.at {
                continue;
            }
            let name = &expr.text[span];
            if self.scopes.contains(name) {
                continue;
            }
            if is_global(name) || name == "require" {
                // An import of that name would be what this reaches.
                self.variables.push(name);
                continue;
            }
            let binding = self.input.binding(name);
            let may_be_plain = self.input.options.is_inline() && binding == Some(Binding::SetupLet);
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
                    cursor.copy_to(whole.start, &mut self.pieces);
                    self.test_for_ref(name);
                    self.pieces.extend([name, ".value ", operator.as_str(), " "]);
                    if !self.splice(expr, Span::new(value_start, whole.end), depth + 1) {
                        return false;
                    }
                    self.pieces.push(" : ");
                }
                Usage::Updated { whole, operator, is_prefix } if may_be_plain => {
                    cursor.copy_to(whole.start, &mut self.pieces);
                    self.test_for_ref(name);
                    let (before, after) = if is_prefix { (operator.as_str(), "") } else { ("", operator.as_str()) };
                    self.pieces.extend([before, name, ".value", after, " : ", before, name, after]);
                    cursor.at = whole.end;
                }
                _ => {
                    cursor.copy_to(span.start, &mut self.pieces);
                    if is_shorthand {
                        self.pieces.extend([name, ": "]);
                    }
                    self.pieces.push(&name[..0]);
                    self.access(name, binding, usage);
                    cursor.at = span.end;
                }
            }
        }
        cursor.copy_to(range.end, &mut self.pieces);
        true
    }

    fn test_for_ref(&mut self, name: &'a str) {
        self.calls_is_ref = true;
        self.pieces.extend(["_isRef(", name, ") ? "]);
    }

    fn access(&mut self, name: &'a str, binding: Option<Binding>, usage: Usage) {
        let inline = self.input.options.is_inline();
        let reach = Reach::of(name, binding, inline, usage);
        let (before, after) = match reach {
            Reach::AliasedProp => {
                let prop =
                    self.input.options.bindings.and_then(|bindings| bindings.prop_aliases.get(name)).unwrap_or(&name);
                let access = if inline { props_access(prop) } else { format!("$props[{}]", quoted(prop)) };
                return self.pieces.push(self.input.arena.str(access));
            }
            Reach::Prop => (if inline { "__props." } else { "$props." }, ""),
            Reach::Data => ("$data.", ""),
            Reach::Options => ("$options.", ""),
            Reach::Instance => {
                let open = self.input.options.open.filter(|_| binding.is_none());
                (open.and_then(|open| open.holder(name, usage, "_ctx", self.input.arena)).unwrap_or("_ctx."), "")
            }
            Reach::SetupState => ("$setup.", ""),
            Reach::RefValue => ("", ".value"),
            Reach::Unref => {
                self.calls_unref = true;
                if usage == Usage::Read { ("_unref(", ")") } else { ("(_unref(", "))") }
            }
            Reach::Variable => ("", ""),
        };
        if matches!(reach, Reach::Variable | Reach::RefValue | Reach::Unref) {
            self.variables.push(name);
        }
        self.pieces.extend([before, name, after].into_iter().filter(|piece| !piece.is_empty()));
    }
}
