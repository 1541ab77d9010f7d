//! Works out everything that is stored about one product.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use giftgenius_catalog::{Evidence, Listing, Place, Price, Record, Source};
use giftgenius_language::{Lexicon, Locale, SegmentId};

use super::record::{record, shorten};
use crate::boilerplate::{Boilerplate, sentences};
use crate::error::CompileError;
use crate::product::Product;
use crate::product_rules::ProductRules;
use crate::reader::Reader;
use crate::selector::Subject;
use crate::settings::Settings;
use crate::shop_terms::ShopTerms;
use crate::tagging::{self, Finding, Head, Range, Texts};
use crate::vocabulary::{FALLBACK_LANGUAGE, Vocabulary};
use crate::word_index::WordIndex;

/// Categories, their levels, tags and option values beyond this number are not read.
const MOST_LABELS: usize = 50;
/// This many products are enough to tell what a shop mostly sells.
const RANGE_SAMPLE: usize = 3_000;

pub(super) struct CompiledProduct {
    pub listing: Listing,
    /// Near-duplicates share it.
    pub family_key: u64,
    /// One for each of [`ProductCompiler::text_languages`].
    pub records: Vec<Record>,
    /// Its categories, tags and brand, a line each.
    pub labels: String,
}

/// A product's title and description in one language, without boilerplate.
struct OwnText {
    title: String,
    description: String,
}

pub(super) struct ProductCompiler<'a> {
    /// The shop's own language, then those of its translations.
    pub text_languages: Vec<String>,
    pub words: WordIndex<'a>,
    pub shop_terms: ShopTerms,
    vocabulary: &'a Vocabulary,
    settings: &'a Settings,
    locale: Locale,
    boilerplate: Arc<Boilerplate>,
    range: Arc<Range>,
    /// By position in the vocabulary's languages.
    readers: Vec<Reader<'a>>,
    rules: Arc<ProductRules>,
}

impl<'a> ProductCompiler<'a> {
    /// The products must be in no meaningful order, since the first ones stand for all.
    pub fn new(
        products: &[Product],
        locale: &str,
        vocabulary: &'a Vocabulary,
        settings: &'a Settings,
    ) -> Result<Self, CompileError> {
        let locale = Locale::parse(locale).unwrap_or_else(|| Locale::of(FALLBACK_LANGUAGE));
        let translated: BTreeSet<&String> =
            products.iter().flat_map(|product| product.translations.keys()).collect();
        let is_other_language = |code: &&String| {
            **code != locale.language && Locale::parse(code).is_some_and(|parsed| parsed.language == **code)
        };
        let mut compiler = Self {
            text_languages: [&locale.language]
                .into_iter()
                .chain(translated.into_iter().filter(is_other_language))
                .cloned()
                .collect(),
            words: WordIndex::new(
                (locale.language != FALLBACK_LANGUAGE).then_some(&vocabulary.languages[0].sketch),
            ),
            shop_terms: ShopTerms::default(),
            boilerplate: Boilerplate::of(products).into(),
            range: Arc::default(),
            readers: vocabulary.languages.iter().map(|language| Reader::new(language)).collect(),
            vocabulary,
            settings,
            locale,
            rules: ProductRules::new(products, settings, &vocabulary.taxonomy)?.into(),
        };
        let sample = products.iter().take(RANGE_SAMPLE).map(|product| {
            let own = compiler.own_text(&product.title, &product.description);
            let texts = compiler.read(compiler.own_reader(), product, &own);
            (product.categories.first(), compiler.find(&texts))
        });
        compiler.range = Range::of(sample, &vocabulary.taxonomy).into();
        Ok(compiler)
    }

    /// A compiler for another thread, which collects words and terms of its own.
    pub fn fork(&self) -> Self {
        Self {
            text_languages: self.text_languages.clone(),
            words: self.words.fork(),
            shop_terms: ShopTerms::default(),
            locale: self.locale.clone(),
            boilerplate: Arc::clone(&self.boilerplate),
            range: Arc::clone(&self.range),
            readers: self.readers.iter().map(|reader| Reader::new(reader.language)).collect(),
            rules: Arc::clone(&self.rules),
            ..*self
        }
    }

    /// Takes in what a fork has collected.
    pub fn join(&mut self, fork: Self) {
        self.words.join(fork.words);
        self.shop_terms.join(fork.shop_terms);
    }

    /// The vocabulary that names the segments for the shop's owner.
    pub fn lexicon(&self) -> &'a Lexicon {
        let own = self.readers[self.own_reader()].language;
        if own.has_vocabulary() { &own.lexicon } else { &self.readers[0].language.lexicon }
    }

    /// `number` is the product's place in the order that they come in.
    pub fn compile(&mut self, number: u32, product: &Product) -> CompiledProduct {
        let subject = Subject::of(product);
        let product = &*self.settings.taught.with_synonyms(product);
        let own = self.own_text(&product.title, &product.description);
        let texts = self.read(self.own_reader(), product, &own);
        let mut findings = self.find(&texts);
        let (mut reader, mut in_english) = (self.own_reader(), None);
        // Shops everywhere give some products English names and English categories.
        if reader != 0 && sureness(&findings) < 0.6 {
            let english_texts = self.read(0, product, &own);
            let english_findings = self.find(&english_texts);
            // With no vocabulary to speak against it, the Polish "pies" would pass for pastry.
            if !self.readers[reader].language.has_vocabulary() && !english_texts.title.is_mostly_known() {
                // Whisky is whisky in most languages, and a child must not be offered it.
                let natures = &self.vocabulary.natures;
                findings = english_findings;
                findings.retain(|finding| natures[usize::from(finding.segment)].rule.is_some());
            } else if sureness(&english_findings) >= 0.7 {
                (reader, in_english, findings) = (0, Some(english_texts), english_findings);
            }
        }
        let understood = in_english.as_ref().unwrap_or(&texts);
        let head = self.settle(product, self.rules.segments(&subject), understood, &mut findings);
        let (concepts, head) = tagging::concepts(understood, &head, &mut self.readers[reader]);
        let kept = tagging::strongest(&findings, &self.vocabulary.taxonomy);
        let main = kept.first().map(|main| main.segment);

        let language = self.readers[reader].language;
        let mut listing = tagging::listing(
            product,
            understood,
            &findings,
            &concepts,
            self.vocabulary,
            language,
            self.settings.shop.platform,
        );
        self.rules.apply(&subject, &mut listing.entry);
        let available = product.variants.iter().filter(|variant| variant.available);
        listing.prices = Vec::from_iter(available.map(|variant| variant.price).collect::<BTreeSet<Price>>());
        listing.tags = kept.iter().map(Finding::tag).collect();
        listing.concepts = concepts;

        let noun = head.clone().map(|head| &own.title[head]);
        self.shop_terms.count(texts.leaves().map(|leaf| leaf.text).chain(noun), main);
        self.words.start(number);
        self.index_words(product, &texts, head.as_ref());
        self.index_small_print(product, &own);
        let labels = texts.leaves().chain(&texts.tags).map(|label| label.text).chain(texts.brand);
        CompiledProduct {
            listing,
            family_key: tagging::family_key(&understood.title, main),
            labels: labels.map(|label| label.trim().replace('\n', " ")).collect::<Vec<_>>().join("\n"),
            records: self.records(product, &kept),
        }
    }

    /// Applies the shop's own tags or its range, and says where that leaves the title's head noun.
    fn settle(
        &self,
        product: &Product,
        retagged: Option<Vec<SegmentId>>,
        texts: &Texts,
        findings: &mut Vec<Finding>,
    ) -> Head {
        if let Some(segments) = retagged {
            let chosen =
                |&segment| Finding { segment, confidence: 1.0, source: Source::Shop, words: String::new() };
            *findings = segments.iter().map(chosen).collect();
            return Head::Absent;
        }
        let was_corrected =
            self.range.correct(product.categories.first(), findings, &self.vocabulary.taxonomy);
        let kind = findings.first().filter(|main| main.source == Source::Kind);
        match kind
            .and_then(|kind| texts.title.text.find(&kind.words).map(|start| start..start + kind.words.len()))
        {
            Some(span) => Head::At(span),
            None if was_corrected => Head::Absent,
            None => Head::Unknown,
        }
    }

    fn index_words(&mut self, product: &Product, texts: &Texts, head: Option<&std::ops::Range<usize>>) {
        let own_reader = self.own_reader();
        let language = self.readers[own_reader].language;
        self.words.add_title(&texts.title, head, language);
        for leaf in texts.leaves() {
            // Not all that is filed under "Make-up & Perfume" is make-up.
            self.words.add(
                leaf,
                if tagging::is_department(leaf) { Place::Tag } else { Place::Category },
                language,
            );
        }
        let departments = texts.categories.iter().flat_map(|path| path.iter().rev().skip(1));
        for label in texts.tags.iter().chain(departments.filter(|level| !tagging::is_department(level))) {
            self.words.add(label, Place::Tag, language);
        }
        self.words.add(&texts.description, Place::Description, language);

        let mut others: Vec<(usize, &str, Place)> =
            Vec::from_iter(texts.brand.map(|brand| (own_reader, brand, Place::Brand)));
        others.extend(option_values(product).into_iter().map(|(value, place)| (own_reader, value, place)));
        if let Some(notes) = &product.notes {
            let reader_of = |code: &String| if code.is_empty() { own_reader } else { self.reader_for(code) };
            others.extend(notes.phrases.iter().map(|(code, text)| (reader_of(code), &text[..], Place::Note)));
            others.extend(
                notes.contains.iter().map(|(code, text)| (reader_of(code), &text[..], Place::NotedContent)),
            );
        }
        for (reader, text, place) in others {
            let reader = &mut self.readers[reader];
            // Each phrase of the notes stands alone.
            for phrase in text.split(',') {
                self.words.add(&reader.read(phrase), place, reader.language);
            }
        }
    }

    /// "Contains nuts" says nothing of a product that a hundred others do not, and an exclusion still needs it.
    fn index_small_print(&mut self, product: &Product, own: &OwnText) {
        let own_reader = self.own_reader();
        let reader = &mut self.readers[own_reader];
        let language = reader.language;
        let unread = sentences(&product.description).filter(|sentence| {
            language.denial.states_contents(sentence) && !own.description.contains(sentence)
        });
        let tags =
            product.tags.iter().filter(|tag| self.boilerplate.is_common_label(tag) && !is_for_machines(tag));
        for text in unread.chain(tags.map(String::as_str)).take(MOST_LABELS) {
            self.words.add(&reader.read(&shorten(text)), Place::SmallPrint, language);
        }
    }

    fn records(&mut self, product: &Product, kept: &[Finding]) -> Vec<Record> {
        let evidence: Vec<Evidence> = kept.iter().map(Finding::evidence).collect();
        let mut records = vec![record(product, None, evidence.clone())];
        for language in self.text_languages.clone().iter().skip(1) {
            let mut evidence = evidence.clone();
            if let Some(translation) = product.translations.get(language) {
                let own = self.own_text(&translation.title, &translation.description);
                let (reader, unlabelled) = (self.reader_for(language), Product::default());
                let texts = self.read(reader, &unlabelled, &own);
                // A reason should quote the words that its reader sees.
                let findings = self.find(&texts);
                for evidence in evidence.iter_mut().filter(|evidence| evidence.source != Source::Shop) {
                    match findings.iter().find(|finding| finding.segment == evidence.segment) {
                        Some(finding) => *evidence = finding.evidence(),
                        None => evidence.words.clear(),
                    }
                }
                let kind = findings.first().filter(|main| main.source == Source::Kind);
                let head = kind.and_then(|kind| {
                    own.title.find(&kind.words).map(|start| start..start + kind.words.len())
                });
                self.words.add_title(&texts.title, head.as_ref(), self.readers[reader].language);
                self.words.add(&texts.description, Place::Description, self.readers[reader].language);
            }
            records.push(record(product, Some(language), evidence));
        }
        records
    }

    fn own_reader(&self) -> usize {
        self.reader_for(&self.locale.language)
    }

    fn reader_for(&self, language: &str) -> usize {
        self.readers.iter().position(|reader| reader.language.sketch.code == language).unwrap_or(0)
    }

    fn own_text(&self, title: &str, description: &str) -> OwnText {
        OwnText {
            title: self.boilerplate.own_title(title),
            description: self.boilerplate.own_description(&shorten(description)),
        }
    }

    fn read<'t>(&mut self, reader: usize, product: &'t Product, own: &'t OwnText) -> Texts<'t, 'a> {
        let reader = &mut self.readers[reader];
        let paths = product.categories.iter().take(MOST_LABELS);
        let categories = paths
            .map(|path| path.split(" > ").take(MOST_LABELS).map(|level| reader.read(level)).collect())
            .collect();
        let tags =
            product.tags.iter().filter(|tag| !self.boilerplate.is_common_label(tag) && !is_for_machines(tag));
        Texts {
            categories,
            tags: tags.take(MOST_LABELS).map(|tag| reader.read(tag)).collect(),
            title: reader.read(&own.title),
            description: reader.read(&own.description),
            brand: product.brand.as_deref().filter(|brand| !brand.is_empty()),
            head_last: reader.language.lexicon.syntax.head_last,
        }
    }

    fn find(&self, texts: &Texts) -> Vec<Finding> {
        tagging::find(texts, self.vocabulary, self.locale.region.as_deref())
    }
}

fn sureness(findings: &[Finding]) -> f32 {
    findings.iter().map(|finding| finding.confidence).fold(0.0, f32::max)
}

/// Apps keep their settings in tags, such as `tier-2|discount:5`.
fn is_for_machines(tag: &str) -> bool {
    tag.contains(['|', '=']) || tag.matches(':').count() > 1 || tag.matches(char::is_numeric).count() > 5
}

/// The names of the variants that can be bought. A value that they all have is as good as a tag.
fn option_values(product: &Product) -> Vec<(&str, Place)> {
    let available: Vec<_> = product.variants.iter().filter(|variant| variant.available).collect();
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for variant in &available {
        let values = variant.options.iter().map(|(_, value)| value);
        let named = Some(&variant.title).filter(|_| variant.options.is_empty());
        for value in values.chain(named).chain(variant.translations.values()).collect::<BTreeSet<_>>() {
            *counts.entry(value).or_default() += 1;
        }
    }
    let place = |count| if count == available.len() { Place::Tag } else { Place::Variant };
    counts.into_iter().take(MOST_LABELS).map(|(value, count)| (value, place(count))).collect()
}
