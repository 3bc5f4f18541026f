//! The second pass, for the types that Vue's compiler refuses or misreads: a small evaluator of TypeScript's types.
//!
//! It knows conditional types with `infer`, `keyof`, `typeof` on values, and the component's type parameters. It never
//! checks anything: what it cannot decide gives a wider answer, such as an optional prop or an unknown type.

mod booleans;
mod builtins;
mod fault;
mod globals;
mod mixins;
mod modules;
mod names;
mod objects;
mod references;
mod relation;
mod shape;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use typed_arena::Arena;
use vuelo_source::{Diagnostic, Span};

pub use self::builtins::is_builtin;
use self::fault::{Fault, Problem, Stop};
use self::modules::StarExports;
use self::shape::{Element, Identity, Object, Shape, Ty};
use crate::context::{self, Context, Exceeded, Keyed, Place, sort_like_object};
use crate::ir::{Declaration, Generic, Keyword, LiteralKind, Name, Scope, Type};
use crate::missing::Unchecked;
use crate::runtime::{self, RuntimeTypes};
use crate::{Prop, UNKNOWN};

type Env<'e> = context::Env<'e, Ty<'e>>;
type Result<'e, T> = std::result::Result<T, Stop<'e>>;

pub struct Evaluator<'e> {
    context: Context<'e>,
    objects: &'e Arena<Object<'e>>,
    generics: &'e [Generic],
    /// The component's top level, with its type parameters once `are_generics_bound`.
    root: Env<'e>,
    are_generics_bound: bool,
    /// The macro's type argument.
    span: Span,
    /// The shapes of declarations that have no type parameters.
    known: FxHashMap<*const Declaration, Shape<'e>>,
    member_depth: u32,
    /// The values at hand are those of `mixins` and `extends`.
    reads_mixins: bool,
    star_exports: FxHashMap<*const Scope, StarExports<'e>>,
    /// Many props may share one large union: what it gives with other parts, without `undefined`, and at run time.
    unions: FxHashMap<Vec<Identity<'e>>, Shape<'e>>,
    defined: FxHashMap<Identity<'e>, Shape<'e>>,
    inferred: FxHashMap<(Identity<'e>, bool), RuntimeTypes>,
    /// What the prop that is being inferred could not resolve.
    opaque: Vec<&'e Fault<'e>>,
}

impl<'e> Evaluator<'e> {
    pub fn new(context: Context<'e>, objects: &'e Arena<Object<'e>>, generics: &'e [Generic], span: Span) -> Self {
        let (root, known) = (Env::new(Place::top(context.component)), FxHashMap::default());
        let (star_exports, unions, defined, inferred, opaque) = Default::default();
        Self {
            context,
            objects,
            generics,
            root,
            are_generics_bound: false,
            span,
            known,
            member_depth: 0,
            reads_mixins: false,
            star_exports,
            unions,
            defined,
            inferred,
            opaque,
        }
    }

    pub fn props(&mut self, node: &'e Type) -> std::result::Result<Vec<Prop>, Diagnostic> {
        let props = self.argument(node).and_then(|object| {
            let mut fields = object.fields.clone();
            fields.retain(|key, _| !is_reserved(key));
            sort_like_object(&mut fields);
            let props = fields.into_iter().map(|(key, field)| {
                let mut types = RuntimeTypes::default();
                match self.force(field.ty).and_then(|shape| self.infer(shape, field.is_optional, &mut types)) {
                    Err(stop @ Stop::Limit(Exceeded::Steps)) => return Err(stop),
                    Ok(()) if !types.0.is_empty() => {}
                    _ => types.add(UNKNOWN),
                }
                let lost = self.opaque.drain(..).find_map(|fault| Some((fault.missing()?, fault.origin)));
                if let Some((missing, origin)) = lost.filter(|_| types.0.contains(&UNKNOWN)) {
                    self.context.files.unchecked.push(Unchecked { missing, key: Some(key.to_owned()), origin });
                }
                Ok(Prop { key: key.to_owned(), optional: field.is_optional, types: types.0, is_cast: false })
            });
            props.collect()
        });
        props.map_err(|stop| self.diagnostic(stop))
    }

    pub fn events(&mut self, node: &'e Type) -> std::result::Result<Vec<String>, Diagnostic> {
        let events = self.argument(node).and_then(|object| {
            if !object.calls.is_empty() && !object.fields.is_empty() {
                return Err(self.fault(Problem::MixedEvents));
            }
            let mut fields: Keyed<()> = object.fields.keys().map(|key| (*key, ())).collect();
            sort_like_object(&mut fields);
            let mut names: IndexSet<&str, FxBuildHasher> = fields.into_keys().collect();
            for &(signature, env) in &object.calls {
                let env = self.open(&signature.generics, env)?;
                let parameters = Shape::Tuple(self.tuple(&signature.parameters, env)?);
                for name in
                    self.index(parameters, Shape::Literal(LiteralKind::Number, "0"))?.constraint().alternatives()
                {
                    match name {
                        Shape::Literal(_, name) => _ = names.insert(name),
                        Shape::Opaque(fault) => return Err(Stop::Fault(fault)),
                        _ => {}
                    }
                }
            }
            Ok(names.into_iter().map(str::to_owned).collect())
        });
        events.map_err(|stop| self.diagnostic(stop))
    }

    /// The shape of a macro's type argument, which sees the component's type parameters.
    fn in_component(&mut self, node: &'e Type) -> Result<'e, Shape<'e>> {
        for generic in self.generics {
            self.root = self.open(std::slice::from_ref(generic), self.root)?;
        }
        self.are_generics_bound = true;
        self.shape(node, self.root)
    }

    /// The members of a macro's type argument.
    fn argument(&mut self, node: &'e Type) -> Result<'e, &'e Object<'e>> {
        let shape = self.in_component(node)?;
        let object = self.object(shape).and_then(|object| match object.index {
            _ if let Some(fault) = object.unknown_key => Err(Stop::Fault(fault)),
            Some(_) if object.fields.is_empty() && object.calls.is_empty() => {
                // `Record<string, never>` is a common way to write "nothing".
                let value = object.index.map(|(_, value)| self.force(value)).transpose()?;
                let is_empty = matches!(value, Some(Shape::Keyword(Keyword::Never)));
                if is_empty { Ok(object) } else { Err(self.fault(Problem::OpenKeys)) }
            }
            _ => Ok(object),
        });
        object.map_err(|stop| match (stop, node) {
            (Stop::Fault(fault), Type::Reference(name)) => Stop::Fault(self.trace(fault, self.context.component, name)),
            _ => stop,
        })
    }

    fn nested<T>(&mut self, action: impl FnOnce(&mut Self) -> Result<'e, T>) -> Result<'e, T> {
        self.context.enter()?;
        let result = action(self);
        self.context.leave();
        result
    }

    /// Evaluates the outermost layer of `node`. This fails only on a limit: a fault gives an opaque shape.
    fn shape(&mut self, node: &'e Type, env: Env<'e>) -> Result<'e, Shape<'e>> {
        match self.nested(|this| this.try_shape(node, env)) {
            Ok(Shape::Opaque(fault)) | Err(Stop::Fault(fault)) => Ok(Shape::Opaque(match node {
                Type::Reference(name) | Type::Query(name) => self.trace(fault, env.place.module, name),
                _ => fault,
            })),
            shape => shape,
        }
    }

    fn try_shape(&mut self, node: &'e Type, env: Env<'e>) -> Result<'e, Shape<'e>> {
        match node {
            Type::Keyword(keyword) => Ok(Shape::Keyword(*keyword)),
            Type::Literal(kind, text) => Ok(Shape::Literal(*kind, text)),
            Type::Template(texts, holes) => self.template(texts, holes, env),
            Type::Reference(reference) => self.reference(reference, env),
            Type::Query(reference) => self.query(reference, env),
            Type::Call(call) if let Some(options) = self.mixin_options(call) => self.shape(options, env),
            Type::Call(call) => self.call(call, env),
            Type::Object(members) => self.members(members, env).and_then(|object| self.keep(object)),
            Type::Function(signature) => self.keep(Object { calls: vec![(signature, env)], ..Object::default() }),
            Type::Array(element) => Ok(Shape::Array(self.defer(element, env))),
            Type::Tuple(elements) => self.tuple(elements, env).map(Shape::Tuple),
            Type::Parenthesized(inner) | Type::Modified(inner) | Type::Optional(inner) | Type::Rest(inner) => {
                self.shape(inner, env)
            }
            Type::Union(parts) => self.shapes(parts, env).and_then(|parts| self.union(parts)),
            Type::Intersection(parts) => self.shapes(parts, env).and_then(|parts| self.intersection(parts)),
            Type::KeyOf(inner) => self.shape(inner, env).and_then(|inner| self.shared_keys(inner)),
            Type::Index(access) => {
                let (object, keys) = (self.shape(&access[0], env)?, self.shape(&access[1], env)?);
                self.index(object, keys)
            }
            Type::Mapped(mapped) => self.mapped(mapped, env),
            Type::Conditional(conditional) => self.conditional(conditional, env),
            Type::Infer(name, constraint) => Ok(Shape::Infer(name, constraint.as_ref().map(|it| self.defer(it, env)))),
            // Before a union or an intersection, the comment is meant for the first part.
            Type::Ignored(inner) => match &**inner {
                Type::Union(parts) | Type::Intersection(parts) => {
                    let parts = [vec![Shape::Ignored], self.shapes(&parts[1..], env)?].concat();
                    if matches!(**inner, Type::Union(_)) { self.union(parts) } else { self.intersection(parts) }
                }
                _ => Ok(Shape::Ignored),
            },
        }
    }

    fn shapes(&mut self, nodes: &'e [Type], env: Env<'e>) -> Result<'e, Vec<Shape<'e>>> {
        nodes.iter().map(|node| self.shape(node, env)).collect()
    }

    fn intersection(&mut self, parts: Vec<Shape<'e>>) -> Result<'e, Shape<'e>> {
        parts.into_iter().try_fold(Shape::UNKNOWN, |left, right| self.intersect(left, right))
    }

    fn tuple(&mut self, nodes: &'e [Type], env: Env<'e>) -> Result<'e, &'e [Element<'e>]> {
        let mut elements = Vec::with_capacity(nodes.len());
        for node in nodes {
            let (ty, is_rest) = (self.defer(node, env), matches!(node, Type::Rest(_)));
            if is_rest && let Shape::Tuple(spread) = self.force(ty)? {
                self.context.spend(spread.len())?;
                elements.extend_from_slice(spread);
            } else {
                elements.push(Element { ty, is_optional: matches!(node, Type::Optional(_)), is_rest });
            }
        }
        self.context.spend(nodes.len())?;
        Ok(self.slice(&elements))
    }

    fn template(&mut self, texts: &'e [Name], holes: &'e [Type], env: Env<'e>) -> Result<'e, Shape<'e>> {
        let holes = self.shapes(holes, env)?;
        let mut strings = vec![texts[0].as_str()];
        for (hole, text) in holes.iter().zip(&texts[1..]) {
            let mut fillings = Vec::new();
            for part in hole.constraint().alternatives() {
                fillings.push(match part {
                    Shape::Literal(_, filling) => filling,
                    Shape::Keyword(Keyword::Null) => "null",
                    Shape::Keyword(Keyword::Undefined) => "undefined",
                    Shape::Opaque(_) => return Ok(part),
                    _ => return Ok(Shape::Pattern(texts, self.slice(&holes))),
                });
            }
            strings = self.context.product(&strings, &fillings, text)?;
        }
        self.union(strings.into_iter().map(|text| Shape::Literal(LiteralKind::String, text)).collect())
    }

    /// Adds the run-time types of a prop whose type is `shape`.
    fn infer(&mut self, shape: Shape<'e>, is_optional: bool, out: &mut RuntimeTypes) -> Result<'e, ()> {
        match shape.constraint() {
            Shape::Keyword(Keyword::Never) => {}
            // Vue does not check an optional prop that is undefined.
            Shape::Keyword(Keyword::Undefined) if is_optional => {}
            Shape::Keyword(Keyword::BigInt) | Shape::Literal(LiteralKind::BigInt, _) => out.add("BigInt"),
            Shape::Keyword(keyword) => out.add(runtime::of_keyword(keyword)),
            Shape::Literal(kind, _) => out.add(runtime::of_literal(kind)),
            Shape::Pattern(..) => out.add("String"),
            Shape::Array(_) | Shape::Tuple(_) => out.add("Array"),
            Shape::Constructor(_) => out.add("Function"),
            Shape::Global(class, _) => out.add(runtime::of_class(class).unwrap_or(UNKNOWN)),
            Shape::Object(object) => {
                if !object.calls.is_empty() {
                    out.add("Function");
                }
                if object.calls.is_empty() || !object.fields.is_empty() {
                    out.add("Object");
                }
            }
            Shape::Union(parts) => {
                let key = (Identity::Union(parts.as_ptr()), is_optional);
                if !self.inferred.contains_key(&key) {
                    let mut types = RuntimeTypes::default();
                    parts.iter().try_for_each(|part| self.nested(|this| this.infer(*part, is_optional, &mut types)))?;
                    self.inferred.insert(key, types);
                }
                out.add_all(&self.inferred[&key].0);
            }
            Shape::Intersection(parts) => {
                let mut types = RuntimeTypes::default();
                parts.iter().try_for_each(|part| self.nested(|this| this.infer(*part, is_optional, &mut types)))?;
                if types.0 == [UNKNOWN] { out.add(UNKNOWN) } else { out.add_except(&types, UNKNOWN) }
            }
            Shape::Opaque(fault) => {
                self.opaque.push(fault);
                out.add(UNKNOWN);
            }
            Shape::Open(_) | Shape::Infer(..) | Shape::Ignored => out.add(UNKNOWN),
        }
        Ok(())
    }
}

/// Another component's `$props` has these, and Vue warns about a prop with such a name.
fn is_reserved(key: &str) -> bool {
    matches!(key, "key" | "ref" | "ref_for" | "ref_key") || key.starts_with('$') || key.starts_with("onVnode")
}
