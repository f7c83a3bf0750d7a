//! Programs, disks and tapes as the host stores them.
