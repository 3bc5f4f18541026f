//! Object types, and the operators on them: `keyof`, indexing and mapping.

use oxc_ecmascript::StringToNumber;
use oxc_syntax::number::ToJsString;

use super::fault::{Fault, Problem, Stop};
use super::shape::{Element, Field, Object, Shape};
use super::{Env, Evaluator, Result};
use crate::context::Keyed;
use crate::ir::{Interface, Keyword, LiteralKind, Mapped, Member, Type};

impl<'e> Evaluator<'e> {
    pub(super) fn keep(&mut self, object: Object<'e>) -> Result<'e, Shape<'e>> {
        self.context.spend(object.fields.len() + object.calls.len())?;
        Ok(Shape::Object(self.objects.alloc(object)))
    }

    pub(super) fn members(&mut self, members: &'e [Member], env: Env<'e>) -> Result<'e, Object<'e>> {
        let mut object = Object::default();
        for member in members {
            match member {
                Member::Property(property) => {
                    let ty = match &property.value {
                        _ if property.is_ignored => self.made(Shape::Ignored),
                        Type::Function(accessor) if property.is_accessor => {
                            self.defer(accessor.parameters.first().unwrap_or(&accessor.result), env)
                        }
                        value => self.defer(value, env),
                    };
                    object.fields.insert(&property.key, Field { ty, is_optional: property.is_optional });
                }
                Member::Computed(computed) => match self.shape(&computed.key, env)? {
                    Shape::Literal(_, key) => {
                        let ty = self.defer(&computed.value, env);
                        object.fields.insert(key, Field { ty, is_optional: computed.is_optional });
                    }
                    // A symbol cannot name a prop.
                    Shape::Keyword(Keyword::Symbol) => {}
                    Shape::Opaque(fault) => object.unknown_key = Some(fault),
                    _ => {
                        let fault = &*self.context.arena.alloc(Fault {
                            problem: Problem::ComputedKey,
                            site: None,
                            origin: None,
                        });
                        let name = if let Type::Query(name) = &computed.key { Some(name) } else { None };
                        object.unknown_key = Some(name.map_or(fault, |name| self.trace(fault, env.place.module, name)));
                    }
                },
                Member::Index(index) => object.index = Some((self.defer(&index[0], env), self.defer(&index[1], env))),
                Member::Call(Type::Function(signature)) => object.calls.push((signature, env)),
                Member::Call(_) => {}
                Member::Spread(node) => {
                    let spread = self.shape(node, env)?;
                    let spread = self.object(spread)?;
                    self.context.spend(spread.fields.len())?;
                    object.fields.extend(&spread.fields);
                    object.unknown_key = object.unknown_key.or(spread.unknown_key);
                }
            }
        }
        Ok(object)
    }

    pub(super) fn interface(&mut self, interface: &'e Interface, env: Env<'e>) -> Result<'e, Shape<'e>> {
        let mut object = self.members(&interface.members, env)?;
        for node in interface.bases.iter().chain(&interface.merged_bases) {
            let base = self.shape(node, env)?;
            let base = self.object(base).map_err(|stop| match (stop, node) {
                (Stop::Fault(fault), Type::Reference(name)) => Stop::Fault(self.trace(fault, env.place.module, name)),
                _ => stop,
            })?;
            self.context.spend(base.fields.len() + base.calls.len())?;
            for (key, field) in &base.fields {
                object.fields.entry(key).or_insert(*field);
            }
            object.calls.extend(&base.calls);
            object.index = object.index.or(base.index);
            object.unknown_key = object.unknown_key.or(base.unknown_key);
        }
        self.keep(object)
    }

    pub(super) fn object_if_any(&mut self, shape: Shape<'e>) -> Result<'e, Option<&'e Object<'e>>> {
        match self.object(shape) {
            Err(Stop::Fault(_)) => Ok(None),
            object => object.map(Some),
        }
    }

    /// All the members that a value of `shape` may have. One that only a part of a union has is optional.
    pub(super) fn object(&mut self, shape: Shape<'e>) -> Result<'e, &'e Object<'e>> {
        match shape.constraint() {
            Shape::Object(object) => Ok(object),
            Shape::Ignored | Shape::Keyword(Keyword::Object) | Shape::Global("Object", _) => {
                Ok(self.objects.alloc(Object::default()))
            }
            Shape::Union(parts) => self.nested(|this| this.merge(parts, false)),
            Shape::Intersection(parts) => self.nested(|this| this.merge(parts, true)),
            Shape::Opaque(fault) => Err(Stop::Fault(fault)),
            _ => Err(self.fault(Problem::NotObject)),
        }
    }

    fn merge(&mut self, parts: &[Shape<'e>], is_intersection: bool) -> Result<'e, &'e Object<'e>> {
        let (mut merged, mut by_key, mut count) = (Object::default(), Keyed::<Vec<Field>>::default(), 0);
        let is_idle = |part: Shape| {
            part.is_nullish() || is_intersection && matches!(part.constraint(), Shape::Keyword(Keyword::Unknown))
        };
        for part in parts.iter().filter(|part| !is_idle(**part)) {
            let part = self.object(*part)?;
            self.context.spend(part.fields.len() + part.calls.len())?;
            part.fields.iter().for_each(|(key, field)| by_key.entry(key).or_default().push(*field));
            merged.calls.extend(&part.calls);
            merged.index = merged.index.or(part.index);
            merged.unknown_key = merged.unknown_key.or(part.unknown_key);
            count += 1;
        }
        for (key, mut fields) in by_key {
            let is_optional = if is_intersection {
                fields.iter().all(|field| field.is_optional)
            } else {
                fields.len() < count || fields.iter().any(|field| field.is_optional)
            };
            fields.dedup_by(|a, b| std::ptr::eq(a.ty, b.ty));
            let ty = match fields[..] {
                [only] => only.ty,
                _ => self.combined(&fields.iter().map(|field| field.ty).collect::<Vec<_>>(), is_intersection),
            };
            merged.fields.insert(key, Field { ty, is_optional });
        }
        Ok(self.objects.alloc(merged))
    }

    /// `keyof`, which for a union gives the keys that all of its parts have.
    pub(super) fn shared_keys(&mut self, shape: Shape<'e>) -> Result<'e, Shape<'e>> {
        let Shape::Union(parts) = shape else { return self.key_of(shape) };
        let mut keys: Vec<Shape> = self.key_of(shape)?.alternatives().into_iter().collect();
        for part in parts.iter().filter(|part| !part.is_nullish()) {
            let part = self.object(*part)?;
            self.context.spend(keys.len())?;
            let has = |key: &Shape| matches!(key, Shape::Literal(_, name) if part.fields.contains_key(name));
            keys.retain(|key| part.index.is_some() || has(key));
        }
        self.union(keys)
    }

    /// The keys that a value of `shape` may have.
    pub(super) fn key_of(&mut self, shape: Shape<'e>) -> Result<'e, Shape<'e>> {
        let keys = match shape.constraint() {
            Shape::Keyword(Keyword::Any | Keyword::Never) => {
                [Keyword::String, Keyword::Number, Keyword::Symbol].map(Shape::Keyword).to_vec()
            }
            Shape::Keyword(Keyword::Unknown) if !matches!(shape, Shape::Open(_)) => Vec::new(),
            Shape::Array(_) | Shape::Tuple(_) => vec![Shape::Keyword(Keyword::Number), Shape::Keyword(Keyword::String)],
            _ => {
                let object = self.object(shape)?;
                let mut keys: Vec<Shape> = object.fields.keys().map(|key| key_literal(key)).collect();
                keys.extend(object.index.map(|(key, _)| self.force(key)).transpose()?);
                keys.extend(object.unknown_key.map(Shape::Opaque));
                keys
            }
        };
        let keys = self.union(keys)?;
        // A type parameter may have more keys than its constraint, so none of them is not the same as `never`.
        Ok(if matches!((shape, keys), (Shape::Open(_), Shape::Keyword(Keyword::Never))) {
            Shape::UNKNOWN
        } else {
            keys
        })
    }

    pub(super) fn index(&mut self, shape: Shape<'e>, keys: Shape<'e>) -> Result<'e, Shape<'e>> {
        let values = self.distribute(keys.constraint(), |this, key| {
            this.distribute(shape.constraint(), |this, shape| this.nested(|this| this.value_at(shape, key)))
        })?;
        let is_open = matches!(shape, Shape::Open(_)) || matches!(keys, Shape::Open(_));
        Ok(match values {
            Shape::Keyword(Keyword::Never) if is_open => Shape::UNKNOWN,
            _ if is_open => Shape::Open(self.context.arena.alloc(values)),
            _ => values,
        })
    }

    fn value_at(&mut self, shape: Shape<'e>, key: Shape<'e>) -> Result<'e, Shape<'e>> {
        match (shape, key) {
            (_, Shape::Opaque(_)) => Ok(key),
            (Shape::Keyword(Keyword::Any | Keyword::Unknown) | Shape::Ignored, _) => Ok(shape),
            (Shape::Keyword(Keyword::Null | Keyword::Undefined), _) => Ok(Shape::NEVER),
            (Shape::Tuple(elements), Shape::Literal(_, "length")) if elements.iter().all(|it| !it.is_rest) => {
                Ok(Shape::Literal(LiteralKind::Number, self.context.arena.alloc_str(&elements.len().to_string())))
            }
            (Shape::Array(_) | Shape::Tuple(_), Shape::Literal(_, "length")) => Ok(Shape::Keyword(Keyword::Number)),
            (Shape::Array(element), _) => self.force(element),
            (Shape::Tuple(elements), _) => {
                let position = if let Shape::Literal(_, text) = key { text.parse::<usize>().ok() } else { None };
                let exact = position.and_then(|at| elements.get(..=at)).filter(|it| it.iter().all(|it| !it.is_rest));
                let values = exact.map_or(elements, |up_to| &up_to[up_to.len() - 1..]).iter().map(|element| {
                    let value = self.force(element.ty)?;
                    if element.is_rest { self.index(value, Shape::Keyword(Keyword::Number)) } else { Ok(value) }
                });
                let values = values.collect::<Result<_>>()?;
                self.union(values)
            }
            _ => {
                let object = self.object(shape)?;
                match (if let Shape::Literal(_, name) = key { object.fields.get(name) } else { None }, object.index) {
                    (Some(field), _) => {
                        let value = self.force(field.ty)?;
                        if field.is_optional { self.union(vec![value, Shape::UNDEFINED]) } else { Ok(value) }
                    }
                    (None, Some((_, value))) => self.force(value),
                    (None, None) => Ok(Shape::NEVER),
                }
            }
        }
    }

    pub(super) fn mapped(&mut self, mapped: &'e Mapped, env: Env<'e>) -> Result<'e, Shape<'e>> {
        let Type::KeyOf(source) = &mapped.constraint else {
            // As in `Pick`, where `T[K]` shows whose modifiers to keep.
            let source = match &mapped.value {
                Type::Index(access) if access[1].bare_name() == Some(&mapped.key) => {
                    let source = self.shape(&access[0], env)?;
                    Some(self.object(source)?)
                }
                _ => None,
            };
            let keys = self.shape(&mapped.constraint, env)?;
            return self.map_keys(mapped, keys, source, env);
        };
        let parameter = source.bare_name().filter(|name| env.bound(name).is_some());
        let source = self.shape(source, env)?;
        let map = |this: &mut Self, source: Shape<'e>| {
            let env = parameter.map_or(env, |name| env.bind(name, this.made(source), this.context.arena));
            let value = |key| this.defer(&mapped.value, env.bind(&mapped.key, this.made(key), this.context.arena));
            match source {
                _ if source.primitive().is_some() => Ok(source),
                Shape::Ignored | Shape::Global(..) => Ok(source),
                Shape::Array(_) if mapped.rename.is_none() => Ok(Shape::Array(value(Shape::Keyword(Keyword::Number)))),
                Shape::Tuple(elements) if mapped.rename.is_none() => {
                    let key =
                        |at: usize| Shape::Literal(LiteralKind::String, this.context.arena.alloc_str(&at.to_string()));
                    let elements = elements.iter().enumerate().map(|(at, it)| Element { ty: value(key(at)), ..*it });
                    let elements = this.slice(&elements.collect::<Vec<_>>());
                    this.context.spend(elements.len())?;
                    Ok(Shape::Tuple(elements))
                }
                _ => {
                    let (keys, object) = (this.key_of(source.constraint())?, this.object_if_any(source)?);
                    this.map_keys(mapped, keys, object, env)
                }
            }
        };
        if parameter.is_some() { self.distribute(source, map) } else { map(self, source) }
    }

    fn map_keys(
        &mut self,
        mapped: &'e Mapped,
        keys: Shape<'e>,
        source: Option<&Object<'e>>,
        env: Env<'e>,
    ) -> Result<'e, Shape<'e>> {
        let mut object = Object::default();
        for key in keys.constraint().alternatives() {
            let env = env.bind(&mapped.key, self.made(key), self.context.arena);
            let was_optional = match (key, source) {
                (Shape::Literal(_, name), Some(source)) => {
                    source.fields.get(name).is_none_or(|field| field.is_optional)
                }
                _ => false,
            };
            let is_optional = matches!(keys, Shape::Open(_)) || mapped.optional.unwrap_or(was_optional);
            let ty = self.defer(&mapped.value, env);
            let ty = if mapped.optional == Some(false) { self.defined(ty) } else { ty };
            let names = mapped.rename.as_ref().map_or(Ok(key), |rename| self.shape(rename, env))?;
            for name in names.constraint().alternatives() {
                self.context.spend(2)?;
                match name {
                    Shape::Literal(_, name) => {
                        let earlier = object.fields.get(name).map(|earlier| self.combined(&[earlier.ty, ty], false));
                        object.fields.insert(name, Field { ty: earlier.unwrap_or(ty), is_optional });
                    }
                    Shape::Opaque(fault) => return Err(Stop::Fault(fault)),
                    Shape::Keyword(Keyword::Symbol) => {}
                    _ => object.index = Some((self.made(name), ty)),
                }
            }
        }
        self.keep(object)
    }
}

fn key_literal(key: &str) -> Shape<'_> {
    let number = key.string_to_number();
    let is_number = number.is_finite() && number.to_js_string() == key;
    Shape::Literal(if is_number { LiteralKind::Number } else { LiteralKind::String }, key)
}
