//! What is decided about a component before any of its code is printed.

use vuelo_script::Language;

use crate::blocks::{Block, Blocks};
use crate::job::{Job, is_inline_html};
use crate::{Linker, WebpackModule};

/// Who takes the module, and so which linker joins it.
#[derive(Clone, Copy)]
pub enum Host<'a> {
    Vite,
    Webpack(&'a WebpackModule),
    None,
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
    /// Into a module of its own, since its text is in another file or language.
    Module(Block<'a>),
}

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub host: Host<'a>,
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
            host: match (&job.file.host.webpack, options.linker) {
                (Some(module), _) => Host::Webpack(module),
                (None, Linker::Vite) => Host::Vite,
                (None, Linker::Standalone) => Host::None,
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
        let is_foreign =
            |language: Language| language.has_jsx || (language.is_typescript && job.options.host.split_type_script);
        match blocks.main_script() {
            None => Self::Absent,
            Some(block) if block.get("src").is_some() => Self::File(block),
            Some(block) if Language::named(block.get("lang")).is_none_or(is_foreign) => Self::Module(block),
            Some(_) => Self::Main,
        }
    }
}

impl<'a> TemplatePlace<'a> {
    fn choose(job: Job, blocks: &Blocks<'a>) -> Self {
        let is_supplied = job.file.host.template_source.is_some() || job.file.host.render.is_some();
        let is_at_hand = |block: Block| is_inline_html(block) || (is_supplied && block.get("src").is_none());
        let inlines = job.options.inline_template.unwrap_or(job.options.is_production) && blocks.setup.is_some();
        match blocks.template {
            template if inlines && template.is_none_or(is_at_hand) => Self::Setup,
            None => Self::Absent,
            // The loader fetches a template's HTML itself.
            Some(block) if is_inline_html(block) || job.file.host.webpack.is_some() => Self::Main,
            Some(block) => Self::Module(block),
        }
    }
}
