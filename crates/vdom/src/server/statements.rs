//! Joins transformed nodes into as few `_push` calls as their branches and loops allow.

use oxc_allocator::ArenaVec;
use vuelo_template::Arena;
use vuelo_template::ast::Role;
use vuelo_template::html::{escape, is_void_tag};

use crate::helpers::Helper;
use crate::ir::{Branch, Build, Conditional, Element, For, Js, Node, NodeKind};
use crate::transform::Context;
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
    statements: ArenaVec<'a, Js<'a>>,
    /// The parts of the next `_push`.
    pub parts: ArenaVec<'a, Js<'a>>,
}

impl<'a> Body<'a> {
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
}

pub fn push<'a>(arena: Arena<'a>, value: Js<'a>) -> Js<'a> {
    arena.joined(&[Js::Raw("_push("), value, Js::Raw(")")])
}

impl<'a> Context<'a> {
    pub(super) fn statements(&self, nodes: &[&'a Node<'a>], framing: Framing) -> &'a [Js<'a>] {
        let mut body = Body { arena: self.arena, statements: self.arena.vec(0), parts: self.arena.vec(0) };
        self.write_nodes(nodes, framing, &mut body);
        body.flush();
        body.statements.into_arena_slice()
    }

    pub(super) fn block(&self, nodes: &[&'a Node<'a>], as_fragment: bool) -> Js<'a> {
        Js::Block(self.statements(nodes, Framing { as_fragment, ..Framing::default() }))
    }

    pub(super) fn write_nodes(&self, nodes: &[&'a Node<'a>], framing: Framing, body: &mut Body<'a>) {
        if framing.as_fragment {
            body.markup(&["<!--[-->"]);
        }
        for node in nodes {
            match node.kind {
                NodeKind::Text(text) => body.markup(&[self.arena.str(escape(text))]),
                NodeKind::Comment(text) if !framing.drops_comments => body.markup(&["<!--", text, "-->"]),
                NodeKind::Interpolation(code) => {
                    body.parts.push(Js::Call(Helper::SsrInterpolate, self.arena.slice(&[Js::Code(code)])))
                }
                NodeKind::If(branches) => body.statement(self.if_statement(branches, framing)),
                NodeKind::For(repeated) => self.write_loop(repeated, framing, body),
                NodeKind::Element(element) => match (element.written.role, node.js.get()) {
                    (Role::Element, start_tag) => self.push_element(element, start_tag, body),
                    (Role::Component, Js::Helper(built_in)) => self.write_built_in(built_in, element, framing, body),
                    (_, Js::None) => {}
                    (_, statement) => body.statement(statement),
                },
                _ => {}
            }
        }
        if framing.as_fragment {
            body.markup(&["<!--]-->"]);
        }
    }

    fn push_element(&self, element: &Element<'a>, start_tag: Js<'a>, body: &mut Body<'a>) {
        body.parts.push(start_tag);
        if self.in_server_slot {
            body.parts.push(Js::Raw("_scopeId"));
        }
        body.markup(&[">"]);
        match element.content {
            Js::None => self.write_nodes(element.children.get(), Framing::default(), body),
            content => body.parts.push(content),
        }
        if !is_void_tag(element.written.tag) {
            body.markup(&["</", element.written.tag, ">"]);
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

    fn write_loop(&self, repeated: &For<'a>, framing: Framing, body: &mut Body<'a>) {
        let nodes = repeated.children.get();
        let is_single = matches!(nodes, [only] if only.element().is_some());
        let item = self.arena.function(
            loop_parameters(self.arena, &repeated.aliases),
            self.block(nodes, !framing.is_flat && !is_single),
        );
        body.markup(if framing.is_flat { &[] } else { &["<!--[-->"] });
        body.statement(Js::Call(
            Helper::SsrRenderList,
            self.arena.slice(&[Js::Code(repeated.source), Js::Function(item)]),
        ));
        body.markup(if framing.is_flat { &[] } else { &["<!--]-->"] });
    }
}
