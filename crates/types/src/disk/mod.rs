//! What is known about the file system, shared between threads.
//!
//! Everything cached here lists the files and directories that it was worked out from, and is used only while those
//! are current. The two kinds of [`Workspace`] differ only in how old a check of a file may be.

mod declarations;
mod dependency;
mod freshness;
mod glob;
mod lookup;
mod memo;
mod packages;
pub mod path;
mod resolve;
mod search;
mod settings;
mod system;
mod tracker;
mod tsconfig;
mod view;
mod workspace;
mod yarn;

pub use declarations::Program;
pub use dependency::Dependency;
pub use freshness::{LastCheck, RequestTime};
pub use memo::Weigh;
pub use resolve::{describe_search, is_javascript, is_relative, resolve, tsconfig_faults};
pub use search::Search;
pub use settings::{TsConfig, ViteRules, tsconfig_for};
pub use system::decode;
pub use tracker::Tracker;
pub use workspace::Workspace;
