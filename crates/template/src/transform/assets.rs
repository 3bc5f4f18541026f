//! `<img src="./a.png">` becomes `import _imports_0 from "./a.png"` and `<img :src="_imports_0">`.

use vuelo_source::text::{quoted, trim};

use super::Context;
use super::url::{self, Url};
use crate::AssetUrls;
use crate::ast::{self, Kind};
use crate::ir::{Constancy, Js, Prop};

/// Attributes that name a file, where `#name` is a subpath import and not a fragment.
fn names_file(tag: &str, attribute: &str) -> bool {
    matches!((tag, attribute), ("img" | "source" | "video", "src") | ("video", "poster"))
}

fn is_data(url: &str) -> bool {
    trim(url).get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

impl AssetUrls<'_> {
    fn covers(&self, tag: &str, attribute: &str) -> bool {
        match self.tags {
            Some(tags) => [tag, "*"].iter().filter_map(|&tag| tags.get(tag)).flatten().any(|name| name == attribute),
            None => names_file(tag, attribute) || matches!((tag, attribute), ("image" | "use", "href" | "xlink:href")),
        }
    }

    fn is_local(&self, url: &str) -> bool {
        let is_external = ["//", "http://", "https://"].iter().any(|start| url.starts_with(start));
        !is_external && !is_data(url) && (self.include_absolute || url.starts_with(['.', '~', '@', '#']))
    }
}

/// The URL and size of each image in a `srcset`.
fn candidates(srcset: &str) -> Vec<(String, String)> {
    let mut candidates: Vec<(String, String)> = Vec::new();
    let mut continues_data = false;
    for item in srcset.split(',') {
        // Vue takes these escapes for spaces, and real line breaks for part of the URL.
        let item = ["\\t", "\\n", "\\f", "\\r"].iter().fold(item.to_owned(), |item, escape| item.replace(escape, " "));
        let mut words = trim(&item).split(' ').filter(|word| !word.is_empty()).map(str::to_owned);
        let (mut url, size) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let starts_data = !continues_data && is_data(&url);
        if continues_data && let Some((head, _)) = candidates.pop() {
            url = format!("{head},{url}");
        }
        candidates.push((url, size));
        continues_data = starts_data;
    }
    candidates
}

impl<'a> Context<'a> {
    pub fn rewrite_asset_urls(&mut self, element: &ast::Element, props: &mut [Prop<'a>]) {
        let Some(urls) = self.options.asset_urls else { return };
        let tag = element.tag;
        if urls.tags.is_none() && !matches!(tag, "img" | "source" | "video" | "image" | "use") {
            return;
        }
        for prop in props.iter_mut().filter(|prop| prop.kind == Kind::Attribute && urls.covers(tag, prop.name)) {
            let Js::Text(text) = prop.value else { continue };
            let is_fragment = text == "#" || (text.starts_with('#') && !names_file(tag, prop.name));
            if !is_fragment && urls.is_local(text) {
                set_value(prop, self.asset(text, urls));
            }
        }
        for prop in props.iter_mut().filter(|prop| matches!(tag, "img" | "source") && prop.is_attribute("srcset")) {
            if let Some(value) = prop.value.as_text().and_then(|text| self.srcset(text, urls)) {
                set_value(prop, value);
            }
        }
    }

    fn asset(&mut self, text: &str, urls: AssetUrls) -> Js<'a> {
        let url = Url::parse(text);
        if let Some(base) = urls.base.filter(|_| text.starts_with('.')).map(Url::parse) {
            return Js::Text(self.arena.str(base.join(base.folder(), &(url.path + &url.hash))));
        }
        let code = self.import(&url);
        let value = self.arena.generated(code, Constancy::Literal);
        if url.path.is_empty() || url.hash.is_empty() || !self.options.hoist_static {
            return value;
        }
        match self
            .hoists
            .iter()
            .position(|hoisted| hoisted.as_simple_code().is_some_and(|known| known.pieces == [code]))
        {
            Some(index) => self.arena.generated(self.arena.numbered("_hoisted_", index + 1), Constancy::Literal),
            None => self.hoist(value, Constancy::Cacheable),
        }
    }

    /// Imports the file, and returns the code for its URL.
    fn import(&mut self, url: &Url) -> &'a str {
        let (file, fragment) = if url.path.is_empty() { (&url.hash, "") } else { (&url.path, url.hash.as_str()) };
        if file.is_empty() {
            return "''";
        }
        let (index, _) = self.imports.insert_full(self.arena.0.alloc_str(&url::decode(file)), ());
        let variable = self.arena.numbered("_imports_", index);
        if fragment.is_empty() { variable } else { self.arena.concat([variable, " + ", &quoted(fragment)]) }
    }

    fn srcset(&mut self, text: &str, urls: AssetUrls) -> Option<Js<'a>> {
        let is_local = |url: &str| !url.is_empty() && urls.is_local(url);
        let mut images = Some(candidates(text)).filter(|images| images.iter().any(|(url, _)| is_local(url)))?;
        if let Some(written) = urls.base {
            let base = Url::parse(written);
            let folder = if base.origin.is_empty() { url::split_suffix(written).0 } else { base.folder() };
            let needs_imports = images.iter().any(|(url, _)| !url.starts_with('.') && is_local(url));
            for (url, _) in images.iter_mut().filter(|(url, _)| url.starts_with('.')) {
                *url = base.join(folder, url);
            }
            if !needs_imports {
                let items =
                    images.into_iter().map(|(url, size)| if size.is_empty() { url } else { format!("{url} {size}") });
                return Some(Js::Text(self.arena.str(items.collect::<Vec<_>>().join(", "))));
            }
        }
        let mut operands = Vec::new();
        for (index, (url, size)) in images.iter().enumerate() {
            operands.push(if is_local(url) { self.import(&Url::parse(url)).to_owned() } else { quoted(url) });
            let after =
                [if size.is_empty() { "" } else { " " }, size, if index + 1 < images.len() { ", " } else { "" }]
                    .concat();
            operands.extend((!after.is_empty()).then(|| quoted(&after)));
        }
        let value = self.arena.joined(&[Js::Raw(self.arena.str(operands.join(" + ")))]);
        Some(if self.options.hoist_static { self.hoist(value, Constancy::Literal) } else { value })
    }
}

fn set_value<'a>(prop: &mut Prop<'a>, value: Js<'a>) {
    match value {
        Js::Text(_) => prop.value = value,
        _ => *prop = Prop::binding(Js::Text(prop.name), value, prop.span),
    }
}
