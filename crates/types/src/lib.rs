//! Run-time props and events from TypeScript types, across files, without TypeScript.
//!
//! A macro's type goes through up to two passes. The syntactic one answers exactly what Vue's compiler does. Where that
//! would refuse the file or may have misread it, the evaluating one runs, which understands much more of the language.

mod aliases;
mod context;
pub mod corrections;
mod disk;
mod evaluate;
mod globals;
mod ir;
mod lower;
mod missing;
mod oversights;
mod runtime;
mod syntactic;

use oxc_allocator::Allocator;
use oxc_ast::ast::{Program, TSType};
use oxc_span::GetSpan;
use rustc_hash::FxHashSet;
use typed_arena::Arena;
use vuelo_source::{Corrections, Diagnostic, Span};

pub use crate::aliases::Alias;
use crate::aliases::Aliases;
use crate::context::{Context, Files};
pub use crate::disk::{Dependency, RequestTime, TsConfig, ViteRules, Workspace, tsconfig_for};
use crate::evaluate::Evaluator;
pub use crate::globals::GlobalTypes;
use crate::ir::{Module, Type};
use crate::lower::Lowering;
use crate::missing::Missing;
pub use crate::runtime::{RuntimeType, UNKNOWN};
use crate::syntactic::Reader;

/// How many types deep one type may lead, through aliases, bases, arguments and re-exports.
pub const MAX_DEPTH: u32 = 1000;

/// How much work one macro's type may take, counted in types visited and in keys made or copied.
pub const MAX_STEPS: usize = 1_000_000;

/// The largest file that types are read from, in bytes. Generated clients can be far larger than any component.
pub const MAX_TYPE_FILE_BYTES: usize = 64 << 20;

/// Finds the script blocks in the text of a `.vue` file.
pub type ScriptsOf = fn(&str) -> Vec<FoundScript>;

/// A script block of a `.vue` file that types are imported from.
pub struct FoundScript {
    /// Between its tags.
    pub content: Span,
    /// Whether its language allows JSX.
    pub has_jsx: bool,
    /// Whether it is `<script setup>`.
    pub is_setup: bool,
}

/// A script block.
#[derive(Clone, Copy)]
pub struct Script<'a> {
    /// Parsed from the block's own text, with parentheses preserved.
    pub program: &'a Program<'a>,
    /// Where the block starts in the `.vue` file.
    pub offset: u32,
}

/// The component whose macros are being compiled.
#[derive(Clone, Copy)]
pub struct Component<'a> {
    /// Its path, which imports are resolved from.
    pub filename: &'a str,
    /// The plain `<script>`.
    pub script: Option<Script<'a>>,
    /// `<script setup>`, which holds the macros.
    pub setup: Script<'a>,
    /// The value of the `generic` attribute.
    pub generic: Option<&'a str>,
    /// Files whose global types are visible everywhere.
    pub global_type_files: &'a [String],
    /// More global declarations, for names that are not found otherwise.
    pub global_types: Option<&'a GlobalTypes>,
    /// Used for the other components that types are imported from.
    pub scripts_of: ScriptsOf,
    /// What is known about other files.
    pub workspace: &'a Workspace,
    /// The bundler's aliases.
    pub aliases: &'a [Alias],
    /// Whether the output says which props are required.
    pub checks_required: bool,
    /// Gets the places where Vue's reading of a type is wrong.
    pub corrections: &'a Corrections,
}

/// A prop that a type declares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prop {
    /// Its name.
    pub key: String,
    /// Whether it may be left out.
    pub optional: bool,
    /// What its value may be. This can include [`UNKNOWN`], and can be empty.
    pub types: Vec<RuntimeType>,
    /// It is a Boolean that `types` does not show. A bare attribute must give `true`, and an absent one no `false`.
    pub is_cast: bool,
}

/// What the value of a `defineModel` may be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelType {
    /// As for a [`Prop`].
    pub types: Vec<RuntimeType>,
    /// As for a [`Prop`].
    pub is_cast: bool,
}

/// Answers questions about the type arguments of one component's macros.
pub struct Resolver<'a> {
    component: Component<'a>,
    /// The component's own declarations, from the first time that they are needed.
    declarations: Option<Module>,
    followed: FxHashSet<usize>,
    files: Files,
    aliases: Aliases<'a>,
    /// The imports that have been warned about.
    missing: Vec<Missing>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Resolver<'a> {
    /// Does no work yet.
    pub fn new(component: Component<'a>) -> Self {
        Self {
            component,
            declarations: None,
            followed: FxHashSet::default(),
            files: Files::new(component.workspace, component.filename),
            aliases: Aliases::new(component.aliases),
            missing: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The props of `defineProps<ty>()`.
    pub fn props(&mut self, ty: &TSType) -> Result<Vec<Prop>, Diagnostic> {
        let read = self.read(ty, |reader, ty| reader.props(ty));
        let props = match read {
            Ok((mut props, oversights)) => {
                self.correct_props(ty, &mut props, oversights);
                Ok(props)
            }
            Err(_) => self.evaluate_refused(ty, |evaluator, ty| evaluator.props(ty)),
        };
        self.warn(ty);
        props
    }

    /// The type of `defineModel<ty>()`. `has_type_option` says that its options replace that at run time.
    pub fn model(&mut self, ty: &TSType, has_type_option: bool) -> ModelType {
        let (types, is_unread) = self.read(ty, |reader, ty| reader.runtime_types(ty));
        let is_cast = is_unread && !has_type_option && self.casts_model(ty);
        self.warn(ty);
        ModelType { types, is_cast }
    }

    /// The names of the events of `defineEmits<ty>()`. Ask for props and models first, as Vue's compiler does.
    pub fn events(&mut self, ty: &TSType) -> Result<Vec<String>, Diagnostic> {
        let Ok((mut events, is_merged)) = self.read(ty, |reader, ty| reader.events(ty)) else {
            return self.evaluate_refused(ty, |evaluator, ty| evaluator.events(ty));
        };
        if is_merged {
            self.correct_events(ty, &mut events);
        }
        Ok(events)
    }

    /// A warning for each import that was not found and that left a prop without its type.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    /// What the answers so far depend on, errors included.
    pub fn into_dependencies(self) -> Vec<Dependency> {
        self.files.tracker.finish()
    }

    fn warn(&mut self, ty: &TSType) {
        for unchecked in std::mem::take(&mut self.files.unchecked) {
            // Nobody can act on what is wrong inside an installed package.
            let files = [self.component.filename, &unchecked.missing.importer];
            let is_installed = files.iter().any(|file| disk::path::absolute(file).contains("/node_modules/"));
            if !is_installed && !self.missing.contains(&unchecked.missing) {
                self.warnings.push(unchecked.warning(self.component.span_of(ty), &mut self.files.tracker));
                self.missing.push(unchecked.missing);
            }
        }
    }

    fn read<T>(&mut self, ty: &TSType, ask: impl for<'e> FnOnce(&mut Reader<'e>, &'e Type) -> T) -> T {
        let component = self.component;
        let module = &*self.declarations.get_or_insert_with(|| component.lower(false));
        let (ty, arena, modules) = (component.lower_type(ty, module), Allocator::default(), Arena::new());
        let arenas = syntactic::Arenas::default();
        let context = component.context(module, &arena, &modules, &mut self.files, &self.aliases);
        ask(&mut Reader::new(context, &arenas, &mut self.followed, component.generic), &ty)
    }

    fn evaluate_refused<T>(&mut self, ty: &TSType, ask: impl for<'e> FnOnce(&mut Evaluator<'e>, &'e Type) -> T) -> T {
        self.files.search_thoroughly();
        self.evaluate(ty, ask)
    }

    #[cold]
    fn evaluate<T>(&mut self, ty: &TSType, ask: impl for<'e> FnOnce(&mut Evaluator<'e>, &'e Type) -> T) -> T {
        let component = self.component;
        let span = component.span_of(ty);
        self.files.unchecked.clear();
        let module = component.lower(true);
        let generics = lower::generic_attribute(component.generic.unwrap_or_default(), span);
        let (ty, arena, modules) = (component.lower_type(ty, &module), Allocator::default(), Arena::new());
        let objects = Arena::new();
        let context = component.context(&module, &arena, &modules, &mut self.files, &self.aliases);
        ask(&mut Evaluator::new(context, &objects, &generics, span), &ty)
    }
}

impl<'a> Component<'a> {
    fn lower(&self, has_values: bool) -> Module {
        let mut lowering = Lowering::new(disk::path::absolute(self.filename).into(), has_values);
        for script in self.script.iter().chain([&self.setup]) {
            lowering.enter(script.program, script.offset);
            lowering.statements(&script.program.body);
        }
        lowering.finish()
    }

    fn span_of(&self, ty: &TSType) -> Span {
        Span::new(ty.span().start + self.setup.offset, ty.span().end + self.setup.offset)
    }

    fn lower_type(&self, ty: &TSType, module: &Module) -> Type {
        let mut lowering = Lowering::new(module.path.clone(), false);
        lowering.enter(self.setup.program, self.setup.offset);
        lowering.ty(ty)
    }

    fn context<'e>(
        &self,
        component: &'e Module,
        arena: &'e Allocator,
        modules: &'e Arena<std::sync::Arc<Module>>,
        files: &'e mut Files,
        aliases: &'e Aliases<'e>,
    ) -> Context<'e>
    where
        'a: 'e,
    {
        let Self { global_type_files, global_types, scripts_of, .. } = *self;
        Context {
            component,
            arena,
            modules,
            files,
            aliases,
            ambient: Vec::new(),
            global_type_files,
            global_types,
            scripts_of,
            depth: 0,
            steps: 0,
        }
    }
}
