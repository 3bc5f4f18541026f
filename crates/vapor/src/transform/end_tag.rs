//! `<div><p>a</p><p>b</p></div>` is written `<div><p>a</p><p>b`: the parser closes what is left open.

use vuelo_template::ast::Element;
use vuelo_template::html::{end_tag_closes, is_void_tag};

use super::place::Place;

/// An ancestor that writes its end tag, which must not be taken for that of a descendant left open.
pub struct Closed<'p> {
    element: &'p Element<'p>,
    /// Whether it or one further out is inline, so that its end tag does not close a block inside it.
    in_inline: bool,
    outer: Option<&'p Closed<'p>>,
}

impl<'p> Closed<'p> {
    pub fn new(element: &'p Element<'p>, outer: Option<&'p Self>) -> Self {
        Self { element, in_inline: is_inline(element.tag) || outer.is_some_and(|outer| outer.in_inline), outer }
    }

    /// Whether its end tag would fail to close a `tag` that is still open inside it.
    fn leaves_open(&self, tag: &str) -> bool {
        let is_shadowed =
            || std::iter::successors(Some(self), |closed| closed.outer).any(|closed| closed.element.tag == tag);
        outlives_parent_end_tag(tag) || is_formatting(tag) || (self.in_inline && is_block(tag)) || is_shadowed()
    }
}

pub fn is_needed(tag: &str, place: Place) -> bool {
    if place.is_top || is_void_tag(tag) {
        false
    } else if !place.is_last || place.closed.is_some_and(|closed| closed.leaves_open(tag)) {
        true
    } else {
        !place.is_rightmost && (outlives_parent_end_tag(tag) || is_formatting(tag) || tag == place.holder.tag())
    }
}

/// Whether a browser needs an end tag that [`is_needed`] spares. Vue's `canOmitEndTag` goes by short lists of tags,
/// and writes `<form><div>a</div></form><p />` as `<form><div>a</form><p>`, which puts the `<p>` into the `<div>`.
pub fn is_missed(element: &Element, place: Place, source: &str) -> bool {
    let Some(closed) = place.closed.filter(|_| !place.is_rightmost && !is_void_tag(element.tag)) else { return false };
    // Until it meets `</form>`, the parser ignores every other `<form>`.
    let hides_form =
        || element.tag == "form" && source.get(element.span.end as usize..).is_some_and(|rest| rest.contains("<form"));
    !end_tag_closes(closed.element, element) || hides_form()
}

/// An element that its parent's end tag does not close, since it is a scope of its own or holds raw text.
#[rustfmt::skip]
fn outlives_parent_end_tag(tag: &str) -> bool {
    matches!(
        tag,
        "button" | "fieldset" | "iframe" | "noscript" | "object" | "script" | "select" | "style" | "table" | "template"
        | "textarea" | "title"
    )
}

/// An element that the parser opens again after its parent: <https://html.spec.whatwg.org/multipage/parsing.html#formatting>
#[rustfmt::skip]
fn is_formatting(tag: &str) -> bool {
    matches!(
        tag,
        "a" | "b" | "big" | "code" | "em" | "font" | "i" | "nobr" | "s" | "small" | "strike" | "strong" | "tt" | "u"
    )
}

#[rustfmt::skip]
fn is_inline(tag: &str) -> bool {
    (is_formatting(tag) && !matches!(tag, "font" | "nobr" | "strike")) || matches!(
        tag,
        "abbr" | "acronym" | "bdi" | "bdo" | "button" | "canvas" | "cite" | "data" | "datalist" | "del" | "dfn"
        | "iframe" | "ins" | "kbd" | "label" | "map" | "mark" | "meter" | "noscript" | "object" | "output" | "picture"
        | "progress" | "q" | "ruby" | "samp" | "script" | "select" | "span" | "sub" | "sup" | "svg" | "textarea"
        | "time" | "var" | "video"
    )
}

#[rustfmt::skip]
fn is_block(tag: &str) -> bool {
    matches!(
        tag,
        "address" | "article" | "aside" | "blockquote" | "dd" | "details" | "dialog" | "div" | "dl" | "dt" | "fieldset"
        | "figcaption" | "figure" | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "header" | "hgroup"
        | "li" | "main" | "menu" | "nav" | "ol" | "p" | "pre" | "section" | "table" | "ul"
    )
}
