//! Which tsconfig applies to a file. Vite and Vue's compiler choose differently, and each choice shows in the output.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oxc_resolver::{ResolveOptions, TsconfigDiscovery};

use super::resolve::with_resolver;
use super::{Dependency, Seen, Weigh, Workspace, glob, path};

/// The options of a tsconfig that change how TypeScript is removed, with their defaults filled in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TsConfig {
    /// Imports stay unless they are marked `type`.
    pub verbatim_module_syntax: bool,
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
    /// What applies to a file that no tsconfig lists.
    fn default() -> Self {
        Self {
            verbatim_module_syntax: false,
            use_define_for_class_fields: true,
            experimental_decorators: false,
            emit_decorator_metadata: false,
            strict_null_checks: true,
            inline_enums: false,
            error: None,
        }
    }
}

/// One tsconfig, with those that it extends merged in.
pub struct Config {
    pub parsed: Arc<oxc_resolver::TsConfig>,
    pub path: String,
    files: Vec<String>,
    include: Option<Vec<String>>,
    exclude: Vec<String>,
    references: Vec<usize>,
}

impl Config {
    /// Whether TypeScript would list the `.vue` file: only a pattern that spells out an ending does that.
    fn lists(&self, file: &str) -> bool {
        let is_included = |pattern: &String| !pattern.ends_with('*') && glob::matches(pattern, file);
        self.files.iter().any(|listed| listed == file)
            || (self.include.iter().flatten().any(is_included)
                && !self.exclude.iter().any(|pattern| glob::covers(pattern, file)))
    }

    /// Vue's test, in which a directory's name does not stand for its content, and `{a,b}` is a choice.
    fn claims(&self, file: &str) -> bool {
        let fits = |pattern: &String| {
            glob::matches(pattern, file) || pattern.contains('{') && fast_glob::glob_match(pattern, file)
        };
        let matches = |patterns: &[String]| patterns.iter().any(fits);
        self.include.as_deref().map_or_else(|| file.starts_with(path::parent(&self.path)), matches)
            && !matches(&self.exclude)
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
            error: None,
        }
    }
}

/// A tsconfig and all that it references.
pub struct Project {
    /// The root comes first, and the others in the order that a depth-first walk meets them.
    pub configs: Vec<Config>,
    pub error: Option<Arc<str>>,
}

impl Weigh for Arc<Project> {
    fn weight(&self) -> usize {
        let paths = |config: &Config| config.parsed.compiler_options.paths.as_ref().map_or(0, |paths| paths.len());
        self.configs.iter().map(|config| 2048 + 256 * (config.files.len() + paths(config))).sum()
    }
}

/// The first directory at or above another that has configs, and those.
pub type Nearest = Option<Arc<(String, Vec<Arc<Project>>)>>;

impl Project {
    pub fn load(path: &str, seen: &mut Seen) -> Arc<Self> {
        seen.memo(
            |caches| &caches.projects,
            path,
            |seen| {
                let options = ResolveOptions { tsconfig: Some(TsconfigDiscovery::Auto), ..ResolveOptions::default() };
                let mut project = Self { configs: Vec::new(), error: None };
                match with_resolver(options, seen, |resolver| resolver.resolve_tsconfig(path)) {
                    Ok(root) => _ = project.add(&root),
                    Err(error) => project.error = Some(describe_error(path, &error).into()),
                }
                Arc::new(project)
            },
        )
    }

    fn add(&mut self, parsed: &Arc<oxc_resolver::TsConfig>) -> usize {
        let path = path::from_native(parsed.path());
        if let Some(index) = self.configs.iter().position(|config| config.path == path) {
            return index;
        }
        let text = |path: &Path| path::absolute(&path::from_native(path)).into_owned();
        let texts = |paths: &Option<Vec<PathBuf>>| Some(paths.as_ref()?.iter().map(|path| text(path)).collect());
        let index = self.configs.len();
        self.configs.push(Config {
            files: texts(&parsed.files).unwrap_or_default(),
            include: texts(&parsed.include),
            exclude: texts(&parsed.exclude).unwrap_or_default(),
            references: Vec::new(),
            parsed: parsed.clone(),
            path,
        });
        self.configs[index].references = parsed.references_resolved.iter().map(|other| self.add(other)).collect();
        index
    }

    /// The config whose `paths` Vue's compiler would use in `file`: the last reference that claims it, or the root.
    pub fn for_imports(&self, file: &str) -> Option<&Config> {
        let (root, references) = self.configs.split_first()?;
        Some(references.iter().rev().find(|config| config.claims(file)).unwrap_or(root))
    }

    /// The config that Vite would use: the nearest to the root that lists `file` and references no other that does.
    fn owner(&self, file: &str) -> Option<&Config> {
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

fn describe_error(path: &str, error: &oxc_resolver::ResolveError) -> String {
    match error {
        oxc_resolver::ResolveError::TsconfigLoadFailed { source, .. } => describe_error(path, source),
        oxc_resolver::ResolveError::Json(error) => format!("{path} is not valid JSON: {}.", error.message),
        _ => format!("{path} cannot be loaded: {error}."),
    }
}

/// The TypeScript options that Vite applies to the `.vue` file `filename`, and what they depend on.
///
/// `checked` are dependencies that this compile has just been given, and that need no second look.
pub fn tsconfig_for(workspace: &Workspace, filename: &str, checked: &[Dependency]) -> (TsConfig, Vec<Dependency>) {
    let file = path::absolute(filename);
    let mut seen = Seen::after(workspace, checked);
    let mut start = Some(path::parent(&file).to_owned()).filter(|_| !file.contains("/node_modules/"));
    let mut options = TsConfig::default();
    let mut is_nearest = true;
    while let Some(directory) = start
        && let Some(nearest) = seen.memo(
            |caches| &caches.nearest,
            &directory,
            |seen| {
                path::ancestors(&directory).find_map(|directory| {
                    let mut paths =
                        Vec::from(["tsconfig.json", "jsconfig.json"].map(|name| path::join(directory, name)));
                    paths.retain(|path| seen.is_file(path));
                    let projects: Vec<_> = paths.iter().map(|path| Project::load(path, seen)).collect();
                    (!projects.is_empty()).then(|| Arc::new((directory.into(), projects)))
                })
            },
        )
    {
        let (found, projects) = &*nearest;
        if std::mem::take(&mut is_nearest) && projects[0].error.is_some() {
            options.error.clone_from(&projects[0].error);
            break;
        }
        if let Some(owner) = projects.iter().find_map(|project| project.owner(&file)) {
            options = owner.options();
            break;
        }
        start = path::split(found).map(|(parent, _)| parent.to_owned());
    }
    (options, seen.finish())
}
