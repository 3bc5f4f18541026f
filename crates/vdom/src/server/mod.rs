//! The server target: the same walk as the client's, with elements that become strings.

mod built_in;
mod component;
mod element;
mod model;
mod slot_outlet;
mod statements;

use oxc_allocator::ArenaVec;
use vuelo_source::Span;
use vuelo_template::ast::{self, Kind, Role};

use self::statements::Framing;
use crate::helpers::Helper;
use crate::ir::{Build, Constancy, Js, Node, Prop};
use crate::transform::element::Host;
use crate::transform::{Context, Place, Root};

/// The one node among `nodes` that is not a comment or whitespace.
fn only_content<'a>(nodes: &[ast::Node<'a>]) -> Option<ast::Node<'a>> {
    let mut content = nodes.iter().filter(|node| !node.is_trivia());
    content.next().copied().filter(|_| content.next().is_none())
}

impl<'a> Context<'a> {
    pub fn server_root(&mut self, nodes: &'a [ast::Node<'a>]) -> Root<'a> {
        if let Some(root) = only_content(nodes).and_then(ast::Node::element).filter(|root| root.branch().is_none()) {
            let hands_attrs_on = matches!(Helper::built_in(root.tag), Some(Helper::Transition | Helper::KeepAlive));
            if hands_attrs_on && root.role == Role::Component && !root.kinds.has(Kind::For) {
                self.give_attrs_to_only_child(root.children);
            } else {
                self.attrs_target = Some(root);
            }
        }
        let css_vars = self.options.css_vars;
        self.scope.push("_attrs");
        let children =
            self.children(nodes, Place { is_root: true, takes_css_vars: !css_vars.is_empty(), ..Place::default() });
        self.scope.truncate(0);

        let nodes = children.get();
        let as_fragment = nodes.len() > 1 && !nodes.iter().all(|node| node.is_text());
        let mut body = self.statements(nodes, Framing { as_fragment, ..Framing::default() });
        if !css_vars.is_empty() {
            let variables = self.css_vars_object(css_vars);
            let declaration = self.arena.joined(&[Js::Raw("const _cssVars = { style: "), variables, Js::Raw("}")]);
            body = self.arena.prepended(declaration, body);
        }
        Root { children, body: Js::Block(body) }
    }

    /// As in Vue, a comment before the child keeps the attributes from it.
    pub fn give_attrs_to_only_child(&mut self, nodes: &[ast::Node<'a>]) {
        self.attrs_target = only_content(nodes).and(nodes.first()).and_then(|first| first.element());
    }

    pub fn server_element(
        &mut self,
        written: &'a ast::Element<'a>,
        mut props: ArenaVec<'a, Prop<'a>>,
        place: Place<'a>,
    ) -> &'a Node<'a> {
        let outlet = (written.role == Role::Slot).then(|| self.enter_slot_outlet(written, &props));
        let has_attributes = matches!(written.role, Role::Element | Role::Component);
        let renders_no_tag = written.role == Role::Template
            || (has_attributes
                && Helper::built_in(written.tag).is_some_and(|helper| helper != Helper::TransitionGroup));
        let takes_attrs =
            self.attrs_target.is_some_and(|target| std::ptr::eq(target, written)) && !written.kinds.has(Kind::For);
        for (variable, applies) in [("_attrs", takes_attrs), ("_cssVars", place.takes_css_vars && !renders_no_tag)] {
            if applies && has_attributes {
                props.push(Prop::binding(Js::None, self.arena.generated(variable, Constancy::Varies), Span::default()));
            }
        }
        let tag = (written.role == Role::Component)
            .then(|| self.resolve_component(Host::new(written, &props, self.arena.nodes(&[]))));
        if written.role != Role::Element {
            self.bind_static_style(&mut props);
        }
        self.rewrite_asset_urls(written, &mut props);

        let outer = self.in_server_slot;
        self.in_server_slot |= tag.is_some_and(|tag| tag.built_in().is_none());
        let children = self.content(written, place.takes_css_vars && renders_no_tag);
        self.in_server_slot = outer;

        let props = props.into_arena_slice_mut();
        if written.role == Role::Element {
            return self.server_tag(written, props, children);
        }
        let host = Host::new(written, props, children);
        match (outlet, tag) {
            (Some(outlet), _) => {
                let js = self.server_slot_outlet(outlet, host, place.is_transition_child);
                self.element_node(host, js, Js::None)
            }
            (_, Some(tag)) => self.server_component(tag, host),
            _ => self.element_node(host, Js::None, Js::None),
        }
    }

    /// Whether the first of `rest` is a `<slot>` that is the one element in a transition.
    pub fn is_sole_transition_slot(&self, earlier: &[&Node], rest: &[ast::Node], place: Place) -> bool {
        let parent = place.parent.or(place.branch_parent.filter(|_| earlier.is_empty()));
        rest[0].element().is_some_and(|element| element.role == Role::Slot)
            && parent.filter(|parent| parent.role == Role::Component).is_some_and(|parent| {
                matches!(Helper::built_in(parent.tag), Some(Helper::Transition | Helper::TransitionGroup))
            })
            && earlier.iter().all(|node| node.element().is_none())
            && rest[1..].iter().all(|node| node.element().is_none())
    }
}
