//! The run-time types of one prop. Whatever goes wrong here makes a type unknown, and is no error.

use super::members::{Slot, Value};
use super::names::{Meaning, Target};
use super::{Env, Reader, Refused, Result, Ty};
use crate::UNKNOWN;
use crate::ir::{Body, Declaration, Keyword, LiteralKind, Mapped, Member, Reference, Type};
use crate::runtime::{self, RuntimeTypes};

/// Babel has no literal for `-1`, only an expression.
pub fn is_negative(kind: LiteralKind, text: &str) -> bool {
    kind == LiteralKind::Number && text.starts_with('-')
}

impl<'e> Reader<'e> {
    pub(super) fn infer_slot(&mut self, slot: &Slot<'e>, out: &mut RuntimeTypes) {
        if slot.is_ignored { out.add(UNKNOWN) } else { self.infer_value(slot.value, false, out) }
    }

    fn infer_value(&mut self, value: Value<'e>, of_keys: bool, out: &mut RuntimeTypes) {
        match value {
            Value::Type(ty) => self.infer(ty, of_keys, out),
            Value::Method(_) => out.add("Function"),
            Value::Known(ty) | Value::Untyped(ty) => out.add(ty),
            Value::Missing => out.add(UNKNOWN),
            Value::Merged { is_intersection, slots } => {
                let mut types = RuntimeTypes::default();
                let merged = self.nested(|this| {
                    slots.iter().for_each(|slot| this.infer_slot(slot, &mut types));
                    Ok(())
                });
                match merged {
                    Ok(()) if is_intersection => out.add_except(&types, UNKNOWN),
                    Ok(()) => out.add_all(&types.0),
                    Err(Refused) => out.add(UNKNOWN),
                }
            }
        }
    }

    /// Adds the types of `ty`, or with `of_keys` those of `keyof ty`.
    pub(super) fn infer(&mut self, ty: Ty<'e>, of_keys: bool, out: &mut RuntimeTypes) {
        let is_costly = match ty.node {
            Type::Union(parts) => parts.len() > 16,
            node => matches!(node, Type::Index(_)),
        };
        // A union of literals means the same whatever the type parameters are.
        let is_plain =
            || matches!(ty.node, Type::Union(parts) if parts.iter().all(|it| matches!(it, Type::Literal(..))));
        if !is_costly || ty.env.is_generic() && !is_plain() {
            return self.infer_uncached(ty, of_keys, out);
        }
        let key = (std::ptr::from_ref(ty.node), std::ptr::from_ref(ty.env.place.scope()), of_keys);
        if !self.inferred.contains_key(&key) {
            let mut types = RuntimeTypes::default();
            let was_unread = std::mem::take(&mut self.is_unread);
            self.infer_uncached(ty, of_keys, &mut types);
            self.inferred.insert(key, (types, std::mem::replace(&mut self.is_unread, was_unread)));
        }
        let (types, is_unread) = &self.inferred[&key];
        self.is_unread |= is_unread;
        out.add_all(&types.0);
    }

    fn infer_uncached(&mut self, ty: Ty<'e>, of_keys: bool, out: &mut RuntimeTypes) {
        if self.nested(|this| this.try_infer(ty, of_keys, out)).is_err() {
            self.is_unread |= matches!(ty.node, Type::Conditional(_) | Type::Query(_))
                || matches!(ty.node.bare_name(), Some("Awaited" | "Boolean" | "NoInfer" | "ReturnType"));
            out.add(UNKNOWN);
        }
    }

    fn infer_alone(&mut self, ty: Ty<'e>) -> RuntimeTypes {
        let mut types = RuntimeTypes::default();
        self.infer(ty, false, &mut types);
        types
    }

    fn try_infer(&mut self, ty: Ty<'e>, of_keys: bool, out: &mut RuntimeTypes) -> Result<()> {
        match ty.node {
            Type::Keyword(Keyword::Any) if of_keys => out.add_all(&["String", "Number", "Symbol"]),
            Type::Keyword(keyword) => out.add(runtime::of_keyword(*keyword)),
            Type::Literal(kind, text) if !is_negative(*kind, text) => out.add(runtime::of_literal(*kind)),
            Type::Object(members) => self.infer_object(members, ty.env, of_keys, out)?,
            Type::Function(signature) if !signature.is_constructor => out.add("Function"),
            Type::Array(_) | Type::Tuple(_) => out.add("Array"),
            Type::Parenthesized(inner) => self.infer(ty.beside(inner), of_keys, out),
            Type::Modified(inner) => self.infer(ty.beside(inner), false, out),
            Type::KeyOf(inner) => self.infer(ty.beside(inner), true, out),
            Type::Union(parts) => parts.iter().for_each(|part| self.infer(ty.beside(part), of_keys, out)),
            Type::Intersection(parts) => {
                let mut types = RuntimeTypes::default();
                parts.iter().for_each(|part| self.infer(ty.beside(part), of_keys, &mut types));
                out.add_except(&types, UNKNOWN);
            }
            Type::Index(access) => {
                self.index(access, ty)?.into_iter().for_each(|value| self.infer_value(value, of_keys, out));
            }
            Type::Mapped(mapped) => {
                let name = copied_type(mapped).filter(|_| ty.env.is_generic()).ok_or(Refused)?;
                let local = || Meaning::Type.local(ty.env.place, name).map(Target::of);
                match ty.env.bound(name).map(Target::Type).or_else(local).ok_or(Refused)? {
                    Target::Type(ty) | Target::Alias(_, ty) => self.infer(ty, false, out),
                    Target::Declaration(it, place) => self.infer_declared(it, Env::new(place), false, out)?,
                    Target::Namespace => return Err(Refused),
                }
            }
            Type::Reference(reference) => self.infer_reference(reference, ty, of_keys, out)?,
            // Unlike a list of props, this does not follow imports.
            Type::Query(reference) => {
                let found = reference.bare_name().and_then(|name| Meaning::Value.local(ty.env.place, name));
                let (place, symbol) = found.filter(|(_, symbol)| !symbol.is_function).ok_or(Refused)?;
                self.infer(Ty { node: symbol.value.as_ref().ok_or(Refused)?, env: Env::new(place) }, of_keys, out);
            }
            _ => return Err(Refused),
        }
        Ok(())
    }

    fn infer_object(
        &mut self,
        members: &'e [Member],
        env: Env<'e>,
        of_keys: bool,
        out: &mut RuntimeTypes,
    ) -> Result<()> {
        self.context.spend(members.len() / 64)?;
        let mut types = RuntimeTypes::default();
        for member in members {
            types.add(match member {
                Member::Call(_) if !of_keys => "Function",
                _ if !of_keys => "Object",
                Member::Property(property) if property.is_numeric && !property.is_method => "Number",
                Member::Index(index) => {
                    let key = self.infer_alone(Ty { node: &index[0], env });
                    key.0.first().copied().filter(|ty| *ty != UNKNOWN).ok_or(Refused)?
                }
                _ => "String",
            });
        }
        if members.is_empty() {
            types.add(if of_keys { UNKNOWN } else { "Object" });
        }
        out.add_all(&types.0);
        Ok(())
    }

    fn infer_reference(
        &mut self,
        reference: &'e Reference,
        site: Ty<'e>,
        of_keys: bool,
        out: &mut RuntimeTypes,
    ) -> Result<()> {
        let keeps_keys = of_keys && reference.source.is_none();
        match self.target(reference, site.env).ok().flatten() {
            Some(Target::Type(ty) | Target::Alias(_, ty)) => self.infer(ty, keeps_keys, out),
            Some(Target::Declaration(alias @ Declaration { body: Body::Alias(node), .. }, place)) => {
                self.infer(Ty { node, env: self.instantiate(alias, place, reference, site) }, of_keys, out);
            }
            Some(Target::Declaration(it, place)) => self.infer_declared(it, Env::new(place), keeps_keys, out)?,
            Some(Target::Namespace) => return Err(Refused),
            // A name is taken for the built-in one even if it is imported from a module that cannot be found.
            None if of_keys => self.infer_builtin_keys(reference, site, out)?,
            None => self.infer_builtin(reference, site, out)?,
        }
        Ok(())
    }

    fn infer_declared(
        &mut self,
        declaration: &'e Declaration,
        env: Env<'e>,
        of_keys: bool,
        out: &mut RuntimeTypes,
    ) -> Result<()> {
        match &declaration.body {
            _ if declaration.is_ignored => return Err(Refused),
            Body::Alias(_) => return Err(Refused),
            Body::Interface(interface) => self.infer_object(&interface.members, env, of_keys, out)?,
            Body::Class(_) => out.add("Object"),
            Body::Enum(members) => {
                self.context.spend(members.len() / 64)?;
                let mut types = RuntimeTypes::default();
                for member in members {
                    if let Type::Literal(kind @ (LiteralKind::String | LiteralKind::Number), text) = &member.value
                        && !is_negative(*kind, text)
                    {
                        types.add(runtime::of_literal(*kind));
                    }
                }
                out.add_all(if types.0.is_empty() { &["Number"] } else { &types.0 });
            }
        }
        Ok(())
    }

    fn infer_builtin(&mut self, reference: &'e Reference, site: Ty<'e>, out: &mut RuntimeTypes) -> Result<()> {
        let argument = |index: usize| reference.arguments.get(index).map(|node| site.beside(node)).ok_or(Refused);
        match reference.bare_name().ok_or(Refused)? {
            "Partial" | "Required" | "Readonly" | "Record" | "Pick" | "Omit" | "InstanceType" => out.add("Object"),
            "Ref" | "ShallowRef" | "ComputedRef" | "WritableComputedRef" => out.add("Object"),
            "Uppercase" | "Lowercase" | "Capitalize" | "Uncapitalize" => out.add("String"),
            "Parameters" | "ConstructorParameters" | "ReadonlyArray" => out.add("Array"),
            "ReadonlyMap" => out.add("Map"),
            "ReadonlySet" => out.add("Set"),
            name @ ("MaybeRef" | "MaybeRefOrGetter") => {
                out.add_all(if name == "MaybeRef" { &["Object"] } else { &["Object", "Function"] });
                if let Ok(value) = argument(0) {
                    self.infer(value, false, out);
                }
            }
            "NonNullable" => out.add_except(&self.infer_alone(argument(0)?), "null"),
            "Extract" => self.infer(argument(1)?, false, out),
            "Exclude" | "OmitThisParameter" => self.infer(argument(0)?, false, out),
            name => out.add(runtime::of_class(name).ok_or(Refused)?),
        }
        Ok(())
    }

    fn infer_builtin_keys(&mut self, reference: &'e Reference, site: Ty<'e>, out: &mut RuntimeTypes) -> Result<()> {
        let argument = |index: usize| reference.arguments.get(index).map(|node| site.beside(node)).ok_or(Refused);
        match reference.bare_name().ok_or(Refused)? {
            "String" | "Array" | "ArrayLike" | "ReadonlyArray" | "Parameters" | "ConstructorParameters" => {
                out.add_all(&["String", "Number"]);
            }
            "Record" | "Partial" | "Required" | "Readonly" => self.infer(argument(0)?, true, out),
            "Pick" | "Extract" => self.infer(argument(1)?, false, out),
            "Uppercase" | "Lowercase" | "Capitalize" | "Uncapitalize" | "ReadonlyMap" | "ReadonlySet" => {
                out.add("String")
            }
            name => out.add(runtime::of_class(name).map(|_| "String").ok_or(Refused)?),
        }
        Ok(())
    }
}

/// The `T` of `{ [K in keyof T]: T[K] }`.
fn copied_type(mapped: &Mapped) -> Option<&str> {
    let (Type::KeyOf(source), Type::Index(access)) = (&mapped.constraint, &mapped.value) else { return None };
    source.bare_name().filter(|name| access[0].bare_name() == Some(name) && access[1].bare_name() == Some(&mapped.key))
}
