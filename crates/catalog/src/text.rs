//! Display text. A product's id decides its shard, so finding one by id takes a single small file.

use giftgenius_language::{SectionWriter, Sections, SegmentId};
use serde::{Deserialize, Serialize};

use crate::part::content_hash;
use crate::price::Price;

/// A text file's records, kept packed: decoded, they take three times the memory.
#[derive(Debug)]
pub struct TextShard {
    records: Vec<u8>,
    starts: Vec<usize>,
    products: Vec<u32>,
    labels: Vec<String>,
    low_stock: Vec<LowStock>,
    size: usize,
}

/// A record's position, the position of one of its variants, and how few of that are left.
pub type LowStock = (u32, u32, u8);

impl TextShard {
    /// Writes a file. `records` is an encoded list of [`Record`]s, and the next two have an entry for each.
    pub fn payload(records: Vec<u8>, products: &[u32], labels: &[String], low_stock: &[LowStock]) -> Vec<u8> {
        let sections = SectionWriter::default().with_bytes("records", records);
        sections.with("products", products).with("labels", labels).with("low_stock", low_stock).finish()
    }

    /// Reads a file, and checks each of its records.
    pub fn read(payload: &[u8]) -> Option<Self> {
        let sections = Sections::read(payload)?;
        let records = sections.bytes("records")?;
        let (count, mut rest) = postcard::take_from_bytes::<u32>(records).ok()?;
        let mut starts = Vec::new();
        for _ in 0..count {
            starts.push(records.len() - rest.len());
            rest = take_record(rest)?.1;
        }
        let (products, labels): (Vec<_>, Vec<String>) =
            (sections.required("products")?, sections.optional("labels")?);
        let low_stock = sections.optional("low_stock")?;
        (products.len() == starts.len()).then(|| Self {
            size: records.len() + labels.iter().map(String::len).sum::<usize>(),
            records: records.to_vec(),
            starts,
            products,
            labels,
            low_stock,
        })
    }

    /// Each record's product number, less the [`Index::text_offset`](crate::Index::text_offset) of this file.
    pub fn products(&self) -> &[u32] {
        &self.products
    }

    /// The categories, tags and brand of the record in that position, a line each.
    pub fn labels(&self, at: usize) -> &str {
        self.labels.get(at).map_or("", String::as_str)
    }

    /// All its records.
    pub fn records(&self) -> impl Iterator<Item = Record> {
        (0..self.starts.len()).filter_map(|at| self.record(at))
    }

    /// The memory that it takes, in bytes.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The record in that position.
    pub fn record(&self, at: usize) -> Option<Record> {
        let (mut record, _) = take_record(&self.records[*self.starts.get(at)?..])?;
        for (_, variant, left) in self.low_stock.iter().filter(|(own, ..)| *own as usize == at) {
            record.variants.get_mut(*variant as usize)?.left = Some(*left);
        }
        Some(record)
    }

    /// The position of the record with this id, which is a record's first field.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.starts.iter().position(|&start| postcard::from_bytes(&self.records[start..]) == Ok(id))
    }
}

fn take_record(bytes: &[u8]) -> Option<(Record, &[u8])> {
    postcard::take_from_bytes(bytes).ok()
}

/// What is shown of one product, in one language.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The shop's key.
    pub id: String,
    /// Its name.
    pub title: String,
    /// Its description.
    pub description: String,
    /// Its page in the shop.
    pub url: Option<String>,
    /// Its pictures: absolute addresses, or paths inside the catalog's folder.
    pub images: Vec<String>,
    /// Its variants.
    pub variants: Vec<VariantRecord>,
    /// Why it has each of its tags.
    pub evidence: Vec<Evidence>,
}

/// One variant of a product.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct VariantRecord {
    /// Its id.
    pub id: String,
    /// The shop's stock code.
    pub sku: Option<String>,
    /// Its name; empty for a product with no options.
    pub title: String,
    /// Option names and values, in the shop's order.
    pub options: Vec<(String, String)>,
    /// The id that the shop's cart takes.
    pub cart_id: Option<String>,
    /// Its price.
    pub price: Price,
    /// Whether it can be bought.
    pub available: bool,
    /// How many are left, when that is fewer than one order may have. It is stored beside the records.
    #[serde(skip)]
    pub left: Option<u8>,
    /// Its own picture.
    pub image: Option<String>,
    /// Its own page.
    pub url: Option<String>,
}

/// The words that earned a product a tag.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evidence {
    /// The tag's segment.
    pub segment: SegmentId,
    /// Where they stand.
    pub source: Source,
    /// The words, as the shop wrote them.
    pub words: String,
}

/// Where a tag comes from. Stored by position: only add at the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// The title says that the product is such a thing.
    Kind,
    /// The title says that it is for the interest, or about it.
    Purpose,
    /// The title names a motif on it.
    Motif,
    /// One of the shop's categories or tags.
    Category,
    /// The description.
    Description,
    /// The shop's settings.
    Shop,
    /// The shop's other products in the same category, or what the shop mostly sells.
    Range,
}

/// The shard, of that many, that holds this product.
pub fn text_shard_of(id: &str, shards: u32) -> u32 {
    (content_hash(id.as_bytes(), 0) % u64::from(shards.max(1))) as u32
}
