//! `<img src="./a.png">` becomes `<img :src="_imports_0">`.

use vuelo_template::assets::Asset;
use vuelo_template::ast::{self, Kind};

use super::Context;
use crate::ir::{Build, Constancy, Js, Origin, Prop};

impl<'a> Context<'a> {
    pub fn rewrite_asset_urls(&mut self, element: &ast::Element, props: &mut [Prop<'a>]) {
        let Some(urls) = self.options.asset_urls.filter(|urls| urls.applies_to(element.tag)) else { return };
        for rewrite in [vuelo_template::AssetUrls::url, vuelo_template::AssetUrls::srcset] {
            for prop in props.iter_mut().filter(|prop| prop.kind == Kind::Attribute) {
                let Js::Text(text) = prop.value else { continue };
                let Some(asset) = rewrite(&urls, (element.tag, prop.name), text, self.arena, &mut self.imports) else {
                    continue;
                };
                match self.asset_value(asset) {
                    text @ Js::Text(_) => prop.value = text,
                    value => *prop = Prop::binding(Js::Text(prop.name), value, prop.span),
                }
            }
        }
    }

    fn asset_value(&mut self, asset: Asset<'a>) -> Js<'a> {
        let arena = self.arena;
        match asset {
            Asset::Text(text) => Js::Text(text),
            Asset::Srcset(code) => {
                let value = arena.joined(&[Js::Raw(code)]);
                if self.options.hoist_static { self.hoist(value, Constancy::Literal) } else { value }
            }
            Asset::File(url) => {
                let origin = if url.import.is_some() { Origin::Import } else { Origin::Generated };
                let value = arena.derived(url.code(arena), Constancy::Literal, origin);
                if url.fragment.is_empty() || !self.options.hoist_static {
                    return value;
                }
                if let Some(&index) = self.hoisted_urls.get(&url) {
                    return arena.derived(
                        arena.numbered("_hoisted_", index + 1),
                        Constancy::Literal,
                        Origin::Hoisted(index),
                    );
                }
                self.hoisted_urls.insert(url, self.hoists.len());
                self.hoist(value, Constancy::Cacheable)
            }
        }
    }
}
