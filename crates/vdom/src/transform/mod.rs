//! What each directive and kind of node becomes in the [IR](crate::ir).
//!
//! None of these descends into children: [`crate::walk`] does, and hands each the parts of the state that it names.

pub mod assets;
pub mod component;
pub mod element;
pub mod hoist;
mod key;
pub mod props;
pub mod rewrite;
pub mod row_cache;
pub mod slot_outlet;
mod stringify;
pub mod text;
pub mod transition;
pub mod v_bind;
pub mod v_for;
pub mod v_if;
pub mod v_model;
mod v_on;
pub mod v_once;
pub mod v_slot;
