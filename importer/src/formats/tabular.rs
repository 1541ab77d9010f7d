//! Walks a table's rows, and gives each record to the reader of that kind of table.

use super::{Format, Reading, flat, shopify, woocommerce};
use crate::table::{self, Dialect, HEAD_ROWS, Record, Row};
use crate::value::text::{self, key};
use crate::{Field, ImportError, Reason, limits};

const SPILLED_ROW: &str = "A row has more cells than the header, so it was left out. \
    Put quotation marks around a value that holds the separator, such as \"19,90\".";

pub fn read(
    reading: &mut Reading<'_>,
    name: &str,
    mut rows: impl Iterator<Item = Result<Row, ImportError>>,
) -> Result<(), ImportError> {
    let config = reading.config;
    let mut head: Vec<Row> = rows.by_ref().take(HEAD_ROWS).collect::<Result<_, _>>()?;
    let Some((position, _)) = table::find_header(&head, config) else {
        return Err(ImportError::unreadable(name, "it has no rows. Export the products again."));
    };
    let below = head.split_off(position + 1);
    let header = &head[position];
    if header.cells.len() > limits::COLUMNS {
        return Err(ImportError::too_large(name, limits::COLUMNS, "columns"));
    }
    let (dialect, columns) = table::identify(header, &below, config);
    columns.check(name, config)?;
    (reading.report.columns, reading.report.ignored) = columns.describe();
    reading.report.format = match dialect {
        Dialect::Shopify => Format::ShopifyCsv,
        Dialect::WooCommerce => Format::WoocommerceCsv,
        Dialect::Flat => flat::format_of(&columns),
    };
    let journal = &mut reading.shelf.journal;
    if let Some((rival, _)) = columns.rival_prices.first().filter(|_| dialect == Dialect::Flat) {
        journal.note(format!(
            "{name}: prices were read from {:?}, not from {:?}. To change that, set import.columns.price.",
            reading.report.columns[&Field::Price],
            text::shorten(&columns.headers[*rival], 60)
        ));
    }
    let source = journal.open_source(name, "row");
    reading.previous = None;
    for row in below.into_iter().map(Ok).chain(rows) {
        let row = row?;
        let record = Record { place: reading.count(source, row.number)?, columns: &columns, row: &row };
        let journal = &mut reading.shelf.journal;
        let extra = row.cells.iter().skip(columns.headers.len()).find(|cell| !text::trim(cell).is_empty());
        if let Some(extra) = extra.filter(|_| !row.is_aligned) {
            if row.cell(0).starts_with('#') {
                journal.skip(Reason::NotAProduct, record.place, "");
            } else {
                journal.warn(SPILLED_ROW, record.place, extra);
                journal.skip(Reason::MalformedRow, record.place, "");
            }
        } else if repeats_header(record) {
            journal.skip(Reason::NotAProduct, record.place, "");
        } else {
            match dialect {
                Dialect::Shopify => shopify::read_row(reading, record),
                Dialect::WooCommerce => woocommerce::read_row(reading, record),
                Dialect::Flat => flat::read(reading, record),
            }
        }
    }
    Ok(())
}

/// Files that were joined, or printed in pages, have their header more than once.
fn repeats_header(record: Record<'_>) -> bool {
    [Field::Price, Field::Title].into_iter().all(|field| {
        let is_header = |index: &usize| key(record.row.cell(*index)) == key(&record.columns.headers[*index]);
        record.get(field).contains(char::is_alphabetic) && record.columns.indexes(field).iter().all(is_header)
    })
}
