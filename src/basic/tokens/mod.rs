//! Keywords and the tokenizer.
