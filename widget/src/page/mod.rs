//! The host for a web page: it draws the finders and runs the order desk.
//!
//! One [`Page`](state::Page) serves every element that names the same catalog. A click, the tool panel and an agent's
//! order go through `Page::run`. An agent's other calls need only the engine, and `Page::show` hears of them.

mod bindings;
mod call_log;
mod catalog;
mod clock;
mod dialog;
mod download;
mod hand_over;
mod host;
mod order_list;
mod orders;
mod panel;
mod rehearsal;
mod site_tools;
mod standalone;
mod state;
mod storage;
mod surroundings;
