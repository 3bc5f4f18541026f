//! Which elements a browser's parser would move out of their parent.

fn is_heading(tag: &str) -> bool {
    matches!(tag, "h1" | "h2" | "h3" | "h4" | "h5" | "h6")
}

/// Whether `<parent><child>` survives being parsed as HTML, which hydration depends on.
#[rustfmt::skip]
pub fn may_contain(parent: &str, child: &str) -> bool {
    match (parent, child) {
        ("template", _) => true,

        ("head", _) => matches!(
            child,
            "base" | "basefront" | "bgsound" | "link" | "meta" | "noframes" | "noscript" | "script" | "style"
            | "template" | "title"
        ),
        ("select", _) => matches!(child, "hr" | "optgroup" | "option"),
        ("optgroup", _) => child == "option",
        ("table", _) => matches!(child, "caption" | "colgroup" | "tbody" | "tfoot" | "thead"),
        ("tbody" | "tfoot" | "thead", _) => child == "tr",
        ("tr", _) => matches!(child, "td" | "th"),
        ("colgroup", _) => child == "col",
        ("iframe" | "option" | "script" | "style" | "textarea" | "title", _) => false,

        (_, "caption" | "col" | "colgroup" | "html" | "tbody" | "td" | "tfoot" | "th" | "thead" | "tr") => false,
        (_, "body" | "head") => parent == "html",
        (_, "dd" | "dt") => matches!(parent, "div" | "dl"),
        (_, "figcaption") => parent == "figure",
        (_, "summary") => parent == "details",
        (_, "area") => parent == "map",

        ("p" | "svg", "blockquote" | "div" | "dl" | "hr" | "li" | "menu" | "ol" | "p" | "pre" | "table" | "ul")
        | ("p", "address" | "article" | "aside" | "center" | "details" | "dialog" | "dir" | "fieldset" | "figure"
            | "footer" | "form" | "header" | "hgroup" | "main" | "nav" | "section")
        | ("svg", "b" | "br" | "code" | "em" | "embed" | "i" | "img" | "meta" | "ruby" | "s" | "small" | "span"
            | "strong" | "sub" | "sup" | "u" | "var") => false,
        (_, "a" | "button" | "form" | "li") => parent != child,
        _ => !(is_heading(child) && (is_heading(parent) || matches!(parent, "p" | "svg"))),
    }
}
