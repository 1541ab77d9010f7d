//! The gift finder in a chat: the MCP server, its widget, and ordering without a dialog.

mod calls;
mod connection;
mod handler;
mod leniency;
mod order_calls;
mod ordering;
mod server;
mod tools;
mod transport;
mod widget;
mod workload;

pub use self::connection::SESSION_ID;
pub use self::ordering::confirmation_routes;
pub use self::server::McpServer;
pub use self::tools::{instructions, tool_list};
pub use self::transport::{answer_stdio, preview_routes, routes};
