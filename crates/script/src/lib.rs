//! The script compiler: bindings and the macros of `<script setup>`.
//!
//! [`Script::analyze`] parses the blocks and finds the [`Bindings`] that the template is compiled with.
//! [`Script::write`] then prints the module around the compiled template, as edits on the author's text.

mod block;
mod component;
pub mod corrections;
mod declarations;
mod default_export;
mod free_names;
mod imports;
mod instance_names;
mod lazy_refs;
mod look_ups;
mod macros;
mod module;
mod module_facts;
mod namesakes;
mod options_object;
mod plain_lets;
mod requests;
mod semicolons;
mod setup;
mod top_level_await;

use oxc_allocator::Allocator;
use vuelo_semantic::early_errors::Place;
use vuelo_source::{Bindings, Corrections, Diagnostic, Vue, Writer};
use vuelo_types::{Alias, Dependency, ScriptsOf, Workspace};

use crate::block::Block;
pub use crate::block::{Language, Source};
use crate::default_export::DefaultExport;
use crate::imports::Imports;
pub use crate::look_ups::LookUp;
pub use crate::module::Erasure;
pub use crate::module_facts::{Export, ModuleFacts};
pub use crate::requests::Requests;
use crate::setup::Setup;

/// Whether `const { a } = defineProps()` keeps `a` reactive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PropsDestructure {
    /// Each use of `a` reads the prop.
    #[default]
    Reactive,
    /// It is plain JavaScript.
    Plain,
    /// It is an error.
    Forbidden,
}

/// The script blocks of a component, and how to compile them.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The version that the output is for.
    pub vue: Vue,
    /// The component's path.
    pub filename: &'a str,
    /// `<script>`
    pub script: Option<Source<'a>>,
    /// `<script setup>`
    pub setup: Option<Source<'a>>,
    /// The language of both.
    pub language: Language,
    /// The `generic` attribute.
    pub generic: Option<&'a str>,
    /// Leave out the prop types that only development checks.
    pub is_production: bool,
    /// Keep every prop's type, which custom elements convert attributes with.
    pub is_custom_element: bool,
    /// Move constants made of literals out of `setup`.
    pub hoist_constants: bool,
    /// What destructuring the props means.
    pub props_destructure: PropsDestructure,
    /// Whether the styles use `v-bind()`.
    pub has_css_vars: bool,
    /// Lists the variables that the template's `v-model`s assign to.
    pub model_names: &'a dyn Fn() -> Vec<&'a str>,
    /// Files whose types need no import.
    pub global_type_files: &'a [String],
    /// More global declarations, for names that are not found otherwise.
    pub global_types: Option<&'a vuelo_types::GlobalTypes>,
    /// Finds the scripts in another `.vue` file.
    pub scripts_of: ScriptsOf,
    /// What is known about other files.
    pub workspace: &'a Workspace,
    /// The bundler's aliases, for imported types.
    pub aliases: &'a [Alias],
    /// Gets the places where Vue's output is wrong. Positions are in the `.vue` file.
    pub corrections: &'a Corrections,
}

/// What compiling has to report besides its result.
#[derive(Default)]
pub struct Findings {
    /// Positions are in the `.vue` file.
    pub errors: Vec<Diagnostic>,
    /// Positions are in the `.vue` file.
    pub warnings: Vec<Diagnostic>,
    /// The files that the result depends on.
    pub dependencies: Vec<Dependency>,
}

/// Code from the template compiler that goes inside `setup`.
#[derive(Clone, Copy)]
pub struct Embedded<'e, 's> {
    /// The expression.
    pub code: &'e Writer<'s>,
    /// The script's variables that it mentions.
    pub variables: &'e [&'e str],
}

/// What `setup` returns.
#[derive(Clone, Copy)]
pub enum Render<'e, 's> {
    /// Its variables, for a render function outside it. An import is among them if the test passes.
    Separate(&'e dyn Fn(&str) -> bool),
    /// The render function, after these imports and constants at the module's top.
    Inline {
        /// What the function needs outside `setup`.
        preamble: &'e Writer<'s>,
        /// The function.
        function: Embedded<'e, 's>,
        /// Whether it pushes strings.
        is_server: bool,
    },
    /// It would be the render function, but there is no template.
    Absent,
}

/// What makes a `<script setup>` a Vapor component.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vapor {
    /// `setup` ends with the template's statements, or there is a render function that creates DOM nodes.
    Client {
        /// Whether the server wraps the template in a fragment, which hydration has to step into.
        has_several_roots: bool,
    },
    /// It is an ordinary component with a flag.
    Server,
}

/// Which runtime the default export of a plain `<script>` can run on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Runtime {
    /// It marks itself as a Vapor component.
    Vapor,
    /// It uses the Options API.
    VirtualDom,
    /// Nothing in its text decides.
    Either,
}

/// How the module is put together.
#[derive(Clone, Copy)]
pub struct Assembly<'e, 's> {
    /// The variable that gets the component. Without one, it is the default export.
    pub variable: Option<&'e str>,
    /// What `setup` returns.
    pub render: Render<'e, 's>,
    /// Present for a Vapor component.
    pub vapor: Option<Vapor>,
    /// The object for `useCssVars`.
    pub css_vars: Option<Embedded<'e, 's>>,
    /// Whether `unref` must be imported for it.
    pub imports_unref: bool,
    /// How to remove TypeScript, if it is to be removed.
    pub erase: Option<&'e vuelo_erase::Options>,
    /// A type checker reads the module, so generated variables get the annotations that Vue gives them.
    pub is_type_checked: bool,
    /// Where helpers come from.
    pub runtime_module: &'e str,
}

impl Assembly<'_, '_> {
    fn creates_dom(&self) -> bool {
        matches!(self.vapor, Some(Vapor::Client { .. }))
    }

    fn css_vars_helper(&self) -> &'static str {
        if self.vapor.is_some() { "useVaporCssVars" } else { "useCssVars" }
    }
}

/// The analysed scripts of a component.
pub struct Script<'a> {
    input: Input<'a>,
    plain: Option<Block<'a>>,
    default_export: DefaultExport<'a>,
    setup: Option<Setup<'a>>,
    imports: Imports<'a>,
    bindings: Bindings<'a>,
    css_bindings: Option<Bindings<'a>>,
}

impl<'a> Script<'a> {
    /// Gives nothing where a block does not parse. Other errors leave bindings to check the template with.
    pub fn analyze(arena: &'a Allocator, input: Input<'a>, findings: &mut Findings) -> Option<Self> {
        let mut parse = |source: Option<Source<'a>>, place| {
            source.map(|source| Block::parse(arena, source, input.language, place, findings))
        };
        let plain_place = if input.setup.is_some() { Place::BesideSetup } else { Place::Module };
        let (plain, setup) = match (parse(input.script, plain_place), parse(input.setup, Place::Setup)) {
            (Some(None), _) | (_, Some(None)) => return None,
            (plain, setup) => (plain.flatten(), setup.flatten()),
        };
        let mut script = Self {
            input,
            default_export: plain.as_ref().map(DefaultExport::find).unwrap_or_default(),
            imports: Imports::collect(plain.as_ref(), setup.as_ref(), findings),
            plain,
            setup: None,
            bindings: Bindings::default(),
            css_bindings: None,
        };
        script.default_export.add_local_components(&mut script.bindings);
        match setup {
            Some(block) => script.analyze_setup(arena, block, findings),
            None => script.bindings.from_options = script.default_export.add_bindings(&mut script.bindings),
        }
        Some(script)
    }

    /// What a component without `<script setup>` needs.
    pub fn runtime(&self) -> Runtime {
        self.default_export.runtime()
    }

    /// Whether the plain `<script>` has one.
    pub fn has_default_export(&self) -> bool {
        self.default_export.exists()
    }

    /// Whether the plain `<script>` may give its component as `module.exports`.
    pub fn is_commonjs(&self) -> bool {
        self.plain.is_some_and(|block| {
            block.text.contains("exports") && !block.program.body.iter().any(|it| it.is_module_declaration())
        })
    }

    /// The names that the template can use.
    pub fn bindings(&self) -> &Bindings<'a> {
        &self.bindings
    }

    /// Whether `setup` returns the import `name`, which the server's render function reads for a `v-bind()` alone.
    /// Vue's `isImportUsed` looks only at the template.
    pub fn exposes_to_styles(&self, name: &str) -> bool {
        let import = self.imports.by_name.get(name);
        import.is_some_and(|import| self.input.corrections.make(&corrections::STYLE_IMPORT, import.place))
    }

    /// The names that `v-bind()` in the styles reaches directly on the client.
    pub fn css_bindings(&self) -> Option<&Bindings<'a>> {
        self.css_bindings.as_ref()
    }
}
