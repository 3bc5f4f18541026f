//! Scoped CSS and v-bind() in style blocks.
