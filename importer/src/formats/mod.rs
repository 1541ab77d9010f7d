//! Recognises a source by its content, and hands it to that format's reader.

mod flat;
mod tabular;

use std::fmt;

use giftgenius_catalog::Platform;
use serde::Serialize;

use crate::draft::Shelf;
use crate::journal::Place;
use crate::table::delimited;
use crate::value::text;
use crate::{Config, ImportError, Progress, SourceReport, decode, limits};

/// How many records pass between two reports of progress.
const PROGRESS_STEP: usize = 2_000;

/// A kind of export.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "`Display` describes each")]
pub enum Format {
    ShopifyCsv,
    ShopifyJson,
    WoocommerceCsv,
    WoocommerceStoreApi,
    WoocommerceRest,
    GoogleFeed,
    OpenaiFeed,
    YandexFeed,
    Spreadsheet,
    Mixed,
}

impl Format {
    pub(crate) fn platform(self) -> Option<Platform> {
        match self {
            Self::ShopifyCsv | Self::ShopifyJson => Some(Platform::Shopify),
            Self::WoocommerceCsv | Self::WoocommerceStoreApi | Self::WoocommerceRest => {
                Some(Platform::WooCommerce)
            }
            _ => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::ShopifyCsv => "Shopify product CSV",
            Self::ShopifyJson => "Shopify products.json",
            Self::WoocommerceCsv => "WooCommerce product CSV",
            Self::WoocommerceStoreApi => "WooCommerce Store API",
            Self::WoocommerceRest => "WooCommerce REST API",
            Self::GoogleFeed => "Google Merchant feed",
            Self::OpenaiFeed => "OpenAI product feed",
            Self::YandexFeed => "Yandex YML feed",
            Self::Spreadsheet => "spreadsheet",
            Self::Mixed => "several formats",
        })
    }
}

/// One source while it is read.
struct Reading<'a> {
    name: &'a str,
    config: &'a Config,
    shelf: &'a mut Shelf,
    progress: &'a mut dyn FnMut(Progress),
    report: SourceReport,
    /// The product of the row above, which a row with no name of its own continues.
    previous: Option<usize>,
}

impl Reading<'_> {
    /// Counts a record, and stops at a limit.
    fn count(&mut self, source: usize, number: usize) -> Result<Place, ImportError> {
        self.report.records += 1;
        let products = self.shelf.drafts.len();
        let counts = [
            (products, limits::PRODUCTS, "products"),
            (self.shelf.offer_count + self.shelf.children.len(), limits::VARIANTS, "variants"),
            (self.report.records, limits::ROWS, "rows"),
        ];
        if let Some((_, limit, unit)) = counts.into_iter().find(|(count, limit, _)| count > limit) {
            return Err(ImportError::too_large(self.name, limit, unit));
        }
        if self.report.records.is_multiple_of(PROGRESS_STEP) {
            (self.progress)(Progress::Reading { products });
        }
        Ok(Place { source, number })
    }

    fn unreadable(&self, problem: impl Into<String>) -> ImportError {
        ImportError::unreadable(self.name, problem)
    }
}

pub fn read(
    name: &str,
    bytes: &[u8],
    config: &Config,
    shelf: &mut Shelf,
    progress: &mut dyn FnMut(Progress),
) -> Result<SourceReport, ImportError> {
    let name = &text::shorten(name, limits::NAME_CHARS);
    let report = SourceReport {
        name: name.clone(),
        format: Format::Spreadsheet,
        records: 0,
        columns: [].into(),
        ignored: Vec::new(),
    };
    let mut reading = Reading { name, config, shelf, progress, report, previous: None };
    read_bytes(&mut reading, &decode::unpack(name, bytes)?)?;
    let Reading { report, .. } = reading;
    shelf.sources.push(report.clone());
    progress(Progress::Reading { products: shelf.drafts.len() });
    Ok(report)
}

fn read_bytes(reading: &mut Reading<'_>, bytes: &[u8]) -> Result<(), ImportError> {
    let name = reading.name;
    let text = decode::decode(name, bytes, reading.config, &mut reading.shelf.journal);
    let start = text::trim(&text);
    if start.is_empty() {
        return Err(reading.unreadable("it is empty. Export the products again."));
    }
    if start.starts_with("%PDF")
        || start.chars().take(1000).filter(|c| c.is_control() && !c.is_whitespace()).count() > 20
    {
        return Err(reading.unreadable("it is not a product export. Use a CSV, xlsx, JSON or XML file."));
    }
    // Some exports have empty lines before their byte-order mark.
    let lead = &text[..text.len() - text.trim_start().len()];
    let text = text[lead.len()..].strip_prefix('\u{feff}').unwrap_or(&text);
    let (text, separator) = delimited::prepare(text, reading.config);
    tabular::read(reading, name, delimited::rows(name, &text, separator))
}
