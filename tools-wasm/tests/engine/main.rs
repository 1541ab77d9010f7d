//! The engine, driven through its public interface on catalogs compiled for each test.

mod arguments;
mod catalog_files;
mod corrections;
mod exclusions;
mod explaining;
mod hard_rules;
mod journey;
mod knowledge;
mod language_folders;
mod languages;
mod large_catalogs;
mod notes;
mod occasions;
mod ordering;
mod plans;
mod questions;
mod ranking;
mod sales;
mod shop;
mod shop_rules;
mod stored_formats;
mod stories;
mod tagging;
mod understanding;
mod wishes;
