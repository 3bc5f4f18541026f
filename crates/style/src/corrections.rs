//! The kinds of scoped CSS that Vue gets wrong.

use vuelo_source::Correction;

/// `:deep(.a, .b)`
pub const SELECTOR_LIST: Correction = Correction {
    code: "selector-list",
    reason: "Vue keeps only the first selector of a list in `:deep()`, `:slotted()` or `:global()`.",
};

/// `:global(.dark) .a`
pub const AROUND_GLOBAL: Correction = Correction {
    code: "around-global",
    reason: "Vue drops all of a selector that stands outside `:global()`, so the rule styles other elements.",
};

/// `:deep(.a) :deep(.b)`
pub const LEFTOVER_PSEUDO: Correction = Correction {
    code: "leftover-pseudo",
    reason: "Vue leaves this `:deep()`, `:slotted()` or `:global()` in the CSS, so browsers ignore the selector.",
};

/// `* + *`
pub const LEADING_UNIVERSAL: Correction = Correction {
    code: "leading-universal",
    reason: "Vue drops the first `*`, so the selector is invalid or matches other elements.",
};

/// `.a, :deep(.b) { .c {} }`
pub const MIXED_LIST: Correction = Correction {
    code: "mixed-list",
    reason: "Vue scopes what is nested in this rule in one way, though its selectors need different ways.",
};

/// `:slotted(.a) { top: 0; .b {} }`
pub const NESTED_SCOPE: Correction = Correction {
    code: "nested-scope",
    reason: "Because of a nested rule, Vue asks for the component's scope on elements that do not have it.",
};

/// `.a { .b {} @media x { @supports y { top: 0 } } }`
pub const NESTED_AT_RULES: Correction = Correction {
    code: "nested-at-rules",
    reason: "Vue does not scope declarations under several at-rules, so they style other components.",
};

/// `@keyframes "spin" {}`
pub const KEYFRAMES_NAME: Correction = Correction {
    code: "keyframes-name",
    reason: "Vue does not give the keyframes and their use the same scoped name, so the animation does not run.",
};

/// Each kind.
pub const ALL: &[&Correction] = &[
    &SELECTOR_LIST,
    &AROUND_GLOBAL,
    &LEFTOVER_PSEUDO,
    &LEADING_UNIVERSAL,
    &MIXED_LIST,
    &NESTED_SCOPE,
    &NESTED_AT_RULES,
    &KEYFRAMES_NAME,
];
