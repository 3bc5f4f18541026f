//! The functions that generated code imports from Vue's runtime.

use vuelo_source::Vue;
use vuelo_template::components::BuiltIn;
use vuelo_template::{Arena, OrderedSet};

use crate::ir::{Js, VNode, flags};
use crate::own_helpers::OwnHelper;
use crate::state::Input;

macro_rules! helpers {
    ($($variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Helper { $($variant),* }

        impl Helper {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name under which generated code knows it.
            pub fn alias(self) -> &'static str {
                match self { $(Self::$variant => concat!("_", $name)),* }
            }
        }
    };
}

helpers! {
    OpenBlock = "openBlock",
    CreateBlock = "createBlock",
    CreateElementBlock = "createElementBlock",
    CreateVNode = "createVNode",
    CreateElementVNode = "createElementVNode",
    CreateComment = "createCommentVNode",
    CreateText = "createTextVNode",
    CreateStatic = "createStaticVNode",
    CreateSlots = "createSlots",
    Fragment = "Fragment",
    Teleport = "Teleport",
    Suspense = "Suspense",
    KeepAlive = "KeepAlive",
    BaseTransition = "BaseTransition",
    Transition = "Transition",
    TransitionGroup = "TransitionGroup",
    ResolveComponent = "resolveComponent",
    ResolveDynamicComponent = "resolveDynamicComponent",
    ResolveDirective = "resolveDirective",
    WithDirectives = "withDirectives",
    RenderList = "renderList",
    RenderSlot = "renderSlot",
    ToDisplayString = "toDisplayString",
    MergeProps = "mergeProps",
    NormalizeClass = "normalizeClass",
    NormalizeStyle = "normalizeStyle",
    NormalizeProps = "normalizeProps",
    GuardReactiveProps = "guardReactiveProps",
    ToHandlers = "toHandlers",
    ToHandlerKey = "toHandlerKey",
    Camelize = "camelize",
    SetBlockTracking = "setBlockTracking",
    WithCtx = "withCtx",
    WithMemo = "withMemo",
    IsMemoSame = "isMemoSame",
    WithModifiers = "withModifiers",
    WithKeys = "withKeys",
    Unref = "unref",
    IsRef = "isRef",
    VModelText = "vModelText",
    VModelRadio = "vModelRadio",
    VModelCheckbox = "vModelCheckbox",
    VModelSelect = "vModelSelect",
    VModelDynamic = "vModelDynamic",
    VShow = "vShow",
    SsrInterpolate = "ssrInterpolate",
    SsrRenderVNode = "ssrRenderVNode",
    SsrRenderComponent = "ssrRenderComponent",
    SsrRenderSlot = "ssrRenderSlot",
    SsrRenderSlotInner = "ssrRenderSlotInner",
    SsrRenderClass = "ssrRenderClass",
    SsrRenderStyle = "ssrRenderStyle",
    SsrRenderAttrs = "ssrRenderAttrs",
    SsrRenderAttr = "ssrRenderAttr",
    SsrRenderDynamicAttr = "ssrRenderDynamicAttr",
    SsrRenderList = "ssrRenderList",
    SsrIncludeBooleanAttr = "ssrIncludeBooleanAttr",
    SsrLooseEqual = "ssrLooseEqual",
    SsrLooseContain = "ssrLooseContain",
    SsrRenderDynamicModel = "ssrRenderDynamicModel",
    SsrGetDynamicModelProps = "ssrGetDynamicModelProps",
    SsrRenderTeleport = "ssrRenderTeleport",
    SsrRenderSuspense = "ssrRenderSuspense",
    SsrGetDirectiveProps = "ssrGetDirectiveProps",
}

impl Helper {
    /// The name under which Vue exports it.
    pub fn name(self) -> &'static str {
        &self.alias()[1..]
    }

    pub fn is_from_server_renderer(self) -> bool {
        self as usize >= Self::SsrInterpolate as usize
    }
}

impl From<BuiltIn> for Helper {
    fn from(built_in: BuiltIn) -> Self {
        match built_in {
            BuiltIn::Teleport => Self::Teleport,
            BuiltIn::Suspense => Self::Suspense,
            BuiltIn::KeepAlive => Self::KeepAlive,
            BuiltIn::BaseTransition => Self::BaseTransition,
            BuiltIn::Transition => Self::Transition,
            BuiltIn::TransitionGroup => Self::TransitionGroup,
        }
    }
}

#[derive(Clone, Copy)]
pub struct HelperSet([bool; Helper::ALL.len()]);

impl HelperSet {
    pub const EMPTY: Self = Self([false; _]);

    #[inline]
    pub fn add(&mut self, helper: Helper) {
        self.0[helper as usize] = true;
    }

    pub fn has(&self, helper: Helper) -> bool {
        self.0[helper as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = Helper> {
        Helper::ALL.iter().copied().filter(|&helper| self.has(helper))
    }
}

/// Builds the calls of helpers, and counts them as Vue does: it imports a helper even where hoisting drops the call.
pub struct Helpers<'a> {
    pub arena: Arena<'a>,
    /// Whose helpers they are.
    pub vue: Vue,
    on_server: bool,
    counts: [u32; Helper::ALL.len()],
    calls_own: [bool; OwnHelper::ALL.len()],
    /// The variables of `setup` that the render function copies, to reach them where the template has the same name.
    pub copied_variables: OrderedSet<&'a str>,
}

impl<'a> Helpers<'a> {
    pub fn new(input: &Input<'a>) -> Self {
        Self {
            arena: input.arena,
            vue: input.options.vue,
            on_server: input.on_server(),
            counts: [0; _],
            calls_own: [false; _],
            copied_variables: OrderedSet::default(),
        }
    }

    #[inline]
    pub fn request(&mut self, helper: Helper) -> Js<'a> {
        self.counts[helper as usize] += 1;
        Js::Helper(helper)
    }

    fn release(&mut self, helper: Helper) {
        let count = &mut self.counts[helper as usize];
        *count = count.saturating_sub(1);
    }

    pub fn requested(&self) -> HelperSet {
        HelperSet(self.counts.map(|count| count > 0))
    }

    #[inline]
    pub fn call(&mut self, helper: Helper, arguments: &[Js<'a>]) -> Js<'a> {
        self.request(helper);
        Js::Call(helper, self.arena.slice(arguments))
    }

    /// The name of `helper`, which the module will declare.
    pub fn request_own(&mut self, helper: OwnHelper) -> Js<'a> {
        self.calls_own[helper as usize] = true;
        Js::Raw(helper.name())
    }

    pub fn requested_own(&self) -> impl Iterator<Item = OwnHelper> {
        OwnHelper::ALL.into_iter().filter(|&helper| self.calls_own[helper as usize])
    }

    pub fn vnode(&mut self, vnode: VNode<'a>) -> Js<'a> {
        self.request_creator(&vnode);
        if !vnode.directives.is_none() {
            self.request(Helper::WithDirectives);
        }
        Js::VNode(self.arena.alloc(vnode))
    }

    pub fn request_creator(&mut self, vnode: &VNode) {
        if vnode.is_block.get() {
            self.request(Helper::OpenBlock);
        }
        self.request(vnode.creator(self.on_server));
    }

    pub fn set_block(&mut self, vnode: &VNode, is_block: bool) {
        if vnode.is_block.get() {
            self.release(Helper::OpenBlock);
        }
        self.release(vnode.creator(self.on_server));
        vnode.is_block.set(is_block);
        self.request_creator(vnode);
    }

    /// A block without an element of its own, which maps to the start of `source`.
    pub fn fragment(&mut self, props: Js<'a>, children: Js<'a>, patch_flag: i32, source: &'a str) -> Js<'a> {
        let tag = self.request(Helper::Fragment);
        self.vnode(VNode {
            props: props.into(),
            children: children.into(),
            patch_flag: patch_flag.into(),
            is_block: true.into(),
            is_untracked: matches!(patch_flag, flags::KEYED_FRAGMENT | flags::UNKEYED_FRAGMENT),
            ..VNode::new(tag, source)
        })
    }
}
