//! The functions and components of Vue's runtime that the generated code imports.

macro_rules! helpers {
    ($($helper:ident $name:literal)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Helper { $($helper),* }

        impl Helper {
            pub const ALL: &[Self] = &[$(Self::$helper),*];

            /// The variable that it gets, unless that name is taken.
            pub fn variable(self) -> &'static str {
                match self {
                    Self::WithVaporKeys => "_withKeys",
                    Self::WithVaporModifiers => "_withModifiers",
                    _ => [$(concat!("_", $name)),*][self as usize],
                }
            }

            /// The name under which Vue exports it.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

helpers! {
    ApplyCheckboxModel "applyCheckboxModel"
    ApplyDynamicModel "applyDynamicModel"
    ApplyRadioModel "applyRadioModel"
    ApplySelectModel "applySelectModel"
    ApplyTextModel "applyTextModel"
    ApplyVShow "applyVShow"
    Camelize "camelize"
    Child "child"
    CreateAssetComponent "createAssetComponent"
    CreateComponent "createComponent"
    CreateComponentWithFallback "createComponentWithFallback"
    CreateDynamicComponent "createDynamicComponent"
    CreateFor "createFor"
    CreateForSlots "createForSlots"
    CreateIf "createIf"
    CreateInvoker "createInvoker"
    CreateKeyedFragment "createKeyedFragment"
    CreatePlainElement "createPlainElement"
    CreateSelector "createSelector"
    CreateSlot "createSlot"
    CreateTemplateRefSetter "createTemplateRefSetter"
    CurrentInstance "currentInstance"
    Delegate "delegate"
    DelegateEvents "delegateEvents"
    Extend "extend"
    GetDefaultValue "getDefaultValue"
    GetRestElement "getRestElement"
    Insert "insert"
    IsRef "isRef"
    KeepAlive "VaporKeepAlive"
    Next "next"
    NextTick "nextTick"
    NthChild "nthChild"
    On "on"
    OnBinding "onBinding"
    OnScopeDispose "onScopeDispose"
    ProxyRefs "proxyRefs"
    QueuePostFlushCb "queuePostFlushCb"
    RenderEffect "renderEffect"
    ResolveComponent "resolveComponent"
    ResolveDirective "resolveDirective"
    ResolveDynamicComponent "resolveDynamicComponent"
    SetAttr "setAttr"
    SetBlockKey "setBlockKey"
    SetClass "setClass"
    SetClassName "setClassName"
    SetDomProp "setDOMProp"
    SetDynamicEvents "setDynamicEvents"
    SetDynamicProps "setDynamicProps"
    SetElementText "setElementText"
    SetHtml "setHtml"
    SetInsertionState "setInsertionState"
    SetProp "setProp"
    SetStaticTemplateRef "setStaticTemplateRef"
    SetStyle "setStyle"
    SetTemplateRefBinding "setTemplateRefBinding"
    SetText "setText"
    SetValue "setValue"
    Suspense "Suspense"
    Teleport "VaporTeleport"
    Template "template"
    ToDisplayString "toDisplayString"
    ToHandlerKey "toHandlerKey"
    ToHandlers "toHandlers"
    Transition "VaporTransition"
    TransitionGroup "VaporTransitionGroup"
    Txt "txt"
    Unref "unref"
    WithKeys "withKeys"
    WithModifiers "withModifiers"
    WithOnce "withOnce"
    WithVaporDirectives "withVaporDirectives"
    WithVaporKeys "withVaporKeys"
    WithVaporModifiers "withVaporModifiers"
}

impl Helper {
    /// The built-in component that `tag` names. Vue's `isBuiltInComponent` knows `transition-group`, but not `keep-alive`.
    pub fn built_in(tag: &str) -> Option<Self> {
        let is = |tag: &str, name: &str| {
            let is_prefixed = tag.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("vapor"));
            tag[if is_prefixed { 5 } else { 0 }..].eq_ignore_ascii_case(name)
        };
        match tag.as_bytes().first()?.to_ascii_lowercase() {
            b's' => matches!(tag, "Suspense" | "suspense").then_some(Self::Suspense),
            b'k' | b't' | b'v' if is(tag, "teleport") => Some(Self::Teleport),
            b'k' | b't' | b'v' if is(tag, "keepalive") => Some(Self::KeepAlive),
            b't' | b'v' if is(tag, "transition") => Some(Self::Transition),
            b't' | b'v' if tag.len() > 14 && is(&tag.replace('-', ""), "transitiongroup") => {
                Some(Self::TransitionGroup)
            }
            _ => None,
        }
    }
}
