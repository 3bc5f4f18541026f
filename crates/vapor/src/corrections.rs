//! The kinds of Vapor components that Vue gets wrong.

use vuelo_source::Correction;

/// `{{ $t('a') }}`, or `:class="$style.a"`
pub const GLOBAL_PROPERTY: Correction = Correction {
    code: "vapor-global-property",
    reason: "Vue does not look for this name among the global properties and CSS modules, so the page throws.",
};

/// `:id="count"` in a production build that does not inline the template
pub const UNWRAPPED_REF: Correction = Correction {
    code: "vapor-unwrapped-ref",
    reason: "Vue gives a separate render function the refs themselves in production, and their values in development.",
};

/// `{{ Error }}`, where the script declares `Error`
pub const HIDDEN_GLOBAL: Correction = Correction {
    code: "vapor-hidden-global",
    reason: "Vue takes this name for JavaScript's global, though the script declares it.",
};

/// `&lt;b>` outside any element
pub const TEXT: Correction = Correction {
    code: "vapor-text",
    reason: "Vue puts this text where the browser does not read it back as the same text.",
};

/// `title="&amp;lt;"`
pub const ATTRIBUTE: Correction =
    Correction { code: "vapor-attribute", reason: "Vue has the browser decode this attribute a second time." };

/// `:innerHTML="'<b>a</b>'"`
pub const LITERAL_PROPERTY: Correction = Correction {
    code: "vapor-literal-property",
    reason: "Vue writes this DOM property as an attribute, because its value is a literal.",
};

/// `:playsinline="false"`
pub const BOOLEAN_ATTRIBUTE: Correction = Correction {
    code: "vapor-boolean-attribute",
    reason: "Vue writes a false value of this attribute as text, which switches it on.",
};

/// `:style="{ WebkitLineClamp: 2 }"`
pub const VENDOR_STYLE: Correction = Correction {
    code: "vapor-vendor-style",
    reason: "Vue leaves out the `-` before a vendor's prefix, so the browser drops the declaration.",
};

/// `<svg><a :href="url" /></svg>`
pub const SVG_LINK: Correction = Correction {
    code: "vapor-svg-link",
    reason: "Vue sets a read-only property of this SVG element, and not its attribute.",
};

/// `:[name]="a"`, while `name` is `null`
pub const NULL_ARGUMENT: Correction =
    Correction { code: "vapor-null-argument", reason: "Vue sets an attribute called `null` when this name is null." };

/// `<input :type v-model="a">`, or `:key` beside `v-for`
pub const SHORTHAND: Correction =
    Correction { code: "vapor-shorthand", reason: "Vue overlooks this binding, because it has no value written out." };

/// `:class="{ on: a ? b : c }"`, or `new Chart()` of an import
pub const PRECEDENCE: Correction =
    Correction { code: "vapor-precedence", reason: "Vue prints this without the parentheses that it needs." };

/// `v-model="(form as any).name"`
pub const MODEL_TARGET: Correction = Correction {
    code: "vapor-model-target",
    reason: "Vue assigns to the variable at the start of this `v-model`, and not to the property.",
};

/// `list.map((i) => a[i] + b[i])`, or `user ? user.name : ''` beside another `user.name`
pub const EARLY_READ: Correction = Correction {
    code: "vapor-early-read",
    reason: "Vue reads this repeated member ahead of the function, the condition or the `?.` that it depends on.",
};

/// `v-for="{ user: { name } = guest } in rows"`
pub const PATTERN_DEFAULT: Correction = Correction {
    code: "vapor-pattern-default",
    reason: "Vue does not put this default in the place of the missing object.",
};

/// `<template v-if="on" v-for="name in names" #[name]>`
pub const LOOPED_SLOT: Correction =
    Correction { code: "vapor-looped-slot", reason: "Vue drops the `v-for` of a slot that also has a condition." };

/// `<keep-alive>`, or `<Row />` inside `v-slot="{ Row }"`
pub const COMPONENT_TAG: Correction = Correction {
    code: "vapor-component-tag",
    reason: "Vue takes this tag for another component than the virtual DOM does.",
};

/// `<View />`, where `View` is a ref or a prop
pub const CHANGING_TAG: Correction = Correction {
    code: "vapor-changing-tag",
    reason: "Vue keeps the first component that this variable holds, and does not follow it.",
};

/// `<my-element><b /></my-element>`
pub const CUSTOM_CONTENT: Correction = Correction {
    code: "vapor-custom-content",
    reason: "Vue looks for this custom element's content after the element when it hydrates.",
};

/// `<p @vue:mounted="ready">`
pub const ELEMENT_HOOK: Correction =
    Correction { code: "vapor-element-hook", reason: "Vue listens for a DOM event of this name, which never comes." };

/// `<template vapor>` beside a plain `<script>`
pub const PLAIN_SCRIPT: Correction = Correction {
    code: "vapor-plain-script",
    reason: "Vue gives a Vapor template to an ordinary component, which cannot run it.",
};

/// `<template vapor><a /><b /></template>` with no script
pub const SEVERAL_ROOTS: Correction = Correction {
    code: "vapor-several-roots",
    reason: "Vue does not tell hydration that this component has several roots.",
};

/// `<form><div>a</div></form><p />`
pub const END_TAG: Correction = Correction {
    code: "vapor-end-tag",
    reason: "Vue leaves out this element's end tag, so the browser misplaces what follows.",
};

/// `<Cell>&nbsp;</Cell>`
pub const BLANK_SLOT: Correction = Correction {
    code: "vapor-blank-slot",
    reason: "Vue takes this slot's visible spaces for indentation, and drops them.",
};

/// `<select :value="a"><option v-for="b in c" :value="b" /></select>`
pub const SELECT_VALUE: Correction =
    Correction { code: "vapor-select-value", reason: "Vue sets the value of this <select> before it has its options." };

/// Each kind.
pub const ALL: &[&Correction] = &[
    &GLOBAL_PROPERTY,
    &UNWRAPPED_REF,
    &HIDDEN_GLOBAL,
    &TEXT,
    &ATTRIBUTE,
    &LITERAL_PROPERTY,
    &BOOLEAN_ATTRIBUTE,
    &VENDOR_STYLE,
    &SVG_LINK,
    &NULL_ARGUMENT,
    &SHORTHAND,
    &PRECEDENCE,
    &MODEL_TARGET,
    &EARLY_READ,
    &PATTERN_DEFAULT,
    &LOOPED_SLOT,
    &COMPONENT_TAG,
    &CHANGING_TAG,
    &CUSTOM_CONTENT,
    &ELEMENT_HOOK,
    &PLAIN_SCRIPT,
    &SEVERAL_ROOTS,
    &END_TAG,
    &BLANK_SLOT,
    &SELECT_VALUE,
];
