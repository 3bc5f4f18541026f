//! The script compiler: bindings and the macros of script setup.
