//! How a name in an expression reaches its variable, given what the script declares.

use vuelo_source::text::{is_reserved_in_modules, is_simple_identifier, props_access, quoted};
use vuelo_source::{Binding, Diagnostic, NameStack};

use crate::backend::Options;
use crate::corrections::EXPRESSION_SCOPE;
use crate::expression::{Usage, is_global};
use crate::{Arena, Expr, Problem, Problems};

/// The way to a variable that the template does not declare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// A property of the component's instance.
    Instance,
    /// A property of what `data()` returned.
    Data,
    /// A computed property, method or injection.
    Options,
    /// A property of what `setup` returned, where refs are already unwrapped.
    SetupState,
    /// The prop of that name.
    Prop,
    /// The prop that [`vuelo_source::Bindings::prop_aliases`] gives for it.
    AliasedProp,
    /// The variable itself.
    Variable,
    /// The variable's `.value`.
    RefValue,
    /// The variable, through `unref`.
    Unref,
    /// Only in Vapor: a global, or a parameter of the render function.
    Ambient,
    /// Only in Vapor: nothing declares it, and inside `setup` there is no instance to look on.
    Undeclared,
}

impl Reach {
    /// With `inline`, the code stands inside `setup`. A `let` that is written to there needs a test for a ref besides.
    #[inline]
    pub fn of(name: &str, binding: Option<Binding>, inline: bool, usage: Usage) -> Self {
        match binding {
            Some(Binding::PropsAliased) => Self::AliasedProp,
            Some(Binding::Props) if !inline || is_simple_identifier(name) => Self::Prop,
            Some(Binding::Data) if !inline => Self::Data,
            Some(Binding::Options) if !inline => Self::Options,
            None | Some(Binding::Props | Binding::Data | Binding::Options) => Self::Instance,
            Some(_) if !inline => Self::SetupState,
            Some(Binding::SetupMaybeRef | Binding::SetupLet) if matches!(usage, Usage::Read | Usage::Constructed) => {
                Self::Unref
            }
            // Only a ref can be assigned to through a constant.
            Some(Binding::SetupRef | Binding::SetupMaybeRef) => Self::RefValue,
            Some(_) => Self::Variable,
        }
    }

    /// Where Vapor's `genIdentifier` departs from [`Self::of`].
    #[inline]
    pub fn in_vapor(name: &str, binding: Option<Binding>, inline: bool, usage: Usage) -> Self {
        match Self::of(name, binding, inline, usage) {
            // `[Map]` is the global even where the script declares a `Map`.
            _ if !inline && is_ambient_in_vapor(name) => Self::Ambient,
            _ if binding == Some(Binding::Props) && !is_simple_identifier(name) => Self::AliasedProp,
            // The render function has no `$setup`, `$data` or `$options`.
            Self::SetupState | Self::Data | Self::Options => Self::Instance,
            Self::Instance if inline && binding.is_none() => Self::Undeclared,
            Self::Instance if inline => Self::Variable,
            reach => reach,
        }
    }

    /// The code that reaches `name` this way, as what goes before it, the name and what goes after it.
    #[inline]
    pub fn code<'a>(self, name: &'a str, usage: Usage, options: &Options, arena: Arena<'a>) -> [&'a str; 3] {
        let (before, after) = match self {
            Self::AliasedProp => {
                let prop =
                    options.bindings.and_then(|bindings| bindings.prop_aliases.get(name).copied()).unwrap_or(name);
                let access = match options.is_inline() {
                    true => arena.str(props_access(prop)),
                    false => arena.concat(["$props[", &quoted(prop), "]"]),
                };
                return [access, "", ""];
            }
            Self::Prop => (if options.is_inline() { "__props." } else { "$props." }, ""),
            Self::Data => ("$data.", ""),
            Self::Options => ("$options.", ""),
            Self::Instance => {
                let open = options.open.filter(|_| options.binding(name).is_none());
                (open.and_then(|open| open.holder(name, usage, "_ctx", arena)).unwrap_or("_ctx."), "")
            }
            Self::Undeclared => {
                let open = options.open.filter(|_| !is_ambient_in_vapor(name));
                (open.and_then(|open| open.holder(name, usage, "{}", arena)).unwrap_or(""), "")
            }
            Self::SetupState => ("$setup.", ""),
            Self::RefValue => ("", ".value"),
            Self::Unref if usage == Usage::Constructed => ("(_unref(", "))"),
            Self::Unref => ("_unref(", ")"),
            Self::Variable | Self::Ambient => ("", ""),
        };
        [before, name, after]
    }
}

/// Whether an expression reaches `name` with nothing declared for it.
#[inline]
pub fn is_ambient(name: &str) -> bool {
    is_global(name) || name == "require"
}

fn is_ambient_in_vapor(name: &str) -> bool {
    is_ambient(name) || matches!(name, "$props" | "$emit" | "$attrs" | "$slots")
}

/// `expr` itself, unless Vue misjudges its scopes and that is harmless or is not to be corrected: then as Vue sees it.
///
/// `stays_bare` tells whether such a use of an outer variable is printed as it is written.
#[inline]
pub fn with_scopes<'a>(
    expr: &'a Expr<'a>,
    stays_bare: impl Fn(&str, Usage) -> bool,
    options: &Options,
    arena: Arena<'a>,
) -> &'a Expr<'a> {
    if expr.misjudged.is_empty() {
        return expr;
    }
    let harmed = expr.identifiers.iter().zip(expr.misjudged).find(|(exact, vue)| {
        let outer_usage = if exact.usage == Usage::Name { vue.usage } else { exact.usage };
        exact.usage != vue.usage && !stays_bare(&expr.text[exact.span], outer_usage)
    });
    match harmed {
        Some((name, _)) if options.corrects(&EXPRESSION_SCOPE, expr.place_of(name.span)) => expr,
        _ => arena.alloc(Expr { identifiers: expr.misjudged, misjudged: &[], ..*expr }),
    }
}

/// Checks an expression that goes into a module, where `stays_bare` tells the names that do not become properties.
#[inline]
pub fn check_expression(expr: &Expr, stays_bare: impl Fn(&str) -> bool, problems: &mut Problems) {
    check_strictness(expr, problems);
    check_deletions(expr, &stays_bare, problems);
}

/// Refuses what only a sloppy script may hold, in an expression that goes into a module.
#[inline]
fn check_strictness(expr: &Expr, problems: &mut Problems) {
    if expr.is_sloppy {
        let message =
            "A module cannot have a number with a leading zero, an octal escape or a `<!--` comment.".to_owned();
        let error = Diagnostic { message, ..Problem::InvalidExpression.at(expr.span) };
        problems.errors.push(error.with_hint("Write `8` or `'08'` for `08`, and `/* … */` for a comment."));
    }
}

/// Refuses `delete a`, which a module cannot have, where the name `stays_bare` rather than become a property.
#[inline]
fn check_deletions(expr: &Expr, stays_bare: impl Fn(&str) -> bool, problems: &mut Problems) {
    let is_local = |span| expr.identifiers_in(span).iter().any(|name| name.usage == Usage::Name);
    for &span in expr.deleted.iter().filter(|&&span| is_local(span) || stays_bare(&expr.text[span])) {
        let message = "Only a property can be deleted, and this is a variable.".to_owned();
        problems.errors.push(Diagnostic { message, ..Problem::InvalidExpression.at(expr.place_of(span)) });
    }
}

/// Checks the variables of a loop or a slot, which become the parameters of a function in a module.
pub fn check_variables(patterns: &[Option<&Expr>], problems: &mut Problems) {
    let mut names = NameStack::default();
    let count: usize = patterns.iter().flatten().map(|pattern| pattern.declared.len()).sum();
    for pattern in patterns.iter().flatten() {
        for &name in pattern.declared {
            let reason = if is_reserved_in_modules(name) || matches!(name, "eval" | "arguments") {
                "is a reserved word"
            } else if names.contains(name) {
                "is declared twice"
            } else {
                names.extend((count > 1).then_some(name));
                continue;
            };
            let error =
                Diagnostic { message: format!("`{name}` {reason}."), ..Problem::InvalidExpression.at(pattern.span) };
            problems.errors.push(error.with_hint("Give the variable another name."));
        }
    }
}
