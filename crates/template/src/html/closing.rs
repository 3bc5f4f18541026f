//! Which open elements an end tag closes besides its own.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody>

use super::standard::{closes_paragraph, ends_scope, has_implied_end, shields_list_item};
use crate::ast::{Element, Namespace};

/// Whether the end tag of `outer` closes `inner`, a descendant that is still open, and so `outer` itself.
pub fn end_tag_closes(outer: &Element, inner: &Element) -> bool {
    match (outer.namespace, inner.namespace, outer.tag) {
        (Namespace::Svg | Namespace::Math, ..) => inner.namespace != Namespace::Html,
        (.., "caption" | "table" | "tbody" | "td" | "tfoot" | "th" | "thead" | "tr") => true,
        // `</form>` takes only the form off the stack.
        (.., "form") => has_implied_end(inner.tag),
        (_, Namespace::Svg, _) => !matches!(inner.tag, "desc" | "foreignObject" | "title"),
        (_, Namespace::Math, _) => !matches!(inner.tag, "annotation-xml" | "mi" | "mn" | "mo" | "ms" | "mtext"),
        _ if ends_scope(inner.tag) => false,
        (.., "li") => !matches!(inner.tag, "ol" | "ul"),
        (.., tag) => {
            closes_paragraph(tag) || ends_scope(tag) || matches!(tag, "button" | "select") || !is_special(inner.tag)
        }
    }
}

/// The elements at which "any other end tag" stops looking.
fn is_special(tag: &str) -> bool {
    shields_list_item(tag) || matches!(tag, "address" | "div" | "p")
}
