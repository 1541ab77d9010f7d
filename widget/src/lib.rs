//! The gift finder's views and its page host.
