//! The transformed template: the tree's structure, and at each node the JavaScript that renders it.
//!
//! A `Cell` marks what a parent may still change after the node is built.

use std::cell::Cell;

use vuelo_source::Span;
use vuelo_template::Arena;
use vuelo_template::ast::{self, Kind, Role};
use vuelo_template::expression::Expr;
use vuelo_template::html::is_blank;

use crate::helpers::Helper;

/// What the runtime must compare when it patches a vnode.
pub mod flags {
    pub const TEXT: i32 = 1;
    pub const CLASS: i32 = 1 << 1;
    pub const STYLE: i32 = 1 << 2;
    pub const PROPS: i32 = 1 << 3;
    pub const FULL_PROPS: i32 = 1 << 4;
    pub const NEED_HYDRATION: i32 = 1 << 5;
    pub const STABLE_FRAGMENT: i32 = 1 << 6;
    pub const KEYED_FRAGMENT: i32 = 1 << 7;
    pub const UNKEYED_FRAGMENT: i32 = 1 << 8;
    pub const NEED_PATCH: i32 = 1 << 9;
    pub const DYNAMIC_SLOTS: i32 = 1 << 10;
    pub const DEV_ROOT_FRAGMENT: i32 = 1 << 11;
    pub const CACHED: i32 = -1;

    const NAMES: [&str; 12] = [
        "TEXT",
        "CLASS",
        "STYLE",
        "PROPS",
        "FULL_PROPS",
        "NEED_HYDRATION",
        "STABLE_FRAGMENT",
        "KEYED_FRAGMENT",
        "UNKEYED_FRAGMENT",
        "NEED_PATCH",
        "DYNAMIC_SLOTS",
        "DEV_ROOT_FRAGMENT",
    ];

    pub fn names(flag: i32) -> impl Iterator<Item = &'static str> {
        let bits = NAMES.into_iter().enumerate().filter(move |&(bit, _)| flag > 0 && flag & 1 << bit != 0);
        bits.map(|(_, name)| name).chain((flag == CACHED).then_some("CACHED"))
    }
}

/// How much work a value's being constant saves. Each level allows what those below it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Constancy {
    Varies,
    /// The same for the life of one instance.
    SkipsPatch,
    /// The same for every instance.
    Cacheable,
    /// Known while compiling.
    Literal,
}

/// JavaScript that is yet to be printed.
#[derive(Clone, Copy, Default)]
pub enum Js<'a> {
    #[default]
    None,
    /// Generated text. An empty slice of the source maps what is printed next to its place.
    Raw(&'a str),
    /// A variable of `setup`.
    Variable(&'a str),
    Number(i32),
    PatchFlag(i32),
    /// A string literal.
    Text(&'a str),
    Code(&'a Code<'a>),
    Helper(Helper),
    /// Parts printed end to end.
    Concat(&'a [Js<'a>]),
    Array(&'a [Js<'a>]),
    Object(&'a [Property<'a>]),
    Call(Helper, &'a [Js<'a>]),
    /// Code that maps to this slice of the source.
    At(&'a (&'a str, Js<'a>)),
    VNode(&'a VNode<'a>),
    Function(&'a Function<'a>),
    Conditional(&'a Conditional<'a>),
    Cache(&'a Cache<'a>),
    /// The array of these nodes' code.
    Nodes(&'a Nodes<'a>),
    /// Statements.
    Block(&'a [Js<'a>]),
    If(&'a Conditional<'a>),
    /// A template literal. [`Js::Markup`] parts are its text, and nested templates are flattened.
    Template(&'a [Js<'a>]),
    Markup(&'a str),
}

impl<'a> Js<'a> {
    pub fn is_none(self) -> bool {
        matches!(self, Self::None)
    }

    pub fn or(self, other: Self) -> Self {
        if self.is_none() { other } else { self }
    }

    pub fn as_text(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The expression, if Vue would hold it as one piece of text.
    pub fn as_simple_code(self) -> Option<&'a Code<'a>> {
        if let Self::Code(code @ Code { is_compound: false, .. }) = self { Some(code) } else { None }
    }

    /// The vnode that this creates, through `v-once` and `v-memo`.
    pub fn inner_vnode(self) -> Option<&'a VNode<'a>> {
        match self {
            Self::VNode(vnode) => Some(vnode),
            Self::Cache(cache) => cache.value.inner_vnode(),
            Self::Call(Helper::WithMemo, [_, Self::Function(render), ..]) => render.body.get().inner_vnode(),
            _ => None,
        }
    }

    /// The constancy of an expression. Calls, objects and the like count as varying.
    pub fn constancy(self) -> Constancy {
        match self {
            Self::Text(_) => Constancy::Literal,
            Self::Code(code) => code.constancy,
            Self::Cache(_) => Constancy::Cacheable,
            Self::Concat(parts) => {
                let operands = parts.iter().filter(|part| !matches!(part, Self::Raw(_) | Self::Helper(_)));
                operands.map(|part| part.constancy()).min().unwrap_or(Constancy::Literal)
            }
            _ => Constancy::Varies,
        }
    }
}

/// An expression whose names have been rewritten to reach their variables.
pub struct Code<'a> {
    /// Slices of the source and generated text. An empty slice marks where the next piece comes from.
    pub pieces: &'a [&'a str],
    pub constancy: Constancy,
    /// Whether it has words and more, as `[NaN]` does. Vue's `getGeneratedPropsConstantType` hoists none of those.
    pub is_compound: bool,
    pub origin: Origin<'a>,
    /// The variables of `setup`, and the helpers, that `pieces` mention.
    pub variables: &'a [&'a str],
    pub calls_unref: bool,
    pub calls_is_ref: bool,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Generated,
    Written(&'a Expr<'a>),
    /// The object made from this `style` attribute.
    Style(&'a str),
    /// The URL of an imported file.
    Import,
    /// The name of a hoisted constant, with its index.
    Hoisted(usize),
}

#[derive(Clone, Copy)]
pub struct Property<'a> {
    /// Anything but [`Js::Text`] is a computed key.
    pub key: Js<'a>,
    pub value: Js<'a>,
}

impl<'a> Property<'a> {
    pub fn new(key: &'a str, value: Js<'a>) -> Self {
        Self { key: Js::Text(key), value }
    }
}

/// A call that creates a vnode. Its cells are what hoisting and enclosing directives change later.
pub struct VNode<'a> {
    pub tag: Js<'a>,
    pub props: Cell<Js<'a>>,
    pub children: Cell<Js<'a>>,
    pub patch_flag: Cell<i32>,
    pub dynamic_props: Cell<Js<'a>>,
    pub directives: Js<'a>,
    pub is_block: Cell<bool>,
    /// It stays a block even in a loop of fixed length.
    pub must_be_block: bool,
    /// It has a ref, hook or directive, which a block need not flag.
    pub needs_patch: bool,
    /// Its children come and go, so the block does not collect them.
    pub is_untracked: bool,
    pub is_component: bool,
    /// Where its source starts.
    pub source: &'a str,
}

impl<'a> VNode<'a> {
    pub fn new(tag: Js<'a>, source: &'a str) -> Self {
        Self {
            tag,
            props: Cell::default(),
            children: Cell::default(),
            patch_flag: Cell::new(0),
            dynamic_props: Cell::default(),
            directives: Js::None,
            is_block: Cell::new(false),
            must_be_block: false,
            needs_patch: false,
            is_untracked: false,
            is_component: false,
            source,
        }
    }

    pub fn creator(&self, on_server: bool) -> Helper {
        match (self.is_block.get(), self.is_component || on_server) {
            (true, true) => Helper::CreateBlock,
            (true, false) => Helper::CreateElementBlock,
            (false, true) => Helper::CreateVNode,
            (false, false) => Helper::CreateElementVNode,
        }
    }
}

pub struct Function<'a> {
    pub parameters: &'a [Js<'a>],
    pub body: Cell<Js<'a>>,
}

#[derive(Clone, Copy)]
pub struct Conditional<'a> {
    pub test: Js<'a>,
    pub consequent: Js<'a>,
    pub alternate: Js<'a>,
}

#[derive(Clone, Copy)]
pub struct Cache<'a> {
    /// The variable that holds the cache.
    pub holder: &'static str,
    pub index: u32,
    pub value: Js<'a>,
    pub style: CacheStyle,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CacheStyle {
    Plain,
    /// An array, copied at each use because the runtime changes it.
    Spread,
    /// `v-once`, which keeps its vnodes out of the enclosing block.
    Once,
}

/// A list of siblings. Code that prints it sees later changes.
pub type Nodes<'a> = Cell<&'a [&'a Node<'a>]>;

/// A transformed node of the template, with the code that renders it.
pub struct Node<'a> {
    pub kind: NodeKind<'a>,
    pub js: Cell<Js<'a>>,
    pub constancy: Cell<Option<Constancy>>,
    pub span: Span,
}

/// What a node is, and what later passes need of its content.
#[derive(Clone, Copy)]
pub enum NodeKind<'a> {
    Element(&'a Element<'a>),
    Text(&'a str),
    Comment(&'a str),
    Interpolation(&'a Code<'a>),
    /// Adjacent texts and interpolations.
    TextRun(&'a [&'a Node<'a>]),
    /// Text that is a vnode of its own.
    TextVNode(&'a Node<'a>),
    If(&'a [Branch<'a>]),
    For(&'a For<'a>),
}

impl<'a> Node<'a> {
    pub fn element(&self) -> Option<&'a Element<'a>> {
        if let NodeKind::Element(element) = self.kind { Some(element) } else { None }
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.element().is_some_and(|element| element.written.role == role)
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, NodeKind::Text(_) | NodeKind::Interpolation(_) | NodeKind::TextRun(_))
    }

    pub fn is_comment(&self) -> bool {
        matches!(self.kind, NodeKind::Comment(_))
    }

    /// Whether this is a comment or whitespace.
    pub fn is_trivia(&self) -> bool {
        match self.kind {
            NodeKind::Comment(_) => true,
            NodeKind::Text(text) => is_blank(text),
            NodeKind::TextVNode(text) => text.is_trivia(),
            _ => false,
        }
    }
}

/// An element, component, slot outlet or slot template.
pub struct Element<'a> {
    pub written: &'a ast::Element<'a>,
    /// Without the `v-if` and `v-for` that became nodes.
    pub props: &'a [Prop<'a>],
    pub children: &'a Nodes<'a>,
    /// For a slot template with a name: the function that its children became.
    pub slot_function: Cell<Option<&'a Function<'a>>>,
    /// For the server: what is rendered in place of the children.
    pub content: Js<'a>,
    /// For a slot template with a loop: see [`For::row_caches`].
    pub row_caches: Cell<Option<&'a Js<'a>>>,
    /// For the server: a call that is given the function which pushes the content.
    pub wrapper: Cell<Option<&'a Wrapper<'a>>>,
}

/// A call that lacks its last argument.
pub struct Wrapper<'a> {
    pub callee: Js<'a>,
    pub arguments: &'a [Js<'a>],
}

pub struct Branch<'a> {
    pub condition: Js<'a>,
    pub children: Cell<&'a Nodes<'a>>,
}

pub struct For<'a> {
    pub source: &'a Code<'a>,
    pub aliases: [Js<'a>; 3],
    /// The call that finds the caches of its rows, if they have any.
    pub row_caches: Option<&'a Js<'a>>,
    pub children: &'a Nodes<'a>,
}

/// An attribute or directive, with its expressions rewritten.
#[derive(Clone, Copy)]
pub struct Prop<'a> {
    pub kind: Kind,
    pub name: &'a str,
    /// [`Js::Text`] or [`Js::Code`], if there is one.
    pub argument: Js<'a>,
    /// [`Js::Text`] for an attribute and [`Js::Code`] for a directive. Handlers are rewritten later, from `expr`.
    pub value: Js<'a>,
    pub expr: Option<&'a Expr<'a>>,
    pub modifiers: &'a [&'a str],
    pub span: Span,
    pub compiled: Option<&'a CompiledDirective<'a>>,
}

/// What a user's transform has made of a custom directive.
pub struct CompiledDirective<'a> {
    pub properties: &'a [Property<'a>],
    pub needs_runtime: bool,
}

impl<'a> Prop<'a> {
    /// Whether its expression is written, but holds only whitespace.
    pub fn is_blank(&self) -> bool {
        self.expr.is_some_and(Expr::is_blank)
    }

    pub fn binding(argument: Js<'a>, value: Js<'a>, span: Span) -> Self {
        Self { kind: Kind::Bind, name: "bind", argument, value, expr: None, modifiers: &[], span, compiled: None }
    }

    pub fn is_attribute(&self, name: &str) -> bool {
        self.kind == Kind::Attribute && self.name == name
    }

    pub fn binds(&self, name: &str) -> bool {
        self.kind == Kind::Bind && self.argument.as_text() == Some(name)
    }

    /// Whether this is the attribute or binding called `name`.
    pub fn sets(&self, name: &str) -> bool {
        self.is_attribute(name) || self.binds(name)
    }

    /// Whether it binds names that are known only at run time.
    pub fn binds_unknown_names(&self) -> bool {
        self.kind == Kind::Bind && self.argument.as_text().is_none()
    }
}

/// From the first of `nodes` to the last.
pub fn span_of(nodes: &[&Node]) -> Span {
    nodes.iter().map(|node| node.span).reduce(Span::merge).unwrap_or_default()
}

/// The attribute or binding called `name`, if it has a value.
pub fn find_prop<'p, 'a>(props: &'p [Prop<'a>], name: &str) -> Option<&'p Prop<'a>> {
    props.iter().find(|prop| prop.sets(name) && !prop.value.is_none())
}

/// Builds the IR in the arena.
pub trait Build<'a>: Copy {
    fn arena(self) -> Arena<'a>;

    fn node(self, kind: NodeKind<'a>, js: Js<'a>, span: Span) -> &'a Node<'a> {
        self.arena().alloc(Node { kind, js: Cell::new(js), constancy: Cell::new(None), span })
    }

    fn nodes(self, nodes: &'a [&'a Node<'a>]) -> &'a Nodes<'a> {
        self.arena().alloc(Cell::new(nodes))
    }

    /// Generated code that takes part in the reckoning of constancy.
    fn generated(self, text: &'a str, constancy: Constancy) -> Js<'a> {
        self.derived(text, constancy, Origin::Generated)
    }

    fn derived(self, text: &'a str, constancy: Constancy, origin: Origin<'a>) -> Js<'a> {
        Js::Code(self.arena().alloc(Code {
            pieces: self.arena().slice(&[text]),
            constancy,
            is_compound: false,
            origin,
            variables: &[],
            calls_unref: false,
            calls_is_ref: false,
        }))
    }

    fn joined(self, parts: &[Js<'a>]) -> Js<'a> {
        Js::Concat(self.arena().slice(parts))
    }

    /// A call of something other than Vue's helpers.
    fn call(self, callee: Js<'a>, arguments: &[Js<'a>]) -> Js<'a> {
        let separated = arguments.iter().flat_map(|&argument| [Js::Raw(", "), argument]).skip(1);
        Js::Concat(self.arena().collect([callee, Js::Raw("(")].into_iter().chain(separated).chain([Js::Raw(")")])))
    }

    fn array(self, items: &[Js<'a>]) -> Js<'a> {
        Js::Array(self.arena().slice(items))
    }

    fn object(self, properties: &[Property<'a>]) -> Js<'a> {
        Js::Object(self.arena().slice(properties))
    }

    fn function(self, parameters: &[Js<'a>], body: Js<'a>) -> &'a Function<'a> {
        self.arena().alloc(Function { parameters: self.arena().slice(parameters), body: Cell::new(body) })
    }

    /// The body `{ return value }`.
    fn returning(self, value: Js<'a>) -> Js<'a> {
        Js::Block(self.arena().slice(&[self.joined(&[Js::Raw("return "), value])]))
    }

    fn conditional(self, test: Js<'a>, consequent: Js<'a>, alternate: Js<'a>) -> Js<'a> {
        Js::Conditional(self.arena().alloc(Conditional { test, consequent, alternate }))
    }
}

impl<'a> Build<'a> for Arena<'a> {
    fn arena(self) -> Self {
        self
    }
}
