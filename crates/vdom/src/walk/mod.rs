//! Descends the parsed tree, and calls the transforms in Vue's order.
//!
//! Each element is entered, then its children are walked, then it is left. That order shows in the numbers of cache
//! slots, hoists and imports. The walk alone holds all of the state, and no transform can see it.

mod client;
mod server;
mod structure;
mod user_changes;

use vuelo_template::assets::Imports;
use vuelo_template::ast::{self, Kind, Role, Value};
use vuelo_template::components::Components;
use vuelo_template::{Expr, Problem, Problems, placement};

use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Code, Js, Node, NodeKind, Nodes, Prop};
use crate::state::{CacheSlots, Hoists, Input, Scopes, Temporaries};
use crate::transform::component::Tag;
use crate::transform::element::{PropsOwner, rewrite_props};
use crate::transform::props::{self, BuiltProps, Listeners};
use crate::transform::rewrite::rewrite;
use crate::transform::row_cache::{enter_rows, leave_rows};
use crate::transform::slot_outlet::{self, Outlet};
use crate::transform::v_slot::{self, Slot, Slots};

/// The transformed template, and what its module must declare.
pub struct Transformed<'a> {
    pub children: &'a Nodes<'a>,
    /// What the render function returns or, on the server, does.
    pub body: Js<'a>,
    pub helpers: Helpers<'a>,
    pub hoists: Hoists<'a>,
    pub components: Components<'a>,
    pub imports: Imports<'a>,
    pub temporaries: Temporaries,
}

pub fn transform<'a>(
    nodes: &'a [ast::Node<'a>],
    input: &Input<'a>,
    logs_tags: bool,
    problems: &mut Problems,
) -> Transformed<'a> {
    let mut components = input.options.component_finder(input.arena, logs_tags);
    let changes = input.user_changes();
    if let Some(changes) = changes {
        changes.drop_look_ups(&mut components, input.arena);
    }
    let mut walk = Walk {
        input,
        problems,
        scopes: Scopes::new(input),
        cache: CacheSlots::new(input.arena),
        helpers: Helpers::new(input),
        hoists: Hoists::new(input.arena),
        components,
        imports: changes.map(|changes| changes.asset_imports(input.arena)).unwrap_or_default(),
        temporaries: Temporaries::default(),
    };
    let (children, body) = if input.on_server() { walk.server_root(nodes) } else { walk.client_root(nodes) };
    if let Some(changes) = changes {
        changes.add_look_ups(&mut walk.components);
    }
    walk.components.leave_directives_open();
    let Walk { helpers, hoists, components, imports, temporaries, .. } = walk;
    Transformed { children, body, helpers, hoists, components, imports, temporaries }
}

struct Walk<'t, 'a> {
    input: &'t Input<'a>,
    problems: &'t mut Problems,
    scopes: Scopes<'a>,
    cache: CacheSlots<'a>,
    helpers: Helpers<'a>,
    hoists: Hoists<'a>,
    components: Components<'a>,
    imports: Imports<'a>,
    temporaries: Temporaries,
}

/// What a list of siblings stands in.
#[derive(Clone, Copy, Default)]
struct Place<'a> {
    /// The element directly around it.
    parent: Option<&'a ast::Element<'a>>,
    /// For the body of a branch: the element around the `v-if`.
    branch_parent: Option<&'a ast::Element<'a>>,
    is_root: bool,
    /// Whether nodes become strings. Off on the client, and in the vnode branch of a server slot.
    pushes_strings: bool,
    /// On the server: the element that gets the component's fallthrough attributes.
    attrs_target: Option<&'a ast::Element<'a>>,
    /// On the server: its elements are outermost in the HTML, so they carry the CSS variables.
    takes_css_vars: bool,
    /// On the server: it is inside a component's slot, whose scope id it gets.
    in_slot: bool,
    /// On the server: a `<slot>` here is the one child of a transition.
    is_transition_child: bool,
}

impl Place<'_> {
    /// The place of what a `v-if` or `v-for` here holds.
    fn inner(self) -> Self {
        Self { parent: None, branch_parent: None, is_root: false, is_transition_child: false, ..self }
    }
}

impl<'a> Walk<'_, 'a> {
    fn children(&mut self, nodes: &[ast::Node<'a>], place: Place<'a>) -> &'a Nodes<'a> {
        let mut children = self.input.arena.vec::<&Node>(nodes.len());
        let mut rest = nodes;
        let mut branches_so_far = 0;
        let (mut starts_root, mut follows_element) = (place.is_root, false);
        while let Some((&node, later)) = rest.split_first() {
            let child = match node.element() {
                Some(element) if element.branch().is_some() => {
                    Some(self.v_if(&mut rest, place, starts_root, &mut branches_so_far))
                }
                Some(element) => {
                    rest = later;
                    let parent = place.parent.or(place.branch_parent.filter(|_| children.is_empty()));
                    let is_transition_child = place.pushes_strings
                        && !follows_element
                        && server::is_last_transition_slot(element, later, parent);
                    self.maybe_once(element, Place { is_transition_child, ..place })
                }
                None => {
                    rest = later;
                    Some(self.leaf(node, place))
                }
            };
            if let Some(child) = child {
                starts_root = starts_root && child.is_trivia();
                follows_element |= child.element().is_some();
                children.push(child);
            }
        }
        self.input.arena.nodes(children.into_arena_slice())
    }

    fn leaf(&mut self, node: ast::Node<'a>, place: Place<'a>) -> &'a Node<'a> {
        let arena = self.input.arena;
        let (kind, helper, value, span) = match node {
            ast::Node::Text(text, span) => return arena.node(NodeKind::Text(text), Js::Text(text), span),
            ast::Node::Comment(text, span) => (NodeKind::Comment(text), Helper::CreateComment, Js::Text(text), span),
            ast::Node::Interpolation(expr, span) => {
                let code = self.code(expr);
                (NodeKind::Interpolation(code), Helper::ToDisplayString, Js::Code(code), span)
            }
            ast::Node::Element(_) => unreachable!("elements are not leaves"),
        };
        let js = if place.pushes_strings { Js::None } else { self.helpers.call(helper, &[value]) };
        arena.node(kind, js, span)
    }

    /// Gives nothing for an element that is left out.
    fn element(&mut self, written: &'a ast::Element<'a>, place: Place<'a>) -> Option<&'a Node<'a>> {
        if placement::has_too_many_models(written, self.problems) {
            return None;
        }
        if written.role == Role::Element && !self.input.on_server() {
            if placement::has_side_effect(written) {
                self.problems.report_in_development(Problem::SideEffectTag, written.span);
                return None;
            }
            placement::check_nesting(written, place.parent, self.problems);
        }
        if written.role == Role::Template && !place.pushes_strings {
            placement::check_slot_template(written, place.parent, self.problems);
        }
        let slot_loop = written.directive(Kind::For).filter(|_| written.is_slot_template());
        let aliases =
            if let Some(Value::Loop(v_for)) = slot_loop.map(|v_for| v_for.value) { &v_for.aliases[..] } else { &[] };
        let outer = self.scopes.enter(aliases, self.problems);
        let props = rewrite_props(written, self.input, &self.scopes, &mut self.helpers, self.problems);
        // Unlike an element's, a slot's props are compiled before its children.
        let outlet = (written.role == Role::Slot).then(|| self.outlet(written, &props, place));
        // On a slot template, a condition wins over a loop.
        let is_repeated = !aliases.is_empty() && !written.props.iter().any(|prop| prop.kind.is_branch());
        let outer_rows = is_repeated.then(|| enter_rows(&mut self.cache));
        let node = match place.pushes_strings {
            true => self.server_element(written, props, outlet, place),
            false => self.client_element(written, props, outlet, place),
        };
        if let Some(outer_rows) = outer_rows {
            let row_caches = leave_rows(outer_rows, &mut self.cache, &mut self.helpers);
            node.and_then(Node::element).inspect(|template| template.row_caches.set(row_caches));
        }
        self.scopes.leave(outer);
        node
    }

    /// Walks the children of `written`, with the variables of its `v-slot` in scope.
    fn content(&mut self, written: &'a ast::Element<'a>, place: Place<'a>) -> &'a Nodes<'a> {
        let has_slot_scope = matches!(written.role, Role::Component | Role::Template);
        let parameters = written.directive(Kind::Slot).filter(|_| has_slot_scope).and_then(ast::Prop::expr);
        self.scopes.slot_depth += u32::from(parameters.is_some());
        let outer = self.scopes.enter_slot(parameters, self.problems);
        let children = self.children(written.children, Place { parent: Some(written), ..place.inner() });
        self.scopes.leave(outer);
        self.scopes.slot_depth -= u32::from(parameters.is_some());
        children
    }

    fn outlet(&mut self, written: &'a ast::Element<'a>, props: &[Prop<'a>], place: Place) -> Outlet<'a> {
        let arena = self.input.arena;
        let (name, props) = slot_outlet::split_props(props, arena, self.problems);
        let (has_children, pushes_strings) = (!written.children.is_empty(), place.pushes_strings);
        let owner = PropsOwner { written, props, children: arena.nodes(&[]), has_children, pushes_strings };
        Outlet::new(name, &self.props(owner, Listeners::Native), self.problems)
    }

    fn code(&mut self, expr: &'a Expr<'a>) -> &'a Code<'a> {
        rewrite(expr, self.input, &self.scopes, &mut self.helpers, self.problems)
    }

    fn props(&mut self, owner: PropsOwner<'_, 'a>, listeners: Listeners) -> BuiltProps<'a> {
        if owner.props.is_empty() {
            return BuiltProps::default();
        }
        props::build(owner, listeners, self.input, &mut self.scopes, &mut self.helpers, &mut self.cache, self.problems)
    }

    fn component(&mut self, written: &ast::Element<'a>, props: &[Prop<'a>]) -> Tag<'a> {
        if let Some(tag) = Tag::of_slot_prop(written, self.input, &self.scopes) {
            return tag;
        }
        let found = self.components.resolve(written, self.problems);
        Tag::new(found, &self.components, written.span, props, self.input, &self.scopes, &mut self.helpers)
    }

    /// `render` makes the function of each slot.
    fn slots(&mut self, owner: PropsOwner<'a, 'a>, mut render: impl FnMut(&mut Self, Slot<'a>) -> Js<'a>) -> Slots<'a> {
        let slots = v_slot::gather(owner, self.input.arena, self.problems);
        for slot in &mut *slots {
            slot.function = render(self, *slot);
        }
        v_slot::assemble(owner, slots, self.input, &self.scopes, &mut self.helpers, self.problems)
    }
}
