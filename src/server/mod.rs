//! The operator's HTTP side: artifacts, the API and the dashboard.
