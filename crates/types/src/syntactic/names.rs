//! What a name refers to, by the rules of Vue's compiler.
//!
//! They are looser than TypeScript's in places (whatever a file imports counts as exported) and tighter in others
//! (`export *` passes on neither values nor `export { imported }`).

use std::sync::{Arc, LazyLock};

use super::{Barrel, Env, KnownBarrel, Reader, Refused, Result, Ty};
use crate::context::Place;
use crate::disk;
use crate::evaluate::is_builtin;
use crate::ir::{Body, Declaration, ExportTarget, Import, Module, Reference, Scope, Symbol};
use crate::missing::Missing;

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
pub enum Exported<'e> {
    Symbol(Place<'e>, &'e Symbol),
    ReExport(&'e Module, &'e Import),
}

/// What `place` exports as `name`, apart from what its `export *` statements bring.
pub fn own_export<'e>(place: Place<'e>, name: &str, meaning: Meaning) -> Option<Exported<'e>> {
    let found = match (&place.scope().exports.get(name)?.target, meaning) {
        (ExportTarget::Declared, _) => meaning.symbol(place, name),
        (_, Meaning::Value) => None,
        (ExportTarget::Local(local), _) => meaning.local(place, local),
        (ExportTarget::ReExport(import), _) => {
            return (import.name != "*").then_some(Exported::ReExport(place.module, import));
        }
    };
    found.map(|(place, symbol)| Exported::Symbol(place, symbol))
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
        if std::ptr::eq(env.place.module, self.context.component) {
            self.origin = Some(reference.span);
        }
        let place = match &reference.source {
            Some(source) => Place::top(self.import(env.place.module, source)?),
            None => env.place,
        };
        let mut found = self.find(place, &reference.name, Meaning::Type, false)?;
        self.is_unread |= found.is_none() && self.is_readable_by_evaluator(reference, env.place.module);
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

    /// Whether a name that was not found is a namespace import, a type parameter of the component, or a global.
    fn is_readable_by_evaluator(&mut self, reference: &Reference, module: &Module) -> bool {
        if let Some(import) = module.imports.get(&reference.name) {
            return import.name == "*" && !reference.members.is_empty();
        }
        let is_separator = |character: char| !character.is_alphanumeric() && !matches!(character, '_' | '$');
        if let Some(generic) = self.generic.filter(|_| std::ptr::eq(module, self.context.component))
            && generic.split(is_separator).any(|word| word == reference.name)
        {
            return generic.contains("extends");
        }
        // Outside the type of a prop, such a name is refused and so reaches the evaluator anyway.
        self.is_lenient
            && reference.source.is_none()
            && !is_builtin(&reference.name)
            && self.context.is_global(&reference.name)
    }

    fn note_missing(&mut self, missing: Missing) {
        if self.context.resolve_alias(&missing.importer, &missing.source).is_some() {
            self.is_unread = true;
        } else {
            self.missing.get_or_insert((missing, self.origin));
        }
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
            Some(ExportTarget::ReExport(import)) if import.name != "*" => Some(import),
            _ => None,
        };
        if let Some(import) = re_export.or_else(|| module.imports.get(name)) {
            return self.follow(Exported::ReExport(module, import), meaning);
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
            Exported::ReExport(module, import) => self.nested(|this| {
                let source = this.import(module, &import.source)?;
                this.find(Place::top(source), &import.name, meaning, true)
            }),
        }
    }

    fn exported(&mut self, place: Place<'e>, name: &str, meaning: Meaning) -> Result<Option<Exported<'e>>> {
        let mut module = place.module;
        if place.index != 0 || meaning == Meaning::Value || module.stars().is_empty() {
            return Ok(own_export(place, name, meaning));
        }
        let barrel = self.barrel(module);
        let Some(route) = barrel.route(name) else {
            self.watch_barrel(module);
            return Ok(None);
        };
        for source in route {
            module = self.load(module, source)?;
        }
        Ok(own_export(Place::top(module), name, meaning))
    }

    fn import(&mut self, importer: &Module, source: &str) -> Result<&'e Module> {
        let module = self.load(importer, source)?;
        if !module.stars().is_empty() && !self.barrel(module).is_sound {
            if let Some(missing) = self.barrel(module).missing.clone() {
                self.note_missing(missing);
            }
            self.watch_barrel(module);
            return Err(Refused);
        }
        Ok(module)
    }

    fn load(&mut self, importer: &Module, source: &str) -> Result<&'e Module> {
        static EMPTY: LazyLock<Module> =
            LazyLock::new(|| Module { scopes: vec![Scope::default()], ..Module::default() });
        let Some(path) = self.context.resolve(importer, source, false) else {
            self.note_missing(Missing::new(importer, source));
            return Err(Refused);
        };
        if disk::is_javascript(&path) {
            return Ok(&EMPTY);
        }
        Some(self.context.load(&path)).filter(|module| module.is_readable_by_vue()).ok_or(Refused)
    }

    fn barrel(&mut self, module: &Module) -> Arc<Barrel> {
        let known = self.barrels.entry(module).or_insert_with(|| {
            let barrel = Barrel::of(&module.path, self.context.scripts_of, &mut self.context.files.tracker);
            KnownBarrel { barrel, is_watched: false }
        });
        known.barrel.clone()
    }

    /// An edit to any file of the barrel may supply what is missing.
    fn watch_barrel(&mut self, module: &Module) {
        if let Some(known) = self.barrels.get_mut(&std::ptr::from_ref(module))
            && !std::mem::replace(&mut known.is_watched, true)
        {
            self.context.files.tracker.rely_on(&known.barrel.read);
        }
    }
}
