//! The 6581 SID.
