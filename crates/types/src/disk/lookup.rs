//! The options of a tsconfig that decide where TypeScript looks for a module.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::view::View;
use super::{Tracker, path};

/// `moduleResolution`
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    Classic,
    #[default]
    Node10,
    /// Also `nodenext`.
    Node16,
    Bundler,
}

/// The default is what TypeScript does without a tsconfig.
#[derive(Default)]
pub struct Lookup {
    pub strategy: Strategy,
    pub custom_conditions: Vec<String>,
    pub type_roots: Vec<String>,
    /// `types`, which takes no part in finding a module.
    pub types: Option<Vec<String>>,
    pub suffixes: Vec<String>,
    /// `declarationDir` and `outDir`.
    pub outputs: Vec<String>,
    /// Where the sources of those are, if the tsconfig tells.
    pub sources: Option<String>,
    /// Equal for two lookups only if they find the same files.
    pub key: String,
}

impl Lookup {
    pub fn of(config: &oxc_resolver::TsConfig, view: &View, tracker: &mut Tracker) -> Self {
        let (options, directory) = (&config.compiler_options, path::from_native(config.directory()));
        // oxc_resolver keeps only the options that it uses.
        let files = std::iter::once(config.path()).chain(config.extended_paths().iter().map(PathBuf::as_path));
        let layers = by_precedence(&mut files.filter_map(|file| layer(file, view, tracker)));
        let option =
            |name: &str| layers.iter().find_map(|(file, json)| Some((file, json["compilerOptions"].get(name)?)));
        let anchor = |file: &str, text: &str| {
            let text = path::from_config(Path::new(&text.replace("${configDir}", &directory)), &directory);
            path::absolute(&path::from_native(&Path::new(path::parent(file)).join(text))).into_owned()
        };
        let type_roots = option("typeRoots").and_then(|(file, roots)| {
            Some(roots.as_array()?.iter().filter_map(|root| Some(anchor(file, root.as_str()?))).collect())
        });
        let types = option("types").and_then(|(_, names)| {
            Some(names.as_array()?.iter().filter_map(|name| Some(name.as_str()?.to_owned())).collect())
        });
        let root = option("rootDir").and_then(|(file, root)| Some(anchor(file, root.as_str()?)));
        let is_composite = option("composite").is_some_and(|(_, value)| *value == true);
        let named = option("moduleResolution").and_then(|(_, name)| name.as_str());
        let outputs = options.declaration_dir.iter().chain(&options.out_dir);
        let mut lookup = Self {
            strategy: strategy(named, options.module.as_deref(), options.target.as_deref()),
            custom_conditions: options.custom_conditions.clone().unwrap_or_default(),
            type_roots: type_roots.unwrap_or_default(),
            types,
            suffixes: options.module_suffixes.clone().unwrap_or_default(),
            outputs: outputs
                .map(|output| path::absolute(&path::from_config(output, &directory)).into_owned())
                .collect(),
            sources: root.or(is_composite.then_some(directory)),
            key: String::new(),
        };
        let Self { strategy, custom_conditions, type_roots, suffixes, outputs, sources, .. } = &lookup;
        lookup.key = format!("{:?}", (strategy, custom_conditions, type_roots, suffixes, outputs, sources));
        lookup
    }

    /// `file`, or the first file that has one of `moduleSuffixes` before its ending.
    pub fn file(&self, file: &str, tracker: &mut Tracker) -> Option<String> {
        match split_ending(file).filter(|_| !self.suffixes.is_empty()) {
            Some((stem, ending)) => {
                self.suffixes.iter().map(|suffix| [stem, suffix, ending].concat()).find(|file| tracker.is_file(file))
            }
            None => tracker.is_file(file).then(|| file.to_owned()),
        }
    }

    /// The source that `file` would be built from, if the `package.json` in `package` points at the project's output.
    pub fn source_of(&self, file: &str, package: &str, tracker: &mut Tracker) -> Option<String> {
        let below = self.outputs.iter().find_map(|output| file.strip_prefix(output.as_str())?.strip_prefix('/'))?;
        let (stem, ending) = split_ending(below).filter(|_| !file.contains("/node_modules/"))?;
        let endings: &[&str] = match ending {
            ".mjs" | ".mts" | ".d.mts" => &[".mts"],
            ".cjs" | ".cts" | ".d.cts" => &[".cts"],
            _ => &[".tsx", ".ts"],
        };
        // Without `rootDir`, TypeScript guesses: each directory from the root down to the package.
        let roots: Vec<&str> =
            self.sources.as_deref().map_or_else(|| path::ancestors(package).collect(), |it| vec![it]);
        let mut sources =
            roots.iter().rev().flat_map(|root| endings.iter().map(|ending| path::join(root, stem) + ending));
        sources.find(|source| tracker.is_file(source))
    }
}

/// The path of a tsconfig, and what it spells out itself.
fn layer(file: &Path, view: &View, tracker: &mut Tracker) -> Option<(String, Value)> {
    let file = view.file(&path::from_native(file), tracker)?;
    let text = tracker.manifest(&file)?;
    let mut json = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text).to_vec();
    json_strip_comments::strip_slice(&mut json).ok()?;
    Some((file, serde_json::from_slice(&json).ok()?))
}

/// Takes a tsconfig and all that it extends from `layers`, which are as written. Of two bases, the later one wins.
fn by_precedence(layers: &mut impl Iterator<Item = (String, Value)>) -> Vec<(String, Value)> {
    let Some(own) = layers.next() else { return Vec::new() };
    let extends = &own.1["extends"];
    let count = extends.as_array().map_or(usize::from(extends.is_string()), Vec::len);
    let bases: Vec<_> = (0..count).map(|_| by_precedence(layers)).collect();
    std::iter::once(own).chain(bases.into_iter().rev().flatten()).collect()
}

fn strategy(named: Option<&str>, module: Option<&str>, target: Option<&str>) -> Strategy {
    let [named, module, target] = [named, module, target].map(|text| text.map(str::to_ascii_lowercase));
    match (named.as_deref(), module.as_deref(), target.as_deref()) {
        (Some("bundler"), ..) | (None, Some("preserve"), _) => Strategy::Bundler,
        (Some("node16" | "nodenext"), ..) => Strategy::Node16,
        (None, Some(module), _) if module.starts_with("node") => Strategy::Node16,
        (Some("node" | "node10"), ..) | (None, Some("commonjs"), _) | (None, None, None | Some("es3" | "es5")) => {
            Strategy::Node10
        }
        _ => Strategy::Classic,
    }
}

/// The path of a script without its ending, and the ending.
fn split_ending(file: &str) -> Option<(&str, &str)> {
    const ENDINGS: [&str; 11] =
        [".d.ts", ".d.mts", ".d.cts", ".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];
    ENDINGS.into_iter().find_map(|ending| Some((file.strip_suffix(ending)?, ending)))
}
