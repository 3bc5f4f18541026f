//! Run-time props and events from TypeScript types, across files.
