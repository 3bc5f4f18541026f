//! `<img src="./a.png">` becomes `import _imports_0 from "./a.png"` and `<img :src="_imports_0">`.

mod srcset;
mod url;

use vuelo_source::text::{quoted, trim};

use self::url::Url;
use crate::{Arena, AssetUrls, OrderedSet};

/// The paths of the files that a template imports. That at index 0 is bound to `_imports_0`.
pub type Imports<'a> = OrderedSet<&'a str>;

/// The URL of an imported file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileUrl<'a> {
    /// Its index among the [`Imports`]. An empty URL has none.
    pub import: Option<usize>,
    /// What follows it, from the `#` on.
    pub fragment: &'a str,
}

impl<'a> FileUrl<'a> {
    fn import(url: &Url, arena: Arena<'a>, imports: &mut Imports<'a>) -> Self {
        let (file, fragment) = if url.path.is_empty() { (&url.hash, "") } else { (&url.path, url.hash.as_str()) };
        let import = (!file.is_empty()).then(|| imports.insert_full(arena.0.alloc_str(&url::decode(file))).0);
        Self { import, fragment: arena.0.alloc_str(fragment) }
    }

    /// The JavaScript that gives the URL.
    pub fn code(self, arena: Arena<'a>) -> &'a str {
        let Some(index) = self.import else { return "''" };
        let variable = arena.numbered("_imports_", index);
        if self.fragment.is_empty() { variable } else { arena.concat([variable, " + ", &quoted(self.fragment)]) }
    }
}

/// What an attribute's value becomes.
#[derive(Clone, Copy, Debug)]
pub enum Asset<'a> {
    /// Other text, since it was joined to the base.
    Text(&'a str),
    /// A file's URL.
    File(FileUrl<'a>),
    /// The JavaScript that adds up a `srcset`.
    Srcset(&'a str),
}

/// Attributes that name a file, where `#name` is a subpath import and not a fragment.
fn names_file(tag: &str, attribute: &str) -> bool {
    matches!((tag, attribute), ("img" | "source" | "video", "src") | ("video", "poster"))
}

pub(crate) fn is_data(url: &str) -> bool {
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

impl AssetUrls<'_> {
    /// Whether any attribute of `tag` may be rewritten.
    #[inline]
    pub fn applies_to(&self, tag: &str) -> bool {
        self.tags.is_some() || matches!(tag, "img" | "source" | "video" | "image" | "use")
    }

    /// What becomes of `<tag attribute="text">`, if it holds one URL. Vue imports these before any `srcset` of the tag.
    pub fn url<'a>(
        &self,
        (tag, attribute): (&str, &str),
        text: &str,
        arena: Arena<'a>,
        imports: &mut Imports<'a>,
    ) -> Option<Asset<'a>> {
        let is_fragment = text == "#" || (text.starts_with('#') && !names_file(tag, attribute));
        if !self.covers(tag, attribute) || is_fragment || !self.is_local(text) {
            return None;
        }
        let url = Url::parse(text);
        Some(match self.base.filter(|_| text.starts_with('.')).map(Url::parse) {
            Some(base) => Asset::Text(arena.str(base.join(base.folder(), &(url.path + &url.hash)))),
            None => Asset::File(FileUrl::import(&url, arena, imports)),
        })
    }

    /// What becomes of `<tag attribute="text">`, if it is a `srcset`. Where Vue misreads it, `corrects` is asked.
    pub fn srcset<'a>(
        &self,
        place: (&str, &str),
        text: &str,
        corrects: impl FnOnce() -> bool,
        arena: Arena<'a>,
        imports: &mut Imports<'a>,
    ) -> Option<Asset<'a>> {
        if !matches!(place, ("img" | "source", "srcset")) {
            return None;
        }
        let is_local = |url: &str| !url.is_empty() && self.is_local(url);
        let has_local = |images: &[srcset::Image]| images.iter().any(|(url, _)| is_local(url));
        let mut images = srcset::images_in_vue(text);
        let meant = srcset::images(text);
        let is_misread = !images.iter().filter(|(url, _)| !url.is_empty()).eq(&meant);
        if is_misread && (has_local(&images) || has_local(&meant)) && corrects() {
            images = meant;
        }
        if !has_local(&images) {
            return None;
        }
        if let Some(written) = self.base {
            let base = Url::parse(written);
            let folder = if base.origin.is_empty() { url::split_suffix(written).0 } else { base.folder() };
            let needs_imports = images.iter().any(|(url, _)| !url.starts_with('.') && is_local(url));
            for (url, _) in images.iter_mut().filter(|(url, _)| url.starts_with('.')) {
                *url = base.join(folder, url);
            }
            if !needs_imports {
                let items =
                    images.into_iter().map(|(url, size)| if size.is_empty() { url } else { format!("{url} {size}") });
                return Some(Asset::Text(arena.str(items.collect::<Vec<_>>().join(", "))));
            }
        }
        let mut operands = Vec::new();
        for (index, (url, size)) in images.iter().enumerate() {
            operands.push(match is_local(url) {
                true => FileUrl::import(&Url::parse(url), arena, imports).code(arena).to_owned(),
                false => quoted(url),
            });
            let after =
                [if size.is_empty() { "" } else { " " }, size, if index + 1 < images.len() { ", " } else { "" }]
                    .concat();
            operands.extend((!after.is_empty()).then(|| quoted(&after)));
        }
        Some(Asset::Srcset(arena.str(operands.join(" + "))))
    }
}
