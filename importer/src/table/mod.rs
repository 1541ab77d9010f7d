//! Tables: finds the header among titles and notes, and tells which kind of table it heads.

mod columns;
pub mod delimited;
mod names;

pub use columns::{Columns, Dialect, Record, Row, is_option};

use crate::value::money::Spelling;
use crate::value::text::{self, key};
use crate::{Config, Field, limits};

/// How many filled rows are searched for the header.
pub const HEAD_ROWS: usize = 40;
const WOOCOMMERCE_TYPES: [&str; 5] = ["simple", "variable", "variation", "grouped", "external"];

/// Where the header is among a table's first rows, and how sure that is. Any greater score is surer.
pub fn find_header(head: &[Row], config: &Config) -> Option<(usize, (usize, usize))> {
    let mapped: Vec<String> = config.options.columns.values().map(|header| key(header)).collect();
    let is_known = |cell: &&str| {
        cell.len() < 200
            && ([Dialect::Flat, Dialect::Shopify, Dialect::WooCommerce]
                .iter()
                .any(|dialect| dialect.knows(cell))
                || mapped.contains(&key(cell)))
    };
    let score = |row: &Row| {
        let filled = || row.filled().take(limits::COLUMNS);
        let known = filled().filter(is_known).count();
        // One known word proves little: "Item" may be a product, and "Price" a title.
        let has_price = || filled().any(|cell| cell.len() < 40 && Spelling::read(cell, false).is_some());
        if known >= 2 { (known, 0) } else { (0, if has_price() { 0 } else { filled().count() }) }
    };
    head.iter().map(score).enumerate().rev().max_by_key(|(_, score)| *score)
}

/// The kind of table that this header and these rows below it make.
pub fn identify(header: &Row, below: &[Row], config: &Config) -> (Dialect, Columns) {
    let headers: Vec<String> = header.cells.iter().map(|cell| text::trim(cell).to_owned()).collect();
    let guess = |dialect| Columns::guess(headers.clone(), dialect, config);

    let shopify = guess(Dialect::Shopify);
    let is_shopify = shopify.has_numbered_options()
        || ["variant price", "body html", "url handle"].iter().any(|name| shopify.has_header(name));
    if is_shopify && (shopify.has_header("handle") || shopify.has_header("url handle")) {
        return (Dialect::Shopify, shopify);
    }

    // WooCommerce translates its headers but not its types, so these tell it in any language.
    let is_type =
        |cell: &str| WOOCOMMERCE_TYPES.contains(&key(cell.split(',').next().unwrap_or_default()).as_str());
    let holds_types =
        |index: &usize| below.iter().filter(|row| is_type(row.cell(*index))).count() * 2 > below.len();
    let mut woocommerce = guess(Dialect::WooCommerce);
    let type_column =
        (0..headers.len().min(4)).chain(woocommerce.indexes(Field::Type).iter().copied()).find(holds_types);
    let has_own_headers = woocommerce.has(Field::Visibility)
        || (woocommerce.has_header("regular price")
            && (woocommerce.has(Field::Parent)
                || headers.iter().any(|header| header.eq_ignore_ascii_case("in stock?"))));
    if type_column.is_some() || has_own_headers {
        woocommerce.assign(Field::Type, type_column.or(woocommerce.indexes(Field::Type).first().copied()));
        return (Dialect::WooCommerce, woocommerce);
    }
    (Dialect::Flat, guess(Dialect::Flat))
}
