//! Which files declare each global name. They are searched only for a name that nothing else explains.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Deserialize;
use ts_rs::TS;

use crate::context::Context;
use crate::disk::{self, Program, Search, Tracker, Weigh, path};
use crate::ir::{Inclusion, Module, Name};
use crate::{ScriptsOf, lower};

/// A declaration file that need not be on disk. Its globals count as if every tsconfig listed it.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct GlobalTypes {
    /// The path that its imports and references start from.
    pub file: String,
    /// Its text.
    pub text: String,
}

/// The global names of a program.
#[derive(Default)]
pub struct Globals {
    files_by_name: FxHashMap<Name, Vec<Arc<str>>>,
    /// The files that have any, outside packages.
    own_files: Vec<Arc<str>>,
}

impl Weigh for Arc<Globals> {
    fn weight(&self) -> usize {
        self.files_by_name.len() * 128
    }
}

impl<'e> Context<'e> {
    /// Whether `name` is global. This gives watchers no file.
    pub fn is_global(&mut self, name: &str) -> bool {
        self.given_globals().is_some_and(|given| declares(given, name))
            || self.globals().files_by_name.contains_key(name)
    }

    /// The files that declare the global `name`.
    pub fn declaring(&mut self, name: &str) -> Vec<&'e Module> {
        let (given, globals) = (self.given_globals(), self.globals());
        let files = globals.files_by_name.get(name).into_iter().flatten();
        // The text that was given is newer than a copy on disk.
        let files = files.filter(|file| given.is_none_or(|given| given.path != **file));
        given
            .filter(|given| declares(given, name))
            .into_iter()
            .chain(files.map(|file| self.load_global(file)))
            .collect()
    }

    /// Makes the result depend on the files that a missing global is likely to be added to.
    pub fn watch_globals(&mut self) {
        self.globals().own_files.iter().for_each(|file| _ = self.load_global(file));
    }

    fn given_globals(&mut self) -> Option<&'e Module> {
        let given = self.global_types?;
        let module = self.files.given_globals.get_or_insert_with(|| lower::given(given, &mut self.files.tracker));
        Some(self.modules.alloc(module.clone()))
    }

    fn globals(&mut self) -> Arc<Globals> {
        if let Some(known) = &self.files.globals {
            return known.clone();
        }
        let (given, search, scripts_of) = (self.given_globals(), self.files.search, self.scripts_of);
        let program = self.program();
        let key =
            format!("{} {:?}", program.as_ref().map_or("", Program::key), given.map(|it| (&it.path, &it.inclusions)));
        let gather =
            |tracker: &mut Tracker| Arc::new(Globals::of(program.as_ref(), given, search, scripts_of, tracker));
        let globals = self.files.tracker.search(search, |caches| &caches.globals, &key, gather);
        self.files.globals.insert(globals).clone()
    }
}

fn declares(module: &Module, name: &str) -> bool {
    module.scopes[0].exports.contains_key(name)
}

impl Globals {
    fn of(
        program: Option<&Program>,
        given: Option<&Module>,
        search: Search,
        scripts_of: ScriptsOf,
        tracker: &mut Tracker,
    ) -> Self {
        let mut files = IndexSet::<Arc<str>, FxBuildHasher>::default();
        files.extend(given.into_iter().flat_map(|given| included(&given.path, &given.inclusions, search, tracker)));
        if let Some(program) = program {
            let listed = program.files(path::is_typescript, tracker).into_iter();
            files.extend(listed.filter(|file| path::is_declaration(file) || may_have_globals(file, tracker)));
            if search == Search::Thorough {
                let packages = program.type_packages(tracker).into_iter().map(|name| Inclusion::Types(name.into()));
                files.extend(included(program.path(), &packages.collect::<Vec<_>>(), search, tracker));
            }
        }
        let (mut globals, mut next) = (Self::default(), 0);
        while let Some(file) = files.get_index(next).cloned() {
            let module = lower::load(&file, true, scripts_of, tracker);
            let names = &module.scopes[0].exports;
            names.keys().for_each(|name| globals.files_by_name.entry(name.clone()).or_default().push(file.clone()));
            files.extend(included(&file, &module.inclusions, search, tracker));
            // One that does not parse may be where the name is.
            if (!names.is_empty() || module.error.is_some()) && !file.contains("/node_modules/") {
                globals.own_files.push(file);
            }
            next += 1;
        }
        globals
    }
}

/// The files that `inclusions` in `importer` lead to.
fn included(importer: &str, inclusions: &[Inclusion], search: Search, tracker: &mut Tracker) -> Vec<Arc<str>> {
    let find = |inclusion: &Inclusion| match inclusion {
        Inclusion::Path(file) if std::path::Path::new(file).is_absolute() => {
            disk::resolve(importer, file, true, tracker)
        }
        Inclusion::Path(file) => disk::resolve(importer, &format!("./{}", file.replace('\\', "/")), true, tracker),
        Inclusion::Types(name) | Inclusion::Import(name) if disk::is_relative(name) => {
            disk::resolve(importer, name, true, tracker)
        }
        _ if search == Search::Quick => None,
        // `jest` means `@types/jest`, even though the package `jest` has types.
        Inclusion::Types(name) => {
            let is_plain = !name.starts_with('@') && !std::path::Path::new(name).is_absolute();
            let typed = is_plain.then(|| disk::resolve(importer, &format!("@types/{name}"), true, tracker));
            typed.flatten().or_else(|| disk::resolve(importer, name, true, tracker))
        }
        Inclusion::Import(name) => disk::resolve(importer, name, true, tracker),
    };
    inclusions.iter().filter_map(find).filter(|file| path::is_typescript(file)).collect()
}

/// Most source files are modules that declare nothing global, which their text shows far sooner than a parse.
fn may_have_globals(file: &str, tracker: &mut Tracker) -> bool {
    let look = |tracker: &mut Tracker| {
        let text = disk::decode(tracker.read(file).unwrap_or_default());
        let is_module = text.lines().any(|line| line.starts_with("import ") || line.starts_with("export "));
        let opens_block = |(at, _)| text[..at].trim_end().ends_with("declare");
        !is_module || text.match_indices("global").any(opens_block) || text.contains("<reference")
    };
    tracker.memo(|caches| &caches.may_have_globals, file, look)
}
