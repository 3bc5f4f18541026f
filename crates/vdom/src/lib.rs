//! The virtual-DOM back end: render functions for the client, the server and `new Function`.

pub use vuelo_template::{CssVarsCode, Declaration, Options, Output, Target, Template, compile_css_vars};
