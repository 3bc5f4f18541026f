//! Sorts a tag's attributes and directives into props, and hands the rest to their transforms.

use rustc_hash::FxHashMap;
use vuelo_source::{Correction, Diagnostic, Span};
use vuelo_template::assets::{Asset, Imports};
use vuelo_template::ast::{Argument, Element, Kind, Prop, Role};
use vuelo_template::backend::Options;
use vuelo_template::components::is_component_tag;
use vuelo_template::corrections::SRCSET_URL;
use vuelo_template::{Arena, Problem, Problems};

use super::block::Target;
use super::markup::Markup;
use super::{Externals, content, directive, object_literal, v_bind, v_model, v_on};
use crate::ir::{Action, Child, Directives, Property, PropertyUsage, Source};
use crate::value::Value;

/// The tag that props stand on.
pub struct PropsOwner<'h, 'a> {
    pub element: &'a Element<'a>,
    /// Its props, which a slot outlet and a transition have changed.
    pub props: &'a [Prop<'a>],
    pub options: &'h Options<'a>,
    pub arena: Arena<'a>,
}

impl<'a> PropsOwner<'_, 'a> {
    pub fn is_custom(&self) -> bool {
        self.options.custom_elements.iter().any(|tag| tag == self.element.tag)
    }

    /// Whether it is an element that cloned HTML cannot stand for.
    pub fn is_created(&self) -> bool {
        self.element.role == Role::Element && (self.element.tag == "template" || self.is_custom())
    }

    /// Whether its props are handed to the runtime as an object of getters.
    pub fn takes_getters(&self) -> bool {
        self.element.role != Role::Element || self.is_created()
    }

    /// Whether to make `correction`, which is recorded at the start tag.
    pub fn corrects(&self, correction: &'static Correction) -> bool {
        self.options.corrects(correction, Span::sized(self.element.span.start, self.element.tag.len() as u32 + 1))
    }

    pub fn property(&self, key: Value<'a>, value: Value<'a>, usage: PropertyUsage<'a>) -> Property<'a> {
        Property { key, values: std::slice::from_ref(self.arena.alloc(value)), usage }
    }
}

#[derive(Default)]
pub struct Props<'a> {
    pub sources: &'a [Source<'a>],
    /// Every name and value, with those that a duplicate has displaced.
    pub values: &'a [Value<'a>],
    /// The node of a `v-text` that is not in the HTML.
    pub text_child: Option<Child<'a>>,
}

impl<'a> Props<'a> {
    /// The props, if all their names are known.
    pub fn listed(&self) -> Option<&'a [Property<'a>]> {
        match self.sources {
            [] => Some(&[]),
            [Source::Listed(list)] if list.iter().all(|property| property.key.text().is_some()) => Some(list),
            _ => None,
        }
    }
}

/// Whether the runtime keeps the prop `name` for itself.
pub fn is_reserved(name: &str) -> bool {
    matches!(name, "" | "key" | "ref" | "ref_for" | "ref_key")
}

pub fn collect<'a>(
    owner: &PropsOwner<'_, 'a>,
    target: &mut Target<'_, 'a>,
    markup: &mut Markup<'a>,
    externals: &mut Externals<'a>,
    problems: &mut Problems,
) -> Props<'a> {
    if owner.props.is_empty() {
        return Props::default();
    }
    let arena = owner.arena;
    let assets = assets(owner, &mut externals.files);
    target.block.has_assets |= assets.iter().flatten().any(|asset| !matches!(asset, Asset::Text(_)));
    let (mut sources, mut values, mut custom) = (arena.vec(1), arena.vec(0), arena.vec(0));
    let (mut pending, mut text_child) = (Vec::with_capacity(owner.props.len()), None);
    for (index, prop) in owner.props.iter().enumerate() {
        let property = match (prop.kind, prop.argument) {
            _ if names_component(prop, owner.element) => None,
            (Kind::Attribute, _) => attribute(prop, assets.get(index).copied().flatten(), owner),
            (Kind::Bind | Kind::On, Argument::None) => {
                let Some(object) = prop.expr().map(|expr| Value::of(expr, arena)) else {
                    // The parser reports a `v-bind`.
                    if prop.kind == Kind::On {
                        problems.report(Problem::OnWithoutHandler, prop.span);
                    }
                    continue;
                };
                if prop.kind == Kind::On && !owner.takes_getters() {
                    target.watch_first(&[object], Action::ListenToAll(object));
                } else if let Some(listed) = object_literal::properties(prop, object, owner) {
                    if sources.is_empty() {
                        pending.extend(listed);
                    } else {
                        sources.extend(merged(&mut pending, arena));
                        sources.push(Source::Listed(arena.slice(&listed)));
                    }
                } else {
                    values.push(object);
                    sources.extend(merged(&mut pending, arena));
                    sources.push(if prop.kind == Kind::On {
                        Source::Listeners(object)
                    } else {
                        Source::Spread(object)
                    });
                }
                None
            }
            (Kind::Bind, _) => v_bind::property(prop, owner, problems),
            (Kind::On, _) => v_on::transform(prop, owner, target, problems),
            (Kind::Model, _) => v_model::transform(prop, owner, target, problems),
            (Kind::Html, _) => content::v_html(prop, owner, target, problems),
            (Kind::Text, _) if owner.element.role == Role::Component => content::text_prop(prop, owner, problems),
            (Kind::Text, _) => {
                text_child = content::v_text(prop, owner, target, markup, problems);
                None
            }
            (Kind::Show, _) => {
                directive::v_show(prop, owner, target, problems);
                None
            }
            (Kind::Custom, _) => {
                custom.extend(directive::custom(prop, owner, target, &mut externals.components.directives, problems));
                None
            }
            (Kind::Memo, _) => {
                let warning =
                    Diagnostic::new("vapor-ignored", prop.span, "`v-memo` does nothing in a Vapor component.");
                problems.warnings.push(warning.with_hint("Remove it: each binding is updated on its own."));
                None
            }
            _ => None,
        };
        let Some(property) = property else { continue };
        if !owner.takes_getters() {
            values.extend([property.key, property.values[0]].into_iter().filter(|value| value.code().is_some()));
        }
        if property.key.text().is_none() && owner.takes_getters() {
            sources.extend(merged(&mut pending, arena));
            sources.push(Source::Computed(arena.alloc(property)));
        } else {
            pending.push(property);
        }
    }
    sources.extend(merged(&mut pending, arena));
    if !custom.is_empty() {
        let node = target.id();
        target.block.directives.push(Directives { node, list: custom.into_arena_slice(), once: target.once });
    }
    Props { sources: sources.into_arena_slice(), values: values.into_arena_slice(), text_child }
}

fn names_component(prop: &Prop, element: &Element) -> bool {
    prop.sets("is") && (is_component_tag(element.tag) || prop.text().is_some_and(|name| name.starts_with("vue:")))
}

fn attribute<'a>(prop: &Prop<'a>, asset: Option<Asset<'a>>, owner: &PropsOwner<'_, 'a>) -> Option<Property<'a>> {
    let value = match asset {
        None if prop.name == "style" && is_style_split(owner) => {
            Value::Text(owner.options.splittable_style(prop.text().unwrap_or_default(), prop.span, owner.arena))
        }
        None => Value::Text(prop.text().unwrap_or_default()),
        Some(Asset::Text(text)) => Value::Text(text),
        Some(Asset::File(url)) if url.import.is_none() => Value::Text(""),
        Some(Asset::File(url)) => Value::Generated(url.code(owner.arena)),
        Some(Asset::Srcset(code)) => Value::Generated(code),
    };
    (!is_reserved(prop.name)).then(|| owner.property(Value::Text(prop.name), value, PropertyUsage::PLAIN))
}

/// Whether a written `style` may be merged with another, rather than go into the HTML as it is.
fn is_style_split(owner: &PropsOwner) -> bool {
    let merges = |prop: &Prop| prop.kind == Kind::Bind && (prop.sets("style") || prop.binds_unknown_names());
    owner.takes_getters() || owner.props.iter().any(merges)
}

/// What each prop becomes as a URL. Most tags have none, and get an empty list.
fn assets<'a>(owner: &PropsOwner<'_, 'a>, files: &mut Imports<'a>) -> Vec<Option<Asset<'a>>> {
    let Element { tag, role, .. } = *owner.element;
    let Some(urls) = owner.options.asset_urls.filter(|urls| role != Role::Slot && urls.applies_to(tag)) else {
        return Vec::new();
    };
    let url = |prop: &Prop<'a>| urls.url((tag, prop.name), prop.text()?, owner.arena, files);
    let mut assets: Vec<_> = owner.props.iter().map(url).collect();
    for (prop, asset) in owner.props.iter().zip(&mut assets) {
        let Some(text) = prop.text().filter(|_| asset.is_none()) else { continue };
        let corrects = || owner.options.corrects(&SRCSET_URL, prop.span);
        *asset = urls.srcset((tag, prop.name), text, corrects, owner.arena, files);
    }
    assets
}

/// Takes `pending` as one source. Of props with the same name, classes and styles add up, handlers all stay, and else the first wins.
fn merged<'a>(pending: &mut Vec<Property<'a>>, arena: Arena<'a>) -> Option<Source<'a>> {
    let is_handler = |property: &Property| matches!(property.usage, PropertyUsage::Handler(_));
    let has_several = pending.len() > 1;
    let mut known = FxHashMap::<&str, usize>::with_capacity_and_hasher(
        if has_several { pending.len() } else { 0 },
        Default::default(),
    );
    let mut list = arena.vec::<Property>(pending.len());
    for property in pending.drain(..) {
        if let Some(name) = property.key.text().filter(|_| has_several) {
            let at = known.entry(name).or_insert(list.len());
            match list.get_mut(*at) {
                Some(first) if !is_handler(first) && !is_handler(&property) => {
                    if matches!(name, "class" | "style") {
                        first.values = arena.appended(first.values, property.values[0]);
                    }
                    continue;
                }
                _ => *at = list.len(),
            }
        }
        list.push(property);
    }
    (!list.is_empty()).then(|| Source::Listed(list.into_arena_slice()))
}
