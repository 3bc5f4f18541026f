//! Gives the block of a branch or loop its key, unless the author gave one.

use vuelo_source::Since;

use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Cache, Js, Property};

fn has_key(props: Js) -> bool {
    match props {
        Js::Object(properties) => properties.iter().any(|property| property.key.as_text() == Some("key")),
        Js::Call(Helper::NormalizeProps, [inner]) => has_key(*inner),
        _ => false,
    }
}

pub fn add_key<'a>(block: Js<'a>, key: Js<'a>, helpers: &mut Helpers<'a>) -> Js<'a> {
    let arena = helpers.arena;
    match block {
        Js::VNode(vnode) => {
            vnode.props.set(props_with_key(vnode.props.get(), Property::new("key", key), helpers));
            block
        }
        Js::At(&(source, inner)) => Js::At(arena.alloc((source, add_key(inner, key, helpers)))),
        Js::Cache(cache) => Js::Cache(arena.alloc(Cache { value: add_key(cache.value, key, helpers), ..*cache })),
        Js::Call(_, [_, _, props, ..]) if has_key(*props) => block,
        Js::Call(helper, given @ [slots, name, rest @ ..]) if !helpers.vue.has(Since::SlotKeyArgument) => {
            let props = rest.first().copied().filter(|props| !matches!(props, Js::Raw("{}"))).unwrap_or(Js::None);
            let props = props_with_key(props, Property::new("key", key), helpers);
            let arguments: Vec<_> = [*slots, *name, props].into_iter().chain(given.iter().skip(3).copied()).collect();
            Js::Call(helper, arena.slice(&arguments))
        }
        // `renderSlot` takes the key as its sixth argument.
        Js::Call(helper, given) => {
            let mut arguments = [Js::None, Js::None, Js::Raw("{}"), Js::Raw("undefined"), Js::Raw("undefined"), key];
            arguments.iter_mut().zip(given).take(5).for_each(|(argument, given)| *argument = *given);
            Js::Call(helper, arena.slice(&arguments))
        }
        _ => block,
    }
}

fn props_with_key<'a>(props: Js<'a>, key: Property<'a>, helpers: &mut Helpers<'a>) -> Js<'a> {
    let arena = helpers.arena;
    match props {
        Js::None => arena.object(&[key]),
        Js::Object(_) if has_key(props) => props,
        Js::Object(properties) => Js::Object(arena.prepended(key, properties)),
        Js::Call(Helper::NormalizeProps, [inner]) => {
            Js::Call(Helper::NormalizeProps, arena.slice(&[props_with_key(*inner, key, helpers)]))
        }
        // Merging copies, so the guard is not needed any more.
        Js::Call(Helper::GuardReactiveProps, [inner]) => props_with_key(*inner, key, helpers),
        Js::Call(Helper::MergeProps, [first @ Js::Object(_), rest @ ..]) => {
            Js::Call(Helper::MergeProps, arena.prepended(props_with_key(*first, key, helpers), rest))
        }
        Js::Call(Helper::MergeProps, sources) => {
            Js::Call(Helper::MergeProps, arena.prepended(arena.object(&[key]), sources))
        }
        _ => helpers.call(Helper::MergeProps, &[arena.object(&[key]), props]),
    }
}
