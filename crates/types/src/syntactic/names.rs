//! What a name refers to, by the rules of Vue's compiler.
//!
//! They are looser than TypeScript's in places (whatever a file imports counts as exported) and tighter in others
//! (`export *` passes on neither values nor `export { imported }`).

use std::sync::atomic::Ordering;
use std::sync::{LazyLock, PoisonError};

use super::{Env, Reader, Refused, Result, Ty};
use crate::context::Place;
use crate::disk;
use crate::ir::{Body, Declaration, ExportTarget, Import, Module, Reference, Scope, Symbol};

/// What a type's name stands for.
#[derive(Clone, Copy)]
pub enum Target<'e> {
    /// The argument of a type parameter.
    Type(Ty<'e>),
    /// An alias without type parameters, and its right-hand side.
    Alias(&'e Declaration, Ty<'e>),
    Declaration(&'e Declaration, Place<'e>),
    Namespace,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Type,
    Value,
}

type Found<'e> = Option<(Place<'e>, &'e Symbol)>;

impl Meaning {
    fn symbol<'e>(self, place: Place<'e>, name: &str) -> Found<'e> {
        place.symbol(name).filter(|(_, symbol)| {
            !symbol.is_hidden
                && match self {
                    Self::Type => symbol.declaration.is_some() || symbol.namespace.is_some(),
                    Self::Value => symbol.is_value_declared,
                }
        })
    }

    /// The nearest declaration of `name` in this file.
    pub fn local<'e>(self, place: Place<'e>, name: &str) -> Found<'e> {
        place.outwards().find_map(|place| self.symbol(place, name))
    }
}

/// An entry in a table of exports.
#[derive(Clone, Copy)]
enum Exported<'e> {
    Symbol(Place<'e>, &'e Symbol),
    Foreign(&'e Module, &'e Import),
}

impl<'e> Target<'e> {
    pub fn of((place, symbol): (Place<'e>, &'e Symbol)) -> Self {
        match &symbol.declaration {
            Some(alias @ Declaration { body: Body::Alias(node), generics, .. }) if generics.is_empty() => {
                Self::Alias(alias, Ty { node, env: Env::new(place) })
            }
            Some(declaration) => Self::Declaration(declaration, place),
            None => Self::Namespace,
        }
    }
}

impl<'e> Reader<'e> {
    pub(super) fn target(&mut self, reference: &'e Reference, env: Env<'e>) -> Result<Option<Target<'e>>> {
        if env.is_generic()
            && let Some(name) = reference.bare_name()
        {
            let local = || Meaning::Type.local(env.place, name).map(Target::of);
            if let Some(target) = env.bound(name).map(Target::Type).or_else(local) {
                return Ok(Some(target));
            }
        }
        let place = match &reference.source {
            Some(source) => Place::top(self.import(env.place.module, source)?),
            None => env.place,
        };
        let mut found = self.find(place, &reference.name, Meaning::Type, false)?;
        for member in &reference.members {
            let Some((outer, Symbol { namespace: Some(index), .. })) = found else { return Ok(None) };
            let inner = Place { index: *index, ..outer };
            found = self.find(inner, member, Meaning::Type, !inner.scope().is_ambient)?;
        }
        if found.is_some() && !env.is_generic() && !std::ptr::eq(env.place.module, self.context.component) {
            self.followed.insert(std::ptr::from_ref(reference).addr());
        }
        Ok(found.map(Target::of))
    }

    /// The value that `typeof reference` is about, if a declaration gives its type.
    pub(super) fn declared_value(&mut self, reference: &Reference, env: Env<'e>) -> Result<(Ty<'e>, &'e Symbol)> {
        let name = reference.bare_name().ok_or(Refused)?;
        let (place, symbol) = self.find(env.place, name, Meaning::Value, false)?.ok_or(Refused)?;
        Ok((Ty { node: symbol.value.as_ref().ok_or(Refused)?, env: Env::new(place) }, symbol))
    }

    fn find(&mut self, place: Place<'e>, name: &str, meaning: Meaning, is_from_outside: bool) -> Result<Found<'e>> {
        let module = place.module;
        let re_export = match module.scopes[0].exports.get(name).map(|export| &export.target) {
            Some(ExportTarget::Foreign(import)) if import.name != "*" => Some(import),
            _ => None,
        };
        if let Some(import) = re_export.or_else(|| module.imports.get(name)) {
            return self.follow(Exported::Foreign(module, import), meaning);
        }
        if is_from_outside {
            if let Some(exported) = self.exported(place, name, meaning)? {
                return self.follow(exported, meaning);
            }
        } else if let Some(found) = meaning.local(place, name) {
            return Ok(Some(found));
        }
        for file in self.context.global_type_files {
            let globals = self.context.load_global(file);
            if let Some(exported) = self.exported(Place::top(globals), name, meaning)? {
                return self.follow(exported, meaning);
            }
        }
        Ok(None)
    }

    fn follow(&mut self, exported: Exported<'e>, meaning: Meaning) -> Result<Found<'e>> {
        match exported {
            Exported::Symbol(place, symbol) => Ok(Some((place, symbol))),
            Exported::Foreign(module, import) => self.nested(|this| {
                let source = this.import(module, &import.source)?;
                this.find(Place::top(source), &import.name, meaning, true)
            }),
        }
    }

    fn exported(&mut self, place: Place<'e>, name: &str, meaning: Meaning) -> Result<Option<Exported<'e>>> {
        let module = place.module;
        let own = place.scope().exports.get(name).and_then(|export| {
            let found = match (&export.target, meaning) {
                (ExportTarget::Declared, _) => meaning.symbol(place, name),
                (_, Meaning::Value) => None,
                (ExportTarget::Local(local), _) => meaning.local(place, local),
                (ExportTarget::Foreign(import), _) => {
                    return (import.name != "*").then_some((Exported::Foreign(module, import), export.stars_before));
                }
            };
            found.map(|(place, symbol)| (Exported::Symbol(place, symbol), export.stars_before))
        });
        // The last to export a name wins, even if it is an `export *`.
        let (own, first_star) = own.map_or((None, 0), |(own, stars_before)| (Some(own), stars_before));
        if place.index != 0 || meaning == Meaning::Value || first_star == module.stars.len() {
            return Ok(own);
        }
        // A second `export *` with the same name is an error in TypeScript, so the one that had it is enough to watch.
        let star_of = || module.star_of.lock().unwrap_or_else(PoisonError::into_inner);
        let remembered = star_of().get(name).copied();
        let start = self.context.seen.mark();
        if remembered == Some(module.stars.len()) {
            return Ok(own);
        }
        for index in remembered.into_iter().chain((first_star..module.stars.len()).rev()) {
            let before = self.context.seen.mark();
            let source = self.import(module, &module.stars[index])?;
            if let Some(found) = self.nested(|this| this.exported(Place::top(source), name, meaning))? {
                self.context.seen.discard(start..before);
                if remembered != Some(index) {
                    star_of().insert(name.into(), index);
                }
                return Ok(Some(found));
            }
        }
        if own.is_some() {
            self.context.seen.discard(start..self.context.seen.mark());
            star_of().insert(name.into(), module.stars.len());
        }
        Ok(own)
    }

    /// Loads a module. One `export *` that leads nowhere, or in a circle, makes all of it unusable.
    fn import(&mut self, importer: &Module, source: &str) -> Result<&'e Module> {
        self.import_below(importer, source, &mut Vec::new())
    }

    fn import_below(&mut self, importer: &Module, source: &str, barrels: &mut Vec<&'e str>) -> Result<&'e Module> {
        static EMPTY: LazyLock<Module> =
            LazyLock::new(|| Module { scopes: vec![Scope::default()], ..Module::default() });
        let path = self.context.resolve(importer, source, false).ok_or(Refused)?;
        if disk::is_javascript(&path) {
            return Ok(&EMPTY);
        }
        let module = self.context.load(&path);
        if module.error.is_some() || module.is_beyond_vue || barrels.contains(&&*path) {
            return Err(Refused);
        }
        if !module.stars.is_empty() && !module.are_stars_sound.load(Ordering::Relaxed) {
            let start = self.context.seen.mark();
            barrels.push(&module.path);
            for star in &module.stars {
                self.nested(|this| this.import_below(module, star, barrels))?;
            }
            barrels.pop();
            self.context.seen.discard(start..self.context.seen.mark());
            module.are_stars_sound.store(true, Ordering::Relaxed);
        }
        Ok(module)
    }
}
