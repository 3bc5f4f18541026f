//! What is decided about a component before any of its code is printed.

use vuelo_script::Language;

use crate::blocks::{Block, Blocks};
use crate::component::Job;
use crate::{Linker, WebpackModule};

/// Who takes the module, and so which linker joins it.
#[derive(Clone, Copy)]
pub enum Destination<'a> {
    Vite,
    Webpack(&'a WebpackModule),
    Standalone,
}

/// Where the script's code goes.
#[derive(Clone, Copy)]
pub enum ScriptPlace<'a> {
    /// There is none.
    Absent,
    /// At the top of the component's module.
    Main,
    /// In a module of its own, for the bundler's plugins that know its language by the extension of a request.
    Module(Block<'a>),
    /// It stays in its `src` file.
    File(Block<'a>),
}

/// Where the template's code goes.
#[derive(Clone, Copy)]
pub enum TemplatePlace<'a> {
    /// There is none, and `setup` returns its variables.
    Absent,
    /// `setup` returns the render function, if there is a template.
    Setup,
    /// Into a function of the component's module.
    Main,
    /// Into a module of its own, since its text is in another file or language, or a loader has to see it.
    Module(Block<'a>),
    /// This compile makes that module.
    Alone,
}

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub destination: Destination<'a>,
    pub is_server: bool,
    /// Whether it is a Vapor component. On the server that is no more than a flag.
    pub is_vapor: bool,
    pub script: ScriptPlace<'a>,
    pub template: TemplatePlace<'a>,
    /// Even an empty script makes the template's expressions TypeScript.
    pub is_typescript: bool,
    /// The component id, where a style is scoped by it.
    pub scope: Option<&'a str>,
    /// The file name that devtools show.
    pub shown_file: Option<&'a str>,
}

impl<'a> Plan<'a> {
    pub fn new(job: Job<'a>, blocks: &Blocks<'a>) -> Self {
        let options = job.options;
        let lang = blocks.main_script().map_or(blocks.empty_script_lang, |script| script.get("lang"));
        let base_name = job.filename.rsplit(['/', '\\']).next().unwrap_or_default();
        let shows_file = options.dev_tools.unwrap_or(!options.is_production);
        Self {
            destination: match (&job.file.plugin.webpack, options.linker) {
                (Some(module), _) => Destination::Webpack(module),
                (None, Linker::Vite) => Destination::Vite,
                (None, Linker::Standalone) => Destination::Standalone,
            },
            is_server: options.ssr,
            is_vapor: is_vapor(job, blocks),
            script: ScriptPlace::choose(job, blocks),
            template: TemplatePlace::choose(job, blocks),
            is_typescript: Language::named(lang).is_some_and(|language| language.is_typescript),
            scope: blocks.has_scoped_style().then_some(job.id),
            shown_file: shows_file.then_some(if options.is_production { base_name } else { job.filename }),
        }
    }

    pub fn is_inline(&self) -> bool {
        matches!(self.template, TemplatePlace::Setup)
    }

    /// Whether this compile takes in a `template` whose HTML only the plugin can get.
    pub fn needs_html(&self, template: Block) -> bool {
        match self.template {
            TemplatePlace::Alone => true,
            TemplatePlace::Setup | TemplatePlace::Main => !template.is_inline_html(),
            TemplatePlace::Absent | TemplatePlace::Module(_) => false,
        }
    }

    /// Whether the component's module requests any of its blocks.
    pub fn imports_blocks(&self, blocks: &Blocks) -> bool {
        matches!(self.script, ScriptPlace::Module(_) | ScriptPlace::File(_))
            || matches!(self.template, TemplatePlace::Module(_))
            || !blocks.styles.is_empty()
            || !blocks.custom.is_empty()
    }

    /// Whether Vuelo removes the types of a script that is a module of its own, since no rule of the project would.
    pub fn erases_script_module(&self) -> bool {
        matches!(self.script, ScriptPlace::Module(block) if block.get("lang") == Some("ts"))
            && matches!(self.destination, Destination::Webpack(module) if !module.has_script_loader)
    }

    /// Whether a loader of a webpack project compiles the script's language.
    pub fn has_script_loader(&self) -> bool {
        matches!(self.destination, Destination::Webpack(module) if module.has_script_loader)
    }

    /// Whether the script's module goes to a type checker.
    pub fn is_type_checked(&self) -> bool {
        self.is_typescript && matches!(self.destination, Destination::Webpack(module) if module.is_type_checked)
    }

    /// Whether the template goes to the Vapor back end.
    pub fn creates_dom(&self) -> bool {
        self.is_vapor && !self.is_server
    }

    /// The name under which Vue looks for the render function.
    pub fn render_name(&self) -> &'static str {
        if self.is_server { "ssrRender" } else { "render" }
    }
}

/// The option cannot force a `.vue` file whose only script is a plain one, since Vapor has no Options API.
pub fn is_vapor(job: Job, blocks: &Blocks) -> bool {
    let has_options_api = || blocks.script.is_some() && blocks.setup.is_none() && job.filename.ends_with(".vue");
    blocks.vapor_marker.is_some() || (job.options.vapor && !has_options_api())
}

impl<'a> ScriptPlace<'a> {
    fn choose(job: Job, blocks: &Blocks<'a>) -> Self {
        let is_requested = job.file.plugin.webpack.as_ref().is_some_and(|module| module.script.is_some());
        let is_for_bundler = |language: Language| {
            is_requested || language.has_jsx || (language.is_typescript && job.options.plugin.split_type_script)
        };
        match blocks.main_script() {
            None => Self::Absent,
            Some(block) if block.get("src").is_some() => Self::File(block),
            Some(block) if Language::named(block.get("lang")).is_none_or(is_for_bundler) => Self::Module(block),
            Some(_) => Self::Main,
        }
    }
}

impl<'a> TemplatePlace<'a> {
    fn choose(job: Job, blocks: &Blocks<'a>) -> Self {
        let has_plugin = job.options.plugin.needs.is_some();
        let is_at_hand = |block: Block| block.is_inline_html() || (has_plugin && block.get("src").is_none());
        let webpack = job.file.plugin.webpack.as_ref();
        let is_wanted = webpack.map(|module| module.inlines_template).or(job.options.inline_template);
        let inlines = is_wanted.unwrap_or(job.options.is_production) && blocks.setup.is_some();
        match blocks.template {
            _ if !job.is_main() => Self::Alone,
            template if inlines && template.is_none_or(is_at_hand) => Self::Setup,
            None => Self::Absent,
            Some(block) if block.is_inline_html() && webpack.is_none_or(|it| it.template.is_none()) => Self::Main,
            Some(block) => Self::Module(block),
        }
    }
}
