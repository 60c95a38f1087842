//! Compares screenshots and says what changed.
