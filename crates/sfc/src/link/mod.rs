//! Joins a component's parts into the module that one destination expects.

mod blocks;
mod requests;
mod standalone;
pub mod vite;
mod webpack;

use vuelo_source::text::quoted;
use vuelo_source::{Diagnostic, Writer};

use self::blocks::CssModules;
use crate::component::Component;
use crate::parts::template::Rendered;
use crate::parts::vapor;
use crate::plan::{Destination, Plan};

/// A module on its way from the parts to its default export.
pub struct Draft<'s> {
    out: Writer<'s>,
    /// Each property to set on the component, and the code of its value.
    attached: Vec<(&'static str, String)>,
}

/// What a linker adds to the start of the module.
#[derive(Clone, Copy)]
pub struct Rest<'r, 'a, 's> {
    pub render: Option<&'r Rendered<'a, 's>>,
    /// The CSS of each style that was compiled.
    pub styles: &'r [Option<String>],
}

/// Continues `main` to the whole module. What the destination cannot do is added to `errors`.
pub fn link<'s>(
    component: &Component,
    main: Writer<'s>,
    rest: Rest<'_, '_, 's>,
    errors: &mut Vec<Diagnostic>,
) -> Writer<'s> {
    let flags = vapor::missing_flags(component).into_iter().map(|flag| (flag, "true".to_owned()));
    let mut draft = Draft { out: main, attached: flags.collect() };
    let modules =
        component.blocks.styles.iter().filter(|style| component.job.file.custom_element && style.has("module"));
    errors.extend(modules.map(|style| {
        Diagnostic::new("module-in-custom-element", style.tag_span(), "A custom element cannot have <style module>.")
            .with_hint("Its shadow root already keeps class names apart: remove `module`.")
    }));
    match component.plan.destination {
        Destination::Webpack(module) => webpack::link(component, module, rest, &mut draft),
        Destination::Vite => vite::link(component, rest, &mut draft),
        Destination::Standalone => standalone::link(component, rest, &mut draft, errors),
    }
    draft.out
}

impl<'s> Draft<'s> {
    /// Takes the component, and all else that its script exports, from another module.
    fn import_script(&mut self, specifier: &str) {
        let specifier = quoted(specifier);
        self.out.push_all(["import _sfc_main from ", &specifier, "\nexport * from ", &specifier, "\n"]);
    }

    fn add_render(&mut self, plan: Plan, rendered: &Rendered<'_, 's>) {
        self.out.append(&rendered.preamble);
        self.out.push("\n");
        self.out.append(&rendered.render);
        self.out.push("\n");
        self.attach_render(plan);
    }

    fn import_render(&mut self, plan: Plan, specifier: &str) {
        let name = plan.render_name();
        self.out.push_all(["import { ", name, " as _sfc_", name, " } from ", &quoted(specifier), "\n"]);
        self.attach_render(plan);
    }

    fn attach_render(&mut self, plan: Plan) {
        self.attached.push((plan.render_name(), ["_sfc_", plan.render_name()].concat()));
    }

    /// The scope attribute, and the file name for devtools.
    fn attach_identity(&mut self, plan: Plan) {
        self.attached.extend(plan.scope.map(|id| ("__scopeId", quoted(&["data-v-", id].concat()))));
        self.attached.extend(plan.shown_file.map(|file| ("__file", quoted(file))));
    }

    /// Ends the module. `helper` is the code that declares `_export_sfc`, which sets the attached properties.
    fn export(&mut self, helper: &str) {
        if self.attached.is_empty() {
            return self.out.push("export default _sfc_main\n");
        }
        self.out.push_all([helper, "\nexport default "]);
        self.set_attached();
    }

    /// Writes the call that sets the attached properties, and gives the component.
    fn set_attached(&mut self) {
        self.out.push("/*#__PURE__*/_export_sfc(_sfc_main, [");
        for (index, (name, value)) in self.attached.iter().enumerate() {
            self.out.push_all([if index > 0 { ",['" } else { "['" }, name, "',", value, "]"]);
        }
        self.out.push("])\n");
    }
}
