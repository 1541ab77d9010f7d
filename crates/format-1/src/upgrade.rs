//! From format 1 to the present format, one file at a time.

use std::borrow::Cow;

use giftgenius_catalog::{
    CatalogError, Entry, Index, Listing, Occurrence, Part, Place, Price, Tag, TextShard, Traits, WordShard,
    seal, unseal,
};
use giftgenius_language::{Columns, Cue, Meaning, PackedLexicon};

use crate::layout::{OldColumns, OldIndex, OldWord};

/// A catalog's file in the present format. One that is already in it stays as it is.
///
/// # Errors
/// When it is damaged, or a later release wrote it.
pub fn upgrade<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>, CatalogError> {
    let (1, payload) = unseal(file, bytes)? else { return Ok(bytes.into()) };
    let part = file.strip_suffix(".bin").and_then(|name| Part::parse(name.split_once('-')?.1));
    let upgraded = match part {
        Some(Part::Index) => index(payload),
        Some(Part::Lexicon(_)) => lexicon(payload),
        Some(Part::Text(..)) => text(payload),
        Some(Part::Words(_)) => words(payload),
        Some(Part::Rows(_) | Part::Showcase | Part::Knowledge(..)) | None => None,
    };
    Ok(seal(file, &upgraded.ok_or_else(|| CatalogError::unreadable(file))?).into())
}

/// All products become one block, which the index holds itself.
fn index(payload: &[u8]) -> Option<Vec<u8>> {
    let old: OldIndex = postcard::from_bytes(payload).ok()?;
    let is_whole = old.taxonomy.is_whole() && old.columns.tag_segments.iter().all(|&id| old.taxonomy.has(id));
    let listings = listings(&old.columns, &old.text_shard_sizes).filter(|_| is_whole)?;
    let mut index = Index::new(old.taxonomy, old.languages, &listings, listings.len().max(1));
    index.word_shards = old.word_shards;
    index.text_shards = old.text_shard_sizes.len() as u32;
    index.text_offsets = old
        .text_shard_sizes
        .iter()
        .scan(0, |start, size| Some(std::mem::replace(start, *start + size)))
        .collect();
    Some(index.payloads(&listings).pop()?.1)
}

fn listings(old: &OldColumns, text_shard_sizes: &[u32]) -> Option<Vec<Listing>> {
    let mut prices: Vec<Price> = old.prices.iter().map(|&price| price.into()).collect();
    for &(at, sale) in &old.sales {
        prices.get_mut(at as usize)?.sale = Some(sale);
    }
    let mut prices = prices.into_iter();
    let mut tags =
        old.tag_segments.iter().zip(&old.tag_grades).map(|(&segment, &grade)| Tag { segment, grade });
    let shards = text_shard_sizes.iter().enumerate().flat_map(|(shard, &size)| (0..size).map(move |_| shard));
    let listing = |(at, shard): (usize, usize)| {
        Some(Listing {
            entry: Entry {
                traits: Traits((*old.traits.get(at)?).into()),
                ages: *old.ages.get(at)?,
                appeal: *old.appeals.get(at)?,
                boost: *old.boosts.get(at)?,
                kind: *old.kinds.get(at)?,
                family: *old.families.get(at)?,
                text_shard: shard.try_into().ok()?,
                campaigns: 0,
            },
            tags: tags.by_ref().take(*old.tag_counts.get(at)? as usize).collect(),
            prices: prices.by_ref().take(*old.price_counts.get(at)? as usize).collect(),
            ..Listing::default()
        })
    };
    shards.enumerate().map(listing).collect()
}

fn lexicon(payload: &[u8]) -> Option<Vec<u8>> {
    let mut columns = Columns::new(payload);
    let (syntax, texts, meanings): (_, _, Vec<Meaning>) =
        (columns.field()?, columns.field()?, columns.field()?);
    // Format 1 does not tell function words from everyday words, so none of them is searched for.
    let unsearched =
        |meaning| if meaning == Meaning::Cue(Cue::Filler) { Meaning::Cue(Cue::Small) } else { meaning };
    let meanings = meanings.into_iter().map(unsearched).collect();
    Some(PackedLexicon::from_parts(syntax, texts, meanings, columns.rest()).payload())
}

fn text(payload: &[u8]) -> Option<Vec<u8>> {
    let count = Columns::new(payload).field::<u32>().filter(|count| *count as usize <= payload.len())?;
    Some(TextShard::payload(payload.to_vec(), &(0..count).collect::<Vec<_>>(), &[], &[]))
}

fn words(payload: &[u8]) -> Option<Vec<u8>> {
    let entry = |word: OldWord| {
        let occurrences =
            word.product_steps.iter().zip(&word.places).scan(0_u32, |product, (step, place)| {
                *product = product.wrapping_add(*step);
                let (position, place) =
                    (place >> 1, if place & 1 == 1 { Place::Title } else { Place::Description });
                Some(Occurrence { product: *product, position, place, is_denied: false })
            });
        let occurrences = occurrences.collect();
        (word.stem, occurrences)
    };
    let old: Vec<OldWord> = postcard::from_bytes(payload).ok()?;
    Some(WordShard::payload(&old.into_iter().map(entry).collect::<Vec<_>>()))
}
