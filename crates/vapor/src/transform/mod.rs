//! Turns the parsed tree into blocks.
//!
//! An element's directives are taken off one at a time, each wrapping the rest in a block: `v-if`, `v-for`, then `:key`.
//! Its children are transformed before its props. That order decides every number in the output, so it is Vue's.

mod block;
mod children;
mod component;
mod content;
mod directive;
mod element;
mod end_tag;
mod fold;
mod key;
mod markup;
mod object_literal;
mod place;
mod props;
mod select;
mod slot_outlet;
mod slot_props;
mod template_ref;
mod text;
mod transition;
mod v_bind;
mod v_for;
mod v_if;
mod v_model;
mod v_on;
mod v_slot;

use vuelo_template::assets::Imports;
use vuelo_template::ast::{self, Element, Kind, Prop, Role};
use vuelo_template::backend::{Options, Template};
use vuelo_template::components::Components;
use vuelo_template::{Arena, OrderedSet, Problem, Problems, placement};

use self::block::{Builder, Ids, Target};
pub use self::component::Uses;
use self::markup::Markup;
use self::place::{Holder, Place};
use self::slot_props::SlotProps;
use crate::corrections::COMPONENT_TAG;
use crate::ir::{Block, Checkpoint, Html, Id, Nested, NestedKind, Node};

/// What the transforms leave for the printer.
pub struct Transformed<'a> {
    pub arena: Arena<'a>,
    pub options: Options<'a>,
    pub root: Block<'a>,
    pub templates: OrderedSet<Html<'a>>,
    pub externals: Externals<'a>,
    pub problems: Problems,
}

/// What a template needs from outside itself.
pub struct Externals<'a> {
    pub components: Components<'a>,
    pub uses: Uses<'a>,
    pub files: Imports<'a>,
}

/// The state of the walk. Transforms that do not descend take only the parts that they use.
struct Walk<'a> {
    arena: Arena<'a>,
    options: Options<'a>,
    source: &'a str,
    /// The innermost block.
    block: Builder<'a>,
    ids: Ids<'a>,
    markup: Markup<'a>,
    externals: Externals<'a>,
    problems: Problems,
    slot_props: SlotProps<'a>,
    /// The script's lazy refs that no handler assigns to.
    lazy_refs: Vec<&'a str>,
    /// Those of them that an enclosing `v-if` has waited for, and which no longer change.
    loaded: Vec<&'a str>,
    /// How many conditions have been numbered.
    conditions: u32,
}

/// A transformed node, and what it leaves in its parent.
#[derive(Clone, Copy)]
struct Built<'a> {
    node: Node<'a>,
    presence: Presence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    /// Its HTML is at the end of the markup.
    Markup,
    /// Code creates it.
    Inserted,
    /// Another node stands for it, as a `v-if` does for its `v-else`.
    Absorbed,
    /// It is text of no length.
    Empty,
}

impl<'a> Built<'a> {
    fn bare(presence: Presence) -> Self {
        Self { node: Node::default(), presence }
    }

    fn nested(id: Id, start: Checkpoint, kind: NestedKind<'a>, arena: Arena<'a>) -> Self {
        let node = Node { id: Some(id), nested: Some(arena.alloc(Nested { start, kind })), ..Node::default() };
        Self { node, presence: Presence::Inserted }
    }
}

pub fn run<'a>(Template { arena, source, nodes }: Template<'a>, options: Options<'a>, logs: bool) -> Transformed<'a> {
    let mut components = options.component_finder(arena, logs);
    components.has_options = false;
    let lazy_refs = options.bindings.into_iter().flat_map(|bindings| &bindings.lazy_refs).copied();
    let mut walk = Walk {
        arena,
        options,
        source,
        block: Builder::new(arena),
        lazy_refs: lazy_refs.filter(|name| !v_if::is_assigned(name, source)).collect(),
        loaded: Vec::new(),
        ids: Ids::new(&options),
        markup: Markup::default(),
        externals: Externals { components, uses: Uses::default(), files: Imports::default() },
        problems: Problems::default(),
        slot_props: SlotProps::default(),
        conditions: 0,
    };
    let root = children::block(&mut walk, nodes, Holder::Root, Place::ROOT, None).0;
    walk.externals.components.leave_directives_open();
    let Walk { markup, externals, problems, .. } = walk;
    Transformed { arena, options, root, templates: markup.templates, externals, problems }
}

/// Transforms an element that is no branch of a `v-if`, or no longer is.
fn element<'a>(walk: &mut Walk<'a>, element: &'a Element<'a>, place: Place<'_, 'a>) -> Built<'a> {
    let place = place.of(element);
    if let Some(slot) = element.directive(Kind::Slot).filter(|_| element.role != Role::Component) {
        walk.problems.report(Problem::MisplacedSlot, slot.span);
        return Built::bare(Presence::Absorbed);
    }
    if placement::has_too_many_models(element, &mut walk.problems) {
        return Built::bare(Presence::Absorbed);
    }
    if let Some(directive) = element.directive(Kind::For) {
        return v_for::transform(walk, element, directive, place);
    }
    let key = key::changing(element, place, &walk.options, walk.arena, &mut walk.problems);
    match (key, element.role) {
        (Some(key), _) if !component::is_dynamic(element) => key::transform(walk, element, key, place),
        (_, Role::Component) => component::transform(walk, element, key, place),
        (_, Role::Slot) => slot_outlet::transform(walk, element, place),
        // Vue's `transformSlotOutlet` goes by the tag, so it takes one under `v-pre` too. In a created element the HTML wins.
        _ if element.tag == "slot"
            && !matches!(place.holder, Holder::Created(_))
            && !walk.options.corrects(&COMPONENT_TAG, element.span) =>
        {
            slot_outlet::transform(walk, element, place)
        }
        _ => element::transform(walk, element, place),
    }
}

/// `element` alone, without the props that a block around it has taken.
fn without<'a>(element: &Element<'a>, is_taken: impl Fn(&Prop) -> bool, arena: Arena<'a>) -> ast::Node<'a> {
    let mut props = arena.vec(element.props.len());
    props.extend(element.props.iter().filter(|prop| !is_taken(prop)).copied());
    let kinds = props.iter().map(|prop: &Prop| prop.kind).collect();
    ast::Node::Element(arena.alloc(Element { props: props.into_arena_slice(), kinds, ..*element }))
}

/// The attribute or binding `name`, if its value is written out. Vue's `findProp` overlooks `:key` and `:type` alone.
fn written_prop<'a>(element: &Element<'a>, name: &str) -> Option<&'a Prop<'a>> {
    element.valued_prop(name).filter(|prop| !is_shorthand(prop))
}

fn is_shorthand(prop: &Prop) -> bool {
    matches!((prop.argument, prop.expr()), (ast::Argument::Static(name), Some(expr)) if std::ptr::eq(name, expr.text))
}

impl<'a> Walk<'a> {
    /// A new node of the innermost block.
    fn target(&mut self, place: Place) -> Target<'_, 'a> {
        let start = self.block.checkpoint();
        Target { block: &mut self.block, ids: &mut self.ids, id: None, start, once: place.once }
    }
}
