//! Which elements a browser's parser keeps inside which.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#tree-construction>

/// Whether `<parent><child>` comes out of the parser as it went in.
#[rustfmt::skip]
pub fn may_contain(parent: &str, child: &str) -> bool {
    let stays_in_table = matches!(child, "script" | "style" | "template");
    match (parent, child) {
        ("template", _) => true,
        ("html", "body" | "head") => true,
        ("head", _) => belongs_in_head(child),
        ("table", _) => matches!(child, "caption" | "colgroup" | "tbody" | "tfoot" | "thead") || stays_in_table,
        ("tbody" | "tfoot" | "thead", _) => child == "tr" || stays_in_table,
        ("tr", _) => matches!(child, "td" | "th") || stays_in_table,
        ("colgroup", _) => matches!(child, "col" | "template"),
        _ if holds_only_text(parent) || is_ignored_in_body(child) => false,
        ("p", _) => !closes_paragraph(child),
        ("math" | "svg", _) => !leaves_foreign_content(child),
        // Each of these ends an open element of its kind, or is ignored inside one.
        ("dd" | "dt", "dd" | "dt") => false,
        (_, "a" | "button" | "form" | "li" | "nobr" | "option") => parent != child,
        _ => !(is_heading(parent) && is_heading(child)),
    }
}

fn is_heading(name: &str) -> bool {
    matches!(name, "h1" | "h2" | "h3" | "h4" | "h5" | "h6")
}

/// The start tags that the "in head" insertion mode inserts.
#[rustfmt::skip]
fn belongs_in_head(name: &str) -> bool {
    matches!(
        name,
        "base" | "basefont" | "bgsound" | "link" | "meta" | "noframes" | "noscript" | "script" | "style" | "template"
        | "title"
    )
}

/// The start tags that switch the tokenizer to RCDATA, raw text, script data or plain text.
#[rustfmt::skip]
pub fn holds_only_text(name: &str) -> bool {
    matches!(
        name,
        "iframe" | "noembed" | "noframes" | "plaintext" | "script" | "style" | "textarea" | "title" | "xmp"
    )
}

/// The start tags for which the "in body" insertion mode inserts nothing.
#[rustfmt::skip]
fn is_ignored_in_body(name: &str) -> bool {
    matches!(
        name,
        "body" | "caption" | "col" | "colgroup" | "frame" | "frameset" | "head" | "html" | "tbody" | "td" | "tfoot"
        | "th" | "thead" | "tr"
    )
}

/// The start tags at which the "in body" insertion mode closes a `p` element.
#[rustfmt::skip]
pub fn closes_paragraph(name: &str) -> bool {
    matches!(
        name,
        "address" | "article" | "aside" | "blockquote" | "center" | "dd" | "details" | "dialog" | "dir" | "div" | "dl"
        | "dt" | "fieldset" | "figcaption" | "figure" | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6"
        | "header" | "hgroup" | "hr" | "li" | "listing" | "main" | "menu" | "nav" | "ol" | "p" | "plaintext" | "pre"
        | "search" | "section" | "summary" | "table" | "ul" | "xmp"
    )
}

/// The start tags at which the rules for foreign content go back to HTML.
#[rustfmt::skip]
pub fn leaves_foreign_content(name: &str) -> bool {
    matches!(
        name,
        "b" | "big" | "blockquote" | "body" | "br" | "center" | "code" | "dd" | "div" | "dl" | "dt" | "em" | "embed"
        | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "head" | "hr" | "i" | "img" | "li" | "listing" | "menu" | "meta"
        | "nobr" | "ol" | "p" | "pre" | "ruby" | "s" | "small" | "span" | "strike" | "strong" | "sub" | "sup" | "table"
        | "tt" | "u" | "ul" | "var"
    )
}

/// The HTML elements past which the parser does not look for an open `a`, `button`, `p` or the like.
#[rustfmt::skip]
pub fn ends_scope(name: &str) -> bool {
    matches!(name, "applet" | "caption" | "marquee" | "object" | "table" | "td" | "template" | "th")
}

/// The "special" elements that can hold others, but for the three through which a list item ends an open one.
#[rustfmt::skip]
pub fn shields_list_item(name: &str) -> bool {
    !matches!(name, "address" | "dialog" | "div" | "p")
        && (closes_paragraph(name) || ends_scope(name) || matches!(name, "button" | "noscript" | "select"))
}

/// The elements that "generate implied end tags" closes.
#[rustfmt::skip]
pub fn has_implied_end(name: &str) -> bool {
    matches!(name, "dd" | "dt" | "li" | "optgroup" | "option" | "p" | "rb" | "rp" | "rt" | "rtc")
}
