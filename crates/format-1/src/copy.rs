//! Writes a catalog again in format 1, so that an import never breaks a site whose script is older.

use giftgenius_catalog::{
    CatalogError, Index, Manifest, Part, Place, Record, Row, Rows, Source, TextShard, Traits, WordShard,
    content_hash, decode, seal_as, word_key, word_shard_of,
};
use giftgenius_language::{Cue, Meaning, PackedLexicon, Stemmer, Syntax, encode};

use crate::layout::{OldColumns, OldIndex, OldWord};

/// The traits that format 1 has.
const OLD_TRAITS: u32 = (1 << 10) - 1;

/// Adds a copy in format 1 to a catalog's files, and names it in the manifest.
///
/// # Errors
/// When a file is missing or damaged.
pub fn add_copy(manifest: &mut Manifest, files: &mut Vec<(String, Vec<u8>)>) -> Result<(), CatalogError> {
    let payloads = Original { manifest, files }.payloads()?;
    let version = format!("{:016x}", content_hash(manifest.version.as_bytes(), 1));
    for (part, payload) in payloads {
        let file = format!("{version}-{part}.bin");
        let bytes = seal_as(1, &file, &payload);
        files.push((file, bytes));
    }
    manifest.format_1_copy = Some(version);
    Ok(())
}

struct Original<'a> {
    manifest: &'a Manifest,
    files: &'a [(String, Vec<u8>)],
}

impl Original<'_> {
    fn read<T>(&self, part: &Part, read: fn(&[u8]) -> Option<T>) -> Result<T, CatalogError> {
        let name = self.manifest.file_name(part);
        let file = self.files.iter().find(|(own, _)| *own == name);
        decode(&name, &file.ok_or_else(|| CatalogError::damaged(&name, "it is missing"))?.1, read)
    }

    fn payloads(&self) -> Result<Vec<(Part, Vec<u8>)>, CatalogError> {
        let (index, inner_rows) = self.read(&Part::Index, Index::read)?;
        let blocks: Vec<Rows> = match inner_rows {
            Some(rows) => vec![rows],
            None => (0..index.blocks())
                .map(|at| self.read(&Part::Rows(at), Rows::read))
                .collect::<Result<_, _>>()?,
        };
        let (mut payloads, mut columns, mut text_shard_sizes) =
            (Vec::new(), OldColumns::default(), Vec::new());
        let mut old_numbers = vec![0; index.products as usize];
        for (at, language) in self.manifest.text_languages.iter().enumerate() {
            for shard in 0..index.text_shards {
                let part = Part::Text(language.clone(), shard);
                let text = self.read(&part, TextShard::read)?;
                payloads.push((part, encode(&text.records().map(old_record).collect::<Vec<_>>())));
                if at > 0 {
                    continue;
                }
                text_shard_sizes.push(text.products().len() as u32);
                for &product in text.products() {
                    old_numbers[product as usize] = columns.traits.len() as u32;
                    let rows = &blocks[(product / index.block_size) as usize];
                    push(&mut columns, rows.row((product % index.block_size) as usize));
                }
            }
        }
        let mut languages = index.languages.clone();
        languages.retain(|language| language.code != Index::ANY_OTHER_LANGUAGE);
        for language in &mut languages {
            language.stemmer = old_stemmer(&language.stemmer);
            let part = Part::Lexicon(language.code.clone());
            payloads.push((part.clone(), old_lexicon(&self.read(&part, PackedLexicon::read)?)));
        }
        payloads.extend((0..).map(Part::Words).zip(self.words(&index, &old_numbers)?.iter().map(encode)));
        let Index { taxonomy, word_shards, .. } = index;
        payloads.push((
            Part::Index,
            encode(&OldIndex { taxonomy, languages, word_shards, text_shard_sizes, columns }),
        ));
        Ok(payloads)
    }

    fn words(&self, index: &Index, old_numbers: &[u32]) -> Result<Vec<Vec<OldWord>>, CatalogError> {
        let mut shards: Vec<Vec<OldWord>> = (0..index.word_shards).map(|_| Vec::new()).collect();
        for shard in 0..index.word_shards {
            let words = self.read(&Part::Words(shard), WordShard::read)?;
            for stem in words.stems() {
                let own =
                    words.occurrences(stem).into_iter().filter(|it| it.place.is_shop_text() && !it.is_denied);
                let mut found: Vec<(u32, u8)> = own
                    .map(|it| {
                        (
                            old_numbers[it.product as usize],
                            it.position << 1 | u8::from(it.place < Place::Variant),
                        )
                    })
                    .collect();
                found.sort_unstable();
                let steps =
                    found.iter().scan(0, |last, (this, _)| Some(this - std::mem::replace(last, *this)));
                shards[word_shard_of(word_key(stem, u32::MAX), index.word_shards, &[]) as usize].push(
                    OldWord {
                        stem: stem.to_owned(),
                        product_steps: steps.collect(),
                        places: found.iter().map(|(_, place)| *place).collect(),
                    },
                );
            }
        }
        Ok(shards)
    }
}

fn push(columns: &mut OldColumns, row: Row) {
    let entry = row.entry;
    // Format 1 cannot hide a fee. As a spare part it at least comes last.
    let traits = entry.traits.with(Traits::SPARE, entry.traits.any(Traits::NO_GIFT));
    columns.traits.push((traits.0 & OLD_TRAITS) as u16);
    columns.ages.push(entry.ages);
    columns.appeals.push(entry.appeal);
    columns.boosts.push(entry.boost);
    columns.kinds.push(entry.kind);
    columns.families.push(entry.family);
    columns.tag_counts.push(row.tags.len() as u32);
    columns.tag_segments.extend(row.tags.iter().map(|tag| tag.segment));
    columns.tag_grades.extend(row.tags.iter().map(|tag| tag.grade));
    columns.price_counts.push(row.prices.len() as u32);
    for price in row.prices {
        columns.sales.extend(price.sale.map(|sale| (columns.prices.len() as u32, sale)));
        columns.prices.push(price.regular);
    }
}

fn old_record(mut record: Record) -> Record {
    record.evidence.retain(|evidence| evidence.source != Source::Range);
    record
}

/// An old reader refuses a meaning that it does not know, so each becomes the nearest that it does.
fn old_lexicon(lexicon: &PackedLexicon) -> Vec<u8> {
    let old_meaning = |meaning: &Meaning| match meaning {
        Meaning::Cue(Cue::Given) => Meaning::Cue(Cue::Enough),
        Meaning::Cue(cue) if *cue > Cue::OwnAge => Meaning::Cue(Cue::Filler),
        Meaning::Currency(code) if code == Meaning::LOCAL_CURRENCY => Meaning::Cue(Cue::Filler),
        Meaning::RulesOut(_) | Meaning::Concept(_) => Meaning::Cue(Cue::Filler),
        known => known.clone(),
    };
    let meanings: Vec<Meaning> = lexicon.meanings.iter().map(old_meaning).collect();
    let syntax = Syntax { stemmer: old_stemmer(&lexicon.syntax.stemmer), ..lexicon.syntax.clone() };
    [&encode(&(syntax, &lexicon.texts, meanings)), lexicon.terms()].concat()
}

/// An old reader can only strip one ending, which gives most words the stem that they are filed under.
fn old_stemmer(stemmer: &Stemmer) -> Stemmer {
    match stemmer {
        Stemmer::Rules { steps, .. } => {
            let mut endings = vec![String::new()];
            for step in steps {
                let stripped = step.iter().filter(|(_, replacement)| replacement.is_empty());
                let longer = stripped
                    .flat_map(|(inner, _)| endings.iter().map(move |outer| format!("{inner}{outer}")));
                let longer: Vec<String> = longer.collect();
                endings.extend(longer);
            }
            Stemmer::Endings(endings)
        }
        Stemmer::Observed(observed) => {
            let stripped = observed.iter().filter(|it| it.prefix.is_empty() && it.replacement.is_empty());
            Stemmer::Endings(stripped.map(|it| it.ending.clone()).collect())
        }
        known => known.clone(),
    }
}
