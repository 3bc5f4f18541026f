//! Vue's template compiler: tokenizer, parser, transforms and code generation.
