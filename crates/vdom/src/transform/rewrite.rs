//! Makes each name in an expression reach its variable.
//!
//! `count + 1` becomes `_ctx.count + 1`, `$setup.count + 1` or, inside `setup`, `count.value + 1`.

use oxc_allocator::ArenaVec;
use vuelo_source::{Binding, Diagnostic, Span};
use vuelo_template::Problems;
use vuelo_template::backend::Options;
use vuelo_template::expression::splice::{Cursor, MAX_REPEAT_DEPTH, Splicer, splice};
use vuelo_template::expression::{Expr, Identifier, Shape, Usage, is_global};
use vuelo_template::names::{Reach, check_expression, is_ambient, with_scopes};

use crate::corrections::HIDDEN_GLOBAL;
use crate::helpers::{Helper, Helpers};
use crate::ir::{Code, Constancy, Origin};
use crate::state::{Input, Scopes};

struct Rewriter<'t, 'a> {
    input: &'t Input<'a>,
    scopes: &'t Scopes<'a>,
    problems: &'t mut Problems,
    pieces: ArenaVec<'a, &'a str>,
    variables: ArenaVec<'a, &'a str>,
    calls_unref: bool,
    calls_is_ref: bool,
    /// Only types are removed: inside `with`, and in final code from a user's transform.
    keeps_names: bool,
    /// That of the expression.
    place: Span,
    /// How many assignments are being repeated.
    depth: u32,
}

pub fn rewrite<'a>(
    expr: &'a Expr<'a>,
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    problems: &mut Problems,
) -> &'a Code<'a> {
    let rewrites = input.rewrites_names();
    let finished = input.changed.and_then(|tree| tree.finished(expr));
    let keeps_names = !rewrites || finished.is_some();
    let is_kept = |name: &str, usage| keeps_names || is_printed_bare(name, usage, input, scopes);
    let expr = with_scopes(expr, is_kept, &input.options, input.arena);
    if rewrites {
        let stays_bare = |name: &str| {
            scopes.contains(name)
                || is_global(name)
                || Reach::of(name, input.binding(name), input.options.is_inline(), Usage::Read) == Reach::Variable
        };
        check_expression(expr, stays_bare, problems);
    }
    let (pieces, variables) = (input.arena.vec(4), input.arena.vec(0));
    let mut out = Rewriter {
        input,
        scopes,
        problems,
        pieces,
        variables,
        calls_unref: false,
        calls_is_ref: false,
        keeps_names,
        place: expr.span,
        depth: 0,
    };
    let start = || input.source.get(expr.span.start as usize..expr.span.start as usize);
    let whole = Span::sized(0, expr.text.len() as u32);
    let constancy = if let Some(finished) = finished {
        out.pieces.extend(start());
        splice(expr, whole, &mut out);
        out.variables.extend(expr.references());
        [Constancy::Varies, Constancy::SkipsPatch, Constancy::Cacheable, Constancy::Literal]
            [usize::from(finished.const_type)]
    } else if expr.shape != Shape::Word || !rewrites {
        if vuelo_source::span_in(input.source, expr.text).is_none() {
            // Text with decoded entities is a copy, so all of it maps to where it starts.
            out.pieces.extend(start());
        }
        splice(expr, whole, &mut out);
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

/// Whether this use of `name`, which its expression does not declare, needs no code around it.
fn is_printed_bare(name: &str, usage: Usage, input: &Input, scopes: &Scopes) -> bool {
    let binding = input.binding(name);
    let tests_for_ref = binding == Some(Binding::SetupLet);
    scopes.contains(name)
        || is_ambient(name)
        || (Reach::of(name, binding, input.options.is_inline(), usage) == Reach::Variable && !tests_for_ref)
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
    /// Vue's `canPrefix` leaves `Map` in `[Map]` as it is, whatever the script declares. In a build that is the script's
    /// variable, though never unwrapped, and in development it is JavaScript's.
    fn reaches_past_global(&self, name: &str) -> bool {
        let options = &self.input.options;
        let Some(binding) = self.input.binding(name).filter(|_| is_global(name)) else { return false };
        let is_bare = Reach::of(name, Some(binding), options.is_inline(), Usage::Read) == Reach::Variable;
        !is_bare && options.corrects(&HIDDEN_GLOBAL, self.place)
    }

    fn access(&mut self, name: &'a str, binding: Option<Binding>, usage: Usage) {
        let Input { options, arena, .. } = self.input;
        let reach = Reach::of(name, binding, options.is_inline(), usage);
        self.calls_unref |= reach == Reach::Unref;
        if matches!(reach, Reach::Variable | Reach::RefValue | Reach::Unref) {
            self.variables.push(name);
        }
        self.pieces.extend(reach.code(name, usage, options, *arena).into_iter().filter(|piece| !piece.is_empty()));
    }
}

impl<'a> Splicer<'a> for Rewriter<'_, 'a> {
    fn copy(&mut self, text: &'a str) {
        self.pieces.push(text);
    }

    fn push(&mut self, text: &'a str) {
        self.pieces.push(text);
    }

    fn intercept(&mut self, name: &'a str, _: Span, _: &mut Cursor<'a>) -> bool {
        if self.keeps_names || self.scopes.contains(name) {
            return true;
        }
        let is_ambient = is_ambient(name) && !self.reaches_past_global(name);
        if is_ambient {
            // An import of that name would be what this reaches.
            self.variables.push(name);
        }
        is_ambient
    }

    fn is_let(&self, name: &str) -> bool {
        self.input.options.is_inline() && self.input.binding(name) == Some(Binding::SetupLet)
    }

    fn test_for_ref(&mut self, name: &'a str) {
        self.calls_is_ref = true;
        self.pieces.extend(["_isRef(", name, ") ? "]);
    }

    fn unref(&mut self) {
        self.calls_unref = true;
        self.pieces.push("_unref");
    }

    fn options(&self) -> &Options<'a> {
        &self.input.options
    }

    fn repeat(&mut self, expr: &'a Expr<'a>, range: Span) -> bool {
        if self.depth == MAX_REPEAT_DEPTH {
            let message = format!("More than {MAX_REPEAT_DEPTH} assignments to `let` variables are nested here.");
            let error = Diagnostic::new("nesting-too-deep", expr.span, message);
            self.problems.errors.push(error.with_hint("Assign in a function of the script."));
            return false;
        }
        self.depth += 1;
        let is_complete = splice(expr, range, self);
        self.depth -= 1;
        is_complete
    }

    fn variable(&mut self, name: &'a str, Identifier { usage, is_shorthand, .. }: Identifier) {
        if is_shorthand {
            self.pieces.extend([name, ": "]);
        }
        // The empty slice maps the name's prefix to the name.
        self.pieces.push(&name[..0]);
        self.access(name, self.input.binding(name), usage);
    }
}
