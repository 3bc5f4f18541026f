//! What is known about the file system, shared between threads.
//!
//! Everything cached here lists the files and directories that it was worked out from, and is used only while those
//! are current. The two kinds of [`Workspace`] differ only in how old a look at the disk may be.

mod dependency;
mod glob;
mod memo;
mod moment;
pub mod path;
mod resolve;
mod seen;
mod settings;
mod system;
mod tsconfig;
mod workspace;

pub use dependency::Dependency;
pub use memo::Weigh;
pub use moment::{LastLook, Moment};
pub use resolve::{describe_search, is_javascript, resolve};
pub use seen::Seen;
pub use settings::{TsConfig, ViteRules, tsconfig_for};
pub use workspace::Workspace;
