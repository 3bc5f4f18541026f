//! The ids under which the main module imports its blocks: `App.vue?vue&type=style&index=0&lang.css`.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::blocks::Block;

/// What `encodeURIComponent` escapes.
const URI_COMPONENT: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'!')
    .remove(b'~')
    .remove(b'*')
    .remove(b'\'')
    .remove(b'(')
    .remove(b')');

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub block: Block<'a>,
    pub index: Option<usize>,
    /// The component id, where the block is compiled with its scope.
    pub scope: Option<&'a str>,
    /// The component id, where another component has the module of the same `src` file.
    pub owner: Option<&'a str>,
    /// The CSS is wanted as a string.
    pub is_inline: bool,
    /// The extension that picks the bundler's pipeline.
    pub lang: &'a str,
}

impl<'a> Request<'a> {
    pub fn new(block: Block<'a>, default_lang: &'a str) -> Self {
        let lang = block.get("lang").unwrap_or(default_lang);
        Self { block, index: None, scope: None, owner: None, is_inline: false, lang }
    }

    pub fn id(self, filename: &str) -> String {
        let src = self.block.get("src");
        let mut id = [src.unwrap_or(filename), "?vue&type=", self.block.element.tag].concat();
        if let Some(index) = self.index {
            id.extend(["&index=", &index.to_string()]);
        }
        if src.is_some() {
            id.extend(["&src=", self.scope.or(self.owner).unwrap_or("true")]);
        }
        if self.is_inline {
            id.push_str("&inline");
        }
        id.extend(self.scope.into_iter().flat_map(|scope| ["&scoped=", scope]));
        let is_reserved =
            |name| matches!(name, "generic" | "id" | "index" | "lang" | "module" | "scoped" | "src" | "type");
        push_attributes(&mut id, self.block.attributes().filter(|&(name, _)| !is_reserved(name)));
        let is_css_module = self.block.element.tag == "style" && self.block.has("module");
        id.extend([if is_css_module { "&lang.module." } else { "&lang." }, self.lang]);
        id
    }
}

/// Adds `&name=value` for each. An attribute without a value is `true`.
fn push_attributes<'a>(query: &mut String, attributes: impl IntoIterator<Item = (&'a str, Option<&'a str>)>) {
    for (name, value) in attributes {
        query.push('&');
        query.extend(utf8_percent_encode(name, URI_COMPONENT));
        query.push('=');
        query.extend(utf8_percent_encode(value.unwrap_or("true"), URI_COMPONENT));
    }
}
