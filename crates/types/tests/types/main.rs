//! The resolver, on projects in temporary directories.

mod beyond;
mod corrections;
mod errors;
mod files;
mod globals;
mod modules;
mod parity;
mod project;
mod sizes;
mod workspace;
