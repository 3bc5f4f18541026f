//! The kinds of templates that Vue's render functions get wrong. The front end has more.

use vuelo_source::Correction;

/// `<li v-for="a in b"><p v-once>{{ a }}</p></li>`
pub const ROW_CACHE: Correction = Correction {
    code: "row-cache",
    reason: "Vue keeps one result of this `v-once` or `v-memo` for all the rows of the loop around it.",
};

/// `<a v-if="b" /><p v-else v-once />`
pub const ONCE_BRANCH: Correction =
    Correction { code: "once-branch", reason: "Vue ignores `v-once` on this branch, and wherever it stands after it." };

/// `<tile v-for="tile in tiles">`, beside `import tile`
pub const HIDDEN_VARIABLE: Correction = Correction {
    code: "hidden-variable",
    reason: "In a build, Vue takes a loop's or a slot's variable for the script's component, directive or ref.",
};

/// `{{ Map.size }}`, beside `const Map = ref(…)`
pub const HIDDEN_GLOBAL: Correction = Correction {
    code: "hidden-global",
    reason: "The component declares this name, and Vue reads JavaScript's global or the ref itself in its place.",
};

/// `<p><div /></p>` among many constant elements
pub const STATIC_HTML: Correction =
    Correction { code: "static-html", reason: "Vue mounts this as a string of HTML, which gives another DOM." };

/// `<select :value="a">`, and `<option>a</option>` under `v-model`
pub const SERVER_SELECT: Correction = Correction {
    code: "server-select",
    reason: "Vue's HTML does not mark the option that this <select> shows in the browser.",
};

/// `<component :is="a" v-html="b">`
pub const SERVER_CONTENT: Correction =
    Correction { code: "server-content", reason: "Vue's HTML leaves out the content of this dynamic component." };

/// `<TransitionGroup v-bind="{ tag: 'ol' }">`
pub const SERVER_GROUP_TAG: Correction = Correction {
    code: "server-group-tag",
    reason: "Vue's HTML ignores a `tag` that this <TransitionGroup> gets, or loses, at run time.",
};

/// `<TransitionGroup tag="ul" name="list">`
pub const SERVER_GROUP_PROPS: Correction = Correction {
    code: "server-group-props",
    reason: "Vue's HTML has this prop of a <TransitionGroup> as an attribute, which the browser never sets.",
};

/// `<a v-if="b" /><!-- c --><p v-else />` as the root
pub const SERVER_ATTRS: Correction = Correction {
    code: "server-attrs",
    reason: "Vue's HTML leaves the parent's attributes off this root, because of the comment before it.",
};

/// `<p class="" :class="a">`
pub const SERVER_CLASS: Correction = Correction {
    code: "server-class",
    reason: "Vue's HTML has a second `class` after this empty one, and a browser reads only the first.",
};

/// `<Plain><p v-for="a in b" v-memo="[a]" /></Plain>`
pub const SERVER_MEMO: Correction = Correction {
    code: "server-memo",
    reason: "Vue's code for this `v-memo` throws on the server, where a render function calls the slot.",
};

/// Each kind.
pub const ALL: &[&Correction] = &[
    &ROW_CACHE,
    &ONCE_BRANCH,
    &HIDDEN_VARIABLE,
    &HIDDEN_GLOBAL,
    &STATIC_HTML,
    &SERVER_SELECT,
    &SERVER_CONTENT,
    &SERVER_GROUP_TAG,
    &SERVER_GROUP_PROPS,
    &SERVER_ATTRS,
    &SERVER_CLASS,
    &SERVER_MEMO,
];
