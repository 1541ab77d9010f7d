//! Prices and stock that the shop has reported since the import.

use giftgenius_catalog::{Price, Record, Sale};

use super::{Shown, Store};
use crate::Offer;

impl Store {
    /// A gift whose text has been supplied, in any language.
    pub fn supplied_gift(&self, id: &str) -> Option<Shown> {
        self.manifest.text_languages.iter().find_map(|language| self.gift(id, language).ok())
    }

    /// Whether the offers changed anything.
    pub fn correct(&mut self, id: &str, offers: &[Offer], now: i64) -> bool {
        let Some(Shown { product, mut record }) = self.supplied_gift(id) else { return false };
        let mut is_changed = false;
        for variant in &mut record.variants {
            let Some(offer) = offers.iter().find(|offer| offer.variant_id == variant.id) else { continue };
            let price = offer.price.unwrap_or_else(|| variant.price.at(now));
            is_changed |= (price, offer.is_available) != (variant.price.at(now), variant.available);
            variant.available = offer.is_available;
            if price != variant.price.at(now) {
                variant.price = price.into();
            }
        }
        let Some((index, _, shelves)) = self.index.get_mut().filter(|_| is_changed) else { return false };
        // The index takes plain prices, so a sale must not start or end in the text alone.
        let mut prices = Vec::new();
        for variant in &mut record.variants {
            let price = variant.price.at(now);
            let sale =
                Some(Sale { price, from: None, until: None }).filter(|_| price != variant.price.regular);
            variant.price = Price { sale, ..variant.price };
            prices.extend(variant.available.then_some(price));
        }
        index.reprice(product, &prices);
        shelves.forget_price(product);
        self.corrected.retain(|held| held.id != id);
        self.corrected.push(record);
        true
    }

    pub(super) fn with_corrections(&self, mut record: Record) -> Record {
        if let Some(corrected) = self.corrected.iter().find(|corrected| corrected.id == record.id) {
            for (variant, truth) in record.variants.iter_mut().zip(&corrected.variants) {
                (variant.price, variant.available) = (truth.price, truth.available);
            }
        }
        record
    }
}
