//! All that the `export *` statements of a file lead to, worked out once.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{Meaning, own_export};
use super::{Refused, Result};
use crate::context::Place;
use crate::disk::{self, Dependency, LastCheck, Tracker, Weigh};
use crate::ir::Name;
use crate::missing::Missing;
use crate::{MAX_DEPTH, ScriptsOf, lower};

/// Which file supplies each type that a module exports.
#[derive(Default)]
pub struct Barrel {
    /// One `export *` that leads nowhere, or in a circle, makes all of the module unusable.
    pub is_sound: bool,
    /// The one that leads nowhere.
    pub missing: Option<Missing>,
    /// All that it was worked out from.
    pub read: Vec<Dependency>,
    /// The last hop on the way to each name, unless the module itself has it.
    suppliers: FxHashMap<Name, Option<usize>>,
    /// The hop before, and the specifier of an `export *`.
    hops: Vec<(Option<usize>, Name)>,
}

impl Weigh for Arc<Barrel> {
    fn weight(&self) -> usize {
        (self.suppliers.capacity() + self.hops.capacity()) * 48 + size_of_val(self.read.as_slice())
    }
}

impl Barrel {
    pub fn of(path: &Arc<str>, scripts_of: ScriptsOf, tracker: &mut Tracker) -> Arc<Self> {
        tracker.memo(
            |caches| &caches.barrels,
            path,
            |tracker| {
                let (start, checked_at) = (tracker.mark(), LastCheck::now());
                let (barrel, open, done) = Default::default();
                let mut walk = Walk { barrel, tracker, scripts_of, open, done };
                let is_sound = walk.visit(path, None).is_ok();
                let barrel = Self { is_sound, read: walk.tracker.take(start), ..walk.barrel };
                // An installed package changes as a whole, which shows in the file that was imported.
                let is_installed = is_sound && path.contains("/node_modules/");
                let checked = barrel.read.iter().filter(|it| !is_installed || it.path() == &**path);
                tracker.rely_on_group(checked.cloned().collect(), checked_at);
                Arc::new(barrel)
            },
        )
    }

    /// The specifiers that lead from the module to the file that exports `name`.
    pub fn route(&self, name: &str) -> Option<Vec<&str>> {
        let hops = std::iter::successors(*self.suppliers.get(name)?, |&hop| self.hops[hop].0);
        let mut route: Vec<&str> = hops.map(|hop| self.hops[hop].1.as_str()).collect();
        route.reverse();
        Some(route)
    }
}

struct Walk<'w> {
    barrel: Barrel,
    tracker: &'w mut Tracker,
    scripts_of: ScriptsOf,
    open: Vec<Arc<str>>,
    done: FxHashSet<Arc<str>>,
}

impl Walk<'_> {
    /// The last to export a name wins, even if it is an `export *`, so this goes backwards.
    fn visit(&mut self, path: &Arc<str>, hop: Option<usize>) -> Result<()> {
        if disk::is_javascript(path) || self.done.contains(path) {
            return Ok(());
        }
        let module = lower::load(path, false, self.scripts_of, self.tracker);
        if !module.is_readable_by_vue() || self.open.contains(path) || self.open.len() == MAX_DEPTH as usize {
            return Err(Refused);
        }
        self.open.push(path.clone());
        let mut own: Vec<_> = module.scopes[0].exports.iter().collect();
        own.retain(|(name, _)| own_export(Place::top(&module), name, Meaning::Type).is_some());
        own.sort_unstable_by_key(|(_, export)| Reverse(export.stars_before));
        let mut own = own.into_iter().peekable();
        for stars_before in (0..=module.stars().len()).rev() {
            while let Some((name, _)) = own.next_if(|(_, export)| export.stars_before == stars_before) {
                self.barrel.suppliers.entry(name.clone()).or_insert(hop);
            }
            if let Some(star) = module.stars()[..stars_before].last() {
                let Some(source) = disk::resolve(path, star, false, self.tracker) else {
                    self.barrel.missing = Some(Missing::new(&module, star));
                    return Err(Refused);
                };
                self.barrel.hops.push((hop, star.clone()));
                self.visit(&source, Some(self.barrel.hops.len() - 1))?;
            }
        }
        self.done.extend(self.open.pop());
        Ok(())
    }
}
