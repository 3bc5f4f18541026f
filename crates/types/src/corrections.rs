//! The kinds of props and events that Vue gets wrong.

use vuelo_source::Correction;

/// `many?: T`, with `generic="T extends boolean"`
pub const BOOLEAN_PROP: Correction = Correction {
    code: "boolean-prop",
    reason: "Vue does not see that a prop is a Boolean, so an attribute without a value gives \"\" and not true.",
};

/// `declare module './props' { interface Props { more?: string } }`
pub const MERGED_INTERFACE: Correction = Correction {
    code: "merged-interface",
    reason: "Vue leaves out the members that another declaration adds to an interface, so they become attributes.",
};

/// `{ href: string } | { to: string }`
pub const UNION_PROPS: Correction = Correction {
    code: "union-props",
    reason: "Vue requires a prop that only some sides of a union have, so it warns of every valid use.",
};

/// Each kind.
pub const ALL: &[&Correction] = &[&BOOLEAN_PROP, &MERGED_INTERFACE, &UNION_PROPS];
