//! What a specifier exports: a file with its `export *` statements, and the `declare module` blocks of that name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fault::{Problem, Stop};
use super::names::{Found, Meaning, Trail};
use super::{Evaluator, Result};
use crate::context::Place;
use crate::disk;
use crate::ir::{Declaration, INHERITED_PROPS, Module};

/// All that the `export *` statements of a module lead to.
#[derive(Default)]
pub struct StarExports<'e> {
    /// The modules that export each name, in the order of the statements.
    by_name: FxHashMap<&'e str, Vec<Place<'e>>>,
    /// A broken `export *` matters only if no other has the name.
    broken: Option<Stop<'e>>,
}

impl<'e> Evaluator<'e> {
    pub(super) fn import(
        &mut self,
        importer: &'e Module,
        source: &'e str,
        name: &'e str,
        meaning: Meaning,
        trail: &mut Trail<'e>,
    ) -> Result<'e, Found<'e>> {
        if name == "*" {
            return Ok(Found::Module(importer, source));
        }
        if matches!(source, "vue" | "vue-demi" | "@vue/runtime-core" | "@vue/runtime-dom")
            && let Some(known) = ["ExtractPropTypes", "ExtractPublicPropTypes", "PropType", INHERITED_PROPS]
                .iter()
                .find(|it| **it == name)
        {
            return Ok(Found::Vue(known));
        }
        let in_file = self.file(importer, source).and_then(|module| {
            let found = self.imported_from(Place::top(module), name, meaning, trail)?;
            found.ok_or_else(|| self.fault(Problem::NotExported(module, name)))
        });
        if let Err(Stop::Fault(_)) = in_file {
            for block in self.blocks_for(importer, source) {
                if let Some(found) = self.imported_from(block, name, meaning, trail)? {
                    return Ok(found);
                }
            }
        }
        in_file
    }

    fn imported_from(
        &mut self,
        place: Place<'e>,
        name: &'e str,
        meaning: Meaning,
        trail: &mut Trail<'e>,
    ) -> Result<'e, Option<Found<'e>>> {
        if let Some(found) = self.exported(place, name, meaning, trail)? {
            return Ok(Some(found));
        }
        // With `export = a`, the module is `a`.
        let whole = if name == "default" { meaning } else { Meaning::Qualifier };
        if place.scope().exports.contains_key("export=")
            && let Some(assigned) = self.exported(place, "export=", whole, trail)?
            && let Some(found) =
                if name == "default" { Some(assigned) } else { self.member(assigned, name, meaning, trail)? }
        {
            return Ok(Some(found));
        }
        // A declaration exports what it does not mark, too.
        Ok(meaning.symbol(place, name).filter(|_| place.scope().is_ambient || place.module.path.contains(".d.")))
    }

    fn file(&mut self, importer: &'e Module, source: &'e str) -> Result<'e, &'e Module> {
        let path = self.context.resolve(importer, source, true);
        let module = self.context.load(&path.ok_or_else(|| self.fault(Problem::NoModule(importer, source)))?);
        if module.error.is_some() { Err(self.fault(Problem::Unreadable(module))) } else { Ok(module) }
    }

    /// The `declare module` blocks that have the name `source`, a pattern for it, or another name for its file.
    fn blocks_for(&mut self, importer: &'e Module, source: &str) -> Vec<Place<'e>> {
        let file = self.context.resolve(importer, source, true);
        let mut blocks = self.context.ambient_blocks();
        blocks.retain(|(name, block)| match (name.split_once('*'), &file) {
            (Some((head, tail)), None) => source.strip_prefix(head).is_some_and(|rest| rest.ends_with(tail)),
            (Some(_), Some(_)) => false,
            _ if *name == source && !source.starts_with('.') => true,
            _ => file.is_some() && self.context.resolve(block.module, name, true) == file,
        });
        blocks.into_iter().map(|(_, block)| block).collect()
    }

    /// What `declare module` blocks add to `declaration`, an interface called `name`.
    pub(super) fn augmentations(
        &mut self,
        declaration: &'e Declaration,
        name: &'e str,
    ) -> Result<'e, Vec<(&'e Declaration, Place<'e>)>> {
        let mut added = Vec::new();
        for (source, block) in self.context.ambient_blocks() {
            let other = block.symbol(name).and_then(|(_, symbol)| symbol.declaration.as_ref());
            let Some(other) = other.filter(|other| !std::ptr::eq(*other, declaration)) else { continue };
            match self.import(block.module, source, name, Meaning::Type, &mut Vec::new()) {
                Ok(Found::Symbol(_, it)) if it.declaration.as_ref().is_some_and(|it| std::ptr::eq(it, declaration)) => {
                    added.push((other, block));
                }
                Err(limit @ Stop::Limit(_)) => return Err(limit),
                _ => {}
            }
        }
        Ok(added)
    }

    /// What one of the `export *` statements of `place` exports as `name`.
    pub(super) fn star_export(
        &mut self,
        place: Place<'e>,
        name: &'e str,
        meaning: Meaning,
        trail: &mut Trail<'e>,
    ) -> Result<'e, Option<Found<'e>>> {
        let key = std::ptr::from_ref(place.scope());
        if !self.star_exports.contains_key(&key) {
            let mut star_exports = StarExports::default();
            self.gather(place, &mut star_exports, &mut FxHashSet::from_iter([key]))?;
            self.star_exports.insert(key, star_exports);
        }
        let StarExports { by_name, broken } = &self.star_exports[&key];
        let mut outcome = broken.map_or(Ok(None), Err);
        for supplier in by_name.get(name).cloned().unwrap_or_default() {
            match self.exported(supplier, name, meaning, trail) {
                Ok(None) => {}
                broken @ Err(Stop::Fault(_)) => outcome = broken,
                decided => return decided,
            }
        }
        outcome
    }

    fn gather(
        &mut self,
        place: Place<'e>,
        star_exports: &mut StarExports<'e>,
        visited: &mut FxHashSet<*const crate::ir::Scope>,
    ) -> Result<'e, ()> {
        for star in &place.scope().stars {
            let sources = match self.file(place.module, star) {
                Ok(module) if module.ambients.is_empty() && !disk::is_javascript(&module.path) => {
                    vec![Place::top(module)]
                }
                file => {
                    let blocks = self.blocks_for(place.module, star);
                    star_exports.broken = star_exports.broken.or(file.err().filter(|_| blocks.is_empty()));
                    file.ok().map(Place::top).into_iter().chain(blocks).collect()
                }
            };
            for source in sources {
                let scope = source.scope();
                if visited.insert(scope) {
                    self.context.spend(scope.exports.len() / 16)?;
                    scope.exports.keys().for_each(|name| star_exports.by_name.entry(name).or_default().push(source));
                    self.nested(|this| this.gather(source, star_exports, visited))?;
                }
            }
        }
        Ok(())
    }
}
