//! Facts about HTML.

mod closing;
mod departures;
mod reparsing;
mod standard;
pub mod style;

use std::borrow::Cow;

pub use closing::end_tag_closes;
pub use departures::*;
pub use reparsing::first_rearranged;

/// Whether the platform, not a component, stands behind `tag`.
pub fn is_native_tag(tag: &str) -> bool {
    is_html_tag(tag) || is_svg_tag(tag) || is_math_tag(tag)
}

/// Whether `text` holds nothing but HTML's whitespace.
pub fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_whitespace())
}

/// Whether a browser would decode some of `value`, were it written as it is into an attribute.
#[inline]
pub fn has_reference(value: &str) -> bool {
    value.contains('&') && htmlize::unescape_attribute(value) != value
}

/// Escapes text or an attribute value, with the entities that Vue's runtime uses.
pub fn escape(text: &str) -> Cow<'_, str> {
    let entity = |byte| match byte {
        b'"' => Some("&quot;"),
        b'&' => Some("&amp;"),
        b'\'' => Some("&#39;"),
        b'<' => Some("&lt;"),
        b'>' => Some("&gt;"),
        _ => None,
    };
    let mut escaped = String::new();
    let mut copied = 0;
    for (at, entity) in text.bytes().enumerate().filter_map(|(at, byte)| Some((at, entity(byte)?))) {
        escaped.extend([&text[copied..at], entity]);
        copied = at + 1;
    }
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(escaped + &text[copied..]) }
}
