//! Global names. Several files may each declare a part of one interface or namespace.

use super::names::{Found, Meaning, Trail};
use super::{Evaluator, Result};
use crate::context::Place;
use crate::ir::Declaration;

/// The names of the global namespaces that lead to `place`, if that is where it is. The global scope has none.
pub fn global_path<'e>(place: Place<'e>) -> Option<Vec<&'e str>> {
    if !place.module.is_global {
        return None;
    }
    let mut path: Vec<&str> = place.outwards().filter(|it| it.index != 0).map(|it| &*it.scope().name).collect();
    path.reverse();
    path.first().is_none_or(|root| place.module.scopes[0].exports.contains_key(*root)).then_some(path)
}

impl<'e> Evaluator<'e> {
    /// What any file declares as `name` in the global namespace `path`.
    pub(super) fn global(
        &mut self,
        path: &[&'e str],
        name: &'e str,
        meaning: Meaning,
        trail: &mut Trail<'e>,
    ) -> Result<'e, Option<Found<'e>>> {
        for part in self.namespace_parts(path, name)? {
            // In a `declare namespace`, a member needs no `export`.
            let unmarked = || meaning.symbol(part, name).filter(|_| !path.is_empty());
            if let Some(found) = self.exported(part, name, meaning, trail)?.or_else(unmarked) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// What other files add to `declaration`, if that is a global interface called `name`.
    pub(super) fn global_additions(
        &mut self,
        declaration: &'e Declaration,
        name: &'e str,
        place: Place<'e>,
    ) -> Result<'e, Vec<(&'e Declaration, Place<'e>)>> {
        let is_global = |path: &Vec<_>| !path.is_empty() || place.scope().exports.contains_key(name);
        let Some(path) = global_path(place).filter(is_global) else { return Ok(Vec::new()) };
        let parts = self.namespace_parts(&path, name)?.into_iter();
        let all = parts.filter_map(|part| Some((part.symbol(name)?.1.declaration.as_ref()?, part)));
        Ok(all.filter(|(other, _)| !std::ptr::eq(*other, declaration)).collect())
    }

    /// The scopes that make up the namespace `path`, and that may hold `name`.
    fn namespace_parts(&mut self, path: &[&'e str], name: &'e str) -> Result<'e, Vec<Place<'e>>> {
        let modules = self.context.declaring(path.first().unwrap_or(&name));
        self.context.spend(modules.len() / 4)?;
        let enter = |outer: Place<'e>, name: &&str| Some(Place { index: outer.symbol(name)?.1.namespace?, ..outer });
        Ok(modules.into_iter().filter_map(|module| path.iter().try_fold(Place::top(module), enter)).collect())
    }
}
