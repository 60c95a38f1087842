//! Judges a snapshot: inspect, compare, ask the panel, conclude.
