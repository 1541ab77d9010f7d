//! Orders in `server` mode: the store, its outbox and its limits.
