//! Vue's answers about HTML: each entry in which it departs from the [standards](super::standard), with the reason.
//!
//! We must follow, because the answers show in the output. A tag that Vue does not know is a component, and an
//! attribute that it does not know keeps its element out of static HTML.

use super::standard;

/// An HTML element, as Vue's `isHTMLTag` has it.
#[rustfmt::skip]
pub fn is_html_tag(name: &str) -> bool {
    match name {
        // Obsolete, and still an element to Vue.
        "param" => true,
        // Vue's own outlet.
        "slot" => false,
        // Newer than Vue's list.
        "search" | "selectedcontent" => false,
        _ => standard::is_html_tag(name),
    }
}

/// An SVG element, as Vue's `isSVGTag` has it.
#[rustfmt::skip]
pub fn is_svg_tag(name: &str) -> bool {
    match name {
        // Of SVG 1.1, and since removed.
        "color-profile" => true,
        // Of drafts of SVG 2, and since removed.
        "discard" | "hatch" | "hatchpath" | "mesh" | "meshgradient" | "meshpatch" | "meshrow" | "solidcolor"
        | "unknown" => true,
        // Vue counts them as HTML only.
        "a" | "script" | "style" => false,
        _ => standard::is_svg_tag(name),
    }
}

/// A MathML element, as Vue's `isMathMLTag` has it.
#[rustfmt::skip]
pub fn is_math_tag(name: &str) -> bool {
    match name {
        // A mistaken name for `mfrac`.
        "mfraction" => true,
        // Of the full MathML, which MathML Core leaves out.
        "maligngroup" | "malignmark" | "menclose" | "mfenced" | "mglyph" | "mlabeledtr" | "mlongdiv"
        | "mscarries" | "mscarry" | "msgroup" | "msline" | "msrow" | "mstack" | "none" => true,
        // Vue counts it as HTML only.
        "a" => false,
        _ => standard::is_math_tag(name),
    }
}

/// An element without content or end tag, as Vue's `isVoidTag` has it.
#[rustfmt::skip]
pub fn is_void_tag(name: &str) -> bool {
    match name {
        // Obsolete, but browsers still parse it so.
        "param" => true,
        _ => standard::is_void_tag(name),
    }
}

/// An attribute that counts by its presence, as Vue's `isBooleanAttr` has it.
#[rustfmt::skip]
pub fn is_boolean_attribute(name: &str) -> bool {
    match name {
        // Removed from HTML.
        "scoped" | "seamless" => true,
        // Of other standards: Picture-in-Picture, Remote Playback, and File and Directory Entries.
        "disablepictureinpicture" | "disableremoteplayback" | "webkitdirectory" => true,
        // Obsolete.
        "compact" | "declare" | "nohref" | "noresize" | "noshade" | "nowrap" | "truespeed" => false,
        // Newer than Vue's list.
        "alpha" | "headingreset" | "shadowrootclonable" | "shadowrootdelegatesfocus"
        | "shadowrootserializable" => false,
        _ => standard::is_boolean_attribute(name),
    }
}

/// An attribute of HTML elements, as Vue's `isKnownHtmlAttr` has it.
#[rustfmt::skip]
pub fn is_html_attribute(name: &str) -> bool {
    match name {
        // Of other standards: HTML Media Capture, and CSP Embedded Enforcement.
        "capture" | "csp" => true,
        // Removed from HTML, or never more than proposed.
        "buffered" | "challenge" | "contextmenu" | "dropzone" | "icon" | "importance" | "keytype"
        | "radiogroup" | "scoped" => true,
        // Obsolete.
        "alink" | "allowpaymentrequest" | "allowusermedia" | "archive" | "axis" | "cellpadding"
        | "cellspacing" | "char" | "charoff" | "classid" | "clear" | "codetype" | "compact" | "declare"
        | "face" | "frame" | "frameborder" | "hspace" | "link" | "longdesc" | "marginheight" | "marginwidth"
        | "nohref" | "noresize" | "noshade" | "nowrap" | "object" | "profile" | "prompt" | "rev" | "rules"
        | "scheme" | "scrolling" | "standby" | "text" | "typemustmatch" | "valign" | "valuetype" | "version"
        | "vlink" | "vspace" => false,
        // Current, and missing from Vue's list.
        "abbr" | "allowfullscreen" | "alpha" | "as" | "autocorrect" | "blocking" | "closedby" | "colorspace"
        | "command" | "commandfor" | "exportparts" | "fetchpriority" | "imagesizes" | "imagesrcset"
        | "inputmode" | "is" | "itemid" | "itemref" | "itemscope" | "itemtype" | "method" | "nomodule"
        | "nonce" | "part" | "playsinline" | "popover" | "popovertarget" | "popovertargetaction"
        | "shadowrootclonable" | "shadowrootcustomelementregistry" | "shadowrootdelegatesfocus"
        | "shadowrootmode" | "shadowrootserializable" | "writingsuggestions" => false,
        _ => standard::is_html_attribute(name),
    }
}

/// An attribute of SVG elements, as Vue's `isKnownSvgAttr` has it.
#[rustfmt::skip]
pub fn is_svg_attribute(name: &str) -> bool {
    match name {
        // Of SMIL's time manipulations.
        "decelerate" | "speed" => true,
        // Of CSS Transforms.
        "transform-origin" => true,
        // Vue has the DOM property in place of the attribute.
        "referrerPolicy" => true,
        // Of XML and XLink.
        "xlink:actuate" | "xlink:arcrole" | "xlink:href" | "xlink:role" | "xlink:show" | "xlink:title"
        | "xlink:type" | "xml:base" | "xml:lang" | "xml:space" | "xmlns" | "xmlns:xlink" => true,
        // See `referrerPolicy`.
        "referrerpolicy" => false,
        // Of SVG 1.1 or 2, and missing from Vue's list.
        "download" | "externalResourcesRequired" | "horiz-origin-y" | "playbackorder" | "side"
        | "text-overflow" | "timelinebegin" | "title" | "white-space" => false,
        // Of SVG Tiny 1.2, which browsers do not implement.
        "about" | "bandwidth" | "content" | "datatype" | "defaultAction" | "editable" | "event"
        | "focusHighlight" | "focusable" | "handler" | "initialVisibility" | "mediaCharacterEncoding"
        | "mediaContentEncodings" | "mediaSize" | "mediaTime" | "nav-down" | "nav-down-left"
        | "nav-down-right" | "nav-left" | "nav-next" | "nav-prev" | "nav-right" | "nav-up" | "nav-up-left"
        | "nav-up-right" | "observer" | "overlay" | "phase" | "playbackOrder" | "propagate" | "property"
        | "requiredFonts" | "requiredFormats" | "resource" | "rev" | "snapshotTime" | "syncBehavior"
        | "syncBehaviorDefault" | "syncMaster" | "syncTolerance" | "syncToleranceDefault" | "timelineBegin"
        | "transformBehavior" | "typeof" => false,
        _ => standard::is_svg_attribute(name),
    }
}

/// An attribute of MathML elements, as Vue's `isKnownMathMLAttr` has it.
#[rustfmt::skip]
pub fn is_math_attribute(name: &str) -> bool {
    match name {
        // Misspellings of `columnalign` and `largeop`.
        "columnsalign" | "largetop" => true,
        // Of XML and XLink.
        "xlink:href" | "xlink:show" | "xlink:type" | "xmlns" => true,
        // Not in MathML Core. Most are of the full MathML or its earlier versions.
        "align" | "alignmentscope" | "altimg" | "altimg-height" | "altimg-valign" | "altimg-width" | "bevelled"
        | "close" | "columnlines" | "denomalign" | "equalcolumns" | "equalrows" | "fence" | "fontstyle"
        | "fontweight" | "frame" | "framespacing" | "groupalign" | "href" | "indentalign" | "indentalignfirst"
        | "indentalignlast" | "indentshift" | "indentshiftfirst" | "indentshiftlast" | "indextype" | "justify"
        | "lquote" | "minlabelspacing" | "mode" | "other" | "overflow" | "position" | "rowalign" | "rowlines"
        | "rquote" | "scriptminsize" | "scriptsizemultiplier" | "separator" | "separators" | "shift" | "side"
        | "src" | "stackalign" | "subscriptshift" | "superscriptshift" | "widths" => true,
        // Missing from Vue's list.
        "arg" | "class" | "intent" | "linethickness" | "minsize" | "movablelimits" | "nonce" | "style"
        | "tabindex" => false,
        _ => standard::is_math_attribute(name),
    }
}

/// Whether Vue's `isValidHTMLNesting` expects `<parent><child>` to survive being parsed, which hydration depends on.
#[rustfmt::skip]
pub fn may_contain(parent: &str, child: &str) -> bool {
    match (parent, child) {
        // Vue misspells the name.
        ("head", "basefont" | "basefront") => child == "basefront",
        // The parser keeps these, but Vue allows only a table's own parts.
        ("colgroup" | "table" | "tbody" | "tfoot" | "thead" | "tr", "script" | "style" | "template") => false,
        // The parser keeps more, but Vue goes by the content models, and by those from before `<selectedcontent>`.
        ("select", _) => matches!(child, "hr" | "optgroup" | "option"),
        ("optgroup", _) => child == "option",
        ("option", _) => false,
        (_, "dd" | "dt") => matches!(parent, "div" | "dl" | "template"),
        (_, "figcaption") => matches!(parent, "figure" | "template"),
        (_, "summary") => matches!(parent, "details" | "template"),
        (_, "area") => matches!(parent, "map" | "template"),
        // Vue has no rule for these parents.
        ("math" | "nobr" | "noembed" | "noframes" | "plaintext" | "xmp", _) => may_contain("span", child),
        // Nor for these children, which are obsolete but for `<search>`.
        (_, "frame" | "frameset" | "listing" | "plaintext" | "search" | "xmp")
        | ("svg", "big" | "center" | "nobr" | "strike" | "tt") => standard::may_contain(parent, "abbr"),
        _ => standard::may_contain(parent, child),
    }
}
