//! The kinds of scripts that Vue gets wrong. Those of props are in [`vuelo_types::corrections`].

use vuelo_source::Correction;

/// `;[a, b].forEach(f)` after `defineOptions({})`
pub const JOINED_STATEMENT: Correction = Correction {
    code: "joined-statement",
    reason: "Vue takes away the macro, import or declaration before this statement, which then continues an earlier one.",
};

/// `v-bind(gutter)`, where nothing else uses the import `gutter`
pub const STYLE_IMPORT: Correction = Correction {
    code: "style-import",
    reason: "Vue hides this import from the server's render function, so its `v-bind()` has no value in the HTML.",
};

/// Each kind.
pub const ALL: &[&Correction] = &[&JOINED_STATEMENT, &STYLE_IMPORT];
