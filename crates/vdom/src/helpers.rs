//! The functions that generated code imports from Vue's runtime.

use vuelo_template::components::BuiltIn;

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
        self as u8 >= Self::SsrInterpolate as u8
    }

    /// The built-in component that `tag` names.
    pub fn built_in(tag: &str) -> Option<Self> {
        BuiltIn::of(tag).map(Self::from)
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

#[derive(Clone, Copy, Default)]
pub struct HelperSet(u64);

const _: () = assert!(Helper::ALL.len() <= u64::BITS as usize);

impl HelperSet {
    #[inline]
    pub fn add(&mut self, helper: Helper) {
        self.0 |= 1 << helper as u8;
    }

    pub fn has(self, helper: Helper) -> bool {
        self.0 & 1 << helper as u8 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Helper> + Clone {
        Helper::ALL.iter().copied().filter(move |&helper| self.has(helper))
    }
}
