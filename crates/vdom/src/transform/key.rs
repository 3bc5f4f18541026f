//! Gives the block of a branch or loop its key, unless the author gave one.

use super::Context;
use crate::helpers::Helper;
use crate::ir::{Build, Cache, Js, Property};

fn has_key(props: Js) -> bool {
    match props {
        Js::Object(properties) => properties.iter().any(|property| property.key.as_text() == Some("key")),
        Js::Call(Helper::NormalizeProps, [inner]) => has_key(*inner),
        _ => false,
    }
}

impl<'a> Context<'a> {
    pub(super) fn add_key(&mut self, block: Js<'a>, key: Js<'a>) -> Js<'a> {
        match block {
            Js::VNode(vnode) => {
                vnode.props.set(self.props_with_key(vnode.props.get(), Property::new("key", key)));
                block
            }
            Js::At(&(source, inner)) => Js::At(self.arena.alloc((source, self.add_key(inner, key)))),
            Js::Cache(cache) => Js::Cache(self.arena.alloc(Cache { value: self.add_key(cache.value, key), ..*cache })),
            Js::Call(_, [_, _, props, ..]) if has_key(*props) => block,
            // `renderSlot` takes the key as its sixth argument.
            Js::Call(helper, given) => {
                let mut arguments =
                    [Js::None, Js::None, Js::Raw("{}"), Js::Raw("undefined"), Js::Raw("undefined"), key];
                arguments.iter_mut().zip(given).take(5).for_each(|(argument, given)| *argument = *given);
                Js::Call(helper, self.arena.slice(&arguments))
            }
            _ => block,
        }
    }

    fn props_with_key(&mut self, props: Js<'a>, key: Property<'a>) -> Js<'a> {
        let arena = self.arena;
        match props {
            Js::None => arena.object(&[key]),
            Js::Object(_) if has_key(props) => props,
            Js::Object(properties) => Js::Object(arena.prepended(key, properties)),
            Js::Call(Helper::NormalizeProps, [inner]) => {
                Js::Call(Helper::NormalizeProps, arena.slice(&[self.props_with_key(*inner, key)]))
            }
            // Merging copies, so the guard is not needed any more.
            Js::Call(Helper::GuardReactiveProps, [inner]) => self.props_with_key(*inner, key),
            Js::Call(Helper::MergeProps, [first @ Js::Object(_), rest @ ..]) => {
                Js::Call(Helper::MergeProps, arena.prepended(self.props_with_key(*first, key), rest))
            }
            Js::Call(Helper::MergeProps, sources) => {
                Js::Call(Helper::MergeProps, arena.prepended(arena.object(&[key]), sources))
            }
            _ => self.call(Helper::MergeProps, &[arena.object(&[key]), props]),
        }
    }
}
