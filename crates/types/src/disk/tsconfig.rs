//! A tsconfig with its references, and the one of them that Vue's compiler resolves imports with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;
use oxc_resolver::{ResolveError, ResolveOptions, TsconfigDiscovery};

use super::lookup::Lookup;
use super::view::View;
use super::yarn::Install;
use super::{Tracker, Weigh, glob, path};

/// One tsconfig, with those that it extends merged in.
pub struct Config {
    pub parsed: Arc<oxc_resolver::TsConfig>,
    pub path: String,
    pub lookup: Arc<Lookup>,
    pub files: Vec<String>,
    pub include: Option<Vec<String>>,
    pub exclude: Vec<String>,
    pub references: Vec<usize>,
    /// All that decides which files are in its program.
    pub program_key: String,
}

impl Config {
    /// Vue's test, in which a directory's name does not stand for its content, and `{a,b}` is a choice.
    fn covers(&self, file: &str) -> bool {
        let fits = |pattern: &String| {
            glob::matches(pattern, file) || pattern.contains('{') && fast_glob::glob_match(pattern, file)
        };
        let matches = |patterns: &[String]| patterns.iter().any(fits);
        self.include.as_deref().map_or_else(|| file.starts_with(path::parent(&self.path)), matches)
            && !matches(&self.exclude)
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

impl Project {
    pub fn load(path: &str, tracker: &mut Tracker) -> Arc<Self> {
        tracker.memo(
            |caches| &caches.projects,
            path,
            |tracker| {
                let options = ResolveOptions { tsconfig: Some(TsconfigDiscovery::Auto), ..ResolveOptions::default() };
                let mut project = Self { configs: Vec::new(), error: None };
                let view = View { install: Install::covering(path::parent(path), tracker), ..View::default() };
                match view.resolve(options, tracker, |resolver| resolver.resolve_tsconfig(path)) {
                    Ok(root) => _ = project.add(&root, &view, tracker),
                    Err(error) => project.error = Some(describe_error(path, &error).into()),
                }
                Arc::new(project)
            },
        )
    }

    fn add(&mut self, parsed: &Arc<oxc_resolver::TsConfig>, view: &View, tracker: &mut Tracker) -> usize {
        let path = path::from_native(parsed.path());
        if let Some(index) = self.configs.iter().position(|config| config.path == path) {
            return index;
        }
        let text = |path: &Path| path::absolute(&path::from_native(path)).into_owned();
        let texts = |paths: &Option<Vec<PathBuf>>| Some(paths.as_ref()?.iter().map(|path| text(path)).collect());
        let index = self.configs.len();
        let (files, exclude) = (texts(&parsed.files).unwrap_or_default(), texts(&parsed.exclude).unwrap_or_default());
        let (include, lookup) = (texts(&parsed.include), Arc::new(Lookup::of(parsed, view, tracker)));
        let program_key =
            format!("{:?}", (&path, parsed.files.is_some(), &files, &include, &exclude, &lookup.types, &lookup.key));
        let (parsed_config, references) = (parsed.clone(), Vec::new());
        self.configs.push(Config {
            parsed: parsed_config,
            path,
            lookup,
            files,
            include,
            exclude,
            references,
            program_key,
        });
        self.configs[index].references =
            parsed.references_resolved.iter().map(|other| self.add(other, view, tracker)).collect();
        index
    }

    /// A sentence for each config that could not be loaded. TypeScript goes on without a base or a reference.
    pub fn faults(&self) -> Vec<String> {
        let skipped = self.configs.iter().flat_map(|config| config.parsed.diagnostics());
        let skipped = skipped.map(|fault| describe_error(&path::from_native(&fault.path), &fault.error));
        let faults: IndexSet<String> = self.error.iter().map(|error| error.to_string()).chain(skipped).collect();
        faults.into_iter().collect()
    }

    /// The config whose `paths` Vue's compiler would use in `file`: the last reference that covers it, or the root.
    pub fn for_imports(&self, file: &str) -> Option<&Config> {
        let (root, references) = self.configs.split_first()?;
        Some(references.iter().rev().find(|config| config.covers(file)).unwrap_or(root))
    }
}

fn describe_error(path: &str, error: &ResolveError) -> String {
    match error {
        ResolveError::TsconfigLoadFailed { path, source } => describe_error(&path::from_native(path), source),
        ResolveError::Json(error) => format!("{path} is not valid JSON: {}.", error.message),
        ResolveError::TsconfigNotFound(other) if other != Path::new(path) => {
            format!("{path} needs {}, which was not found.", path::from_native(other))
        }
        _ => format!("{path} cannot be loaded: {error}."),
    }
}
