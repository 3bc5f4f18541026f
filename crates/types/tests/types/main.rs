//! The resolver, on projects in temporary directories.

mod beyond;
mod errors;
mod files;
mod parity;
mod project;
mod workspace;
