//! What elements and components become on the server, where they are pushed as strings.

pub mod built_in;
pub mod component;
pub mod element;
pub mod model;
pub mod select;
pub mod slot_outlet;
pub mod statements;
