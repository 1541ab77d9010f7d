//! A copy of the rows of a large catalog's best gifts, for a request that names no interest.

use giftgenius_language::{SectionWriter, Sections};

use crate::rows::{Listing, Row, Rows};

/// Some products from all blocks.
#[derive(Debug)]
pub struct Showcase {
    /// Their rows.
    pub rows: Rows,
    /// Their numbers, in order.
    pub products: Vec<u32>,
}

impl Showcase {
    /// Writes the file for these sorted products among a catalog's listings.
    pub fn payload(listings: &[Listing], products: &[u32]) -> Vec<u8> {
        let chosen: Vec<_> = products.iter().map(|product| listings[*product as usize].clone()).collect();
        let steps = products.iter().scan(0, |last, this| Some(this - std::mem::replace(last, *this)));
        SectionWriter::default()
            .with("steps", &steps.collect::<Vec<_>>())
            .with_bytes("rows", Rows::payload(&chosen))
            .finish()
    }

    /// Reads the file, or gives `None` if it does not hold together.
    pub fn read(payload: &[u8]) -> Option<Self> {
        let sections = Sections::read(payload)?;
        let (rows, mut products) = (Rows::read(sections.bytes("rows")?)?, Vec::new());
        for step in sections.numbers("steps", u32::MAX.into())? {
            products.push(products.last().unwrap_or(&0_u32).checked_add(step as u32)?);
        }
        (products.len() == rows.count()).then_some(Self { rows, products })
    }

    /// A product's row, if it is among them.
    pub fn row(&self, product: u32) -> Option<Row<'_>> {
        self.products.binary_search(&product).ok().map(|at| self.rows.row(at))
    }
}
