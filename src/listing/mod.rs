//! Listings as magazines printed them.
