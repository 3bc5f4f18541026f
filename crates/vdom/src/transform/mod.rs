//! Turns the parsed tree into the [IR](crate::ir).
//!
//! Each element is entered, then its children are transformed, then it is left. The order in which transforms take
//! cache slots, hoists and components shows in the output, and is Vue's.

mod assets;
pub mod component;
pub mod context;
pub mod element;
mod hoist;
mod key;
pub mod props;
mod rewrite;
pub mod slot_outlet;
mod stringify;
mod text;
mod transition;
pub mod v_bind;
pub mod v_for;
mod v_if;
pub mod v_model;
mod v_on;
mod v_once;
pub mod v_slot;

use vuelo_source::Span;
use vuelo_template::ast::{self, Kind, Role, Value};

pub use self::context::Context;
pub use self::v_once::inner_vnode;
use crate::helpers::Helper;
use crate::ir::{Build, Js, Node, NodeKind, Nodes, flags};

/// What a list of siblings stands in.
#[derive(Clone, Copy, Default)]
pub struct Place<'a> {
    /// The element directly around it.
    pub parent: Option<&'a ast::Element<'a>>,
    /// For the body of a branch: the element around the `v-if`.
    pub branch_parent: Option<&'a ast::Element<'a>>,
    pub is_root: bool,
    /// On the server: its elements are outermost in the HTML, so they carry the CSS variables.
    pub takes_css_vars: bool,
    /// On the server: a `<slot>` here is the one child of a transition.
    pub is_transition_child: bool,
}

impl<'a> Place<'a> {
    /// The place of what a `v-if` or `v-for` here holds.
    fn inner(self) -> Self {
        Self { takes_css_vars: self.takes_css_vars, ..Self::default() }
    }
}

/// The transformed template.
pub struct Root<'a> {
    pub children: &'a Nodes<'a>,
    /// What the render function returns or, on the server, does.
    pub body: Js<'a>,
}

impl<'a> Context<'a> {
    pub fn transform(&mut self, nodes: &'a [ast::Node<'a>]) -> Root<'a> {
        if self.pushes_strings { self.server_root(nodes) } else { self.client_root(nodes) }
    }

    fn client_root(&mut self, nodes: &'a [ast::Node<'a>]) -> Root<'a> {
        let children = self.children(nodes, Place { is_root: true, ..Place::default() });
        self.merge_text(children, true);
        if self.options.hoist_static {
            self.hoist_root(children);
        }
        let body = match children.get() {
            [] => Js::Raw("null"),
            [only] => {
                if let (Some(_), Js::VNode(vnode)) = (only.element(), only.js.get()) {
                    self.set_block(vnode, true);
                }
                only.js.get()
            }
            several => {
                let fragment =
                    self.fragment(Js::None, Js::Nodes(children), self.fragment_flag(several), several[0].span);
                Js::VNode(self.vnode(fragment))
            }
        };
        Root { children, body }
    }

    /// In development, a fragment says so when only comments keep it from being one node.
    fn fragment_flag(&self, children: &[&Node]) -> i32 {
        let is_single = self.options.development && children.iter().filter(|child| !child.is_comment()).count() == 1;
        flags::STABLE_FRAGMENT | if is_single { flags::DEV_ROOT_FRAGMENT } else { 0 }
    }

    pub fn children(&mut self, nodes: &[ast::Node<'a>], place: Place<'a>) -> &'a Nodes<'a> {
        let mut children = self.arena.vec::<&Node>(nodes.len());
        let mut rest = nodes;
        let mut branches_so_far = 0;
        while let Some((&node, later)) = rest.split_first() {
            let Some(element) = node.element() else {
                children.push(self.leaf(node));
                rest = later;
                continue;
            };
            if element.branch().is_some() {
                let is_first = place.is_root && children.iter().all(|child| child.is_trivia());
                children.push(self.v_if(&mut rest, place, is_first, &mut branches_so_far));
                continue;
            }
            let is_transition_child = self.pushes_strings && self.is_sole_transition_slot(&children, rest, place);
            children.extend(self.maybe_once(element, Place { is_transition_child, ..place }));
            rest = later;
        }
        self.arena.nodes(children.into_arena_slice())
    }

    fn leaf(&mut self, node: ast::Node<'a>) -> &'a Node<'a> {
        let (kind, helper, value, span) = match node {
            ast::Node::Text(text, span) => return self.arena.node(NodeKind::Text(text), Js::Text(text), span),
            ast::Node::Comment(text, span) => (NodeKind::Comment(text), Helper::CreateComment, Js::Text(text), span),
            ast::Node::Interpolation(expr, span) => {
                let code = self.code(expr);
                (NodeKind::Interpolation(code), Helper::ToDisplayString, Js::Code(code), span)
            }
            ast::Node::Element(_) => unreachable!("elements are not leaves"),
        };
        let js = if self.pushes_strings { Js::None } else { self.call(helper, &[value]) };
        self.arena.node(kind, js, span)
    }

    /// Applies `v-for` and `v-memo`.
    fn structural(&mut self, element: &'a ast::Element<'a>, place: Place<'a>) -> Option<&'a Node<'a>> {
        match element.directive(Kind::For).map(|v_for| v_for.value) {
            Some(Value::Loop(v_for)) if !element.is_slot_template() => Some(self.v_for(element, v_for, place)),
            _ => self.element(element, place).inspect(|node| self.memoize(element, node)),
        }
    }

    /// Applies `v-once` around those. On a branch, it goes around the whole chain instead.
    fn maybe_once(&mut self, element: &'a ast::Element<'a>, place: Place<'a>) -> Option<&'a Node<'a>> {
        let is_once = self.enter_once(element);
        let node = self.structural(element, place);
        if is_once {
            self.in_once = false;
            if let Some(node) = node.filter(|node| !node.has_role(Role::Template)) {
                let index = self.next_cache_slot();
                node.js.set(self.render_once(index, node.js.get()));
            }
        }
        node
    }
}

fn span_of(nodes: &[&Node]) -> Span {
    nodes.iter().map(|node| node.span).reduce(Span::merge).unwrap_or_default()
}
