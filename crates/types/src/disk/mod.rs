//! What is known about the file system, shared between threads and checked before each use.
//!
//! Everything cached here lists the files and directories that it was worked out from. A compile checks each of
//! those once, with one `stat`, so a change is seen without a watcher.

mod dependency;
mod glob;
mod memo;
mod moment;
pub mod path;
mod resolve;
mod tsconfig;

pub use dependency::{Dependency, Seen, invalidate};
pub use memo::Memo;
pub use moment::Moment;
pub use resolve::{describe_search, is_javascript, resolve};
pub use tsconfig::{TsConfig, tsconfig_for};
