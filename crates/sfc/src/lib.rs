//! Single-file components: blocks, module assembly, change detection and the cache.
