//! The attributes of each standard, but for event handlers, `data-*`, ARIA and those in an XML namespace.

/// It counts by its presence: those that the HTML Standard's IDL reflects as a `boolean` (from `@webref/idl` 3.85.0),
/// and `async` and `itemscope`, which it does not reflect in that way.
#[rustfmt::skip]
pub fn is_boolean_attribute(name: &str) -> bool {
    matches!(
        name,
        "allowfullscreen" | "alpha" | "async" | "autofocus" | "autoplay" | "checked" | "compact" | "controls"
        | "declare" | "default" | "defer" | "disabled" | "formnovalidate" | "headingreset" | "inert" | "ismap"
        | "itemscope" | "loop" | "multiple" | "muted" | "nohref" | "nomodule" | "noresize" | "noshade" | "novalidate"
        | "nowrap" | "open" | "playsinline" | "readonly" | "required" | "reversed" | "selected" | "shadowrootclonable"
        | "shadowrootdelegatesfocus" | "shadowrootserializable" | "truespeed"
    )
}

/// In the index of the HTML Standard or of HTML 4, as Titus Wormer's `html-element-attributes` 3.5.0 gathers them.
#[rustfmt::skip]
pub fn is_html_attribute(name: &str) -> bool {
    matches!(
        name,
        "abbr" | "accept" | "accept-charset" | "accesskey" | "action" | "align" | "alink" | "allow" | "allowfullscreen"
        | "allowpaymentrequest" | "allowusermedia" | "alpha" | "alt" | "archive" | "as" | "async" | "autocapitalize"
        | "autocomplete" | "autocorrect" | "autofocus" | "autoplay" | "axis" | "background" | "bgcolor" | "blocking"
        | "border" | "cellpadding" | "cellspacing" | "char" | "charoff" | "charset" | "checked" | "cite" | "class"
        | "classid" | "clear" | "closedby" | "code" | "codebase" | "codetype" | "color" | "colorspace" | "cols"
        | "colspan" | "command" | "commandfor" | "compact" | "content" | "contenteditable" | "controls" | "coords"
        | "crossorigin" | "data" | "datetime" | "declare" | "decoding" | "default" | "defer" | "dir" | "dirname"
        | "disabled" | "download" | "draggable" | "enctype" | "enterkeyhint" | "exportparts" | "face" | "fetchpriority"
        | "for" | "form" | "formaction" | "formenctype" | "formmethod" | "formnovalidate" | "formtarget" | "frame"
        | "frameborder" | "headers" | "height" | "hidden" | "high" | "href" | "hreflang" | "hspace" | "http-equiv"
        | "id" | "imagesizes" | "imagesrcset" | "inert" | "inputmode" | "integrity" | "is" | "ismap" | "itemid"
        | "itemprop" | "itemref" | "itemscope" | "itemtype" | "kind" | "label" | "lang" | "language" | "link" | "list"
        | "loading" | "longdesc" | "loop" | "low" | "manifest" | "marginheight" | "marginwidth" | "max" | "maxlength"
        | "media" | "method" | "min" | "minlength" | "multiple" | "muted" | "name" | "nohref" | "nomodule" | "nonce"
        | "noresize" | "noshade" | "novalidate" | "nowrap" | "object" | "open" | "optimum" | "part" | "pattern" | "ping"
        | "placeholder" | "playsinline" | "popover" | "popovertarget" | "popovertargetaction" | "poster" | "preload"
        | "profile" | "prompt" | "readonly" | "referrerpolicy" | "rel" | "required" | "rev" | "reversed" | "rows"
        | "rowspan" | "rules" | "sandbox" | "scheme" | "scope" | "scrolling" | "selected" | "shadowrootclonable"
        | "shadowrootcustomelementregistry" | "shadowrootdelegatesfocus" | "shadowrootmode" | "shadowrootserializable"
        | "shape" | "size" | "sizes" | "slot" | "span" | "spellcheck" | "src" | "srcdoc" | "srclang" | "srcset"
        | "standby" | "start" | "step" | "style" | "summary" | "tabindex" | "target" | "text" | "title" | "translate"
        | "type" | "typemustmatch" | "usemap" | "valign" | "value" | "valuetype" | "version" | "vlink" | "vspace"
        | "width" | "wrap" | "writingsuggestions"
    )
}

/// In the index of SVG 1.1, Tiny 1.2 or 2, as Titus Wormer's `svg-element-attributes` 2.2.0 gathers them.
#[rustfmt::skip]
pub fn is_svg_attribute(name: &str) -> bool {
    matches!(
        name,
        "about" | "accent-height" | "accumulate" | "additive" | "alignment-baseline" | "alphabetic" | "amplitude"
        | "arabic-form" | "ascent" | "attributeName" | "attributeType" | "azimuth" | "bandwidth" | "baseFrequency"
        | "baseProfile" | "baseline-shift" | "bbox" | "begin" | "bias" | "by" | "calcMode" | "cap-height" | "class"
        | "clip" | "clip-path" | "clip-rule" | "clipPathUnits" | "color" | "color-interpolation"
        | "color-interpolation-filters" | "color-profile" | "color-rendering" | "content" | "contentScriptType"
        | "contentStyleType" | "crossorigin" | "cursor" | "cx" | "cy" | "d" | "datatype" | "defaultAction" | "descent"
        | "diffuseConstant" | "direction" | "display" | "divisor" | "dominant-baseline" | "download" | "dur" | "dx"
        | "dy" | "edgeMode" | "editable" | "elevation" | "enable-background" | "end" | "event" | "exponent"
        | "externalResourcesRequired" | "fill" | "fill-opacity" | "fill-rule" | "filter" | "filterRes" | "filterUnits"
        | "flood-color" | "flood-opacity" | "focusHighlight" | "focusable" | "font-family" | "font-size"
        | "font-size-adjust" | "font-stretch" | "font-style" | "font-variant" | "font-weight" | "format" | "fr" | "from"
        | "fx" | "fy" | "g1" | "g2" | "glyph-name" | "glyph-orientation-horizontal" | "glyph-orientation-vertical"
        | "glyphRef" | "gradientTransform" | "gradientUnits" | "handler" | "hanging" | "height" | "horiz-adv-x"
        | "horiz-origin-x" | "horiz-origin-y" | "href" | "hreflang" | "id" | "ideographic" | "image-rendering" | "in"
        | "in2" | "initialVisibility" | "intercept" | "k" | "k1" | "k2" | "k3" | "k4" | "kernelMatrix"
        | "kernelUnitLength" | "kerning" | "keyPoints" | "keySplines" | "keyTimes" | "lang" | "lengthAdjust"
        | "letter-spacing" | "lighting-color" | "limitingConeAngle" | "local" | "marker-end" | "marker-mid"
        | "marker-start" | "markerHeight" | "markerUnits" | "markerWidth" | "mask" | "maskContentUnits" | "maskUnits"
        | "mathematical" | "max" | "media" | "mediaCharacterEncoding" | "mediaContentEncodings" | "mediaSize"
        | "mediaTime" | "method" | "min" | "mode" | "name" | "nav-down" | "nav-down-left" | "nav-down-right"
        | "nav-left" | "nav-next" | "nav-prev" | "nav-right" | "nav-up" | "nav-up-left" | "nav-up-right" | "numOctaves"
        | "observer" | "offset" | "opacity" | "operator" | "order" | "orient" | "orientation" | "origin" | "overflow"
        | "overlay" | "overline-position" | "overline-thickness" | "paint-order" | "panose-1" | "path" | "pathLength"
        | "patternContentUnits" | "patternTransform" | "patternUnits" | "phase" | "ping" | "playbackOrder"
        | "playbackorder" | "pointer-events" | "points" | "pointsAtX" | "pointsAtY" | "pointsAtZ" | "preserveAlpha"
        | "preserveAspectRatio" | "primitiveUnits" | "propagate" | "property" | "r" | "radius" | "refX" | "refY"
        | "referrerpolicy" | "rel" | "rendering-intent" | "repeatCount" | "repeatDur" | "requiredExtensions"
        | "requiredFeatures" | "requiredFonts" | "requiredFormats" | "resource" | "restart" | "result" | "rev"
        | "rotate" | "rx" | "ry" | "scale" | "seed" | "shape-rendering" | "side" | "slope" | "snapshotTime" | "spacing"
        | "specularConstant" | "specularExponent" | "spreadMethod" | "startOffset" | "stdDeviation" | "stemh" | "stemv"
        | "stitchTiles" | "stop-color" | "stop-opacity" | "strikethrough-position" | "strikethrough-thickness"
        | "string" | "stroke" | "stroke-dasharray" | "stroke-dashoffset" | "stroke-linecap" | "stroke-linejoin"
        | "stroke-miterlimit" | "stroke-opacity" | "stroke-width" | "style" | "surfaceScale" | "syncBehavior"
        | "syncBehaviorDefault" | "syncMaster" | "syncTolerance" | "syncToleranceDefault" | "systemLanguage"
        | "tabindex" | "tableValues" | "target" | "targetX" | "targetY" | "text-anchor" | "text-decoration"
        | "text-overflow" | "text-rendering" | "textLength" | "timelineBegin" | "timelinebegin" | "title" | "to"
        | "transform" | "transformBehavior" | "type" | "typeof" | "u1" | "u2" | "underline-position"
        | "underline-thickness" | "unicode" | "unicode-bidi" | "unicode-range" | "units-per-em" | "v-alphabetic"
        | "v-hanging" | "v-ideographic" | "v-mathematical" | "values" | "vector-effect" | "version" | "vert-adv-y"
        | "vert-origin-x" | "vert-origin-y" | "viewBox" | "viewTarget" | "visibility" | "white-space" | "width"
        | "widths" | "word-spacing" | "writing-mode" | "x" | "x-height" | "x1" | "x2" | "xChannelSelector" | "y" | "y1"
        | "y2" | "yChannelSelector" | "z" | "zoomAndPan"
    )
}

/// In the W3C's schema for MathML Core, `mathml4-core.rnc`.
#[rustfmt::skip]
pub fn is_math_attribute(name: &str) -> bool {
    matches!(
        name,
        "accent" | "accentunder" | "actiontype" | "alttext" | "arg" | "class" | "columnspan" | "depth" | "dir"
        | "display" | "displaystyle" | "encoding" | "form" | "height" | "id" | "intent" | "largeop" | "linethickness"
        | "lspace" | "mathbackground" | "mathcolor" | "mathsize" | "mathvariant" | "maxsize" | "minsize"
        | "movablelimits" | "nonce" | "rowspan" | "rspace" | "scriptlevel" | "selection" | "stretchy" | "style"
        | "symmetric" | "tabindex" | "voffset" | "width"
    )
}
