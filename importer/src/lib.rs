//! Reads shop exports into a compiled catalog and a report.
