//! Named types, `typeof`, and calls.

use oxc_ecmascript::StringToNumber;
use oxc_syntax::number::ToJsString;

use super::fault::{Fault, Problem, Stop};
use super::names::{Found, Meaning, prelude};
use super::shape::{Field, Object, Shape, Ty};
use super::{Env, Evaluator, Result};
use crate::context::Place;
use crate::ir::{Body, Call, Declaration, Generic, INHERITED_PROPS, Keyword, LiteralKind, Property, Reference, Type};
use crate::runtime;

impl<'e> Evaluator<'e> {
    pub(super) fn reference(&mut self, reference: &'e Reference, env: Env<'e>) -> Result<'e, Shape<'e>> {
        if let Some(bound) = reference.bare_name().and_then(|name| env.bound(name)) {
            return self.force(bound);
        }
        let arguments: Vec<Ty> = reference.arguments.iter().map(|node| self.defer(node, env)).collect();
        let (found, rest) = match (self.lookup(reference, env.place, Meaning::Type), reference.bare_name()) {
            (Err(stop @ Stop::Fault(Fault { problem: Problem::Undeclared, .. })), Some(name)) => {
                return self.intrinsic(name, &arguments)?.ok_or(stop);
            }
            (found, _) => found?,
        };
        match (found, rest) {
            (Found::Vue("PropType"), _) => Ok(Shape::Global("PropType", self.slice(&arguments))),
            (Found::Vue(INHERITED_PROPS), _) if let [options] = arguments[..] => self.inherited_props(options),
            (Found::Vue(_), _) if let [options] = arguments[..] => self.extract_prop_types(options),
            (Found::Symbol(place, symbol), []) if let Some(declaration) = &symbol.declaration => {
                // Keys that are not known would be kept without a word.
                if let ("Omit", [_, keys]) = (reference.name.as_str(), &arguments[..])
                    && std::ptr::eq(place.module, prelude())
                    && let Some(unknown) =
                        self.force(keys)?.alternatives().iter().find(|it| matches!(it, Shape::Opaque(_)))
                {
                    return Ok(*unknown);
                }
                self.declared(declaration, place, &arguments)
            }
            (Found::Symbol(..), [_]) => self.value(found, rest),
            (_, [member, ..]) => Err(self.fault(Problem::NoMember(member))),
            _ => Err(self.fault(Problem::NotObject)),
        }
    }

    /// The built-in types that cannot be written in the prelude.
    fn intrinsic(&mut self, name: &'e str, arguments: &[Ty<'e>]) -> Result<'e, Option<Shape<'e>>> {
        if let ("Uppercase" | "Lowercase" | "Capitalize" | "Uncapitalize", [text]) = (name, arguments) {
            let text = self.force(text)?.constraint();
            let changed = self.distribute(text, |this, part| match part {
                Shape::Literal(kind, text) => Ok(Shape::Literal(kind, this.context.change_case(name, text)?)),
                other => Ok(other),
            });
            return changed.map(Some);
        }
        Ok(match name.strip_suffix("Constructor") {
            Some(class) => self.global_class(class),
            None => runtime::of_class(name).map(|class| Shape::Global(class, self.slice(arguments))),
        })
    }

    fn global_class(&self, name: &str) -> Option<Shape<'e>> {
        Some(Shape::Constructor(self.made(match name {
            "String" => Shape::Keyword(Keyword::String),
            "Number" => Shape::Keyword(Keyword::Number),
            "Boolean" => Shape::Keyword(Keyword::Boolean),
            "Symbol" => Shape::Keyword(Keyword::Symbol),
            "Array" => Shape::Array(self.made(Shape::UNKNOWN)),
            _ => Shape::Global(runtime::of_class(name)?, &[]),
        })))
    }

    /// Binds each of `generics` to its argument, or else to its default or its constraint.
    fn instantiate(
        &self,
        generics: &'e [Generic],
        mut env: Env<'e>,
        argument: impl Fn(usize) -> Option<Ty<'e>>,
    ) -> Env<'e> {
        for (index, generic) in generics.iter().enumerate() {
            let fallback = || Some(self.defer(generic.default.as_ref().or(generic.constraint.as_ref())?, env));
            let ty = argument(index).or_else(fallback).unwrap_or_else(|| self.made(Shape::UNKNOWN));
            env = env.bind(&generic.name, ty, self.context.arena);
        }
        env
    }

    /// Binds each of `generics` to anything within its constraint.
    pub(super) fn open(&mut self, generics: &'e [Generic], mut env: Env<'e>) -> Result<'e, Env<'e>> {
        for generic in generics {
            let bound = generic.constraint.as_ref().map(|node| self.shape(node, env)).transpose()?;
            let ty = self.made(Shape::Open(self.context.arena.alloc(bound.unwrap_or(Shape::UNKNOWN))));
            env = env.bind(&generic.name, ty, self.context.arena);
        }
        Ok(env)
    }

    fn declared(
        &mut self,
        declaration: &'e Declaration,
        place: Place<'e>,
        arguments: &[Ty<'e>],
    ) -> Result<'e, Shape<'e>> {
        let key = std::ptr::from_ref(declaration);
        if let Some(known) = self.known.get(&key) {
            return Ok(*known);
        }
        // The component's own declarations see its type parameters.
        let is_own = std::ptr::eq(place.module, self.context.component);
        let outer = if is_own { self.root.at(place) } else { Env::new(place) };
        let env = self.instantiate(&declaration.generics, outer, |index| arguments.get(index).copied());
        let shape = match &declaration.body {
            _ if declaration.is_ignored => Shape::Ignored,
            Body::Alias(node) => self.shape(node, env)?,
            Body::Class(class) => self.interface(class, env)?,
            Body::Interface(interface) => {
                let mut shape = self.interface(interface, env)?;
                let mut additions = self.augmentations(declaration, &interface.name)?;
                additions.extend(self.global_additions(declaration, &interface.name, place)?);
                for (added, block) in additions {
                    let Body::Interface(members) = &added.body else { continue };
                    let env = self.instantiate(&added.generics, Env::new(block), |index| arguments.get(index).copied());
                    let added = self.interface(members, env)?;
                    shape = self.intersect(shape, added)?;
                }
                shape
            }
            Body::Enum(members) => {
                let values = self.enum_values(members);
                self.union(values)?
            }
        };
        if declaration.generics.is_empty() && self.are_generics_bound {
            self.known.insert(key, shape);
        }
        Ok(shape)
    }

    fn enum_values(&self, members: &'e [Property]) -> Vec<Shape<'e>> {
        let mut next = Some(0.0f64);
        let values = members.iter().map(|member| {
            let shape = match (&member.value, next) {
                (Type::Literal(kind, text), _) => Shape::Literal(*kind, text),
                (Type::Template(texts, _), _) => Shape::Literal(LiteralKind::String, &texts[0]),
                (Type::Keyword(Keyword::Undefined), Some(number)) => {
                    Shape::Literal(LiteralKind::Number, self.context.arena.alloc_str(&number.to_js_string()))
                }
                _ => Shape::UNKNOWN,
            };
            next = if let Shape::Literal(LiteralKind::Number, text) = shape {
                Some(text.string_to_number() + 1.0)
            } else {
                None
            };
            shape
        });
        values.collect()
    }

    pub(super) fn query(&mut self, reference: &'e Reference, env: Env<'e>) -> Result<'e, Shape<'e>> {
        match (self.lookup(reference, env.place, Meaning::Value), reference.bare_name()) {
            (Err(stop @ Stop::Fault(Fault { problem: Problem::Undeclared, .. })), Some(name)) => {
                self.global_class(name).ok_or(stop)
            }
            (found, _) => found.and_then(|(found, rest)| self.value(found, rest)),
        }
    }

    /// The type of the value `found.a.b`, where `members` are `a` and `b`.
    fn value(&mut self, found: Found<'e>, members: &'e [crate::ir::Name]) -> Result<'e, Shape<'e>> {
        let Found::Symbol(place, symbol) = found else { return Err(self.fault(Problem::NotObject)) };
        let mut shape = match (&symbol.value, &symbol.declaration) {
            (Some(node), _) => self.shape(node, Env::new(place))?,
            (_, Some(Declaration { body: Body::Enum(members), .. })) => {
                let fields = members.iter().zip(self.enum_values(members));
                let fields =
                    fields.map(|(member, value)| (&*member.key, Field { ty: self.made(value), is_optional: false }));
                self.keep(Object { fields: fields.collect(), ..Object::default() })?
            }
            (_, Some(class)) => {
                let instance = self.declared(class, place, &[])?;
                Shape::Constructor(self.made(instance))
            }
            _ => return Err(self.fault(Problem::NotObject)),
        };
        for name in members {
            let field = self.object(shape)?.fields.get(name.as_str());
            shape = self.force(field.ok_or_else(|| self.fault(Problem::NoMember(name)))?.ty)?;
        }
        Ok(shape)
    }

    /// The result of a call, with the function's type parameters inferred from the arguments.
    pub(super) fn call(&mut self, call: &'e Call, env: Env<'e>) -> Result<'e, Shape<'e>> {
        let callee = self.shape(&call.callee, env)?;
        let &(signature, outer) = self.object(callee)?.calls.last().ok_or_else(|| self.fault(Problem::NotObject))?;
        let generics = &signature.generics;
        let mut inferred = Vec::new();
        if call.type_arguments.is_empty() && !generics.is_empty() {
            let pattern =
                self.instantiate(generics, outer, |index| Some(self.made(Shape::Infer(&generics[index].name, None))));
            for (argument, parameter) in call.arguments.iter().zip(&signature.parameters) {
                let (argument, parameter) = (self.shape(argument, env)?, self.shape(parameter, pattern)?);
                self.relate(argument, parameter, &mut inferred)?;
            }
        }
        let inner = self.instantiate(generics, outer, |index| match call.type_arguments.get(index) {
            Some(node) => Some(self.defer(node, env)),
            None => inferred.iter().find(|(name, _)| *name == generics[index].name).map(|(_, shape)| self.made(*shape)),
        });
        self.shape(&signature.result, inner)
    }

    /// The props that an object of run-time options declares. Their defaults are values, so they are lost.
    pub(super) fn extract_prop_types(&mut self, options: Ty<'e>) -> Result<'e, Shape<'e>> {
        let options = self.force(options)?;
        if let Shape::Tuple(_) | Shape::Keyword(Keyword::Never) = options {
            return self.listed_props(options);
        }
        let options = self.object(options)?;
        let mut props = Object { unknown_key: options.unknown_key, ..Object::default() };
        for (key, field) in &options.fields {
            let (mut option, mut is_optional) = (self.force(field.ty)?, true);
            if let Some(object) = self.object_if_any(option)?.filter(|object| object.calls.is_empty()) {
                let mut field =
                    |key: &str| object.fields.get(key).map_or(Ok(Shape::UNKNOWN), |field| self.force(field.ty));
                is_optional = !matches!(field("required")?, Shape::Literal(LiteralKind::Boolean, "true"));
                option = field("type")?;
            }
            let value = self.constructed(option)?;
            props.fields.insert(key, Field { ty: self.made(value), is_optional });
        }
        self.keep(props)
    }

    /// The props of `props: ['a', 'b']`, or of options that have no `props`.
    fn listed_props(&mut self, names: Shape<'e>) -> Result<'e, Shape<'e>> {
        let mut props = Object::default();
        for name in self.index(names, Shape::Keyword(Keyword::Number))?.alternatives() {
            let Shape::Literal(_, key) = name else { return Err(self.fault(Problem::ComputedKey)) };
            props.fields.insert(key, Field { ty: self.made(Shape::UNKNOWN), is_optional: true });
        }
        self.keep(props)
    }

    /// The values that the `type` of a prop's options allows.
    pub(super) fn constructed(&mut self, option: Shape<'e>) -> Result<'e, Shape<'e>> {
        self.nested(|this| match option {
            Shape::Constructor(value) | Shape::Global("PropType", &[value]) => this.force(value),
            Shape::Object(object) if let Some((signature, env)) = object.calls.last() => {
                this.shape(&signature.result, *env)
            }
            Shape::Union(_) => this.distribute(option, Self::constructed),
            Shape::Array(_) | Shape::Tuple(_) => {
                let options = this.index(option, Shape::Keyword(Keyword::Number))?;
                this.distribute(
                    options,
                    |this, option| if option.is_nullish() { Ok(option) } else { this.constructed(option) },
                )
            }
            _ => Ok(Shape::UNKNOWN),
        })
    }
}
