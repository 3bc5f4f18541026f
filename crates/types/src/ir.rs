//! Types and declarations, reduced to what props and events depend on.
//!
//! Unlike oxc's trees these own their text, so a file is parsed once and then shared between threads.

use std::sync::Arc;

use compact_str::CompactString;
use oxc_span::Span;
use rustc_hash::FxHashMap;

pub type Name = CompactString;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keyword {
    Any,
    BigInt,
    Boolean,
    Never,
    Null,
    Number,
    Object,
    String,
    Symbol,
    /// Also `void`.
    Undefined,
    /// Also whatever is not understood.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LiteralKind {
    BigInt,
    Boolean,
    Number,
    String,
}

#[derive(Debug)]
pub enum Type {
    Keyword(Keyword),
    /// The text is what `String(value)` gives.
    Literal(LiteralKind, Name),
    /// There is one more piece of text than there are holes.
    Template(Box<[Name]>, Box<[Type]>),
    Reference(Box<Reference>),
    /// `typeof a.b`, or the expression `a.b`.
    Query(Box<Reference>),
    Object(Box<[Member]>),
    Function(Box<Signature>),
    Array(Box<Type>),
    Tuple(Box<[Type]>),
    /// In a tuple, `T?`.
    Optional(Box<Type>),
    /// In a tuple, `...T`.
    Rest(Box<Type>),
    Union(Box<[Type]>),
    Intersection(Box<[Type]>),
    Parenthesized(Box<Type>),
    /// `readonly T` or `unique T`.
    Modified(Box<Type>),
    KeyOf(Box<Type>),
    /// The object and the index.
    Index(Box<[Type; 2]>),
    Mapped(Box<Mapped>),
    Conditional(Box<Conditional>),
    /// `infer Name extends Constraint`
    Infer(Name, Option<Box<Type>>),
    /// The result of a call expression.
    Call(Box<Call>),
    /// A type after a `@vue-ignore` comment.
    Ignored(Box<Type>),
}

pub const UNKNOWN_TYPE: Type = Type::Keyword(Keyword::Unknown);

/// A type that no script can name: the props from the `mixins` and `extends` of its argument, a component's options.
pub const INHERITED_PROPS: &str = "the inherited props";

impl Type {
    /// The name that it refers to, if nothing qualifies that.
    pub fn bare_name(&self) -> Option<&str> {
        if let Self::Reference(reference) = self { reference.bare_name() } else { None }
    }

    /// The type itself, for the places where `@vue-ignore` has no effect.
    pub fn unignored(&self) -> &Self {
        if let Self::Ignored(inner) = self { inner } else { self }
    }
}

/// `a.b.C<D>`, or `import('source').C<D>`.
#[derive(Debug)]
pub struct Reference {
    pub source: Option<Name>,
    /// The first name, which is `default` if an `import()` has none.
    pub name: Name,
    pub members: Box<[Name]>,
    pub arguments: Box<[Type]>,
    pub span: Span,
}

impl Reference {
    /// The name, if nothing qualifies it.
    pub fn bare_name(&self) -> Option<&str> {
        (self.source.is_none() && self.members.is_empty()).then_some(&self.name)
    }
}

#[derive(Debug)]
pub enum Member {
    Property(Property),
    /// A property whose key is an expression.
    Computed(Box<Computed>),
    /// The types of the key and the value.
    Index(Box<[Type; 2]>),
    /// A call or construct signature, as a [`Type::Function`].
    Call(Type),
    /// `...value` in an object expression.
    Spread(Type),
}

#[derive(Debug)]
pub struct Computed {
    pub key: Type,
    pub value: Type,
    pub is_optional: bool,
}

#[derive(Debug)]
pub struct Property {
    pub key: Name,
    pub value: Type,
    pub is_optional: bool,
    pub is_method: bool,
    /// Whether the method is a `get` or a `set`, which Vue's compiler takes for a function all the same.
    pub is_accessor: bool,
    /// Whether the type of the value, or of a method's result, is left out.
    pub is_untyped: bool,
    pub is_numeric: bool,
    pub is_ignored: bool,
}

#[derive(Debug)]
pub struct Signature {
    pub generics: Box<[Generic]>,
    pub this: Option<Type>,
    /// As the elements of a tuple.
    pub parameters: Box<[Type]>,
    pub result: Type,
    pub is_constructor: bool,
}

#[derive(Debug)]
pub struct Generic {
    pub name: Name,
    pub constraint: Option<Type>,
    pub default: Option<Type>,
}

#[derive(Debug)]
pub struct Mapped {
    pub key: Name,
    pub constraint: Type,
    pub rename: Option<Type>,
    pub value: Type,
    /// `Some(true)` for `?`, and `Some(false)` for `-?`.
    pub optional: Option<bool>,
}

#[derive(Debug)]
pub struct Conditional {
    pub check: Type,
    pub extends: Type,
    pub then: Type,
    pub otherwise: Type,
}

#[derive(Debug)]
pub struct Call {
    pub callee: Type,
    pub type_arguments: Box<[Type]>,
    pub arguments: Box<[Type]>,
}

#[derive(Debug)]
pub struct Declaration {
    pub generics: Box<[Generic]>,
    pub body: Body,
    pub is_ignored: bool,
}

#[derive(Debug)]
pub enum Body {
    Alias(Type),
    Interface(Interface),
    Class(Interface),
    /// Each member's value is its initialiser, or [`Keyword::Undefined`] if it has none.
    Enum(Vec<Property>),
}

#[derive(Debug, Default)]
pub struct Interface {
    /// What a `declare module` block would call it. Empty for a class.
    pub name: Name,
    pub members: Vec<Member>,
    pub bases: Vec<Type>,
    /// The bases of later declarations that were merged into this one, which Vue's compiler drops.
    pub merged_bases: Vec<Type>,
}

/// All that one scope declares under one name.
#[derive(Debug, Default)]
pub struct Symbol {
    pub declaration: Option<Declaration>,
    /// The index of its scope.
    pub namespace: Option<usize>,
    pub value: Option<Type>,
    /// Whether the value's type is given by a `declare` or by a function without a body.
    pub is_value_declared: bool,
    pub is_function: bool,
    /// Whether it is declared in a way that Vue's compiler overlooks.
    pub is_hidden: bool,
}

#[derive(Clone, Debug)]
pub struct Import {
    pub source: Name,
    /// `*` for the whole module.
    pub name: Name,
}

#[derive(Debug)]
pub struct Export {
    pub target: ExportTarget,
    /// How many `export *` statements come before it.
    pub stars_before: usize,
}

#[derive(Debug)]
pub enum ExportTarget {
    /// `export interface A`: the symbol of the same name.
    Declared,
    /// `export { a as b }`
    Local(Name),
    /// `export { a as b } from 'c'`
    ReExport(Import),
}

/// A file's top level, a namespace, or a `declare module` block.
#[derive(Debug, Default)]
pub struct Scope {
    pub parent: Option<usize>,
    /// Empty, but for a namespace.
    pub name: Name,
    /// Whether its members are visible without `export`.
    pub is_ambient: bool,
    pub symbols: FxHashMap<Name, Symbol>,
    pub exports: FxHashMap<Name, Export>,
    /// The sources of its `export *` statements.
    pub stars: Vec<Name>,
    /// `import A = B.C`, or an import inside `declare module`, as a type and as a value.
    pub aliases: FxHashMap<Name, Reference>,
}

/// A file that another brings into the program for its declarations alone.
#[derive(Clone, Debug)]
pub enum Inclusion {
    /// `/// <reference path="…" />`
    Path(Name),
    /// `/// <reference types="…" />`
    Types(Name),
    /// `import '…'`
    Import(Name),
}

/// A file of types, or the scripts of a component.
#[derive(Debug, Default)]
pub struct Module {
    pub path: Arc<str>,
    /// The top level comes first.
    pub scopes: Vec<Scope>,
    pub imports: FxHashMap<Name, Import>,
    /// Each `declare module` block: its name, and the index of its scope.
    pub ambients: Vec<(Name, usize)>,
    /// Whether it was read for its globals, which then stand in the place of its exports.
    pub is_global: bool,
    /// In that case, the other files that it brings into the program.
    pub inclusions: Vec<Inclusion>,
    /// The size of the syntax tree that it was made from, which stands for its own.
    pub bytes: usize,
    /// Whether Vue's compiler fails to parse it, though it is valid.
    pub is_beyond_vue: bool,
    /// Why it could not be read or parsed, and at which offset.
    pub error: Option<(String, u32)>,
}

impl Module {
    pub fn stars(&self) -> &[Name] {
        &self.scopes[0].stars
    }

    pub fn is_readable_by_vue(&self) -> bool {
        self.error.is_none() && !self.is_beyond_vue
    }
}
