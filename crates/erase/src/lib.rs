//! TypeScript removal.
