//! Joins transformed nodes into as few `_push` calls as their branches and loops allow.

use oxc_allocator::ArenaVec;
use vuelo_template::Arena;
use vuelo_template::ast::Role;
use vuelo_template::html::{escape, is_void_tag};

use super::built_in;
use crate::helpers::Helper;
use crate::ir::{Branch, Build, Conditional, Element, For, Js, Node, NodeKind, Nodes, Wrapper};
use crate::transform::v_for::loop_parameters;

/// Which of the comments that hydration expects are written around and between nodes.
#[derive(Clone, Copy, Default)]
pub struct Framing {
    /// Mark the list's start and end.
    pub as_fragment: bool,
    /// A transition flattens the branches and loops that are its children.
    pub is_flat: bool,
    /// `<TransitionGroup>` drops comments.
    pub drops_comments: bool,
    /// The nodes are a component's slot.
    pub is_slot: bool,
}

/// Statements in the making.
pub struct Body<'a> {
    arena: Arena<'a>,
    /// Whether this is inside a component's slot, where each element gets the slot's scope id.
    in_slot: bool,
    statements: ArenaVec<'a, Js<'a>>,
    /// The parts of the next `_push`.
    pub parts: ArenaVec<'a, Js<'a>>,
}

pub fn push<'a>(arena: Arena<'a>, value: Js<'a>) -> Js<'a> {
    arena.joined(&[Js::Raw("_push("), value, Js::Raw(")")])
}

/// The statements that push `nodes`.
pub fn statements<'a>(nodes: &[&'a Node<'a>], framing: Framing, in_slot: bool, arena: Arena<'a>) -> &'a [Js<'a>] {
    let mut body = Body { arena, in_slot, statements: arena.vec(0), parts: arena.vec(0) };
    body.write_nodes(nodes, framing);
    body.flush();
    body.statements.into_arena_slice()
}

/// A function that pushes `nodes`.
pub fn pushing<'a>(parameters: &[Js<'a>], nodes: &Nodes<'a>, in_slot: bool, arena: Arena<'a>) -> Js<'a> {
    Js::Function(arena.function(parameters, Js::Block(statements(nodes.get(), Framing::default(), in_slot, arena))))
}

impl<'a> Body<'a> {
    fn block(&self, nodes: &[&'a Node<'a>], as_fragment: bool) -> Js<'a> {
        Js::Block(statements(nodes, Framing { as_fragment, ..Framing::default() }, self.in_slot, self.arena))
    }

    pub fn markup(&mut self, parts: &[&'a str]) {
        self.parts.extend(parts.iter().map(|part| Js::Markup(part)));
    }

    fn flush(&mut self) {
        if !self.parts.is_empty() {
            let parts = std::mem::replace(&mut self.parts, self.arena.vec(0)).into_arena_slice();
            self.statements.push(push(self.arena, Js::Template(parts)));
        }
    }

    fn statement(&mut self, statement: Js<'a>) {
        self.flush();
        self.statements.push(statement);
    }

    pub(super) fn write_nodes(&mut self, nodes: &[&'a Node<'a>], framing: Framing) {
        if framing.as_fragment {
            self.markup(&["<!--[-->"]);
        }
        for node in nodes {
            match node.kind {
                NodeKind::Text(text) => self.markup(&[self.arena.str(escape(text))]),
                NodeKind::Comment(text) if !framing.drops_comments => self.markup(&["<!--", text, "-->"]),
                NodeKind::Interpolation(code) => {
                    self.parts.push(Js::Call(Helper::SsrInterpolate, self.arena.slice(&[Js::Code(code)])))
                }
                NodeKind::If(branches) => self.statement(self.if_statement(branches, framing)),
                NodeKind::For(repeated) => self.write_loop(repeated, framing),
                NodeKind::Element(element) => match (element.written.role, node.js.get()) {
                    (Role::Element, start_tag) => self.push_element(element, start_tag),
                    (Role::Component, Js::Helper(built_in)) => built_in::write(built_in, element, framing, self),
                    (_, Js::None) => {}
                    (_, statement) => self.statement(statement),
                },
                _ => {}
            }
        }
        if framing.as_fragment {
            self.markup(&["<!--]-->"]);
        }
    }

    /// Calls `wrapper` with a function of `parameters`, whose body `write` makes.
    pub(super) fn wrap(&mut self, wrapper: &Wrapper<'a>, parameters: &[Js<'a>], write: impl FnOnce(&mut Self)) {
        let arena = self.arena;
        let mut body = Body { arena, in_slot: self.in_slot, statements: arena.vec(0), parts: arena.vec(0) };
        write(&mut body);
        body.flush();
        let function = Js::Function(arena.function(parameters, Js::Block(body.statements.into_arena_slice())));
        self.statement(arena.call(wrapper.callee, arena.appended(wrapper.arguments, function)));
    }

    fn push_element(&mut self, element: &Element<'a>, start_tag: Js<'a>) {
        self.parts.push(start_tag);
        if self.in_slot {
            self.parts.push(Js::Raw("_scopeId"));
        }
        self.markup(&[">"]);
        let write_content = |body: &mut Self| match element.content {
            Js::None => body.write_nodes(element.children.get(), Framing::default()),
            content => body.parts.push(content),
        };
        match element.wrapper.get() {
            Some(wrapper) => self.wrap(wrapper, &[Js::Raw("_push")], write_content),
            None => write_content(self),
        }
        if !is_void_tag(element.written.tag) {
            self.markup(&["</", element.written.tag, ">"]);
        }
    }

    fn if_statement(&self, branches: &[Branch<'a>], framing: Framing) -> Js<'a> {
        let placeholder = Js::Block(self.arena.slice(&[Js::Raw("_push(`<!---->`)")]));
        branches.iter().rfold(if framing.drops_comments { Js::None } else { placeholder }, |alternate, branch| {
            let nodes = branch.children.get().get();
            let is_single = matches!(nodes, [only] if matches!(only.kind, NodeKind::Element(_) | NodeKind::For(_)));
            let consequent = self.block(nodes, !framing.is_flat && !is_single);
            match branch.condition {
                Js::None => consequent,
                test => Js::If(self.arena.alloc(Conditional { test, consequent, alternate })),
            }
        })
    }

    fn write_loop(&mut self, repeated: &For<'a>, framing: Framing) {
        let nodes = repeated.children.get();
        let is_single = matches!(nodes, [only] if only.element().is_some());
        let item = self.arena.function(
            loop_parameters(self.arena, &repeated.aliases),
            self.block(nodes, !framing.is_flat && !is_single),
        );
        self.markup(if framing.is_flat { &[] } else { &["<!--[-->"] });
        self.statement(Js::Call(
            Helper::SsrRenderList,
            self.arena.slice(&[Js::Code(repeated.source), Js::Function(item)]),
        ));
        self.markup(if framing.is_flat { &[] } else { &["<!--]-->"] });
    }
}
