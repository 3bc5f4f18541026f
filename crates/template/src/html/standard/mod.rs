//! What the standards say. Vue's departures from it are in [`super::departures`].

mod attributes;
mod nesting;
mod tags;

pub use attributes::*;
pub use nesting::*;
pub use tags::*;
