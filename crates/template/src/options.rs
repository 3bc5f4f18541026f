//! What a caller can choose.

use rustc_hash::FxHashMap;
use vuelo_source::Vue;

/// How a template's text is read.
#[derive(Clone, Copy, Debug)]
pub struct ParseOptions<'a> {
    /// What opens and closes an interpolation. Neither may be empty.
    pub delimiters: (&'a str, &'a str),
    /// Keep whitespace between elements.
    pub preserve_whitespace: bool,
    /// Keep comments.
    pub comments: bool,
    /// Tags that are elements, although the platform does not define them.
    pub custom_elements: &'a [String],
    /// Read `a < b, c > (d)` as comparisons, and not as a call with type arguments.
    pub prefers_javascript: bool,
    /// Keep only the text of JavaScript, and find no fault in it. Such a tree can be shown, but not compiled.
    pub skips_code: bool,
    /// Keep Vue's mistakes about which names an expression declares, for a compile that makes no corrections.
    pub misjudges_scopes: bool,
    /// The version whose parser to follow.
    pub vue: Vue,
}

impl Default for ParseOptions<'_> {
    fn default() -> Self {
        Self {
            delimiters: ("{{", "}}"),
            preserve_whitespace: false,
            comments: true,
            custom_elements: &[],
            prefers_javascript: false,
            skips_code: false,
            misjudges_scopes: false,
            vue: Vue::default(),
        }
    }
}

/// Which attributes hold URLs that the bundler should resolve.
#[derive(Clone, Copy, Debug, Default)]
pub struct AssetUrls<'a> {
    /// Relative URLs are joined to this rather than imported.
    pub base: Option<&'a str>,
    /// Import `/a.png` and `a.png` too.
    pub include_absolute: bool,
    /// The attributes of each tag, or of `*`, in place of the standard ones.
    pub tags: Option<&'a FxHashMap<String, Vec<String>>>,
}

/// A `v-bind()` in a style block.
#[derive(Clone, Copy, Debug)]
pub struct CssVar<'a> {
    /// The variable's name, as a JavaScript string with its quotes.
    pub key: &'a str,
    /// The expression.
    pub expression: &'a str,
}
