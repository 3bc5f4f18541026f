//! What both passes need: the modules, memory that lasts for one macro, and a budget.

use std::sync::Arc;

use indexmap::IndexMap;
use oxc_allocator::Allocator;
use rustc_hash::{FxBuildHasher, FxHashMap};
use typed_arena::Arena;
use vuelo_source::text::key_order;

use crate::aliases::Aliases;
use crate::disk::{self, LastCheck, Program, Search, Tracker, Workspace, path};
use crate::globals::{GlobalTypes, Globals};
use crate::ir::{Module, Scope, Symbol};
use crate::missing::Unchecked;
use crate::{MAX_DEPTH, MAX_STEPS, ScriptsOf, lower};

/// Values by property name, in the order that they were added.
pub type Keyed<'e, T> = IndexMap<&'e str, T, FxBuildHasher>;

/// Puts the keys in the order of a JavaScript object, where array indices come first.
pub fn sort_like_object<T>(keyed: &mut Keyed<T>) {
    if keyed.keys().any(|key| key_order(key) != u32::MAX) {
        keyed.sort_by_cached_key(|key, _| key_order(key));
    }
}

/// A scope of a module.
#[derive(Clone, Copy)]
pub struct Place<'e> {
    pub module: &'e Module,
    pub index: usize,
}

impl<'e> Place<'e> {
    pub fn top(module: &'e Module) -> Self {
        Self { module, index: 0 }
    }

    pub fn scope(self) -> &'e Scope {
        &self.module.scopes[self.index]
    }

    /// This scope and those around it.
    pub fn outwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |place| Some(Self { index: place.scope().parent?, ..*place }))
    }

    pub fn symbol(self, name: &str) -> Option<(Self, &'e Symbol)> {
        Some((self, self.scope().symbols.get(name)?))
    }
}

/// Where a type is written, and what its type parameters stand for there.
#[derive(Clone, Copy)]
pub struct Env<'e, T> {
    pub place: Place<'e>,
    bindings: Option<&'e Binding<'e, T>>,
}

#[derive(Clone, Copy)]
struct Binding<'e, T> {
    name: &'e str,
    ty: T,
    outer: Option<&'e Self>,
}

impl<'e, T: Copy> Env<'e, T> {
    pub fn new(place: Place<'e>) -> Self {
        Self { place, bindings: None }
    }

    pub fn at(self, place: Place<'e>) -> Self {
        Self { place, ..self }
    }

    pub fn is_generic(self) -> bool {
        self.bindings.is_some()
    }

    pub fn bound(self, name: &str) -> Option<T> {
        let mut bindings = std::iter::successors(self.bindings, |binding| binding.outer);
        bindings.find(|binding| binding.name == name).map(|binding| binding.ty)
    }

    pub fn bind(self, name: &'e str, ty: T, arena: &'e Allocator) -> Self {
        Self { bindings: Some(arena.alloc(Binding { name, ty, outer: self.bindings })), ..self }
    }
}

/// A limit was passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exceeded {
    Depth,
    Steps,
}

/// The files that one component's macros have led to.
pub struct Files {
    pub tracker: Tracker,
    /// Each file is one module for the whole compile, whatever the workspace drops or replaces meanwhile.
    loaded: [FxHashMap<Arc<str>, Arc<Module>>; 2],
    /// Those that hold a `declare module`, in the order that they were loaded.
    ambient: Vec<Arc<Module>>,
    /// Whether the project's own have been looked for.
    has_project_ambients: bool,
    pub unchecked: Vec<Unchecked>,
    pub search: Search,
    /// The component's, once it has been looked for.
    program: Option<Option<Program>>,
    pub globals: Option<Arc<Globals>>,
    pub given_globals: Option<Arc<Module>>,
}

impl Files {
    pub fn new(workspace: &Workspace, component: &str) -> Self {
        Self {
            tracker: Tracker::new(workspace, component),
            loaded: Default::default(),
            ambient: Vec::new(),
            has_project_ambients: false,
            unchecked: Vec::new(),
            search: Search::Quick,
            program: None,
            globals: None,
            given_globals: None,
        }
    }

    /// From here on, what a search of the project misses is an error.
    pub fn search_thoroughly(&mut self) {
        if std::mem::replace(&mut self.search, Search::Thorough) == Search::Quick {
            (self.has_project_ambients, self.globals) = (false, None);
        }
    }
}

/// The state of one pass over one macro's type.
pub struct Context<'e> {
    pub component: &'e Module,
    pub arena: &'e Allocator,
    /// Lends out the modules for as long as the pass lasts.
    pub modules: &'e Arena<Arc<Module>>,
    pub files: &'e mut Files,
    pub aliases: &'e Aliases<'e>,
    /// The modules with a `declare module` that have been lent out.
    pub ambient: Vec<&'e Module>,
    pub global_type_files: &'e [String],
    pub global_types: Option<&'e GlobalTypes>,
    pub scripts_of: ScriptsOf,
    pub depth: u32,
    pub steps: usize,
}

impl<'e> Context<'e> {
    pub fn resolve(&mut self, importer: &Module, source: &str, is_thorough: bool) -> Option<Arc<str>> {
        // An import costs about as much as this many other steps.
        self.steps += 4;
        let found = disk::resolve(&importer.path, source, is_thorough, &mut self.files.tracker);
        found.or_else(|| is_thorough.then(|| self.resolve_alias(&importer.path, source))?)
    }

    pub fn resolve_alias(&mut self, importer: &str, source: &str) -> Option<Arc<str>> {
        self.aliases.resolve(importer, source, &mut self.files.tracker)
    }

    pub fn load(&mut self, path: &Arc<str>) -> &'e Module {
        self.load_as(path, false)
    }

    pub fn load_global(&mut self, file: &str) -> &'e Module {
        self.load_as(&path::absolute(file).into(), true)
    }

    fn load_as(&mut self, path: &Arc<str>, is_global: bool) -> &'e Module {
        let Files { tracker, loaded, ambient, .. } = &mut *self.files;
        let module = loaded[usize::from(is_global)].entry(path.clone()).or_insert_with(|| {
            let module = lower::load(path, is_global, self.scripts_of, tracker);
            ambient.extend((!is_global && !module.ambients.is_empty()).then(|| module.clone()));
            module
        });
        self.modules.alloc(module.clone())
    }

    /// The `declare module` blocks of the component, of the files that it has led to, of `globalTypeFiles`, and of the
    /// declaration files that its tsconfig lists.
    pub fn ambient_blocks(&mut self) -> Vec<(&'e str, Place<'e>)> {
        if !std::mem::replace(&mut self.files.has_project_ambients, true) {
            self.project_files().iter().for_each(|file| _ = self.load(file));
        }
        let lent = self.files.ambient[self.ambient.len()..].iter().map(|module| &**self.modules.alloc(module.clone()));
        self.ambient.extend(lent);
        let blocks = self.ambient.iter().copied().chain([self.component]).flat_map(|module| {
            module.ambients.iter().map(move |(name, index)| (name.as_str(), Place { module, index: *index }))
        });
        let blocks: Vec<_> = blocks.collect();
        self.steps += blocks.len() / 16;
        blocks
    }

    pub fn program(&mut self) -> Option<Program> {
        self.files.program.get_or_insert_with(|| Program::of(&self.component.path, &mut self.files.tracker)).clone()
    }

    /// The files whose `declare module` blocks need no import.
    fn project_files(&mut self) -> Vec<Arc<str>> {
        let (search, scripts_of) = (self.files.search, self.scripts_of);
        let listed = self.program().map(|program| {
            let with_blocks = |tracker: &mut Tracker| {
                let files = program.files(path::is_declaration, tracker).into_iter();
                files.filter(|file| !lower::load(file, false, scripts_of, tracker).ambients.is_empty()).collect()
            };
            self.files.tracker.search(search, |caches| &caches.ambients, program.key(), with_blocks)
        });
        let mut files = listed.map(|files| files.to_vec()).unwrap_or_default();
        files.extend(self.global_type_files.iter().map(|file| path::absolute(file).into()));
        files
    }

    /// Whether one of [`Self::ambient_blocks`] declares one of `names`. This gives watchers no file, or an edit to a
    /// generated `components.d.ts` would update every component.
    pub fn has_ambient(&mut self, names: &[&str]) -> bool {
        let declares = |module: &Module| {
            let mut blocks = module.ambients.iter().map(|(_, index)| &module.scopes[*index].symbols);
            blocks.any(|symbols| names.iter().any(|name| symbols.contains_key(*name)))
        };
        if declares(self.component) || self.files.ambient.iter().any(|module| declares(module)) {
            return true;
        }
        let files = self.project_files();
        if files.is_empty() {
            return false;
        }
        let tracker = &mut self.files.tracker;
        let (start, look) = (tracker.mark(), LastCheck::now());
        let is_declared = files.iter().any(|file| declares(&lower::load(file, false, self.scripts_of, tracker)));
        let read = tracker.take(start);
        tracker.rely_on_group(read, look);
        is_declared
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Exceeded> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS { Err(Exceeded::Steps) } else { Ok(()) }
    }

    /// Goes one level deeper. The caller comes back with [`Self::leave`], unless this fails.
    pub fn enter(&mut self) -> Result<(), Exceeded> {
        self.spend(1)?;
        if self.depth == MAX_DEPTH {
            return Err(Exceeded::Depth);
        }
        self.depth += 1;
        Ok(())
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Each of `heads` followed by each of `tails` and then by `text`.
    pub fn product(&mut self, heads: &[&str], tails: &[&str], text: &str) -> Result<Vec<&'e str>, Exceeded> {
        let mut joined = Vec::new();
        for head in heads {
            for tail in tails {
                self.spend(4 + (head.len() + tail.len() + text.len()) / 16)?;
                joined.push(self.arena.alloc_concat_strs_array([head, tail, text]));
            }
        }
        Ok(joined)
    }

    /// Applies `Uppercase`, `Lowercase`, `Capitalize` or `Uncapitalize`.
    pub fn change_case(&mut self, utility: &str, text: &str) -> Result<&'e str, Exceeded> {
        self.spend(1 + text.len() / 16)?;
        let end = if utility.ends_with("case") { text.len() } else { text.ceil_char_boundary(text.len().min(1)) };
        let (changed, rest) = text.split_at(end);
        let is_upper = matches!(utility, "Uppercase" | "Capitalize");
        let changed = if is_upper { changed.to_uppercase() } else { changed.to_lowercase() };
        Ok(self.arena.alloc_concat_strs_array([&changed, rest]))
    }
}
