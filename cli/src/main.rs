//! The `giftgenius` command.

fn main() {}
