//! The root and the elements, where they become strings.

use oxc_allocator::ArenaVec;
use vuelo_source::Span;
use vuelo_template::Expr;
use vuelo_template::ast::{self, Kind, Role};
use vuelo_template::components::BuiltIn;

use super::{Place, Walk};
use crate::corrections::SERVER_ATTRS;
use crate::css_vars::css_vars_object;
use crate::helpers::Helper;
use crate::ir::{Build, Constancy, Js, Node, Nodes, Prop, find_prop};
use crate::server::element::Merged;
use crate::server::statements::{Framing, pushing, statements};
use crate::server::{built_in, component, element, select, slot_outlet};
use crate::state::CacheSlots;
use crate::transform::assets;
use crate::transform::component::Tag;
use crate::transform::element::{PropsOwner, bind_static_style};
use crate::transform::props::Listeners;
use crate::transform::slot_outlet::Outlet;
use crate::transform::text::{arrange_text, merge_text};
use crate::transform::v_slot::Slot;

/// For a slot's vnodes, Vue's `subTransform` copies the template's variables into a plain object. So in
/// `<A>{{ valueOf }}</A>` it finds the name among them, and leaves it bare.
const INHERITED_NAMES: [&str; 7] =
    ["constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf"];

/// The one node among `nodes` that is not a comment or whitespace.
fn only_content<'a>(nodes: &[ast::Node<'a>]) -> Option<ast::Node<'a>> {
    let mut content = nodes.iter().filter(|node| !node.is_trivia());
    content.next().copied().filter(|_| content.next().is_none())
}

/// The child that a wrapper hands the fallthrough attributes to. In `<template v-if="a"><!-- b --><p/></template>`,
/// Vue's `ssrInjectFallthroughAttrs` hands them to the comment, and they are lost.
pub(super) fn child_with_attrs<'a>(nodes: &[ast::Node<'a>]) -> Option<&'a ast::Element<'a>> {
    only_content(nodes).and(nodes.first())?.element()
}

/// Whether `element`, as a root, puts the fallthrough attributes into the HTML.
pub(super) fn takes_attrs(element: &ast::Element) -> bool {
    matches!(element.role, Role::Element | Role::Component)
        && !element.kinds.has(Kind::For)
        && BuiltIn::of(element.tag).is_none_or(|built_in| built_in == BuiltIn::TransitionGroup)
}

/// Whether `element` is a `<slot>` in a transition, with no element among its `later` siblings.
pub(super) fn is_last_transition_slot(
    element: &ast::Element,
    later: &[ast::Node],
    parent: Option<&ast::Element>,
) -> bool {
    let is_transition = |parent: &ast::Element| {
        parent.role == Role::Component
            && matches!(BuiltIn::of(parent.tag), Some(BuiltIn::Transition | BuiltIn::TransitionGroup))
    };
    element.role == Role::Slot && parent.is_some_and(is_transition) && later.iter().all(|node| node.element().is_none())
}

impl<'a> Walk<'_, 'a> {
    pub(super) fn server_root(&mut self, nodes: &'a [ast::Node<'a>]) -> (&'a Nodes<'a>, Js<'a>) {
        let arena = self.input.arena;
        let root = only_content(nodes).and_then(ast::Node::element).filter(|root| root.branch().is_none());
        let attrs_target = root.and_then(|root| {
            let hands_attrs_on = matches!(BuiltIn::of(root.tag), Some(BuiltIn::Transition | BuiltIn::KeepAlive))
                && root.role == Role::Component
                && !root.kinds.has(Kind::For);
            if !hands_attrs_on {
                return Some(root);
            }
            child_with_attrs(root.children).or_else(|| {
                let child = only_content(root.children)?.element().filter(|child| takes_attrs(child))?;
                self.input.options.corrects(&SERVER_ATTRS, child.span).then_some(child)
            })
        });
        let takes_css_vars = !self.input.options.css_vars.is_empty();
        let outer = self.scopes.enter_generated(["_attrs"]);
        let place = Place { is_root: true, pushes_strings: true, attrs_target, takes_css_vars, ..Place::default() };
        let children = self.children(nodes, place);
        self.scopes.leave(outer);

        let nodes = children.get();
        let as_fragment = nodes.len() > 1 && !nodes.iter().all(|node| node.is_text());
        let mut body = statements(nodes, Framing { as_fragment, ..Framing::default() }, false, arena);
        if takes_css_vars {
            let variables = css_vars_object(self.input, &mut self.helpers, self.problems);
            let declaration = arena.joined(&[Js::Raw("const _cssVars = { style: "), variables, Js::Raw("}")]);
            body = arena.prepended(declaration, body);
        }
        (children, Js::Block(body))
    }

    pub(super) fn server_element(
        &mut self,
        written: &'a ast::Element<'a>,
        mut props: ArenaVec<'a, Prop<'a>>,
        outlet: Option<Outlet<'a>>,
        place: Place<'a>,
    ) -> Option<&'a Node<'a>> {
        let (input, arena) = (self.input, self.input.arena);
        let has_attributes = matches!(written.role, Role::Element | Role::Component);
        let renders_no_tag = written.role == Role::Template
            || (has_attributes
                && BuiltIn::of(written.tag).is_some_and(|built_in| built_in != BuiltIn::TransitionGroup));
        let takes_attrs =
            place.attrs_target.is_some_and(|target| std::ptr::eq(target, written)) && !written.kinds.has(Kind::For);
        for (variable, applies) in [("_attrs", takes_attrs), ("_cssVars", place.takes_css_vars && !renders_no_tag)] {
            // An edited tree has these among its props.
            if applies && has_attributes && input.change(written).is_none() {
                props.push(Prop::binding(Js::None, arena.generated(variable, Constancy::Varies), Span::default()));
            }
        }
        let tag = (written.role == Role::Component).then(|| self.component(written, &props));
        if written.role != Role::Element {
            bind_static_style(&mut props, arena);
        }
        assets::rewrite_urls(written.tag, &mut props, input, &mut self.imports, &mut self.hoists);
        let written = self.as_left(written, &mut props, place)?;

        let in_slot = place.in_slot || tag.is_some_and(|tag| tag.built_in().is_none());
        let children =
            self.content(written, Place { takes_css_vars: place.takes_css_vars && renders_no_tag, in_slot, ..place });

        let is_merged = written.role == Role::Element && element::prepare(&mut props, arena);
        let owner = PropsOwner::of_strings(written, props.into_arena_slice(), children);
        let mut wrapper = None;
        let (js, content) = match (outlet, tag) {
            (Some(outlet), _) => {
                let Place { is_transition_child, in_slot, .. } = place;
                (
                    slot_outlet::render_slot(outlet, owner, is_transition_child, in_slot, input, &mut self.helpers),
                    Js::None,
                )
            }
            (_, Some(Tag::BuiltIn(BuiltIn::TransitionGroup))) if built_in::has_late_tag(owner, takes_attrs, input) => {
                let props = self.merged_props(owner, Listeners::Dropped).props;
                wrapper = Some(built_in::group_call(props, input, &mut self.helpers));
                (Js::Helper(Helper::TransitionGroup), Js::None)
            }
            (_, Some(tag)) => self.server_component(tag, owner, place.in_slot),
            _ if written.role == Role::Template => (Js::None, Js::None),
            _ => {
                let mut merged = is_merged.then(|| self.merged_props(owner, Listeners::Dropped));
                if written.tag == "select" {
                    let has_unknown_props = takes_attrs || written.props.iter().any(ast::Prop::binds_unknown_names);
                    let Self { helpers, temporaries, .. } = self;
                    wrapper =
                        select::marking_call(owner, merged.as_mut(), has_unknown_props, input, helpers, temporaries);
                }
                element::start_tag(owner, merged, input, &mut self.helpers, &mut self.temporaries, self.problems)
            }
        };
        let node = owner.into_node(js, content, arena);
        node.element()?.wrapper.set(wrapper);
        Some(node)
    }

    fn merged_props(&mut self, owner: PropsOwner<'_, 'a>, listeners: Listeners) -> Merged<'a> {
        let built = self.props(owner, listeners);
        let props = component::merged_props(&built, self.input, &self.scopes, &mut self.helpers, &mut self.components);
        Merged { props, has_directives: !built.directives.is_empty() }
    }

    /// The statement, or the built-in that is written in place; and for a `<TransitionGroup>`, its attributes.
    fn server_component(&mut self, tag: Tag<'a>, owner: PropsOwner<'a, 'a>, in_slot: bool) -> (Js<'a>, Js<'a>) {
        let arena = self.input.arena;
        let js = match tag {
            Tag::BuiltIn(BuiltIn::Teleport) => {
                let call = built_in::teleport(owner, in_slot, arena, self.problems);
                if call.is_none() { call } else { Js::At(arena.alloc((&self.input.source[owner.written.span], call))) }
            }
            Tag::BuiltIn(BuiltIn::Suspense) if !owner.has_children => Js::None,
            Tag::BuiltIn(BuiltIn::Suspense) => {
                let slots = self.slots(owner, |walk, slot| {
                    slot.placed(pushing(&[], slot.children, in_slot, arena), owner, walk.input)
                });
                Js::Call(Helper::SsrRenderSuspense, arena.slice(&[Js::Raw("_push"), slots.js]))
            }
            Tag::BuiltIn(BuiltIn::TransitionGroup) if let Some(tag) = find_prop(owner.props, "tag") => {
                let is_attribute =
                    |prop: &&Prop<'a>| !std::ptr::eq(*prop, tag) && !built_in::is_group_prop(prop, self.input);
                let others = arena.collect(owner.props.iter().filter(is_attribute).copied());
                let props = self.merged_props(PropsOwner { props: others, ..owner }, Listeners::Dropped).props;
                let attributes = built_in::transition_group_attributes(props, self.input, &mut self.helpers);
                return (Js::Helper(Helper::TransitionGroup), attributes);
            }
            Tag::BuiltIn(built_in) => Js::Helper(built_in.into()),
            Tag::Dynamic(definition) | Tag::Value(definition) => {
                let props = self.merged_props(owner, Listeners::Emitted).props;
                let slots = self.component_slots(owner);
                let is_dynamic = matches!(tag, Tag::Dynamic(_));
                component::render([definition, props, slots], is_dynamic, in_slot, &mut self.helpers)
            }
        };
        (js, Js::None)
    }

    fn component_slots(&mut self, owner: PropsOwner<'a, 'a>) -> Js<'a> {
        // Vue pairs slots and vnode branches by position, although a transform may have left fewer of either.
        let mut edited = self.input.change(owner.written).and_then(|change| change.vnode_branches).map(<[_]>::iter);
        let render = |walk: &mut Self, slot| {
            let vnodes = match &mut edited {
                Some(wrappers) => wrappers.next().map(|wrapper| walk.edited_branch(wrapper)),
                None => Some(walk.written_branch(owner, slot)),
            };
            component::slot_function(slot, owner, vnodes, walk.input, walk.problems)
        };
        let slots = if owner.has_children { self.slots(owner, render).js } else { Js::None };
        for wrapper in edited.into_iter().flatten() {
            self.helpers.request(Helper::WithCtx);
            self.edited_branch(wrapper);
        }
        slots
    }

    fn edited_branch(&mut self, wrapper: &'a ast::Element<'a>) -> &'a Nodes<'a> {
        let v_for = wrapper.directive(Kind::For).and_then(|v_for| match v_for.value {
            ast::Value::Loop(v_for) => Some(v_for),
            _ => None,
        });
        let parameters = wrapper.directive(Kind::Slot).and_then(ast::Prop::expr);
        let children = self.vnode_branch(wrapper.children, v_for, parameters);
        arrange_text(wrapper, children, false, self.input, &mut self.helpers)
    }

    /// Walks the content of `slot` again, for its vnodes.
    fn written_branch(&mut self, owner: PropsOwner<'a, 'a>, slot: Slot<'a>) -> &'a Nodes<'a> {
        let arena = self.input.arena;
        let is_template = |node: &ast::Node| node.element().is_some_and(ast::Element::is_slot_template);
        let written = match (slot.template, owner.written.children) {
            (Some(template), _) => template.written.children,
            (None, all) if all.iter().any(is_template) => arena.collect(
                all.iter().copied().filter(|node| !is_template(node) && !matches!(node, ast::Node::Comment(..))),
            ),
            (None, all) => all,
        };
        let children = self.vnode_branch(written, slot.v_for(), slot.directive.and_then(|directive| directive.expr));
        merge_text(children, false, &mut self.helpers);
        children
    }

    fn vnode_branch(
        &mut self,
        nodes: &[ast::Node<'a>],
        v_for: Option<&ast::Loop<'a>>,
        parameters: Option<&'a Expr<'a>>,
    ) -> &'a Nodes<'a> {
        let outer_cache = std::mem::replace(&mut self.cache, CacheSlots::new(self.input.arena));
        let outer = self.scopes.enter_generated(INHERITED_NAMES);
        _ = self.scopes.enter(&v_for.map_or([None; 3], |v_for| v_for.aliases), self.problems);
        _ = self.scopes.enter_slot(parameters, self.problems);
        let children = self.children(nodes, Place::default());
        self.scopes.leave(outer);
        self.cache = outer_cache;
        children
    }
}
