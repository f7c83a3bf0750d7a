//! What users have been promised: a release's library, flags and files keep working, and nothing is
//! lost.

mod client;
// The cases use bash and the tools of Linux.
#[cfg(target_os = "linux")]
mod shell;
