//! What a name refers to, by TypeScript's rules.

use std::sync::LazyLock;

use super::builtins::is_builtin;
use super::fault::Problem;
use super::globals::global_path;
use super::{Evaluator, Result};
use crate::context::Place;
use crate::ir::{Body, ExportTarget, Module, Reference, Symbol};
use crate::lower;

#[derive(Clone, Copy)]
pub enum Found<'e> {
    Symbol(Place<'e>, &'e Symbol),
    /// All that a specifier exports, and the module that imports it.
    Module(&'e Module, &'e str),
    /// One of Vue's types that is understood by its name: their declarations need a real type checker.
    Vue(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Type,
    Value,
    /// What may stand before a dot in a type.
    Qualifier,
}

impl Meaning {
    fn fits(self, symbol: &Symbol) -> bool {
        let body = symbol.declaration.as_ref().map(|declaration| &declaration.body);
        match self {
            Self::Type => body.is_some(),
            Self::Qualifier => symbol.namespace.is_some() || matches!(body, Some(Body::Enum(_))),
            Self::Value => {
                symbol.value.is_some() || matches!(body, Some(Body::Class(_))) || Self::Qualifier.fits(symbol)
            }
        }
    }

    pub fn symbol<'e>(self, place: Place<'e>, name: &str) -> Option<Found<'e>> {
        place.symbol(name).filter(|(_, symbol)| self.fits(symbol)).map(|(place, symbol)| Found::Symbol(place, symbol))
    }
}

pub fn prelude() -> &'static Module {
    static PRELUDE: LazyLock<Module> = LazyLock::new(|| lower::builtin(include_str!("prelude.d.ts")));
    &PRELUDE
}

impl<'e> Evaluator<'e> {
    /// Follows `reference` through modules and namespaces. Also returns the names after that, which are members.
    pub(super) fn lookup(
        &mut self,
        reference: &'e Reference,
        place: Place<'e>,
        meaning: Meaning,
    ) -> Result<'e, (Found<'e>, &'e [crate::ir::Name])> {
        let mut rest = &reference.members[..];
        let wanted =
            |rest: &[_]| if meaning == Meaning::Type && !rest.is_empty() { Meaning::Qualifier } else { meaning };
        let mut found = match &reference.source {
            Some(source) => self.import(place.module, source, &reference.name, wanted(rest), &mut Vec::new())?,
            None => self.visible(place, &reference.name, wanted(rest), &mut Vec::new())?,
        };
        while let [name, after @ ..] = rest
            && let Some(member) = self.member(found, name, wanted(after), &mut Vec::new())?
        {
            (found, rest) = (member, after);
        }
        Ok((found, rest))
    }

    pub(super) fn member(
        &mut self,
        outer: Found<'e>,
        name: &'e str,
        meaning: Meaning,
        trail: &mut Trail<'e>,
    ) -> Result<'e, Option<Found<'e>>> {
        match outer {
            Found::Module(importer, source) => self.import(importer, source, name, meaning, trail).map(Some),
            Found::Symbol(place, Symbol { namespace: Some(index), .. }) => {
                let inner = Place { index: *index, ..place };
                match self.exported(inner, name, meaning, trail)?.or_else(|| meaning.symbol(inner, name)) {
                    None if let Some(path) = global_path(inner) => self.global(&path, name, meaning, trail),
                    found => Ok(found),
                }
            }
            _ => Ok(None),
        }
    }

    fn visible(
        &mut self,
        place: Place<'e>,
        name: &'e str,
        meaning: Meaning,
        trail: &mut Trail<'e>,
    ) -> Result<'e, Found<'e>> {
        let adds_to_builtin =
            place.module.is_global && is_builtin(name) && place.module.scopes[0].exports.contains_key(name);
        if !adds_to_builtin && let Some(found) = self.in_file(place, name, meaning, trail)? {
            return Ok(found);
        }
        if !std::ptr::eq(place.module, prelude()) {
            let namespaces = global_path(place).unwrap_or_default();
            for depth in (1..=namespaces.len()).rev() {
                if let Some(found) = self.global(&namespaces[..depth], name, meaning, trail)? {
                    return Ok(found);
                }
            }
            for file in self.context.global_type_files {
                let globals = self.context.load_global(file);
                if let Some(found) = self.exported(Place::top(globals), name, meaning, trail)? {
                    return Ok(found);
                }
            }
            if !is_builtin(name)
                && let Some(found) = self.global(&[], name, meaning, trail)?
            {
                return Ok(found);
            }
        }
        meaning.symbol(Place::top(prelude()), name).ok_or_else(|| self.fault(Problem::Undeclared))
    }

    fn in_file(
        &mut self,
        place: Place<'e>,
        name: &str,
        meaning: Meaning,
        trail: &mut Trail<'e>,
    ) -> Result<'e, Option<Found<'e>>> {
        for place in place.outwards() {
            if let Some(found) = meaning.symbol(place, name) {
                return Ok(Some(found));
            }
            if let Some(alias) = place.scope().aliases.get(name) {
                return self.nested(|this| this.lookup(alias, place, meaning)).map(|(found, _)| Some(found));
            }
        }
        let import = place.module.imports.get(name);
        import.map(|import| self.import(place.module, &import.source, &import.name, meaning, trail)).transpose()
    }

    pub(super) fn exported(
        &mut self,
        place: Place<'e>,
        name: &'e str,
        meaning: Meaning,
        trail: &mut Trail<'e>,
    ) -> Result<'e, Option<Found<'e>>> {
        let module = place.module;
        let step = (std::ptr::from_ref(place.scope()), name);
        if trail.contains(&step) {
            return Ok(None);
        }
        self.context.spend(trail.len() / 256)?;
        trail.push(step);
        self.nested(|this| {
            let own = match place.scope().exports.get(name).map(|export| &export.target) {
                Some(ExportTarget::Declared) => meaning.symbol(place, name),
                Some(ExportTarget::Local(local)) => this.in_file(place, local, meaning, trail)?,
                Some(ExportTarget::ReExport(it)) => Some(this.import(module, &it.source, &it.name, meaning, trail)?),
                None => None,
            };
            let is_decided = own.is_some() || place.scope().stars.is_empty() || name == "default";
            if is_decided { Ok(own) } else { this.star_export(place, name, meaning, trail) }
        })
    }
}

/// The exports that one lookup has tried, so that it leaves a circle of barrels.
pub type Trail<'e> = Vec<(*const crate::ir::Scope, &'e str)>;
