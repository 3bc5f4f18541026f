//! What the transforms make of a template: a tree of blocks, each a function that creates DOM nodes and wires them up.

use vuelo_source::Span;
use vuelo_template::Expr;
use vuelo_template::ast::{Loop, Namespace};
use vuelo_template::events::Event;
use vuelo_template::placement::Control;

use crate::helpers::Helper;
use crate::value::{Code, Value};

/// The number in a node's variable, such as `n3`.
pub type Id = u32;

#[derive(Default)]
pub struct Block<'a> {
    /// What it returns. Each has an id.
    pub roots: &'a [Node<'a>],
    /// What runs once.
    pub operations: &'a [Operation<'a>],
    /// What runs again whenever its values change, sorted by time.
    pub effects: &'a [Effect<'a>],
    /// The `v-model`s of elements, which follow the effects so that `type` and `value` are set.
    pub models: &'a [Model<'a>],
    /// Custom directives, which come last.
    pub directives: &'a [Directives<'a>],
}

#[derive(Clone, Copy, Default)]
pub struct Node<'a> {
    /// Absent where nothing refers to it.
    pub id: Option<Id>,
    /// The HTML that it is cloned from, unless it is part of its parent's.
    pub template: Option<usize>,
    /// What creates it, if no HTML does.
    pub nested: Option<&'a Nested<'a>>,
    /// The children that code has to reach or to create.
    pub children: &'a [Child<'a>],
    /// Whether anything below it is more than markup. That holds for `{{ 'text' }}` too, which leaves no child.
    pub has_dynamic_child: bool,
    /// Whether it is a text node inside an element.
    pub is_text: bool,
}

#[derive(Clone, Copy)]
pub struct Child<'a> {
    pub node: Node<'a>,
    /// Its index, or its anchor's, among the nodes of the parent's HTML. One that is appended has that of the last.
    pub position: i32,
    pub link: Link,
}

/// How a child gets into its parent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// It is in the parent's HTML.
    Markup {
        /// Whether the next node of the template is in that HTML too.
        is_followed: bool,
        /// Whether it has no variable, and only one path starts from it.
        is_passed_once: bool,
    },
    /// It goes before the `<!>` that has this id.
    Anchored(Id),
    /// It goes to the end, after this many siblings.
    Appended(u32),
    /// An operation inserts it.
    Loose,
}

/// A point in the making of a block.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    /// How many operations come before it.
    pub operations: usize,
    /// Effects with an earlier time come before it.
    pub time: u32,
}

/// A node that the runtime creates.
pub struct Nested<'a> {
    /// What was registered before this point runs first.
    pub start: Checkpoint,
    pub kind: NestedKind<'a>,
}

pub enum NestedKind<'a> {
    If(If<'a>),
    For(For<'a>),
    Keyed(Value<'a>, Block<'a>),
    Component(Component<'a>),
    Outlet(Outlet<'a>),
}

pub struct If<'a> {
    pub branches: &'a [Branch<'a>],
    /// Whether it stands directly in a `<template v-for>`, where the server wraps each branch in a fragment.
    pub is_row: bool,
}

pub struct Branch<'a> {
    /// Absent for `v-else`.
    pub condition: Option<Value<'a>>,
    pub block: Block<'a>,
    /// Numbers the conditions of the whole template.
    pub index: u32,
    pub once: bool,
    /// Whether it holds nothing but text.
    pub is_text: bool,
    /// Whether it is markup alone, and needs no effect scope.
    pub is_static: bool,
}

pub struct For<'a> {
    pub head: LoopHead<'a>,
    pub block: Block<'a>,
    pub once: bool,
    pub is_only_child: bool,
    pub repeats_component: bool,
    /// Whether the server wraps each row in a fragment.
    pub has_wrapped_rows: bool,
}

#[derive(Clone, Copy)]
pub struct LoopHead<'a> {
    pub written: &'a Loop<'a>,
    pub source: Value<'a>,
    pub key: Option<Value<'a>>,
}

pub struct Component<'a> {
    pub tag: Tag<'a>,
    pub props: &'a [Source<'a>],
    pub slots: &'a [SlotSource<'a>],
    pub namespace: Namespace,
    /// Whether it is the only root, which gets the attributes that fall through.
    pub is_root: bool,
    pub once: bool,
}

#[derive(Clone, Copy)]
pub enum Tag<'a> {
    BuiltIn(Helper),
    /// A variable of the script, the rest of a dotted tag, and the tag's place.
    Variable(&'a str, &'a str, Span),
    /// It is looked up or imported under this name.
    Named(&'a str),
    /// `<component is="name">`
    Is(&'a str),
    /// `<component :is :key>`
    Dynamic(Value<'a>, Option<Value<'a>>),
    /// A custom element or a plain `<template>`, which cloned HTML cannot stand for.
    Element(&'a str),
}

pub struct Outlet<'a> {
    pub name: Value<'a>,
    pub props: &'a [Source<'a>],
    pub fallback: Option<Block<'a>>,
    pub once: bool,
}

/// Some of a tag's props. Later sources win.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Listed(&'a [Property<'a>]),
    /// A component's prop whose name is computed.
    Computed(&'a Property<'a>),
    /// `v-bind="object"`
    Spread(Value<'a>),
    /// `v-on="object"`
    Listeners(Value<'a>),
}

#[derive(Clone, Copy)]
pub struct Property<'a> {
    pub key: Value<'a>,
    /// Only `class` and `style` have several.
    pub values: &'a [Value<'a>],
    pub usage: PropertyUsage<'a>,
}

#[derive(Clone, Copy)]
pub enum PropertyUsage<'a> {
    Bound {
        /// `.` for `.prop`, and `^` for `.attr`.
        prefix: Option<&'static str>,
        /// Whether a computed name has `.camel`.
        camelizes: bool,
    },
    Handler(Modifiers<'a>),
    /// A component's `v-model`, with its modifiers.
    Model(&'a [&'a str]),
    /// A component's `v-text`.
    Displayed,
    /// A Boolean attribute that the runtime would write as text.
    Switch,
}

impl PropertyUsage<'_> {
    pub const PLAIN: Self = Self::Bound { prefix: None, camelizes: false };

    pub fn prefix(self) -> Option<&'static str> {
        if let Self::Bound { prefix, .. } = self { prefix } else { None }
    }
}

/// The modifiers of a `v-on`, but for `.delegate`, and the event that gives them their meaning.
#[derive(Clone, Copy)]
pub struct Modifiers<'a> {
    pub names: &'a [&'a str],
    pub event: Event,
}

pub enum SlotSource<'a> {
    /// Slots with fixed names, in the order of an object's keys.
    Listed(&'a [Slot<'a>]),
    /// Slots of which the first with a true condition, or with none, is given.
    Choice(&'a [Alternative<'a>]),
    Repeated(LoopHead<'a>, Slot<'a>),
}

pub struct Alternative<'a> {
    pub condition: Option<Value<'a>>,
    /// The `v-for` beside the condition.
    pub head: Option<LoopHead<'a>>,
    pub slot: Slot<'a>,
}

pub struct Slot<'a> {
    pub name: Value<'a>,
    pub parameters: Option<&'a Expr<'a>>,
    pub block: Block<'a>,
}

#[derive(Clone, Copy)]
pub struct Operation<'a> {
    pub node: Id,
    pub action: Action<'a>,
}

#[derive(Clone, Copy)]
pub enum Action<'a> {
    SetKey(Value<'a>),
    SetProp {
        tag: &'a str,
        is_svg: bool,
        property: &'a Property<'a>,
    },
    SetProps {
        is_svg: bool,
        sources: &'a [Source<'a>],
    },
    /// Sets the text of the node, or of its only child.
    SetText {
        parts: &'a [Value<'a>],
        of_child: bool,
    },
    FindTextChild,
    SetHtml(Value<'a>),
    SetRef {
        value: Value<'a>,
        in_loop: bool,
    },
    Listen(&'a Listener<'a>),
    ListenToAll(Value<'a>),
    /// Calls the handler of an element's `@vue:mounted`, or of its kin.
    Hook(Hook, Value<'a>),
    Show {
        condition: Value<'a>,
        once: bool,
    },
    Append(Id),
}

#[derive(Clone, Copy)]
pub enum Hook {
    BeforeMount,
    Mounted,
    BeforeUnmount,
    Unmounted,
}

pub struct Listener<'a> {
    pub event: Value<'a>,
    pub handler: Option<Value<'a>>,
    pub modifiers: Modifiers<'a>,
    pub delegation: Delegation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delegation {
    None,
    /// It is the element's only delegated handler for the event.
    Sole,
    Shared,
}

#[derive(Clone, Copy)]
pub struct Effect<'a> {
    pub time: u32,
    /// The code that it depends on.
    pub watched: &'a [&'a Code<'a>],
    pub operation: Operation<'a>,
}

#[derive(Clone, Copy)]
pub struct Model<'a> {
    pub node: Id,
    pub control: Control,
    pub value: &'a Code<'a>,
    pub modifiers: &'a [&'a str],
    pub once: bool,
}

/// The custom directives of one node.
#[derive(Clone, Copy)]
pub struct Directives<'a> {
    pub node: Id,
    pub list: &'a [Directive<'a>],
    pub once: bool,
}

#[derive(Clone, Copy)]
pub struct Directive<'a> {
    /// The script's variable, or else the name to look up.
    pub name: &'a str,
    pub is_variable: bool,
    pub value: Option<Value<'a>>,
    pub argument: Option<Value<'a>>,
    pub modifiers: &'a [&'a str],
}

/// HTML that is parsed once and cloned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Html<'a> {
    /// The inside of a double-quoted JavaScript string.
    pub escaped: &'a str,
    pub namespace: u8,
    /// Whether it is the component's only root.
    pub is_root: bool,
    /// Whether no code touches its clone.
    pub is_static: bool,
}

/// The runtime's number for a namespace.
pub fn namespace_number(namespace: Namespace) -> u8 {
    match namespace {
        Namespace::Html => 0,
        Namespace::Svg => 1,
        Namespace::Math => 2,
    }
}
