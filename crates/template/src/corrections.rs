//! The kinds of templates that Vue gets wrong in every back end.

use vuelo_source::Correction;

/// `@click="const next = n + 1; n = next"`
pub const EXPRESSION_SCOPE: Correction = Correction {
    code: "expression-scope",
    reason: "Vue misjudges whether the expression declares this name itself, and reaches another variable.",
};

/// `<route-map>`, beside `import RouteMap` and `function routeMap`
pub const HIDDEN_COMPONENT: Correction = Correction {
    code: "hidden-component",
    reason: "Vue takes this tag for a variable of the script, and not for the component of the same name.",
};

/// `srcset="./a,b.png 2x"`
pub const SRCSET_URL: Correction =
    Correction { code: "srcset-url", reason: "Vue ends a URL of this `srcset` elsewhere than a browser does." };

/// `@click="open && count++"` or `@click="[a, b] = [b, a]"`, where the script declares them with `let`
pub const LET_WRITE: Correction =
    Correction { code: "let-write", reason: "In a build, Vue's code for this write to a `let` does something else." };

/// `style="font-family: 'a;b'"`
pub const QUOTED_STYLE: Correction =
    Correction { code: "quoted-style", reason: "Vue ends a declaration of this style at a `;` inside quotes." };

/// Each kind.
pub const ALL: &[&Correction] = &[&EXPRESSION_SCOPE, &HIDDEN_COMPONENT, &SRCSET_URL, &LET_WRITE, &QUOTED_STYLE];
