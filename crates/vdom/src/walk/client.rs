//! The root and the elements, where they become vnodes.

use oxc_allocator::ArenaVec;
use vuelo_template::ast::{self, Kind, Role};
use vuelo_template::components::BuiltIn;

use super::{Place, Walk};
use crate::ir::{Js, Node, Nodes, Prop};
use crate::transform::component::{Tag, directive_arguments};
use crate::transform::element::{self, PropsOwner, VNodeParts};
use crate::transform::props::Listeners;
use crate::transform::slot_outlet::{self, Outlet};
use crate::transform::text::{arrange_text, merge_text};
use crate::transform::{assets, hoist, transition, v_if, v_slot};

impl<'a> Walk<'_, 'a> {
    pub(super) fn client_root(&mut self, nodes: &'a [ast::Node<'a>]) -> (&'a Nodes<'a>, Js<'a>) {
        let children = self.children(nodes, Place { is_root: true, ..Place::default() });
        merge_text(children, true, &mut self.helpers);
        if self.input.options.hoist_static {
            hoist::hoist(children, self.input, &mut self.helpers, &mut self.hoists, &mut self.cache);
        }
        let body = match children.get() {
            [] => Js::Raw("null"),
            [only] => {
                if let (Some(_), Js::VNode(vnode)) = (only.element(), only.js.get()) {
                    self.helpers.set_block(vnode, true);
                }
                only.js.get()
            }
            several => {
                let flag = v_if::fragment_flag(several, self.input);
                self.helpers.fragment(Js::None, Js::Nodes(children), flag, "")
            }
        };
        (children, body)
    }

    pub(super) fn client_element(
        &mut self,
        written: &'a ast::Element<'a>,
        mut props: ArenaVec<'a, Prop<'a>>,
        outlet: Option<Outlet<'a>>,
        place: Place<'a>,
    ) -> Option<&'a Node<'a>> {
        let arena = self.input.arena;
        element::bind_static_style(&mut props, arena);
        assets::rewrite_urls(written.tag, &mut props, self.input, &mut self.imports, &mut self.hoists);
        let written = self.as_left(written, &mut props, place)?;

        let children = self.content(written, Place::default());

        if written.role == Role::Component && BuiltIn::of(written.tag) == Some(BuiltIn::Transition) {
            transition::leave_transition(&mut props, children, arena, self.problems);
        }
        // A directive may add nodes to its element, which setting the text would wipe out.
        let has_own_directive = [Kind::Custom, Kind::Once, Kind::Memo].iter().any(|&kind| written.kinds.has(kind));
        let may_stay_bare = written.role == Role::Element && written.tag != "template" && !has_own_directive;
        let printed = arrange_text(written, children, may_stay_bare, self.input, &mut self.helpers);
        let owner = PropsOwner::of_vnode(written, props.into_arena_slice(), children);
        let js = match outlet {
            Some(outlet) if written.role == Role::Slot => slot_outlet::render_slot(
                outlet,
                PropsOwner { children: printed, ..owner },
                self.input,
                &mut self.helpers,
            ),
            _ if written.role == Role::Template => Js::None,
            _ => self.vnode(owner),
        };
        Some(owner.into_node(js, Js::None, arena))
    }

    fn vnode(&mut self, owner: PropsOwner<'a, 'a>) -> Js<'a> {
        let (arena, is_component) = (self.input.arena, owner.is_component());
        let tag = if is_component {
            self.component(owner.written, owner.props)
        } else {
            Tag::Value(Js::Text(owner.written.tag))
        };
        let may_be_element = !is_component || matches!(tag, Tag::Dynamic(_));
        let props = self.props(owner, if may_be_element { Listeners::Native } else { Listeners::Emitted });
        let directives = props.directives.iter().map(|directive| {
            Js::Array(directive_arguments(directive, self.input, &self.scopes, &mut self.helpers, &mut self.components))
        });
        let directives = if props.directives.is_empty() { Js::None } else { Js::Array(arena.collect(directives)) };
        let has_slots = is_component && owner.has_children && tag.built_in().is_none_or(BuiltIn::takes_slots);
        let slots = has_slots.then(|| self.slots(owner, |walk, slot| v_slot::client_function(slot, owner, walk.input)));
        element::vnode(
            owner,
            VNodeParts { tag, props, directives, slots },
            self.input,
            &mut self.helpers,
            self.problems,
        )
    }
}
