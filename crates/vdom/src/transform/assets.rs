//! `<img src="./a.png">` becomes `<img :src="_imports_0">`.

use vuelo_template::assets::{Asset, Imports};
use vuelo_template::ast::Kind;
use vuelo_template::corrections::SRCSET_URL;

use crate::ir::{Build, Constancy, Js, Origin, Prop};
use crate::state::{Hoists, Input};

pub fn rewrite_urls<'a>(
    tag: &str,
    props: &mut [Prop<'a>],
    input: &Input<'a>,
    imports: &mut Imports<'a>,
    hoists: &mut Hoists<'a>,
) {
    let Some(urls) = input.options.asset_urls.filter(|urls| urls.applies_to(tag)) else { return };
    for is_srcset in [false, true] {
        for prop in props.iter_mut().filter(|prop| prop.kind == Kind::Attribute) {
            let Js::Text(text) = prop.value else { continue };
            let corrects = || input.options.corrects(&SRCSET_URL, prop.span);
            let asset = match is_srcset {
                false => urls.url((tag, prop.name), text, input.arena, imports),
                true => urls.srcset((tag, prop.name), text, corrects, input.arena, imports),
            };
            let Some(asset) = asset else { continue };
            match value_of(asset, text, input, hoists) {
                text @ Js::Text(_) => prop.value = text,
                value => *prop = Prop::binding(Js::Text(prop.name), value, prop.span),
            }
        }
    }
}

fn value_of<'a>(asset: Asset<'a>, written: &'a str, input: &Input<'a>, hoists: &mut Hoists<'a>) -> Js<'a> {
    let (arena, may_hoist) = (input.arena, input.options.hoist_static);
    // A hoisted value has a line of its own, which maps to the attribute.
    let place = Js::Raw(&written[..0]);
    match asset {
        Asset::Text(text) => Js::Text(text),
        Asset::Srcset(code) => {
            let value = arena.joined(&[place, Js::Raw(code)]);
            if may_hoist { hoists.add(value, Constancy::Literal) } else { value }
        }
        Asset::File(url) => {
            let origin = if url.import.is_some() { Origin::Import } else { Origin::Generated };
            let value = arena.derived(url.code(arena), Constancy::Literal, origin);
            if may_hoist && !url.fragment.is_empty() {
                hoists.add_url(url, arena.joined(&[place, value]))
            } else {
                value
            }
        }
    }
}
