//! The TypeScript settings that Vite applies to a component. Which tsconfig they come from depends on its version.

use std::collections::VecDeque;
use std::sync::Arc;

use super::tsconfig::{Config, Project};
use super::{Dependency, Tracker, Weigh, Workspace, glob, path};

/// How the installed Vite picks a tsconfig.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ViteRules<'a> {
    /// Vite 8: the nearest that lists the `.vue` file.
    #[default]
    Oxc,
    /// Vite 8 with its `tsconfig` option: that file, or a reference of it that lists the `.vue` file.
    Named(&'a str),
    /// Vite 5, 6 and 7: the nearest, whatever it lists.
    Esbuild {
        /// Whether the official plugin would make the script a module of its own, as it does in a build. Its name
        /// then ends in `.ts`, and only for such a name are references searched.
        is_own_module: bool,
    },
}

/// The options of a tsconfig that change how TypeScript is removed, with their defaults filled in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TsConfig {
    /// Imports stay unless they are marked `type`.
    pub verbatim_module_syntax: bool,
    /// Unused names stay in an import, but an import of types alone goes (`preserveValueImports`).
    pub preserve_value_imports: bool,
    /// An import whose names all go still runs its module (`importsNotUsedAsValues` is `preserve` or `error`).
    pub preserve_unused_imports: bool,
    /// Class fields stay fields, and do not become assignments in the constructor.
    pub use_define_for_class_fields: bool,
    /// Decorators are the legacy kind.
    pub experimental_decorators: bool,
    /// Legacy decorators get `design:*` metadata.
    pub emit_decorator_metadata: bool,
    /// In that metadata, `T | null` is not `T`.
    pub strict_null_checks: bool,
    /// Enum members are replaced by their values. Vite does that under any tsconfig, whatever its options.
    pub inline_enums: bool,
    /// Why the nearest tsconfig could not be loaded, as a sentence. Vite refuses the component then.
    pub error: Option<Arc<str>>,
}

impl Default for TsConfig {
    /// What applies to a file that no tsconfig lists, in Vite 8.
    fn default() -> Self {
        Self {
            verbatim_module_syntax: false,
            preserve_value_imports: false,
            preserve_unused_imports: false,
            use_define_for_class_fields: true,
            experimental_decorators: false,
            emit_decorator_metadata: false,
            strict_null_checks: true,
            inline_enums: false,
            error: None,
        }
    }
}

/// The first directory at or above another that has configs, and those.
pub type Nearest = Option<Arc<(String, Vec<Arc<Project>>)>>;

impl Weigh for Arc<(String, Vec<Arc<Project>>)> {
    fn weight(&self) -> usize {
        self.0.len()
    }
}

/// The TypeScript options that Vite applies to the `.vue` file `filename`, and what they depend on.
///
/// `checked` are dependencies that this compile has just been given, and that need no second check.
pub fn tsconfig_for(
    workspace: &Workspace,
    filename: &str,
    rules: ViteRules,
    checked: &[Dependency],
) -> (TsConfig, Vec<Dependency>) {
    let file = path::absolute(filename);
    let mut tracker = Tracker::after(workspace, &file, checked);
    let is_installed = file.contains("/node_modules/");
    let options = match rules {
        ViteRules::Oxc | ViteRules::Named(_) if is_installed => TsConfig::default(),
        ViteRules::Oxc => listed_options(&file, &mut tracker),
        ViteRules::Named(config) => {
            let project = Project::load(&path::absolute(config), &mut tracker);
            project.owner(&file).or(project.configs.first()).map_or_else(|| project.failure(), Config::options)
        }
        ViteRules::Esbuild { is_own_module } => {
            let project = (!is_installed).then(|| nearest_tsconfig(&file, &mut tracker)).flatten();
            let unset = TsConfig { use_define_for_class_fields: false, inline_enums: true, ..TsConfig::default() };
            project.map_or(unset, |project| {
                let solved = is_own_module.then(|| project.solution_for(&format!("{file}?vue&lang.ts"))).flatten();
                solved.or(project.configs.first()).map_or_else(|| project.failure(), Config::esbuild_options)
            })
        }
    };
    (options, tracker.finish())
}

/// The configs called `names`, from the first directory at or above `directory` that has any.
fn nearest(directory: &str, names: &[&str], tracker: &mut Tracker) -> Nearest {
    let search = |tracker: &mut Tracker| {
        path::ancestors(directory).find_map(|directory| {
            let mut paths: Vec<_> = names.iter().map(|name| path::join(directory, name)).collect();
            paths.retain(|path| tracker.is_file(path));
            let projects: Vec<_> = paths.iter().map(|path| Project::load(path, tracker)).collect();
            (!projects.is_empty()).then(|| Arc::new((directory.into(), projects)))
        })
    };
    tracker.memo(|caches| &caches.nearest[names.len() - 1], directory, search)
}

fn nearest_tsconfig(file: &str, tracker: &mut Tracker) -> Option<Arc<Project>> {
    Some(nearest(path::parent(file), &["tsconfig.json"], tracker)?.1[0].clone())
}

fn listed_options(file: &str, tracker: &mut Tracker) -> TsConfig {
    const NAMES: &[&str] = &["tsconfig.json", "jsconfig.json"];
    let mut next = nearest(path::parent(file), NAMES, tracker);
    if let Some((_, projects)) = next.as_deref().filter(|(_, projects)| projects[0].error.is_some()) {
        return projects[0].failure();
    }
    while let Some((directory, projects)) = next.as_deref() {
        if let Some(owner) = projects.iter().find_map(|project| project.owner(file)) {
            return owner.options();
        }
        next = path::split(directory).and_then(|(parent, _)| nearest(parent, NAMES, tracker));
    }
    TsConfig::default()
}

impl Config {
    /// Whether TypeScript would list the `.vue` file: only a pattern that spells out an ending does that.
    fn lists(&self, file: &str) -> bool {
        let is_included = |pattern: &String| !pattern.ends_with('*') && glob::matches(pattern, file);
        self.files.iter().any(|listed| listed == file)
            || (self.include.iter().flatten().any(is_included)
                && !self.exclude.iter().any(|pattern| glob::covers(pattern, file)))
    }

    /// The test of tsconfck, which Vite 5 to 7 use, for a name that ends in `.ts`.
    fn includes(&self, id: &str) -> bool {
        let fits = |pattern: &String| {
            let is_directory = !path::split(pattern).is_some_and(|(_, name)| name.contains(['.', '*', '?']));
            let below = if is_directory { "/**/*" } else { "" };
            glob::matches_hidden_too(&[pattern, below].concat(), id)
        };
        let has_all = || self.parsed.files.is_none() && glob::covers(path::parent(&self.path), id);
        self.include.as_ref().map_or_else(has_all, |include| include.iter().any(fits)) && !self.exclude.iter().any(fits)
    }

    fn options(&self) -> TsConfig {
        let options = &self.parsed.compiler_options;
        let has_fields = |target: &str| {
            let target = target.to_ascii_lowercase();
            target == "esnext" || target.strip_prefix("es").and_then(|year| year.parse::<u32>().ok()) >= Some(2022)
        };
        TsConfig {
            verbatim_module_syntax: options.verbatim_module_syntax == Some(true),
            use_define_for_class_fields: options
                .use_define_for_class_fields
                .unwrap_or_else(|| options.target.as_deref().is_some_and(has_fields)),
            experimental_decorators: options.experimental_decorators == Some(true),
            emit_decorator_metadata: options.emit_decorator_metadata == Some(true),
            strict_null_checks: options.strict_null_checks.or(options.strict) != Some(false),
            inline_enums: true,
            ..TsConfig::default()
        }
    }

    /// Only esbuild reads the two options that `verbatimModuleSyntax` replaced, and it writes no metadata.
    fn esbuild_options(&self) -> TsConfig {
        let options = &self.parsed.compiler_options;
        let unused = options.imports_not_used_as_values.as_deref();
        TsConfig {
            preserve_value_imports: options.preserve_value_imports == Some(true),
            preserve_unused_imports: matches!(unused, Some("preserve" | "error")),
            emit_decorator_metadata: false,
            ..self.options()
        }
    }
}

impl Project {
    fn failure(&self) -> TsConfig {
        TsConfig { error: self.error.clone(), ..TsConfig::default() }
    }

    /// The root if it includes `id`, or else the first of its own references that does.
    fn solution_for(&self, id: &str) -> Option<&Config> {
        let root = self.configs.first()?;
        let references = root.references.iter().map(|&index| &self.configs[index]);
        std::iter::once(root).chain(references).find(|config| config.includes(id))
    }

    /// The config that Vite 8 would use: the nearest to the root that lists `file` and references no other that does.
    pub fn owner(&self, file: &str) -> Option<&Config> {
        let mut owner = self.walk(0).find(|&index| self.configs[index].lists(file))?;
        for _ in 1..self.configs.len() {
            let Some(inner) = self.walk(owner).skip(1).find(|&index| self.configs[index].lists(file)) else { break };
            owner = inner;
        }
        Some(&self.configs[owner])
    }

    /// The configs reachable from `start`, breadth first.
    fn walk(&self, start: usize) -> impl Iterator<Item = usize> {
        let mut is_queued: Vec<bool> = (0..self.configs.len()).map(|index| index == start).collect();
        let mut queue = VecDeque::from([start]);
        std::iter::from_fn(move || {
            let index = queue.pop_front()?;
            let references = self.configs.get(index)?.references.iter();
            queue.extend(references.filter(|&&other| !std::mem::replace(&mut is_queued[other], true)));
            Some(index)
        })
    }
}
