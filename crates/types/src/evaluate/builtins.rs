//! The names of TypeScript's `lib` files, which are not read.

use super::names::prelude;
use crate::runtime;

/// Whether TypeScript itself declares `name`. A project's `interface Window {}` only adds to such a type, so it is not
/// looked for. These are the names that props often have: any other costs one search of the project.
#[rustfmt::skip]
pub fn is_builtin(name: &str) -> bool {
    let stem = name.strip_suffix("Constructor").or_else(|| name.strip_suffix("EventMap")).unwrap_or(name);
    let is_element = (stem.starts_with("HTML") || stem.starts_with("SVG")) && stem.ends_with("Element");
    let is_event = matches!(
        stem.strip_suffix("Event"),
        Some(
            "" | "Animation" | "Clipboard" | "Composition" | "Custom" | "Drag" | "Error" | "Focus" | "Input"
            | "Keyboard" | "Message" | "Mouse" | "Pointer" | "Progress" | "Submit" | "Touch" | "Transition" | "UI"
            | "Wheel"
        )
    );
    let is_of_language = matches!(
        stem,
        "ArrayBuffer" | "ArrayLike" | "AsyncIterable" | "BigInt" | "CallableFunction" | "Capitalize" | "Float32Array"
        | "Generator" | "Intl" | "Iterable" | "Iterator" | "Lowercase" | "NewableFunction" | "RegExp" | "ThisType"
        | "Uint8Array" | "Uncapitalize" | "Uppercase" | "WeakRef"
    );
    let is_of_dom = matches!(
        stem,
        "AbortController" | "AbortSignal" | "Blob" | "CSSStyleDeclaration" | "DOMRect" | "DataTransfer" | "Document"
        | "DocumentFragment" | "Element" | "EventTarget" | "File" | "FileList" | "FormData" | "HTMLElementTagNameMap"
        | "Headers" | "MediaStream" | "Node" | "Request" | "RequestInit" | "Response" | "ScrollBehavior" | "ShadowRoot"
        | "Storage" | "URL" | "URLSearchParams" | "ValidityState" | "Window" | "XMLHttpRequest"
    );
    is_element || is_event || is_of_language || is_of_dom
        || runtime::of_class(stem).is_some()
        || prelude().scopes[0].symbols.contains_key(stem)
}
