//! Reading the files that subcommands are given.
