//! Copies the author's JavaScript without its types, and makes each name reach its variable.
//!
//! `count + 1` becomes `_ctx.count + 1` or, inside `setup`, `count.value + 1`.

use oxc_ast::ast::{Expression, LogicalOperator};
use vuelo_source::text::{is_reserved_in_modules, is_simple_identifier, props_access};
use vuelo_source::{Binding, Diagnostic, Span};
use vuelo_template::Expr;
use vuelo_template::expression::{Identifier, Usage, is_global, is_keyword};
use vuelo_template::names::{check_deletions, check_strictness};
use vuelo_template::pitfalls::warn_of_missed_local;

use super::Printer;
use super::names::Piece;
use crate::helpers::Helper;
use crate::value::{Code, Value, identifiers_in};
use crate::warn_of_fault;

/// Each `a = b = …` of a `let` doubles the text, as does each `{ b = a + a }` of a pattern.
const MAX_DEPTH: u32 = 12;
/// How many of those may stand inside others, in one expression.
const MAX_NESTED: u32 = 1 << MAX_DEPTH;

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

/// Prints `value` before `?` or `||`. Vue adds no parentheses there, so they are added only where it would not parse.
pub fn operand<'a>(p: &mut Printer<'_, 'a, '_>, value: Value<'a>, operator: &str) {
    let needs_parentheses = match value.node() {
        Some(Expression::LogicalExpression(it)) => it.operator == LogicalOperator::Coalesce && operator == "||",
        Some(Expression::ArrowFunctionExpression(_) | Expression::SequenceExpression(_)) => true,
        _ => false,
    };
    if let (Some(code), Some(Expression::ConditionalExpression(choice))) = (value.code(), value.node())
        && operator == "?"
        && !code.expr.text[Span::new(code.range.start, choice.span.start)].contains('(')
    {
        let message = "In a Vapor component, only the last branch of this `? :` is used as a condition.";
        warn_of_fault(&mut p.problems, code.place(choice.span), message, "Write it as `!!(a ? b : c)`.");
    }
    wrapped(p, value, needs_parentheses);
    p.out.push_all([" ", operator, " "]);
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

/// Copies an expression's text without its types.
struct Cursor<'a> {
    expr: &'a Expr<'a>,
    at: u32,
    next_erasure: usize,
}

impl Cursor<'_> {
    fn copy_to(&mut self, end: u32, p: &mut Printer) {
        while let Some(edit) = self.expr.erasures.get(self.next_erasure).filter(|edit| edit.span.end <= end) {
            self.next_erasure += 1;
            if edit.span.start >= self.at {
                p.out.copy(&self.expr.text[Span::new(self.at, edit.span.start)]);
                p.push(edit.text);
                self.at = edit.span.end;
            }
        }
        if self.at < end {
            p.out.copy(&self.expr.text[Span::new(self.at, end)]);
            self.at = end;
        }
    }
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
            Some(word) if code.is_constant() => {
                // An import of that name would be what this reaches.
                self.p.variables.push(word);
                self.p.push(word);
            }
            Some(word) => self.name(word, Usage::Read, self.assigns_until > 0, place),
            None => {
                check(self.p, code.expr);
                self.range(code, code.range);
                if code.expr.ends_in_comment {
                    self.p.push("\n");
                }
            }
        }
    }

    /// Prints a part of the expression a second time, or a default value at one of its uses.
    fn repeat(&mut self, print: impl FnOnce(&mut Self)) {
        self.nested += u32::from(self.depth > 0);
        self.gives_up |= self.depth == MAX_DEPTH || self.nested > MAX_NESTED;
        if !self.gives_up {
            let assigns_until = std::mem::take(&mut self.assigns_until);
            self.depth += 1;
            print(self);
            self.depth -= 1;
            self.assigns_until = assigns_until;
        }
    }

    fn range(&mut self, code: &Code<'a>, range: Span) {
        let (expr, cached) = (code.expr, code.cached.get());
        let next_erasure = expr.erasures.partition_point(|edit| edit.span.start < range.start);
        let mut cursor = Cursor { expr, at: range.start, next_erasure };
        for &Identifier { span, usage, is_shorthand } in identifiers_in(expr, range) {
            if span.start < cursor.at || usage == Usage::Name {
                continue;
            }
            let local = cached[cached.partition_point(|local| local.span.end <= span.start)..].first();
            if let Some(local) = local.filter(|local| local.span.start <= span.start) {
                cursor.copy_to(local.span.start, self.p);
                self.p.out.mark(code.place(local.span).start);
                self.name(local.name, Usage::Read, false, code.place(local.span));
                cursor.at = local.span.end;
                continue;
            }
            let (name, options) = (&expr.text[span], &self.p.template.options);
            let is_let = || {
                options.is_inline()
                    && options.binding(name) == Some(Binding::SetupLet)
                    && self.p.scope.get(name).is_none()
            };
            match usage {
                Usage::Assigned { whole, operator, value_start } if is_let() => {
                    cursor.copy_to(whole.start, self.p);
                    self.test_for_ref(name);
                    self.p.out.push_all([name, ".value ", operator.as_str(), " "]);
                    self.repeat(|rewriter| rewriter.range(code, Span::new(value_start, whole.end)));
                    if self.gives_up {
                        return;
                    }
                    self.p.push(" : ");
                    cursor.copy_to(span.end, self.p);
                }
                Usage::Updated { whole, operator, is_prefix } if is_let() => {
                    cursor.copy_to(whole.start, self.p);
                    self.test_for_ref(name);
                    let (before, after) = if is_prefix { (operator.as_str(), "") } else { ("", operator.as_str()) };
                    self.p.out.push_all([before, name, ".value", after, " : ", before, name, after]);
                    cursor.at = whole.end;
                }
                _ => {
                    cursor.copy_to(span.start, self.p);
                    self.p.out.mark(code.place(span).start);
                    if is_shorthand {
                        self.p.out.push_all([name, ": "]);
                    }
                    let is_assigned = span.start < self.assigns_until;
                    // The parentheses of `(a as T).b` have gone with the type.
                    let is_grouped = is_assigned && expr.text[..span.start as usize].trim_end().ends_with('(');
                    self.p.push(if is_grouped { "(" } else { "" });
                    self.name(name, usage, is_assigned, code.place(span));
                    self.p.push(if is_grouped { ")" } else { "" });
                    cursor.at = span.end;
                }
            }
        }
        cursor.copy_to(range.end, self.p);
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
        let (binding, is_read) = (options.binding(name), matches!(usage, Usage::Read | Usage::Constructed));
        let alias = || options.bindings.and_then(|bindings| bindings.prop_aliases.get(name).copied()).unwrap_or(name);
        // Inside `setup` there is no instance that could hide an import.
        let instance = if options.is_inline() { "{}" } else { "_ctx" };
        let open = options.open.filter(|_| binding.is_none() && !is_in_reach(name));
        let holder = open.and_then(|open| open.holder(name, usage, instance, self.p.arena));
        match binding {
            _ if let Some(holder) = holder => self.p.out.push_all([holder, name]),
            _ if !options.is_inline() && is_in_reach(name) => self.p.push(name),
            Some(Binding::Props) if options.is_inline() && is_simple_identifier(name) => {
                return self.p.out.push_all(["__props.", name]);
            }
            Some(Binding::Props | Binding::PropsAliased) if options.is_inline() => {
                return self.p.push(&props_access(alias()));
            }
            Some(Binding::Props) if is_simple_identifier(name) => self.p.out.push_all(["$props.", name]),
            Some(Binding::Props | Binding::PropsAliased) => {
                self.p.push("$props[");
                self.p.out.push_quoted(alias());
                self.p.push("]");
            }
            _ if !options.is_inline() => self.p.out.push_all(["_ctx.", name]),
            Some(Binding::SetupLet | Binding::SetupMaybeRef) if is_read && is_assigned => {
                self.test_for_ref(name);
                self.p.out.push_all(["(", name, ".value = _value) : "]);
                let is_let = binding == Some(Binding::SetupLet);
                return self.p.out.push_all(if is_let { ["(", name, " = _value)"] } else { ["null", "", ""] });
            }
            Some(Binding::SetupLet | Binding::SetupMaybeRef) if is_read => self.unref(name, usage, place),
            // Only a ref can be assigned to through a constant.
            Some(Binding::SetupRef | Binding::SetupMaybeRef) => self.p.out.push_all([name, ".value"]),
            Some(_) => self.p.push(name),
            None => self.unbound(name, place),
        }
        if self.p.template.options.is_inline() {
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

    fn unref(&mut self, name: &str, usage: Usage, place: Span) {
        // Vue's `genIdentifier` prints `new Chart()` as `new _unref(Chart)()`.
        if usage == Usage::Constructed {
            let message =
                format!("In a production build of a Vapor component, this `new` does not construct `{name}`.");
            warn_of_fault(&mut self.p.problems, place, &message, "Construct it in a function of the script.");
        }
        self.p.helper(Helper::Unref);
        self.p.out.push_all(["(", name, ")"]);
    }

    /// Inside `setup` there is no instance to look on, so the name stays as it is.
    fn unbound(&mut self, name: &str, place: Span) {
        let is_reserved = is_keyword(name) || is_reserved_in_modules(name);
        if is_reserved || name.starts_with('$') {
            let message = format!(
                "The script does not declare `{name}`, so a production build of this Vapor component cannot read it."
            );
            let hint = "Vapor has no instance with global properties. Get the value in the script, from an import or a composable.";
            self.p.problems.warnings.push(Diagnostic::new("vapor-unbound-name", place, message).with_hint(hint));
        }
        self.p.push(if is_reserved { "undefined" } else { name });
    }
}

fn check(p: &mut Printer, expr: &Expr) {
    let Printer { template, scope, problems, .. } = p;
    let stays_bare = |name: &str| match (scope.get(name), template.options.binding(name)) {
        (Some(pieces), _) => pieces.is_empty(),
        _ if !template.options.is_inline() => is_in_reach(name),
        (_, binding) => binding.is_none_or(|binding| binding.is_const() || binding == Binding::SetupReactiveConst),
    };
    check_strictness(expr, problems);
    check_deletions(expr, stays_bare, problems);
    warn_of_missed_local(expr, stays_bare, problems);
}

/// Whether a render function of its own reaches `name` without `_ctx`.
fn is_in_reach(name: &str) -> bool {
    is_global(name) || matches!(name, "require" | "$props" | "$emit" | "$attrs" | "$slots")
}
