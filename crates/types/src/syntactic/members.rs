//! The properties and call signatures of an object type.

use rustc_hash::FxHashSet;

use super::names::Target;
use super::{Env, Reader, Refused, Result, Ty};
use crate::context::{Keyed, Place, sort_like_object};
use crate::ir::{Body, Declaration, Interface, Keyword, LiteralKind, Mapped, Member, Reference, Signature, Type};
use crate::{RuntimeType, UNKNOWN, runtime};

#[derive(Clone, Default)]
pub struct Members<'e> {
    pub(super) slots: Keyed<'e, Slot<'e>>,
    pub calls: Vec<&'e Signature>,
}

#[derive(Clone, Copy)]
pub(super) struct Slot<'e> {
    pub value: Value<'e>,
    pub is_optional: bool,
    pub is_ignored: bool,
    /// A side of a union lacks it, which Vue's `mergeElements` does not take for optional.
    pub is_one_sided: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Value<'e> {
    Type(Ty<'e>),
    /// Holds the result, which is what indexing a method gives.
    Method(Ty<'e>),
    /// Two parts of a union or an intersection have the key.
    Merged {
        is_intersection: bool,
        slots: &'e [Slot<'e>; 2],
    },
    Known(RuntimeType),
    /// Has no annotation, so indexing gives nothing.
    Untyped(RuntimeType),
    /// `Pick` named a key that is not there.
    Missing,
}

impl<'e> Slot<'e> {
    fn new(value: Value<'e>, is_optional: bool) -> Self {
        Self { value, is_optional, is_ignored: false, is_one_sided: false }
    }
}

impl<'e> Reader<'e> {
    pub(super) fn members(&mut self, ty: Ty<'e>) -> Result<&'e Members<'e>> {
        self.nested(|this| match ty.node {
            Type::Ignored(inner) => match &**inner {
                // The comment is meant for the first part.
                Type::Union(parts) => this.merge_types(&parts[1..], ty, false),
                Type::Intersection(parts) => this.merge_types(&parts[1..], ty, true),
                _ => this.keep(Members::default()),
            },
            Type::Object(members) => this.keep(own_members(members, ty.env)?),
            Type::Parenthesized(inner) => this.members(ty.beside(inner)),
            Type::Function(call) if !call.is_constructor => {
                this.keep(Members { calls: vec![call], ..Members::default() })
            }
            Type::Union(parts) => this.merge_types(parts, ty, false),
            Type::Intersection(parts) => this.merge_types(parts, ty, true),
            Type::Mapped(mapped) => this.mapped(mapped, ty),
            Type::Index(access) => {
                let parts = this.index(access, ty)?.into_iter().map(|value| match value {
                    Value::Type(ty) => this.members(ty),
                    _ => Err(Refused),
                });
                let parts = parts.collect::<Result<Vec<_>>>()?;
                this.merge(&parts, false)
            }
            Type::Reference(reference) => this.referenced_members(reference, ty),
            Type::Query(reference) => match this.declared_value(reference, ty.env)? {
                (value, symbol) if !symbol.is_function => this.members(value),
                _ => Err(Refused),
            },
            _ => Err(Refused),
        })
    }

    fn keep(&mut self, mut members: Members<'e>) -> Result<&'e Members<'e>> {
        self.context.spend(members.slots.len() + members.calls.len())?;
        sort_like_object(&mut members.slots);
        Ok(self.arenas.members.alloc(members))
    }

    fn merge_types(&mut self, parts: &'e [Type], ty: Ty<'e>, is_intersection: bool) -> Result<&'e Members<'e>> {
        let parts = parts.iter().map(|part| self.members(ty.beside(part))).collect::<Result<Vec<_>>>()?;
        self.merge(&parts, is_intersection)
    }

    fn merge(&mut self, parts: &[&'e Members<'e>], is_intersection: bool) -> Result<&'e Members<'e>> {
        if let [only] = parts {
            return Ok(only);
        }
        let mut merged = Members::default();
        for part in parts {
            self.context.spend(part.slots.len() + part.calls.len())?;
            for (key, slot) in &part.slots {
                let Some(first) = merged.slots.get_mut(key) else {
                    merged.slots.insert(key, *slot);
                    continue;
                };
                if matches!(first.value, Value::Missing) || matches!(slot.value, Value::Missing) && !first.is_optional {
                    return Err(Refused);
                }
                let value = match slot.value {
                    Value::Missing => Value::Known(UNKNOWN),
                    _ => Value::Merged { is_intersection, slots: self.context.arena.alloc([*first, *slot]) },
                };
                let is_one_sided = if is_intersection {
                    first.is_one_sided && slot.is_one_sided
                } else {
                    first.is_one_sided || slot.is_one_sided
                };
                *first = Slot { is_one_sided, ..Slot::new(value, first.is_optional || slot.is_optional) };
            }
            merged.calls.extend(&part.calls);
        }
        for (key, slot) in merged.slots.iter_mut().filter(|(_, slot)| !is_intersection && !slot.is_one_sided) {
            slot.is_one_sided = parts.iter().any(|part| !part.slots.contains_key(key));
        }
        self.keep(merged)
    }

    fn mapped(&mut self, mapped: &'e Mapped, ty: Ty<'e>) -> Result<&'e Members<'e>> {
        let (arena, constraint) = (self.context.arena, ty.beside(&mapped.constraint));
        let whole = ty.env.bind(&mapped.key, constraint, arena);
        let keys = self.keys(mapped.rename.as_ref().map_or(constraint, |node| Ty { node, env: whole }))?;
        let mut members = Members::default();
        for key in keys {
            let env = if mapped.rename.is_some() {
                whole
            } else {
                let literal = self.arenas.types.alloc(Type::Literal(LiteralKind::String, key.into()));
                ty.env.bind(&mapped.key, ty.beside(literal), arena)
            };
            // `-?` counts as `?`.
            members
                .slots
                .insert(key, Slot::new(Value::Type(Ty { node: &mapped.value, env }), mapped.optional.is_some()));
        }
        self.keep(members)
    }

    fn referenced_members(&mut self, reference: &'e Reference, ty: Ty<'e>) -> Result<&'e Members<'e>> {
        if let Some(options) = reference.arguments.first().filter(|_| is_extract_prop_types(reference, ty.env)) {
            let options = self.members(ty.beside(options))?;
            let slots = options.slots.iter().map(|(key, slot)| match slot.value {
                // The types are read as if they were written here.
                Value::Type(option) | Value::Method(option) => {
                    Ok((*key, prop_option(ty.beside(option.node), true, true)))
                }
                Value::Missing | Value::Untyped(_) => Err(Refused),
                _ => Ok((*key, Slot::new(Value::Known("null"), true))),
            });
            return self.keep(Members { slots: slots.collect::<Result<_>>()?, calls: Vec::new() });
        }
        match self.target(reference, ty.env)? {
            Some(Target::Type(argument)) => self.members(argument),
            Some(Target::Alias(alias, Ty { env, .. })) => self.declared_members(alias, env),
            Some(Target::Declaration(declaration, place)) => {
                self.declared_members(declaration, self.instantiate(declaration, place, reference, ty))
            }
            Some(Target::Namespace) => Err(Refused),
            None => self.utility(reference.bare_name().ok_or(Refused)?, &reference.arguments, ty),
        }
    }

    /// The scope of `declaration`, with the arguments of `reference` in place of its parameters.
    pub(super) fn instantiate(
        &self,
        declaration: &'e Declaration,
        place: Place<'e>,
        reference: &'e Reference,
        site: Ty<'e>,
    ) -> Env<'e> {
        let mut env = Env::new(place);
        for (index, generic) in declaration.generics.iter().enumerate() {
            let default = generic.default.as_ref().map(|node| Ty { node, env });
            if let Some(argument) = reference.arguments.get(index).map(|node| site.beside(node)).or(default) {
                env = env.bind(&generic.name, argument, self.context.arena);
            }
        }
        env
    }

    fn declared_members(&mut self, declaration: &'e Declaration, env: Env<'e>) -> Result<&'e Members<'e>> {
        let key = (std::ptr::from_ref(declaration), self.is_lenient);
        if let Some(known) = self.known.get(&key) {
            return Ok(known);
        }
        let members = match &declaration.body {
            _ if declaration.is_ignored => self.keep(Members::default()),
            Body::Alias(node) => self.members(Ty { node, env }),
            Body::Interface(interface) => self.interface(interface, env),
            Body::Class(_) | Body::Enum(_) => Err(Refused),
        }?;
        if declaration.generics.is_empty() {
            self.known.insert(key, members);
        }
        Ok(members)
    }

    fn interface(&mut self, interface: &'e Interface, env: Env<'e>) -> Result<&'e Members<'e>> {
        if !self.is_lenient {
            let is_private = std::ptr::eq(env.place.module, self.context.component)
                && !env.place.scope().exports.contains_key(&interface.name);
            self.interfaces.extend((!is_private).then_some(interface.name.as_str()));
            self.drops_bases |= !interface.merged_bases.is_empty();
        }
        let mut members = own_members(&interface.members, env)?;
        for node in &interface.bases {
            let base = match self.members(Ty { node, env }) {
                Err(Refused) if self.is_lenient => continue,
                base => base?,
            };
            self.context.spend(base.slots.len() + base.calls.len())?;
            for (key, slot) in &base.slots {
                members.slots.entry(key).or_insert(*slot);
            }
            members.calls.extend(&base.calls);
        }
        self.keep(members)
    }

    fn utility(&mut self, name: &str, arguments: &'e [Type], site: Ty<'e>) -> Result<&'e Members<'e>> {
        let argument = |index: usize| arguments.get(index).map(|node| site.beside(node)).ok_or(Refused);
        if name == "ReturnType" {
            let result = self.result(argument(0)?)?;
            return self.members(site.beside(result));
        }
        if !matches!(name, "Partial" | "Required" | "Readonly" | "Pick" | "Omit") {
            return Err(Refused);
        }
        let whole = self.members(argument(0)?)?;
        let slots = whole.slots.iter().map(|(key, slot)| (*key, *slot));
        let slots = match name {
            "Readonly" => return Ok(whole),
            "Pick" => {
                let picked = self.keys(argument(1)?)?.into_iter();
                picked
                    .map(|key| (key, whole.slots.get(key).copied().unwrap_or(Slot::new(Value::Missing, false))))
                    .collect()
            }
            "Omit" => {
                self.context.spend(whole.slots.len())?;
                let omitted: FxHashSet<&str> = self.keys(argument(1)?)?.into_iter().collect();
                slots.filter(|(key, _)| !omitted.contains(key)).collect()
            }
            _ => {
                let modified = |slot: Slot<'e>| {
                    let value = if matches!(slot.value, Value::Missing) { Value::Untyped(UNKNOWN) } else { slot.value };
                    Slot { value, is_optional: name == "Partial", ..slot }
                };
                slots.map(|(key, slot)| (key, modified(slot))).collect()
            }
        };
        self.keep(Members { slots, calls: whole.calls.clone() })
    }

    fn result(&mut self, function: Ty<'e>) -> Result<&'e Type> {
        let node = match function.node.unignored() {
            Type::Query(reference) => self.declared_value(reference, function.env)?.0.node,
            Type::Reference(reference) if reference.source.is_none() => match self.target(reference, function.env)? {
                Some(Target::Type(ty) | Target::Alias(_, ty)) => ty.node,
                _ => return Err(Refused),
            },
            node => node,
        };
        match node.unignored() {
            Type::Function(signature) if !signature.is_constructor => Ok(&signature.result),
            _ => Err(Refused),
        }
    }
}

fn own_members<'e>(list: &'e [Member], env: Env<'e>) -> Result<Members<'e>> {
    let mut members = Members::default();
    members.slots.reserve(list.len());
    for member in list {
        match member {
            Member::Property(property) => {
                let value = match &property.value {
                    _ if property.is_untyped => Value::Untyped(if property.is_method { "Function" } else { UNKNOWN }),
                    Type::Function(method) if property.is_method => Value::Method(Ty { node: &method.result, env }),
                    node => Value::Type(Ty { node, env }),
                };
                let slot = Slot { is_ignored: property.is_ignored, ..Slot::new(value, property.is_optional) };
                members.slots.insert(&property.key, slot);
            }
            Member::Call(Type::Function(call)) if !call.is_constructor => members.calls.push(call),
            Member::Computed(_) => return Err(Refused),
            _ => {}
        }
    }
    Ok(members)
}

fn is_extract_prop_types(reference: &Reference, env: Env) -> bool {
    let name = reference.name.as_str();
    reference.members.is_empty()
        && match &reference.source {
            Some(source) => name == "ExtractPropTypes" && source == "vue",
            None => {
                matches!(name, "ExtractPropTypes" | "ExtractPublicPropTypes")
                    && env.place.module.imports.get(name).is_some_and(|import| import.source == "vue")
            }
        }
}

/// Reads the declared type of a run-time prop option, such as `{ type: StringConstructor; required: true }`.
fn prop_option(mut option: Ty, mut is_optional: bool, mut may_be_object: bool) -> Slot {
    loop {
        let (node, is_object_allowed) = (option.node.unignored(), std::mem::replace(&mut may_be_object, true));
        let inner = match node {
            Type::Object(members) if is_object_allowed => {
                let field = |key: &str| {
                    members.iter().find_map(|member| match member {
                        Member::Property(property) if property.key == key && !property.is_method => {
                            Some(&property.value)
                        }
                        _ => None,
                    })
                };
                field("type").inspect(|_| {
                    is_optional =
                        !matches!(field("required"), Some(Type::Literal(LiteralKind::Boolean, it)) if it == "true");
                    may_be_object = false;
                })
            }
            Type::Reference(reference) => match (reference.bare_name(), reference.arguments.first()) {
                (Some(name), _) if let Some(class) = name.strip_suffix("Constructor") => {
                    let known = match class {
                        "String" => Some(runtime::of_keyword(Keyword::String)),
                        "Number" => Some(runtime::of_keyword(Keyword::Number)),
                        "Boolean" => Some(runtime::of_keyword(Keyword::Boolean)),
                        _ => runtime::of_class(class).filter(|class| *class != "Error"),
                    };
                    return Slot::new(Value::Known(known.unwrap_or("null")), is_optional);
                }
                (Some("PropType"), Some(node)) => return Slot::new(Value::Type(option.beside(node)), is_optional),
                (_, argument) => argument,
            },
            _ => None,
        };
        let Some(inner) = inner else { return Slot::new(Value::Known("null"), is_optional) };
        option = option.beside(inner);
    }
}
