//! Findings to issues, scores and a verdict.
