//! An inlined template's `$attrs` becomes a variable: `setup(__props, { attrs: $attrs })`. So do three more names.

use vuelo_source::Binding;

use crate::Script;
use crate::component::Printer;

const NAMES: [(&str, Binding); 4] = [
    ("$props", Binding::SetupReactiveConst),
    ("$emit", Binding::SetupConst),
    ("$attrs", Binding::SetupReactiveConst),
    ("$slots", Binding::SetupReactiveConst),
];

impl Script<'_> {
    /// Makes a variable of `setup` of each such name that the template uses and the script does not declare.
    pub fn declare_instance_names(&mut self, is_used: impl Fn(&str) -> bool) {
        let Some(setup) = &mut self.setup else { return };
        for (name, binding) in NAMES {
            if is_used(name) && self.bindings.get(name).is_none() {
                self.bindings.kinds.insert(name, binding);
                setup.instance_names.push(name);
            }
        }
    }
}

impl Printer<'_, '_, '_> {
    /// Writes the parameters of `setup`, its opening brace, and the variables that only rename a parameter.
    pub fn open_setup(&mut self, exposes: bool, props_annotation: &str) {
        let declares = |name| self.setup.instance_names.contains(&name);
        let has_emit = self.setup.emits.as_ref().is_some_and(|emits| emits.is_assigned);
        let context = [
            (exposes, "expose: __expose"),
            (has_emit, "emit: __emit"),
            (!has_emit && declares("$emit"), "emit: $emit"),
            (declares("$attrs"), "attrs: $attrs"),
            (declares("$slots"), "slots: $slots"),
        ];
        self.out.push_all(["setup(__props", props_annotation]);
        let mut has_context = false;
        for (_, member) in context.into_iter().filter(|&(is_taken, _)| is_taken) {
            self.out.push_all([if has_context { ", " } else { ", { " }, member]);
            has_context = true;
        }
        self.out.push_all([
            if has_context { " }) {\n" } else { ") {\n" },
            if declares("$props") { "  const $props = __props;\n" } else { "" },
            if has_emit && declares("$emit") { "  const $emit = __emit;\n" } else { "" },
        ]);
    }
}
