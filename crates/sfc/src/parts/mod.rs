//! The compiled script, render function and styles. They name no request and no hot-reload API.

pub mod backend;
mod foreign;
mod script;
pub mod styles;
pub mod template;
pub mod vapor;

use vuelo_source::{Printed, Writer};

use self::script::Surroundings;
use self::template::{Form, Rendered};
use crate::job::Component;
use crate::plan::{ScriptPlace, TemplatePlace};
use crate::problems::Problems;
use crate::typescript::Removal;

/// The variable that holds the component. Other plugins know it by this name.
pub const COMPONENT: &str = "_sfc_main";

pub struct Parts<'a, 's> {
    /// The start of the component's module. It declares [`COMPONENT`], unless the script is placed elsewhere.
    pub main: Writer<'s>,
    /// The script, where it is a module of its own.
    pub script_module: Option<Printed>,
    /// The function `_sfc_render` or `_sfc_ssrRender`, where the template is one of the main module.
    pub render: Option<Rendered<'a, 's>>,
    /// Whether the module holds TypeScript that edits could not remove.
    pub holds_typescript: bool,
}

impl<'a> Parts<'a, 'a> {
    pub fn compile(component: &Component<'a>, removal: Option<&Removal>, problems: &mut Problems) -> Self {
        let Component { job, plan, blocks, .. } = *component;
        let mut main = Writer::new(job.source, job.options.source_map);
        let erase = removal.map(|removal| &removal.options);
        let prunes_imports = erase.is_some_and(|erase| !erase.verbatim_module_syntax);
        let given_script = job.file.host.compiled_script.as_ref();
        let form = match plan.template {
            TemplatePlace::Setup => blocks.template.filter(|_| given_script.is_none()).map(|_| Form::Closure),
            TemplatePlace::Main => Some(Form::Local),
            TemplatePlace::Absent | TemplatePlace::Module(_) => None,
        };
        let rendered = form.and_then(|form| template::compile(component, form, prunes_imports, &main, problems));
        let rendered_bytes = rendered.as_ref().map_or(0, |it| it.preamble.code().len() + it.render.code().len());
        let script_bytes: usize = blocks.script.iter().chain(&blocks.setup).map(|block| block.content.len()).sum();
        main.reserve(rendered_bytes + script_bytes + 2048);

        let is_left = |removal: &Removal| removal.leaves_all && matches!(plan.script, ScriptPlace::Main);
        // Vue's own compiler leaves the types in a template's expressions.
        let is_foreign = job.file.host.render.is_some() || given_script.is_some();
        let mut holds_typescript = removal.is_some_and(|removal| is_left(removal) || is_foreign);
        let around = Surroundings { variable: None, erase: None, rendered: rendered.as_ref(), prunes_imports };
        let mut script_module = None;
        match plan.script {
            ScriptPlace::Absent => {
                main.push_all(["const ", COMPONENT, if plan.is_vapor { " = { __vapor: true }\n" } else { " = {}\n" }])
            }
            ScriptPlace::Main if let Some(given) = given_script => {
                foreign::write_script(component, given, &mut main, problems)
            }
            ScriptPlace::Module(_) if let Some(given) = given_script => {
                let mut module = main.fork();
                foreign::write_script(component, given, &mut module, problems);
                module.push_all(["export default ", COMPONENT, "\n"]);
                script_module = Some(module.finish());
            }
            ScriptPlace::Main => {
                let around =
                    Surroundings { variable: Some(COMPONENT), erase: erase.filter(|_| !holds_typescript), ..around };
                holds_typescript |= script::write(component, around, problems, &mut main);
            }
            ScriptPlace::Module(block) => {
                let mut module = main.fork();
                if component.script.is_none() {
                    module.copy(block.content);
                }
                script::write(component, around, problems, &mut module);
                script_module = Some(module.finish());
            }
            ScriptPlace::File(_) => {}
        }
        Self { main, script_module, render: rendered.filter(|_| !plan.is_inline()), holds_typescript }
    }
}
