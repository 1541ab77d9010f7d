//! From products to files.

mod detection;
mod languages;
mod numbering;
mod popularity;
mod product_compiler;
mod record;
mod showcase;
mod start;
mod text_files;

use std::collections::BTreeSet;

use giftgenius_catalog::{
    FORMAT, Index, Listing, Manifest, Part, Shop, Showcase, Traits, content_hash, seal, text_shard_of,
};
use giftgenius_contract::limits;
use giftgenius_language::{SegmentId, Taxonomy};
use rayon::prelude::*;

use self::product_compiler::ProductCompiler;
use crate::coverage::Coverage;
use crate::error::CompileError;
use crate::product::Product;
use crate::settings::Settings;
use crate::vocabulary::Vocabulary;
use crate::{phrase_index, product_rules};

/// A block of this many products is some 15 kB compressed.
const PRODUCTS_PER_BLOCK: usize = 2_048;
/// Up to this many products are one block, which comes with the index.
const MOST_IN_ONE_BLOCK: usize = 4_096;
/// The tools' descriptions name this many of a shop's segments.
const SEGMENTS_NAMED: usize = 24;
/// A shard of this many products is some 5 kB compressed, and an answer needs up to five.
const PRODUCTS_PER_TEXT_SHARD: usize = 32;
/// Drag-and-drop hosts accept 1,000 files, and the site and the vocabularies need some.
const MOST_FILES: usize = 930;
const MOST_TEXT_SHARDS: usize = 576;
/// Of all languages together.
const MOST_KNOWLEDGE_SHARDS: usize = 240;

/// A compiled catalog.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Compiled {
    /// The content of `manifest.json`.
    pub manifest: Manifest,
    /// The other files, by name.
    pub parts: Vec<(String, Vec<u8>)>,
    /// Which interests it can serve.
    pub coverage: Coverage,
    /// What the shop should know, such as settings that name no product.
    pub warnings: Vec<String>,
}

/// Tags the products and builds a catalog's files. `progress` hears how many are done, and of how many.
///
/// # Errors
/// When the settings lack a currency or name an unknown segment, or when a product breaks a rule of [`Product`].
pub fn compile(
    mut products: Vec<Product>,
    settings: &Settings,
    imported_at: i64,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Compiled, CompileError> {
    settings.check()?;
    let currency = settings.shop.currency.as_deref().map(str::to_uppercase);
    let currency = currency
        .ok_or_else(|| CompileError::Settings("shop.currency is missing. Give a code such as USD.".into()))?;
    let mut vocabulary = Vocabulary::load(&settings.segments, &settings.words, &settings.taught)?;
    check_products(&products)?;
    let mut warnings = [product_rules::unmatched(&products, settings), settings.look.warnings()].concat();
    let count_before = products.len();
    let excluded = product_rules::excluded(&products, settings);
    products.retain(|product| !excluded.contains(&product.id));

    let text_shards = products.len().div_ceil(PRODUCTS_PER_TEXT_SHARD).clamp(1, MOST_TEXT_SHARDS) as u32;
    products.sort_by_cached_key(|product| {
        (text_shard_of(&product.id, text_shards), content_hash(product.id.as_bytes(), 1))
    });
    let locale = languages::choose(&products, settings, &currency, &mut vocabulary)?;
    let mut compiler = ProductCompiler::new(&products, &locale, &vocabulary, settings)?;
    warnings.extend(languages::warning(&compiler.text_languages, settings));
    let mut coverage = Coverage::new(&vocabulary.taxonomy, compiler.lexicon(), count_before - products.len());
    let (mut listings, drafts) = text_files::draft(&products, text_shards, &mut compiler, progress);
    for (product, listing) in products.iter().zip(&listings) {
        coverage.count(&vocabulary.taxonomy, product, &listing.tags);
        coverage.adult += usize::from(listing.entry.traits.any(Traits::ADULT));
    }
    warnings.extend(settings.gifts.mark_wrap(&products, &mut listings));
    let (start, shelved) = start::choose(&products, &listings, &vocabulary, imported_at);
    popularity::mark(&mut listings, &products);
    drop(products);

    let numbers = numbering::order_by_segment(&mut listings, &vocabulary.taxonomy);
    popularity::renumber(&mut listings, &numbers);
    let concepts = numbering::number_concepts(&mut listings);
    let ProductCompiler { text_languages, words, shop_terms, .. } = compiler;
    let mut payloads = text_files::payloads(drafts, &text_languages, &numbers);
    let block_size = match listings.len() {
        ..=MOST_IN_ONE_BLOCK => MOST_IN_ONE_BLOCK,
        many => PRODUCTS_PER_BLOCK.max(many.div_ceil(Index::MOST_BLOCKS)),
    };
    let sketches = vocabulary.languages.iter().map(|language| words.sketch(language)).collect();
    let mut index = Index::new(vocabulary.taxonomy.clone(), sketches, &listings, block_size);
    payloads.extend((0..).map(Part::Words).zip(words.into_payloads(&numbers, &mut index)));
    if index.is_large() {
        payloads.push((Part::Showcase, Showcase::payload(&listings, &showcase::choose(&listings))));
    }
    let offered = vocabulary.languages.iter().filter(|language| language.has_vocabulary()).count();
    let room = MOST_FILES - (text_shards + index.word_shards + index.blocks()) as usize;
    let knowledge = vocabulary.languages.par_iter().map(|language| {
        if language.has_vocabulary() {
            phrase_index::payloads(language, &concepts, room.min(MOST_KNOWLEDGE_SHARDS) / offered)
        } else {
            Vec::new()
        }
    });
    for (language, shards) in vocabulary.languages.iter().zip(knowledge.collect::<Vec<_>>()) {
        let code = &language.sketch.code;
        index.knowledge_shards.push(shards.len() as u32);
        payloads.extend((0..).map(|shard| Part::Knowledge(code.clone(), shard)).zip(shards));
        payloads.push((Part::Lexicon(code.clone()), language.shipped.clone()));
    }
    index.text_shards = text_shards;
    index.shelved = numbering::in_new_order(&shelved, &numbers);
    index.shop_terms = shop_terms.finish();
    index.promotions = settings.promotions().map_err(CompileError::Settings)?;
    index.noted = listings.iter().filter(|listing| listing.entry.traits.any(Traits::NOTED)).count() as u32;
    payloads.extend(index.payloads(&listings));

    let mut manifest = Manifest {
        format: FORMAT,
        version: format!(
            "{:016x}",
            payloads.iter().fold(0, |hash, (_, payload)| content_hash(payload, hash))
        ),
        format_1_copy: None,
        imported_at,
        products: index.products,
        currency,
        rates: [].into(),
        locale,
        text_languages,
        languages: (vocabulary.languages.iter().filter(|language| language.has_vocabulary()))
            .map(|language| language.sketch.code.clone())
            .collect(),
        segments: most_stocked(&index, &listings),
        product_rules: settings.product_rules_hash(),
        look: [].into(),
        shop: Shop::default(),
        insights: None,
        orders: Settings::default_orders(),
        gifts: giftgenius_catalog::GiftServices::default(),
        start,
    };
    settings.apply_to(&mut manifest);
    let sealed = payloads.into_iter().map(|(part, payload)| {
        let file = manifest.file_name(&part);
        let bytes = seal(&file, &payload);
        (file, bytes)
    });
    Ok(Compiled { parts: sealed.collect(), manifest, coverage: coverage.finish(), warnings })
}

/// The ids of the segments that most products are mainly in. Where those are too many to name, their top-level ones.
fn most_stocked(index: &Index, listings: &[Listing]) -> Vec<String> {
    let taxonomy = &index.taxonomy;
    let ranked = |segment_of: &dyn Fn(SegmentId) -> SegmentId| {
        let mut counts = vec![0_usize; taxonomy.segments.len()];
        for main in listings.iter().filter_map(|listing| listing.tags.first()).filter(|main| main.is_firm()) {
            counts[usize::from(segment_of(main.segment))] += 1;
        }
        let mut stocked: Vec<_> = taxonomy.ids().zip(counts).filter(|(_, count)| *count > 0).collect();
        stocked.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        stocked
    };
    let mut stocked = ranked(&|segment| segment);
    let named: usize = stocked.iter().take(SEGMENTS_NAMED).map(|(_, count)| count).sum();
    if named * 2 < listings.len() {
        stocked = ranked(&|segment| taxonomy[segment].ancestors.last().copied().unwrap_or(segment));
    }
    let ids = stocked.iter().take(SEGMENTS_NAMED).map(|(segment, _)| *segment).chain([Taxonomy::GENERAL]);
    ids.map(|segment| taxonomy[segment].id.clone()).collect()
}

/// Refuses products that the engine could not serve.
fn check_products(products: &[Product]) -> Result<(), CompileError> {
    let mut ids = BTreeSet::new();
    for product in products {
        let problem = if !ids.insert(&product.id) {
            "is the id of two products"
        } else if !(1..=limits::ID).contains(&product.id.chars().count()) {
            "is empty, or too long for an id"
        } else if !product.variants.iter().any(|variant| variant.available) {
            "has no variant that can be bought"
        } else {
            continue;
        };
        return Err(CompileError::Products(format!("{:?} {problem}.", product.id)));
    }
    Ok(())
}
