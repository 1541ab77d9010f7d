//! Prices and stock that the shop has reported since the import.

use giftgenius_catalog::{Price, Record};

/// What the shop says about one variant now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Offer {
    /// The variant's id in the catalog.
    pub variant_id: String,
    /// In minor units of the catalog's currency. `None` keeps the catalog's price.
    pub price: Option<u64>,
    /// Whether it can be bought.
    pub is_available: bool,
}

#[derive(Debug)]
struct Correction {
    product: u32,
    /// Each variant's price, and whether it can be bought.
    variants: Vec<(Price, bool)>,
    /// The prices of those that can.
    prices: Vec<Price>,
}

#[derive(Debug, Default)]
pub(crate) struct Corrections(Vec<Correction>);

impl Corrections {
    /// Whether the offers differ from the record, which must have any earlier corrections applied.
    pub fn take(&mut self, product: u32, record: &Record, offers: &[Offer], now: i64) -> bool {
        let (mut variants, mut is_changed) = (Vec::new(), false);
        for variant in &record.variants {
            let offer = offers.iter().find(|offer| offer.variant_id == variant.id);
            let price = offer.and_then(|offer| offer.price).filter(|price| *price != variant.price.at(now));
            let is_available = offer.map_or(variant.available, |offer| offer.is_available);
            is_changed |= price.is_some() || is_available != variant.available;
            variants.push((price.map_or(variant.price, Price::from), is_available));
        }
        if is_changed {
            let prices =
                variants.iter().filter(|(_, is_available)| *is_available).map(|(price, _)| *price).collect();
            self.0.retain(|held| held.product != product);
            self.0.push(Correction { product, variants, prices });
        }
        is_changed
    }

    pub fn prices<'a>(&'a self, product: u32, imported: &'a [Price]) -> &'a [Price] {
        self.of(product).map_or(imported, |correction| &correction.prices)
    }

    pub fn record(&self, product: u32, mut record: Record) -> Record {
        for (variant, truth) in
            record.variants.iter_mut().zip(self.of(product).iter().flat_map(|it| &it.variants))
        {
            (variant.price, variant.available) = *truth;
        }
        record
    }

    fn of(&self, product: u32) -> Option<&Correction> {
        self.0.iter().find(|correction| correction.product == product)
    }
}
