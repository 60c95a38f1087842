//! Removes what a scope no longer needs.
