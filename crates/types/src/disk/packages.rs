//! Types in packages, found as TypeScript 5.9 finds them.

use std::sync::Arc;

use oxc_resolver::{ResolveOptions, TypesVersions};

use super::lookup::{Lookup, Strategy};
use super::resolve::is_javascript;
use super::view::View;
use super::yarn::Install;
use super::{Tracker, path};

/// What `typesVersions` and `types@` conditions are matched against.
const TYPESCRIPT_VERSION: &str = "5.9.3";

/// The file that a bare `specifier` names in the package at `directory`.
///
/// What the tsconfig's own `moduleResolution` finds comes first. If that is no types, the other kinds are tried.
pub fn find(directory: &str, specifier: &str, lookup: &Arc<Lookup>, tracker: &mut Tracker) -> Option<String> {
    let (install, package) = (Install::covering(directory, tracker), Some(directory.to_owned()));
    let view = View { lookup: lookup.clone(), install, package, hides_exports: false };
    let strategies: &[Strategy] = match lookup.strategy {
        Strategy::Node10 => &[Strategy::Node10, Strategy::Bundler],
        Strategy::Node16 => &[Strategy::Node16, Strategy::Bundler, Strategy::Node10],
        Strategy::Bundler | Strategy::Classic => &[Strategy::Bundler, Strategy::Node10],
    };
    let (start, mut script) = (tracker.mark(), None);
    for &strategy in strategies {
        match search(directory, specifier, strategy, &view, tracker) {
            Some(file) if !is_javascript(&file) => {
                rely_on_package_alone(&file, start, tracker);
                return Some(file);
            }
            found => script = script.or(found),
        }
        if let Some(declared) = in_type_roots(specifier, &view, tracker) {
            return Some(declared);
        }
    }
    script
}

/// `target` as TypeScript reads a relative import: a file, or a directory that may have a `package.json`.
pub fn at_path(target: &str, lookup: &Arc<Lookup>, tracker: &mut Tracker) -> Option<String> {
    in_view(target, &View { lookup: lookup.clone(), ..View::default() }, tracker)
}

fn in_view(target: &str, view: &View, tracker: &mut Tracker) -> Option<String> {
    let (directory, name) = path::split(target)?;
    search(directory, &["./", name].concat(), Strategy::Bundler, view, tracker)
}

fn in_type_roots(specifier: &str, view: &View, tracker: &mut Tracker) -> Option<String> {
    view.lookup.type_roots.iter().find_map(|root| {
        let scoped = specifier.strip_prefix('@').filter(|_| root.ends_with("/node_modules/@types"));
        let name = scoped.map_or_else(|| specifier.to_owned(), |name| name.replacen('/', "__", 1));
        in_view(&path::join(root, &name), view, tracker).filter(|file| !is_javascript(file))
    })
}

fn search(directory: &str, specifier: &str, strategy: Strategy, view: &View, tracker: &mut Tracker) -> Option<String> {
    // Vue's compiler does not say what kind of module the importer is, so under `node16` it counts as CommonJS.
    let conditions: &[&str] =
        if strategy == Strategy::Node16 { &["require", "types", "node"] } else { &["import", "types"] };
    let options = ResolveOptions {
        condition_names: conditions
            .iter()
            .map(|name| (*name).to_owned())
            .chain(view.lookup.custom_conditions.clone())
            .collect(),
        types_versions: TypesVersions::Version(TYPESCRIPT_VERSION.to_owned()),
        // Links are followed afterwards, or every directory up to the root would become a dependency.
        symlinks: false,
        node_path: false,
        ..ResolveOptions::default()
    };
    let view = View { hides_exports: strategy == Strategy::Node10, ..view.clone() };
    let found = view.resolve(options, tracker, |resolver| {
        let types = resolver.resolve_dts(path::join(directory, "index.ts"), specifier).ok();
        let component =
            || resolver.resolve(directory, specifier).ok().filter(|it| it.path().extension() == Some("vue".as_ref()));
        types.or_else(component).map(|found| path::from_native(found.path()))
    })?;
    view.file(&found, tracker)
}

/// An installed package changes as a whole, which its package.json shows, and nothing further up can replace it. A
/// link to a workspace's package is not installed.
fn rely_on_package_alone(found: &str, start: usize, tracker: &mut Tracker) {
    if let Some((holder, _)) = found.rsplit_once("/node_modules/")
        && tracker.real_path(found).contains("/node_modules/")
    {
        let is_inside = |path: &str| {
            let below = path.strip_prefix(holder).and_then(|path| path.strip_prefix("/node_modules/"));
            below.is_some_and(|below| !below.starts_with('@') || below.contains('/'))
        };
        tracker.discard_directories(start, |path| is_inside(path) || path.len() < holder.len());
    }
}
