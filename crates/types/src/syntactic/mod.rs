//! The first pass: reads types by their syntax, and answers exactly what Vue's compiler does.
//!
//! That includes its blind spots, which it notes for [`crate::oversights`]. Where Vue's compiler refuses the file, so
//! does this, without a message: [`crate::evaluate`] then takes over.

mod barrel;
mod inference;
mod keys;
mod members;
mod names;

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use typed_arena::Arena;
use vuelo_source::Span;

pub use self::barrel::Barrel;
use self::members::{Members, Value};
use self::names::Target;
use crate::context::{self, Context, Exceeded, Place};
use crate::ir::{Declaration, Module, Reference, Scope, Signature, Type};
use crate::missing::{Missing, Unchecked};
use crate::oversights::Oversights;
use crate::runtime::RuntimeTypes;
use crate::{Prop, RuntimeType};

type Env<'e> = context::Env<'e, Ty<'e>>;

/// A type, and where it is written.
#[derive(Clone, Copy)]
struct Ty<'e> {
    node: &'e Type,
    env: Env<'e>,
}

impl<'e> Ty<'e> {
    /// Another type that is written in the same place.
    fn beside(self, node: &'e Type) -> Self {
        Self { node, env: self.env }
    }
}

/// Vue's compiler would throw here.
pub struct Refused;

impl From<Exceeded> for Refused {
    fn from(_: Exceeded) -> Self {
        Self
    }
}

type Result<T> = std::result::Result<T, Refused>;

/// Memory for the values that have destructors.
#[derive(Default)]
pub struct Arenas<'e> {
    members: Arena<Members<'e>>,
    types: Arena<Type>,
}

pub struct Reader<'e> {
    context: Context<'e>,
    arenas: &'e Arenas<'e>,
    /// While one prop's type is being inferred, a base that cannot be resolved is left out.
    is_lenient: bool,
    /// The addresses of the references that this component's macros have followed so far.
    followed: &'e mut FxHashSet<usize>,
    /// The members of declarations that have no type parameters, and whether they were read leniently.
    known: FxHashMap<(*const Declaration, bool), &'e Members<'e>>,
    barrels: FxHashMap<*const Module, KnownBarrel>,
    /// The run-time types of the types that cost more than a step, so that many props can share one large union.
    /// Each has its `is_unread`.
    inferred: FxHashMap<(*const Type, *const Scope, bool), (RuntimeTypes, bool)>,
    /// For the prop that is being inferred: the last name met in the component, and the first import not found.
    origin: Option<Span>,
    missing: Option<(Missing, Option<Span>)>,
    /// That prop has led to a type that only the evaluator can read.
    is_unread: bool,
    /// The `generic` attribute.
    generic: Option<&'e str>,
    /// The names of the interfaces that gave members, and that a `declare module` could add to.
    interfaces: Vec<&'e str>,
    /// One of the interfaces has bases that Vue's compiler drops.
    drops_bases: bool,
}

struct KnownBarrel {
    barrel: Arc<Barrel>,
    /// Whether the result has come to depend on each of its files.
    is_watched: bool,
}

impl<'e> Reader<'e> {
    pub fn new(
        context: Context<'e>,
        arenas: &'e Arenas<'e>,
        followed: &'e mut FxHashSet<usize>,
        generic: Option<&'e str>,
    ) -> Self {
        Self {
            context,
            arenas,
            is_lenient: false,
            followed,
            known: FxHashMap::default(),
            barrels: FxHashMap::default(),
            inferred: FxHashMap::default(),
            origin: None,
            missing: None,
            is_unread: false,
            generic,
            interfaces: Vec::new(),
            drops_bases: false,
        }
    }

    fn in_component(&self, node: &'e Type) -> Ty<'e> {
        Ty { node, env: Env::new(Place::top(self.context.component)) }
    }

    fn nested<T>(&mut self, action: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.context.enter()?;
        let result = action(self);
        self.context.leave();
        result
    }

    pub fn props(&mut self, node: &'e Type) -> Result<(Vec<Prop>, Oversights)> {
        let members = self.members(self.in_component(node))?;
        let mut oversights = Oversights { is_merged: self.may_be_merged(), ..Oversights::default() };
        self.is_lenient = true;
        let mut props = Vec::with_capacity(members.slots.len());
        for (key, slot) in &members.slots {
            if matches!(slot.value, Value::Missing) {
                return Err(Refused);
            }
            let types = self.prop_types(Some(key), |this, types| this.infer_slot(slot, types));
            oversights.unread.extend(self.is_unread.then_some(props.len()));
            oversights.one_sided.extend((slot.is_one_sided && !slot.is_optional).then_some(props.len()));
            props.push(Prop { key: (*key).to_owned(), optional: slot.is_optional, types: types.0, is_cast: false });
        }
        self.context.spend(0)?;
        Ok((props, oversights))
    }

    fn may_be_merged(&mut self) -> bool {
        self.drops_bases || !self.interfaces.is_empty() && self.context.has_ambient(&self.interfaces)
    }

    /// Also says whether an unknown type among them may be a Boolean.
    pub fn runtime_types(&mut self, node: &'e Type) -> (Vec<RuntimeType>, bool) {
        self.is_lenient = true;
        let types = self.prop_types(None, |this, types| this.infer(this.in_component(node), false, types));
        if self.context.spend(0).is_ok() { (types.0, self.is_unread) } else { (vec![crate::UNKNOWN], false) }
    }

    /// Runs `infer`, and notes if an import that is not found cost the prop its type.
    fn prop_types(&mut self, key: Option<&str>, infer: impl FnOnce(&mut Self, &mut RuntimeTypes)) -> RuntimeTypes {
        let mut types = RuntimeTypes::default();
        (self.origin, self.missing, self.is_unread) = (None, None, false);
        infer(self, &mut types);
        let is_unknown = types.0.is_empty() || types.0.contains(&crate::UNKNOWN);
        self.is_unread &= is_unknown && !types.0.contains(&"Boolean");
        if let Some((missing, origin)) = self.missing.take().filter(|_| is_unknown) {
            self.context.files.unchecked.push(Unchecked { missing, key: key.map(str::to_owned), origin });
        }
        types
    }

    /// Also says whether another declaration may add to them.
    pub fn events(&mut self, node: &'e Type) -> Result<(Vec<String>, bool)> {
        let node = if matches!(node.unignored(), Type::Function(_)) { node.unignored() } else { node };
        let members = self.members(self.in_component(node))?;
        if !members.calls.is_empty() && !members.slots.is_empty() {
            return Err(Refused);
        }
        let mut names: IndexSet<&str, FxBuildHasher> = members.slots.keys().copied().collect();
        for Signature { this, parameters, .. } in &members.calls {
            let name = match this.as_ref().or(parameters.first()).ok_or(Refused)? {
                Type::Optional(name) => name,
                name => name,
            };
            self.event_names(self.in_component(name), &mut names)?;
        }
        Ok((names.into_iter().map(str::to_owned).collect(), self.may_be_merged()))
    }

    /// Names are looked up in the component, wherever they are written, unless a prop led to them earlier. An alias of
    /// an alias is dropped.
    fn event_names(&mut self, mut ty: Ty<'e>, names: &mut IndexSet<&'e str, FxBuildHasher>) -> Result<()> {
        if let Type::Reference(reference) = ty.node.unignored()
            && reference.source.is_none()
        {
            let is_followed = self.followed.contains(&std::ptr::from_ref::<Reference>(reference).addr());
            let env = if is_followed { ty.env } else { self.in_component(ty.node).env };
            if let Some(Target::Type(target) | Target::Alias(_, target)) = self.target(reference, env)? {
                ty = target;
            }
        }
        match ty.node.unignored() {
            Type::Union(parts) => {
                parts.iter().try_for_each(|part| self.nested(|this| this.event_names(ty.beside(part), names)))?;
            }
            Type::Literal(kind, text) if !inference::is_negative(*kind, text) => _ = names.insert(text),
            _ => {}
        }
        Ok(())
    }
}
