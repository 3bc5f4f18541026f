//! What a node has to know of its surroundings.

use vuelo_template::ast::{Element, Kind};

use super::end_tag::Closed;
use crate::helpers::Helper;

/// What a list of nodes are the children of.
#[derive(Clone, Copy)]
pub enum Holder<'a> {
    Root,
    /// A directive's block, or a slot's fallback.
    Group {
        /// Whether it is a `<template v-for>`.
        is_loop: bool,
    },
    Component(&'a Element<'a>),
    /// An element in HTML.
    Element(&'a Element<'a>),
    /// An element that code creates.
    Created(&'a Element<'a>),
}

impl<'a> Holder<'a> {
    pub const GROUP: Self = Self::Group { is_loop: false };

    pub fn tag(self) -> &'a str {
        match self {
            Self::Root | Self::Group { .. } => "template",
            Self::Component(element) | Self::Element(element) | Self::Created(element) => element.tag,
        }
    }

    /// Whether its children are the roots of a block.
    pub fn is_block(self) -> bool {
        matches!(self, Self::Root | Self::Group { .. } | Self::Component(_))
    }

    pub fn built_in(self) -> Option<Helper> {
        if let Self::Component(element) = self { Helper::built_in(element.tag) } else { None }
    }

    pub fn is_transition_or_group(self) -> bool {
        matches!(self.built_in(), Some(Helper::Transition | Helper::TransitionGroup))
    }
}

#[derive(Clone, Copy)]
pub struct Place<'p, 'a> {
    pub holder: Holder<'a>,
    /// The ancestors in the same HTML that write an end tag.
    pub closed: Option<&'p Closed<'p>>,
    /// Whether only groups lie between it and the root.
    pub is_top: bool,
    /// Whether only components follow it in its holder.
    pub is_last: bool,
    /// Whether that is true of each ancestor too.
    pub is_rightmost: bool,
    pub is_only_child: bool,
    /// Whether it is the only node that the component shows.
    pub is_single_root: bool,
    /// Whether its holder is a component that takes no comment into its default slot.
    pub drops_comments: bool,
    pub in_root_block: bool,
    pub in_loop: bool,
    pub once: bool,
}

impl<'p, 'a> Place<'p, 'a> {
    /// The place of the template itself.
    pub const ROOT: Self = Self {
        holder: Holder::Root,
        closed: None,
        is_top: true,
        is_last: true,
        is_rightmost: true,
        is_only_child: false,
        is_single_root: true,
        drops_comments: false,
        in_root_block: true,
        in_loop: false,
        once: false,
    };

    /// The same place, with what `element` says about itself.
    pub fn of(self, element: &Element) -> Self {
        Self { once: self.once || element.kinds.has(Kind::Once), ..self }
    }

    /// What the children of `holder`, which stands here, have in common.
    pub fn inside(self, holder: Holder<'a>, shows_one: impl FnOnce() -> bool) -> Self {
        let is_transparent = matches!(holder, Holder::Root | Holder::Group { .. });
        let passes_root = is_transparent || holder.built_in() == Some(Helper::Transition);
        Self {
            holder,
            closed: self.closed.filter(|_| matches!(holder, Holder::Element(_))),
            is_top: self.is_top && is_transparent,
            is_single_root: self.is_single_root && !self.in_loop && passes_root && shows_one(),
            in_root_block: self.in_root_block && (matches!(holder, Holder::Root) || !holder.is_block()),
            // Slot content is rendered by the component, whenever that likes.
            once: self.once && !matches!(holder, Holder::Component(_)),
            ..self
        }
    }
}
