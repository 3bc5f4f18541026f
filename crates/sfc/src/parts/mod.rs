//! The compiled script, render function and styles. They name no request and no hot-reload API.

pub mod backend;
mod script;
pub mod styles;
pub mod template;
pub mod unchecked;
pub mod vapor;
pub mod vue_code;

use vuelo_source::Writer;

use self::script::Surroundings;
use self::template::{Form, Rendered};
use crate::component::Component;
use crate::plan::{Destination, ScriptPlace, TemplatePlace};
use crate::problems::Problems;
use crate::typescript::Removal;

/// The variable that holds the component. Other plugins know it by this name.
pub const COMPONENT: &str = "_sfc_main";

pub struct Parts<'a, 's> {
    /// The start of the component's module. It declares [`COMPONENT`], unless the script is placed elsewhere.
    pub main: Writer<'s>,
    /// The script, where it is a module of its own.
    pub script_module: Option<Writer<'s>>,
    /// The template's code, unless it is a module of its own.
    pub render: Option<Rendered<'a, 's>>,
}

impl<'a> Parts<'a, 'a> {
    pub fn compile(component: &Component<'a>, removal: Option<&mut Removal<'a>>, problems: &mut Problems) -> Self {
        let Component { job, plan, blocks, .. } = *component;
        let mut main = Writer::new(component.mapped, job.options.source_map);
        let prunes_imports = removal.as_ref().is_some_and(|removal| !removal.options.verbatim_module_syntax);
        let given_script = component.from_vue.and_then(|from_vue| from_vue.script.as_ref());
        let form = match plan.template {
            TemplatePlace::Setup => blocks.template.filter(|_| given_script.is_none()).map(|_| Form::Closure),
            TemplatePlace::Main => Some(Form::Local),
            TemplatePlace::Absent | TemplatePlace::Module(_) | TemplatePlace::Alone => None,
        };
        let rendered = form.and_then(|form| template::compile(component, form, prunes_imports, &main, problems));
        let rendered_bytes = rendered.as_ref().map_or(0, |it| it.preamble.code().len() + it.render.code().len());
        let script_bytes: usize = blocks.script.iter().chain(&blocks.setup).map(|block| block.content.len()).sum();
        main.reserve(rendered_bytes + script_bytes + 2048);

        let around = Surroundings { variable: None, rendered: rendered.as_ref(), prunes_imports };
        let mut script_module = None;
        match plan.script {
            ScriptPlace::Absent => {
                main.push_all(["const ", COMPONENT, if plan.is_vapor { " = { __vapor: true }\n" } else { " = {}\n" }])
            }
            ScriptPlace::Main if let Some(given) = given_script => given.write_script(component, &mut main, problems),
            ScriptPlace::Module(_) if let Some(given) = given_script => {
                let mut module = main.fork();
                given.write_script(component, &mut module, problems);
                module.push_all(["export default ", COMPONENT, "\n"]);
                script_module = Some(module);
            }
            ScriptPlace::Main => {
                let around = Surroundings { variable: Some(COMPONENT), ..around };
                script::write(component, around, removal.filter(|removal| removal.erases_script), problems, &mut main);
            }
            ScriptPlace::Module(_) => {
                let mut module = main.fork();
                if let Some(block) = blocks.main_script().filter(|_| component.script.is_none()) {
                    module.copy(block.content);
                }
                let removal = removal.filter(|removal| removal.erases_script);
                script::write(component, around, removal, problems, &mut module);
                if matches!(plan.destination, Destination::Webpack(_)) && lacks_component(component) {
                    module.push("export default {}\n");
                }
                script_module = Some(module);
            }
            ScriptPlace::File(_) => {}
        }
        Self { main, script_module, render: rendered }
    }
}

/// Whether the script's module would give no component, neither as its default export nor as CommonJS.
fn lacks_component(component: &Component) -> bool {
    component.blocks.setup.is_none()
        && component.css_vars.is_empty()
        && component.script.is_some_and(|script| !script.has_default_export() && !script.is_commonjs())
}
