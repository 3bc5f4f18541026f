//! Prints the component object that `<script setup>` stands for.

use oxc_span::GetSpan;
use vuelo_source::text::file_stem;
use vuelo_source::{Binding, Edits, Span, Writer};

use crate::setup::Setup;
use crate::{Assembly, Input, Render, Script, Vapor};

/// The variable that holds the default export of the plain `<script>`.
pub const PLAIN_DEFAULT: &str = "__default__";

pub struct Printer<'p, 'a, 's> {
    pub input: &'p Input<'a>,
    pub setup: &'p Setup<'a>,
    /// The edits that remove types, which apply wherever a piece of the text goes.
    pub erasures: &'p Edits<'a>,
    pub out: Writer<'s>,
    /// The ranges of `<script setup>` that have been written.
    pub kept: Vec<Span>,
    /// The imports that generated code mentions.
    pub exposed: Vec<&'a str>,
    pub helpers: Vec<&'static str>,
}

impl<'a, 's> Printer<'_, 'a, 's> {
    pub fn copy(&mut self, range: Span) {
        self.erasures.copy(self.setup.block.text, range, &mut self.out, |span| self.kept.push(span));
    }

    /// Vue maps nothing that moves into the component's options, so coverage tools do not count it.
    fn unmapped(&mut self, write: impl FnOnce(&mut Self)) {
        let start = self.out.code().len();
        write(self);
        self.out.unmap_from(start);
    }

    fn need(&mut self, helper: &'static str, is_needed: bool) {
        if is_needed && !self.helpers.contains(&helper) {
            self.helpers.push(helper);
        }
    }

    /// Opens a call that a bundler may drop.
    pub fn pure_call(&mut self, helper: &'static str) {
        self.need(helper, true);
        self.out.push_all(["/*@__PURE__*/_", helper, "("]);
    }

    pub fn strings(&mut self, strings: impl IntoIterator<Item = impl AsRef<str>>) {
        self.out.push("[");
        for (index, string) in strings.into_iter().enumerate() {
            self.out.push(if index > 0 { ", " } else { "" });
            self.out.push_quoted(string.as_ref());
        }
        self.out.push("]");
    }

    /// Writes an option that its own macro and `defineModel` can both add to.
    pub fn option_with_models(
        &mut self,
        name: &str,
        own: Option<impl FnOnce(&mut Self)>,
        from_models: impl FnOnce(&mut Self),
    ) {
        let has_models = !self.setup.models.is_empty();
        if own.is_none() && !has_models {
            return;
        }
        self.out.push_all(["\n  ", name, ": "]);
        match own {
            Some(own) if has_models => {
                self.pure_call("mergeModels");
                own(self);
                self.out.push(", ");
                from_models(self);
                self.out.push(")");
            }
            Some(own) => own(self),
            None => from_models(self),
        }
        self.out.push(",");
    }

    pub fn component(&mut self, script: &Script<'a>, assembly: &Assembly<'_, 's>) {
        let setup = self.setup;
        let is_call = self.open_object(script.default_export.exists(), assembly.creates_dom());
        if let Some(name) = file_stem(self.input.filename)
            .filter(|_| !script.default_export.has_name() && self.input.filename != "anonymous.vue")
        {
            self.out.push("\n  __name: ");
            self.out.push_quoted(name);
            self.out.push(",");
        }
        if matches!(assembly.render, Render::Inline { is_server: true, .. }) {
            self.out.push("\n  __ssrInlineRender: true,");
        }
        self.unmapped(|printer| {
            printer.props_option();
            printer.emits_option();
        });
        if assembly.vapor == Some(Vapor::Client { has_several_roots: true }) {
            self.out.push("\n  __multiRoot: true,");
        }
        // `defineVaporComponent` sets the flag itself.
        if assembly.vapor.is_some() && !(self.input.language.is_typescript && assembly.creates_dom()) {
            self.out.push("\n  __vapor: true,");
        }

        let is_separate = matches!(assembly.render, Render::Separate(_));
        self.out.push(if setup.awaits.any { "\n  async " } else { "\n  " });
        let any = if assembly.is_type_checked { ": any" } else { "" };
        let has_typed_props = setup.props.as_ref().is_some_and(|props| props.runtime.is_none());
        self.open_setup(setup.exposes || is_separate, if has_typed_props { any } else { "" });
        self.out.push(if is_separate && !setup.exposes { "  __expose();\n" } else { "" });
        if setup.awaits.restore_context {
            self.out.push_all(["let __temp", any, ", __restore", any, ";\n"]);
        }
        if let Some(css_vars) = assembly.css_vars {
            self.out.push_all(["_", assembly.css_vars_helper(), "(_ctx => ("]);
            self.out.push(css_vars.code.code());
            self.out.push("));\n");
        }
        self.body();
        self.result(script, assembly);
        self.out.push(if is_call { "\n}\n})\n" } else { "\n}\n}\n" });
    }

    /// Tells whether the object is the argument of a call.
    fn open_object(&mut self, has_plain_default: bool, creates_dom: bool) -> bool {
        let is_typescript = self.input.language.is_typescript;
        let is_call = is_typescript || has_plain_default || self.setup.options.is_some();
        if is_typescript {
            self.pure_call(if creates_dom { "defineVaporComponent" } else { "defineComponent" });
            self.out.push("{");
        } else if is_call {
            self.out.push("/*@__PURE__*/Object.assign(");
        }
        let spread = if is_typescript { "\n  ..." } else { "" };
        if has_plain_default {
            self.out.push_all([spread, PLAIN_DEFAULT, ","]);
        }
        if let Some(options) = self.setup.options {
            self.out.push(spread);
            self.unmapped(|printer| printer.copy(options.span()));
            self.out.push(",");
        }
        self.out.push(if is_typescript { "" } else { "{" });
        is_call
    }

    fn body(&mut self) {
        let setup = self.setup;
        let has_rest = setup.props.as_ref().and_then(|props| props.destructure.as_ref()?.rest).is_some();
        self.need("createPropsRestProxy", has_rest);
        self.need("useModel", !setup.models.is_empty());
        self.need("useSlots", setup.uses_slots);
        self.need("withAsyncContext", setup.awaits.restore_context);

        let mut edits = Edits::default();
        edits.extend(&setup.edits);
        for statement in &setup.moved {
            edits.replace(statement.span(), setup.block.remainder(statement.span()));
        }
        edits.extend(self.erasures);
        edits.sort();
        edits.copy(setup.block.text, setup.block.whole(), &mut self.out, |span| self.kept.push(span));
    }

    fn result(&mut self, script: &Script<'a>, assembly: &Assembly<'_, 's>) {
        match assembly.render {
            Render::Inline { function, .. } if assembly.creates_dom() => {
                // After an `await`, the runtime has to say when the nodes may be created.
                let (before, after) = if self.setup.awaits.any { ("\nreturn () => {", "}") } else { ("\n", "") };
                self.out.push(before);
                self.out.append(function.code);
                self.out.push(after);
            }
            Render::Inline { function, .. } => {
                self.out.push("\nreturn ");
                self.out.append(function.code);
            }
            Render::Absent if script.default_export.has_render() => {
                self.out.push("\nreturn ");
                self.variables(script, &|_| false);
            }
            // Vue's `compileScript` leaves out the `return` of every inlined Vapor template, even of this stand-in.
            Render::Absent if assembly.creates_dom() => self.out.push("\n;() => {}"),
            Render::Absent => self.out.push("\nreturn () => {}"),
            Render::Separate(is_used) => {
                self.out.push("\nconst __returned__ = ");
                self.variables(script, is_used);
                self.out.push(
                    "\nObject.defineProperty(__returned__, '__isScriptSetup', { enumerable: false, value: true })",
                );
                self.out.push("\nreturn __returned__");
            }
        }
    }

    /// Variables that can change are returned as accessors.
    fn variables(&mut self, script: &Script<'a>, is_used: &dyn Fn(&str) -> bool) {
        let declared = &self.setup.declared;
        let exposed = |name: &str| script.imports.by_name.get(name).filter(|import| !import.is_type && is_used(name));
        let imported = script.imports.by_name.keys().filter(|&name| !declared.contains_key(name));
        self.out.push("{ ");
        for (index, &name) in declared.keys().chain(imported).enumerate() {
            let import = exposed(name);
            if index >= declared.len() {
                if import.is_none() {
                    continue;
                }
                self.exposed.push(name);
            }
            if import.is_some_and(|import| import.source != "vue" && !import.source.ends_with(".vue")) {
                self.out.push_all(["get ", name, "() { return ", name, " }, "]);
            } else if declared.get(name) == Some(&Binding::SetupLet) {
                let value = if name == "v" { "_v" } else { "v" };
                self.out.push_all([
                    "get ",
                    name,
                    "() { return ",
                    name,
                    " }, set ",
                    name,
                    "(",
                    value,
                    ") { ",
                    name,
                    " = ",
                    value,
                    " }, ",
                ]);
            } else {
                self.out.push_all([name, ", "]);
            }
        }
        self.out.push("}");
    }
}
