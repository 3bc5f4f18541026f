//! Evaluated types. Only the outermost layer is worked out: members, elements and arguments wait until needed.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::fault::Fault;
use super::{Env, Evaluator, Result};
use crate::context::Keyed;
use crate::ir::{Keyword, LiteralKind, Name, Signature, Type};

/// A type that is evaluated at most once, when it is first asked for.
pub type Ty<'e> = &'e Thunk<'e>;

pub struct Thunk<'e>(Cell<State<'e>>);

#[derive(Clone, Copy)]
enum State<'e> {
    Written(&'e Type, Env<'e>),
    /// The value of a mapped type with `-?`, which loses its `undefined`.
    Defined(Ty<'e>),
    Union(&'e [Ty<'e>]),
    Intersection(&'e [Ty<'e>]),
    Done(Shape<'e>),
}

#[derive(Clone, Copy)]
pub enum Shape<'e> {
    Keyword(Keyword),
    Literal(LiteralKind, &'e str),
    /// A template with a hole that is not a list of literals.
    Pattern(&'e [Name], &'e [Self]),
    /// Has no union inside it.
    Union(&'e [Self]),
    Intersection(&'e [Self]),
    Array(Ty<'e>),
    Tuple(&'e [Element<'e>]),
    /// Also a function.
    Object(&'e Object<'e>),
    /// A class such as `Date` or `Promise<T>`, or Vue's `PropType<T>`.
    Global(&'static str, &'e [Ty<'e>]),
    /// The class whose instances have this type.
    Constructor(Ty<'e>),
    /// A type parameter of the component: anything within this constraint.
    Open(&'e Self),
    Infer(&'e str, Option<Ty<'e>>),
    Ignored,
    /// Not resolved. That is an error only if its keys are needed.
    Opaque(&'e Fault<'e>),
}

#[derive(Clone, Copy)]
pub struct Element<'e> {
    /// For a rest element, the type of the whole list.
    pub ty: Ty<'e>,
    pub is_optional: bool,
    pub is_rest: bool,
}

#[derive(Clone, Default)]
pub struct Object<'e> {
    pub fields: Keyed<'e, Field<'e>>,
    pub calls: Vec<(&'e Signature, Env<'e>)>,
    /// The key and the value of an index signature.
    pub index: Option<(Ty<'e>, Ty<'e>)>,
    /// Why a computed key could not be worked out. That is an error only if all the keys are needed.
    pub unknown_key: Option<&'e Fault<'e>>,
}

#[derive(Clone, Copy)]
pub struct Field<'e> {
    pub ty: Ty<'e>,
    pub is_optional: bool,
}

/// Tells a part of a union from every other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Identity<'e> {
    Keyword(Keyword),
    Literal(LiteralKind, &'e str),
    Union(*const Shape<'e>),
    Object(*const Object<'e>),
}

impl<'e> Shape<'e> {
    pub const NEVER: Self = Self::Keyword(Keyword::Never);
    pub const UNDEFINED: Self = Self::Keyword(Keyword::Undefined);
    pub const UNKNOWN: Self = Self::Keyword(Keyword::Unknown);

    /// The members of a union, with `boolean` as two of them and `never` as none.
    pub fn alternatives(self) -> Vec<Self> {
        let parts = if let Self::Union(parts) = self { parts } else { std::slice::from_ref(&self) };
        let mut alternatives = Vec::with_capacity(parts.len());
        for part in parts {
            match part {
                Self::Keyword(Keyword::Never) => {}
                Self::Keyword(Keyword::Boolean) => {
                    alternatives.extend(["true", "false"].map(|text| Self::Literal(LiteralKind::Boolean, text)));
                }
                _ => alternatives.push(*part),
            }
        }
        alternatives
    }

    /// The constraint of a type parameter, or else the type itself.
    pub fn constraint(self) -> Self {
        if let Self::Open(constraint) = self { constraint.constraint() } else { self }
    }

    /// The keyword of a primitive type.
    pub fn primitive(self) -> Option<Keyword> {
        match self {
            Self::Keyword(Keyword::Any | Keyword::Unknown | Keyword::Never | Keyword::Object) => None,
            Self::Keyword(keyword) => Some(keyword),
            Self::Literal(LiteralKind::String, _) | Self::Pattern(..) => Some(Keyword::String),
            Self::Literal(LiteralKind::Number, _) => Some(Keyword::Number),
            Self::Literal(LiteralKind::Boolean, _) => Some(Keyword::Boolean),
            Self::Literal(LiteralKind::BigInt, _) => Some(Keyword::BigInt),
            _ => None,
        }
    }

    fn identity(&self) -> Option<Identity<'e>> {
        match *self {
            Self::Keyword(keyword) => Some(Identity::Keyword(keyword)),
            Self::Literal(kind, text) => Some(Identity::Literal(kind, text)),
            Self::Union(parts) => Some(Identity::Union(parts.as_ptr())),
            Self::Object(object) => Some(Identity::Object(object)),
            _ => None,
        }
    }

    pub fn is_nullish(self) -> bool {
        matches!(self, Self::Keyword(Keyword::Null | Keyword::Undefined))
    }
}

impl<'e> Evaluator<'e> {
    fn thunk(&self, state: State<'e>) -> Ty<'e> {
        self.context.arena.alloc(Thunk(Cell::new(state)))
    }

    pub(super) fn defer(&self, node: &'e Type, env: Env<'e>) -> Ty<'e> {
        self.thunk(State::Written(node, env))
    }

    pub(super) fn defined(&self, ty: Ty<'e>) -> Ty<'e> {
        self.thunk(State::Defined(ty))
    }

    pub(super) fn combined(&self, parts: &[Ty<'e>], is_intersection: bool) -> Ty<'e> {
        let parts = self.slice(parts);
        self.thunk(if is_intersection { State::Intersection(parts) } else { State::Union(parts) })
    }

    /// A type whose shape is known already.
    pub(super) fn made(&self, shape: Shape<'e>) -> Ty<'e> {
        self.thunk(State::Done(shape))
    }

    pub(super) fn force(&mut self, ty: Ty<'e>) -> Result<'e, Shape<'e>> {
        let shape = match ty.0.get() {
            State::Done(shape) => shape,
            State::Written(node, env) => self.shape(node, env)?,
            State::Defined(inner) => self.force(inner).and_then(|whole| self.without_undefined(whole))?,
            state @ (State::Union(parts) | State::Intersection(parts)) => {
                let parts = self.nested(|this| parts.iter().map(|part| this.force(part)).collect())?;
                if matches!(state, State::Union(_)) { self.union(parts)? } else { self.intersection(parts)? }
            }
        };
        ty.0.set(State::Done(shape));
        Ok(shape)
    }

    fn without_undefined(&mut self, whole: Shape<'e>) -> Result<'e, Shape<'e>> {
        if let Some(known) = whole.identity().and_then(|key| self.defined.get(&key)) {
            return Ok(*known);
        }
        let mut parts = whole.alternatives();
        parts.retain(|part| !matches!(part, Shape::Keyword(Keyword::Undefined)));
        let defined = self.union(parts)?;
        self.defined.extend(whole.identity().map(|key| (key, defined)));
        Ok(defined)
    }

    pub(super) fn slice<T: Copy>(&self, items: &[T]) -> &'e [T] {
        self.context.arena.alloc_slice_copy(items)
    }

    pub(super) fn union(&mut self, shapes: Vec<Shape<'e>>) -> Result<'e, Shape<'e>> {
        let has_large = shapes.iter().any(|shape| matches!(shape, Shape::Union(parts) if parts.len() > 64));
        let Some(key) = has_large.then(|| shapes.iter().map(Shape::identity).collect::<Option<Vec<_>>>()).flatten()
        else {
            return self.flatten(&shapes);
        };
        self.context.spend(key.len())?;
        if let Some(known) = self.unions.get(&key) {
            return Ok(*known);
        }
        let union = self.flatten(&shapes)?;
        self.unions.insert(key, union);
        Ok(union)
    }

    fn flatten(&mut self, shapes: &[Shape<'e>]) -> Result<'e, Shape<'e>> {
        let (mut parts, mut literals, mut keywords) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
        for shape in shapes {
            let inner = if let Shape::Union(inner) = shape { inner } else { std::slice::from_ref(shape) };
            self.context.spend(inner.len())?;
            for part in inner {
                let is_new = match *part {
                    Shape::Keyword(Keyword::Never) => false,
                    Shape::Keyword(keyword) => keywords.insert(keyword),
                    Shape::Literal(kind, text) => literals.insert((kind, text)),
                    _ => true,
                };
                parts.extend(is_new.then_some(*part));
            }
        }
        Ok(match parts[..] {
            [] => Shape::NEVER,
            [only] => only,
            _ => Shape::Union(self.slice(&parts)),
        })
    }

    /// Applies `action` to each member of a union.
    pub(super) fn distribute(
        &mut self,
        shape: Shape<'e>,
        mut action: impl FnMut(&mut Self, Shape<'e>) -> Result<'e, Shape<'e>>,
    ) -> Result<'e, Shape<'e>> {
        let results = shape.alternatives().into_iter().map(|part| action(self, part)).collect::<Result<_>>()?;
        self.union(results)
    }

    pub(super) fn intersect(&mut self, left: Shape<'e>, right: Shape<'e>) -> Result<'e, Shape<'e>> {
        /// Past this many combinations, unions stay inside the intersection.
        const MAX_COMBINATIONS: usize = 64;
        self.context.spend(1)?;
        Ok(match (left, right) {
            (Shape::Keyword(Keyword::Never), _) | (_, Shape::Keyword(Keyword::Never)) => Shape::NEVER,
            (Shape::Keyword(Keyword::Unknown), other) | (other, Shape::Keyword(Keyword::Unknown)) => other,
            (Shape::Union(a), Shape::Union(b))
                if a.len() * b.len() > MAX_COMBINATIONS && a[0].primitive().is_none() =>
            {
                Shape::Intersection(self.slice(&[left, right]))
            }
            (Shape::Union(_), _) => self.distribute(left, |this, part| this.intersect(part, right))?,
            (_, Shape::Union(_)) => self.distribute(right, |this, part| this.intersect(left, part))?,
            (Shape::Literal(_, a), Shape::Literal(_, b)) if a != b => Shape::NEVER,
            _ => match (left.primitive(), right.primitive()) {
                (Some(a), Some(b)) if a != b => Shape::NEVER,
                (Some(_), Some(_)) if matches!(left, Shape::Literal(..)) => left,
                (Some(_), Some(_)) => right,
                // A brand, or the `& {}` that keeps a union's literals in an editor's suggestions.
                (Some(_), _) if matches!(right, Shape::Object(_)) => {
                    Some(left).filter(|it| !it.is_nullish()).unwrap_or(Shape::NEVER)
                }
                (_, Some(_)) if matches!(left, Shape::Object(_)) => return self.intersect(right, left),
                _ => {
                    let parts =
                        |shape| if let Shape::Intersection(parts) = shape { parts.to_vec() } else { vec![shape] };
                    let parts = [parts(left), parts(right)].concat();
                    self.context.spend(parts.len() / 2)?;
                    Shape::Intersection(self.slice(&parts))
                }
            },
        })
    }
}
