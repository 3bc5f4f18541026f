//! Types that stand for a list of keys, and `Object[Key]`.

use rustc_hash::FxHashSet;

use super::members::Value;
use super::names::Target;
use super::{Reader, Refused, Result, Ty};
use crate::ir::{Keyword, LiteralKind, Type};

impl<'e> Reader<'e> {
    pub(super) fn keys(&mut self, ty: Ty<'e>) -> Result<Vec<&'e str>> {
        self.nested(|this| match ty.node.unignored() {
            Type::Literal(LiteralKind::String, text) => Ok(vec![text.as_str()]),
            Type::Union(parts) => {
                let mut keys = Vec::with_capacity(parts.len());
                for part in parts {
                    keys.extend(this.keys(ty.beside(part))?);
                }
                Ok(keys)
            }
            Type::Template(texts, holes) => {
                let mut keys = vec![texts[0].as_str()];
                for (hole, text) in holes.iter().zip(&texts[1..]) {
                    let fillings = this.keys(ty.beside(hole))?;
                    keys = this.context.product(&keys, &fillings, text)?;
                }
                Ok(keys)
            }
            Type::Reference(reference) if reference.source.is_none() => match this.target(reference, ty.env)? {
                Some(Target::Type(ty) | Target::Alias(_, ty)) => this.keys(ty),
                Some(_) => Err(Refused),
                None => this.utility_keys(reference.bare_name().ok_or(Refused)?, &reference.arguments, ty),
            },
            _ => Err(Refused),
        })
    }

    fn utility_keys(&mut self, name: &str, arguments: &'e [Type], site: Ty<'e>) -> Result<Vec<&'e str>> {
        let mut argument = |index: usize| self.keys(site.beside(arguments.get(index).ok_or(Refused)?));
        match name {
            "Extract" => argument(1),
            "Exclude" => {
                let excluded: FxHashSet<&str> = argument(1)?.into_iter().collect();
                Ok(argument(0)?.into_iter().filter(|key| !excluded.contains(key)).collect())
            }
            "Uppercase" | "Lowercase" | "Capitalize" | "Uncapitalize" => {
                argument(0)?.into_iter().map(|key| Ok(self.context.change_case(name, key)?)).collect()
            }
            _ => Err(Refused),
        }
    }

    /// The types that `object[index]` is a union of. A key that is not there adds none.
    pub(super) fn index(&mut self, [object, index]: &'e [Type; 2], site: Ty<'e>) -> Result<Vec<Value<'e>>> {
        let keys = match index.unignored() {
            Type::Keyword(Keyword::Number) => return self.elements(site.beside(object)),
            Type::Keyword(Keyword::String) => None,
            _ => Some(self.keys(site.beside(index))?),
        };
        let slots = &self.members(site.beside(object))?.slots;
        let keys = keys.unwrap_or_else(|| slots.keys().copied().collect());
        self.context.spend(keys.len())?;
        let values = keys.iter().filter_map(|key| match slots.get(key)?.value {
            Value::Method(result) => Some(Value::Type(result)),
            Value::Missing | Value::Untyped(_) => None,
            value => Some(value),
        });
        Ok(values.collect())
    }

    fn elements(&mut self, list: Ty<'e>) -> Result<Vec<Value<'e>>> {
        let values = |nodes: &'e [Type]| Ok(nodes.iter().map(|node| Value::Type(list.beside(node))).collect());
        match list.node.unignored() {
            Type::Array(element) => values(std::slice::from_ref(element)),
            Type::Tuple(elements) => values(elements),
            Type::Reference(it) if it.bare_name() == Some("Array") && !it.arguments.is_empty() => values(&it.arguments),
            Type::Reference(reference) if reference.source.is_none() => match self.target(reference, list.env)? {
                Some(Target::Type(ty) | Target::Alias(_, ty)) => self.nested(|this| this.elements(ty)),
                _ => Err(Refused),
            },
            _ => Err(Refused),
        }
    }
}
