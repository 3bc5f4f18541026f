//! Copies the author's JavaScript without its types, and makes each name reach its variable.
//!
//! `count + 1` becomes `_ctx.count + 1` or, inside `setup`, `count.value + 1`.

use oxc_ast::ast::{Expression, LogicalOperator};
use oxc_span::GetSpan;
use vuelo_source::{Binding, Diagnostic, Span};
use vuelo_template::Expr;
use vuelo_template::backend::Options;
use vuelo_template::expression::splice::{Cursor, MAX_REPEAT_DEPTH, Splicer, splice};
use vuelo_template::expression::{Identifier, Usage};
use vuelo_template::names::{Reach, check_expression, with_scopes};

use super::names::Piece;
use super::{Printer, instance};
use crate::corrections::{HIDDEN_GLOBAL, PRECEDENCE};
use crate::helpers::Helper;
use crate::value::{Code, Value};

/// How many repeats may stand inside others, in one expression. Like an assignment to a `let`, each `{ b = a + a }` of a
/// pattern doubles the text.
const MAX_NESTED: u32 = 1 << MAX_REPEAT_DEPTH;

pub fn print<'a>(p: &mut Printer<'_, 'a, '_>, value: Value<'a>) {
    match value {
        Value::Code(code) if code.expr.is_blank() => p.push("void 0"),
        _ => argument(p, value),
    }
}

/// The last argument of a call, which may be blank.
pub fn argument<'a>(p: &mut Printer<'_, 'a, '_>, value: Value<'a>) {
    match value {
        Value::Text(text) => {
            p.out.mark_slice(text);
            p.out.push_quoted(text);
        }
        Value::Generated(code) => p.push(code),
        Value::Code(code) => assigning(p, code, 0),
    }
}

/// Prints `value` where `a, b` would be two things.
pub fn single<'a>(p: &mut Printer<'_, 'a, '_>, value: Value<'a>) {
    wrapped(p, value, matches!(value.node(), Some(Expression::SequenceExpression(_))));
}

/// Prints `value` as the body of an arrow function.
pub fn body<'a>(p: &mut Printer<'_, 'a, '_>, value: Value<'a>) {
    wrapped(p, value, value.content().trim_start().starts_with('{'));
}

/// Prints `value` before `?` or `||`. Vue's generators add no parentheses there: `a ? b : c` becomes `a ? b : c ? 1 : 0`.
pub fn operand<'a>(p: &mut Printer<'_, 'a, '_>, value: Value<'a>, operator: &str) {
    let needs_parentheses = match value.node() {
        Some(Expression::LogicalExpression(it)) => it.operator == LogicalOperator::Coalesce && operator == "||",
        Some(Expression::ArrowFunctionExpression(_) | Expression::SequenceExpression(_)) => true,
        Some(Expression::ConditionalExpression(_) | Expression::AssignmentExpression(_)) => mends_precedence(p, value),
        _ => false,
    };
    wrapped(p, value, needs_parentheses);
    p.out.push_all([" ", operator, " "]);
}

/// Prints `value` beside a `+`.
pub fn summand<'a>(p: &mut Printer<'_, 'a, '_>, value: Value<'a>) {
    let is_loose =
        matches!(value.node(), Some(Expression::ConditionalExpression(_) | Expression::LogicalExpression(_)));
    wrapped(p, value, is_loose && mends_precedence(p, value));
}

/// Not where the author's parentheses are printed, or a local stands for all of `value`.
fn mends_precedence(p: &Printer, value: Value) -> bool {
    value.code().zip(value.node()).is_some_and(|(code, node)| {
        !code.expr.text[Span::new(code.range.start, node.span().start)].contains('(')
            && !code.cached.get().iter().any(|local| local.span.contains_inclusive(node.span()))
            && p.corrects(&PRECEDENCE, code)
    })
}

fn wrapped<'a>(p: &mut Printer<'_, 'a, '_>, value: Value<'a>, has_parentheses: bool) {
    p.push(if has_parentheses { "(" } else { "" });
    print(p, value);
    p.push(if has_parentheses { ")" } else { "" });
}

/// Prints `code`, and assigns `_value` to each of its variables that starts before the offset `assigns_until`.
pub fn assigning<'a>(p: &mut Printer<'_, 'a, '_>, code: &Code<'a>, assigns_until: u32) {
    let mut rewriter = Rewriter::new(p, assigns_until);
    rewriter.code(code);
    if rewriter.gives_up {
        let message =
            "Too many assignments to `let` variables, or default values that name each other, are nested here.";
        let error = Diagnostic::new("nesting-too-deep", code.expr.span, message);
        p.problems.errors.push(error.with_hint("Work the value out in the script."));
    }
}

/// Prints what the name of a variable reaches.
pub fn name<'a>(p: &mut Printer<'_, 'a, '_>, name: &'a str, place: Span) {
    Rewriter::new(p, 0).name(name, Usage::Read, false, place);
}

struct Rewriter<'r, 't, 'a, 's> {
    p: &'r mut Printer<'t, 'a, 's>,
    assigns_until: u32,
    depth: u32,
    nested: u32,
    gives_up: bool,
}

impl<'r, 't, 'a, 's> Rewriter<'r, 't, 'a, 's> {
    fn new(p: &'r mut Printer<'t, 'a, 's>, assigns_until: u32) -> Self {
        Self { p, assigns_until, depth: 0, nested: 0, gives_up: false }
    }

    fn code(&mut self, code: &Code<'a>) {
        let place = code.place(code.range);
        self.p.out.mark(place.start);
        match code.word() {
            Some(word) if !code.expr.declared.is_empty() => self.p.push(word),
            Some(word) if code.is_constant() && !self.hides_global(word, place) => {
                // An import of that name would be what this reaches.
                self.p.variables.push(word);
                self.p.push(word);
            }
            Some(word) => self.name(word, Usage::Read, self.assigns_until > 0, place),
            None => {
                let code = scoped(self.p, code);
                check(self.p, code.expr);
                self.range(code, code.range);
                if code.expr.ends_in_comment {
                    self.p.push("\n");
                }
            }
        }
    }

    /// Vue's `isConstantExpression` takes `{{ Error }}` for the global, whatever the script or a loop declares.
    fn hides_global(&self, name: &str, place: Span) -> bool {
        let options = &self.p.template.options;
        let is_elsewhere = match (self.p.scope.get(name), options.binding(name)) {
            (Some(pieces), _) => !pieces.is_empty(),
            (_, None) => false,
            (_, binding) => Reach::of(name, binding, options.is_inline(), Usage::Read) != Reach::Variable,
        };
        is_elsewhere && options.corrects(&HIDDEN_GLOBAL, place)
    }

    /// Prints a part of the expression a second time, or a default value at one of its uses.
    fn repeat(&mut self, print: impl FnOnce(&mut Self)) {
        self.nested += u32::from(self.depth > 0);
        self.gives_up |= self.depth == MAX_REPEAT_DEPTH || self.nested > MAX_NESTED;
        if !self.gives_up {
            let assigns_until = std::mem::take(&mut self.assigns_until);
            self.depth += 1;
            print(self);
            self.depth -= 1;
            self.assigns_until = assigns_until;
        }
    }

    fn range(&mut self, code: &Code<'a>, range: Span) {
        splice(code.expr, range, &mut CodeSplicer { rewriter: self, code });
    }

    fn test_for_ref(&mut self, name: &'a str) {
        self.p.variables.push(name);
        self.p.out.mark_slice(name);
        self.p.helper(Helper::IsRef);
        self.p.out.push_all(["(", name, ") ? "]);
    }

    fn name(&mut self, name: &'a str, usage: Usage, is_assigned: bool, place: Span) {
        if let Some(pieces) = self.p.scope.get(name) {
            // A default or a rest is a call, which cannot be assigned to. Such a write has no lasting effect anyway.
            let is_discarded =
                !matches!(usage, Usage::Read | Usage::Constructed) && matches!(pieces.last(), Some(Piece::Text(")")));
            self.p.push(if is_discarded { "[" } else { "" });
            self.pieces(name, pieces);
            return self.p.push(if is_discarded { "][0]" } else { "" });
        }
        let options = &self.p.template.options;
        let (binding, inline) = (options.binding(name), options.is_inline());
        let mut reach = Reach::in_vapor(name, binding, inline, usage);
        if let Some(binding) = binding {
            // Vue's `canPrefix` spares `Error` outside `setup`, even where the script declares it.
            if reach == Reach::Ambient && !name.starts_with('$') && options.corrects(&HIDDEN_GLOBAL, place) {
                reach = match Reach::of(name, Some(binding), inline, usage) {
                    prop @ (Reach::Prop | Reach::AliasedProp) => prop,
                    _ => Reach::Instance,
                };
            }
            instance::note_declared(self.p, name, binding, place);
        }
        match (reach, reach.code(name, usage, options, self.p.arena)) {
            // A prop is no variable of `setup`, and gets no ` = _value` there.
            (Reach::Prop | Reach::AliasedProp, code) if inline => return self.p.out.push_all(code),
            (Reach::Unref, _) if is_assigned => {
                self.test_for_ref(name);
                self.p.out.push_all(["(", name, ".value = _value) : "]);
                let is_let = binding == Some(Binding::SetupLet);
                return self.p.out.push_all(if is_let { ["(", name, " = _value)"] } else { ["null", "", ""] });
            }
            (Reach::Unref, _) => self.p.call(Helper::Unref).with(self.p, |p| p.push(name)).end(self.p),
            // No auto-import stands before it.
            (Reach::Undeclared | Reach::Instance, ["" | "_ctx.", ..])
                if binding.is_none() && instance::reach(self.p, name, place) => {}
            (Reach::Undeclared, ["", ..]) if instance::is_reserved(name) => self.p.push("undefined"),
            (_, code) => self.p.out.push_all(code),
        }
        if inline {
            self.p.variables.push(name);
        }
        if is_assigned {
            self.p.push(" = _value");
        }
    }

    fn pieces(&mut self, name: &str, pieces: &[Piece<'a>]) {
        if pieces.is_empty() {
            self.p.push(name);
        }
        for piece in pieces {
            match *piece {
                Piece::Text(text) => self.p.push(text),
                Piece::Helper(helper) => self.p.helper(helper),
                Piece::Code(code) => self.repeat(|rewriter| rewriter.code(code)),
            }
        }
    }

    /// Whether the way to `name` starts with a call, which a `new` before it would take for its own.
    fn starts_with_call(&self, name: &str) -> bool {
        let options = &self.p.template.options;
        match self.p.scope.get(name) {
            Some(pieces) => pieces.iter().any(|piece| matches!(piece, Piece::Text(")"))),
            None => Reach::in_vapor(name, options.binding(name), options.is_inline(), Usage::Read) == Reach::Unref,
        }
    }
}

/// Splices one expression.
struct CodeSplicer<'c, 'r, 't, 'a, 's> {
    rewriter: &'c mut Rewriter<'r, 't, 'a, 's>,
    code: &'c Code<'a>,
}

impl<'a> Splicer<'a> for CodeSplicer<'_, '_, '_, 'a, '_> {
    fn copy(&mut self, text: &'a str) {
        self.rewriter.p.out.copy(text);
    }

    fn push(&mut self, text: &'a str) {
        self.rewriter.p.push(text);
    }

    /// Replaces what the effect has put into a local.
    fn intercept(&mut self, _: &'a str, span: Span, cursor: &mut Cursor<'a>) -> bool {
        let cached = self.code.cached.get();
        let local = cached[cached.partition_point(|local| local.span.end <= span.start)..].first();
        let Some(local) = local.filter(|local| local.span.start <= span.start) else { return false };
        cursor.replace(local.span, self);
        let place = self.code.place(local.span);
        self.rewriter.p.out.mark(place.start);
        self.rewriter.name(local.name, Usage::Read, false, place);
        true
    }

    fn is_let(&self, name: &str) -> bool {
        let Printer { template, scope, .. } = &*self.rewriter.p;
        template.options.is_inline()
            && template.options.binding(name) == Some(Binding::SetupLet)
            && scope.get(name).is_none()
    }

    fn test_for_ref(&mut self, name: &'a str) {
        self.rewriter.test_for_ref(name);
    }

    fn unref(&mut self) {
        self.rewriter.p.helper(Helper::Unref);
    }

    fn options(&self) -> &Options<'a> {
        &self.rewriter.p.template.options
    }

    fn repeat(&mut self, _: &'a Expr<'a>, range: Span) -> bool {
        self.rewriter.repeat(|rewriter| rewriter.range(self.code, range));
        !self.rewriter.gives_up
    }

    fn variable(&mut self, name: &'a str, Identifier { span, usage, is_shorthand }: Identifier) {
        let Self { rewriter, code } = self;
        rewriter.p.out.mark(code.place(span).start);
        if is_shorthand {
            rewriter.p.out.push_all([name, ": "]);
        }
        let is_assigned = span.start < rewriter.assigns_until;
        // The parentheses of `(a as T).b` have gone with the type.
        let before = || code.expr.text[..span.start as usize].trim_end();
        let follows_new = || {
            !before().ends_with(['(', '[', ',', '?', ':', '|', '&'])
                || (before().ends_with('(') && !code.expr.erasures.is_empty())
        };
        let is_grouped = (is_assigned && before().ends_with('('))
            // Vue's `genIdentifier` prints `new Chart()` as `new _unref(Chart)()`.
            || (usage == Usage::Constructed
                && rewriter.starts_with_call(name)
                && follows_new()
                && rewriter.p.template.options.corrects(&PRECEDENCE, code.place(span)));
        rewriter.p.push(if is_grouped { "(" } else { "" });
        rewriter.name(name, usage, is_assigned, code.place(span));
        rewriter.p.push(if is_grouped { ")" } else { "" });
    }
}

/// `code`, with its names as Vue sees them unless that is to be corrected.
pub fn scoped<'c, 'a: 'c>(p: &Printer<'_, 'a, '_>, code: &'c Code<'a>) -> &'c Code<'a> {
    if code.expr.misjudged.is_empty() {
        return code;
    }
    let options = &p.template.options;
    let stays_bare = |name: &str, usage| match (p.scope.get(name), options.binding(name)) {
        (Some(pieces), _) => pieces.is_empty(),
        (_, Some(Binding::SetupLet)) => false,
        (_, binding) => match Reach::in_vapor(name, binding, options.is_inline(), usage) {
            Reach::Undeclared => !instance::is_open(name, options),
            reach => matches!(reach, Reach::Variable | Reach::Ambient),
        },
    };
    let expr = with_scopes(code.expr, stays_bare, options, p.arena);
    p.arena.alloc(Code { expr, cached: code.cached.clone(), ..*code })
}

fn check(p: &mut Printer, expr: &Expr) {
    let Printer { template, scope, problems, .. } = p;
    let stays_bare = |name: &str| match (scope.get(name), template.options.binding(name)) {
        (Some(pieces), _) => pieces.is_empty(),
        (_, binding) => matches!(
            Reach::in_vapor(name, binding, template.options.is_inline(), Usage::Read),
            Reach::Variable | Reach::Ambient | Reach::Undeclared
        ),
    };
    check_expression(expr, stays_bare, problems);
}
