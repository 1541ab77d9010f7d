//! One thing that a request asks for or says, and how well a product meets it.

use giftgenius_catalog::{Place, Row, Traits};
use giftgenius_language::{Cue, SegmentId, tokenize};

use super::credits::Link;
use super::known::{known_of, phrases_among};
use super::phrase::Found;
use super::spelling::Speller;
use super::term::{Draft, Term};
use crate::lists::extend_new;
use crate::loaded::Halt;
use crate::session::Session;
use crate::understand::{Sentence, language_of_words};

/// No call looks up more terms than this, which bounds its work.
const MOST_TERMS: usize = 96;
/// What the knowledge counts beside a model's notes. For a product with no notes it counts in full.
const KNOWLEDGE_BESIDE_NOTES: f32 = 0.7;
/// What a model's notes count when the knowledge does not agree.
const NOTES_ALONE: f32 = 0.9;

/// The role of a phrase in a request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum WishKind {
    /// The gift should be such a thing.
    Wanted,
    /// The recipient likes it.
    Liked,
    /// The gift should be like that.
    Quality,
    /// Anything else that is said of the recipient.
    Context,
    Occasion,
    /// Who the recipient is.
    Person,
    /// No gift may have it.
    Avoided,
}

/// What to look up.
#[derive(Debug, Clone)]
pub(crate) enum Request {
    Words(WishKind, String),
    /// A segment that came with no words. It is searched by its name.
    Segment(WishKind, SegmentId),
    /// An occasion or a person by the catalog's keys, and by the shopper's words if there are any.
    Keys(WishKind, Vec<String>, String),
}

#[derive(Debug)]
pub(crate) struct Wish {
    pub kind: WishKind,
    /// As they were typed. Empty when there were none.
    pub words: String,
    pub terms: Vec<Term>,
    /// What the terms' weights are divided by.
    total: f32,
}

/// How a product meets a wish, by each kind of evidence, from 0 to 1.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Met {
    /// The shop's text has the words.
    pub words: f32,
    /// The product is such a thing, and does not only mention it.
    pub kind: f32,
    /// The knowledge or a model's notes say that it fits.
    pub known: f32,
    /// The notes alone say so. For a product that has none, the knowledge stands in.
    pub noted: f32,
    /// It is in the segment that the words name.
    pub segment: f32,
    /// It is in a segment that only widens them.
    pub kin: f32,
    /// It has the words and is outside their segment, although the shop has enough that is inside.
    pub astray: f32,
    /// The part of `words` and `known` that only repeats the name of a well-stocked segment.
    pub repeated: f32,
    /// That segment is what the product mainly is, and not only its theme.
    pub main: f32,
    /// The words are its title's head noun.
    pub head: f32,
}

impl Met {
    /// All the evidence as one number, for the decisions that no fitted weight makes.
    pub fn strength(&self) -> f32 {
        1.0 - (1.0 - self.words.min(1.0) * 0.95)
            * (1.0 - self.known * 0.65)
            * (1.0 - self.segment * 0.9)
            * (1.0 - self.kin * 0.35)
    }
}

impl Wish {
    fn new(kind: WishKind, words: String, terms: Vec<Term>) -> Self {
        Self { kind, words, total: terms.iter().map(|term| term.weight).sum::<f32>().max(0.01), terms }
    }

    /// From 0 to 1: how much it tells this shop's products apart.
    pub fn rarity(&self) -> f32 {
        self.terms.iter().map(|term| term.weight).fold(0.0, f32::max)
    }

    /// The sum of its terms' weights.
    pub fn total(&self) -> f32 {
        self.total
    }

    /// `has_text` may be false only if no term has a hit in this product.
    pub fn met_by(&self, product: u32, row: &Row, has_text: bool) -> Met {
        let mut met = Met::default();
        for term in &self.terms {
            let (own, share) = (self.term_met_by(term, product, row, has_text), term.weight / self.total);
            met.words += own.words * share;
            met.kind += own.kind * share;
            met.known += own.known * share;
            met.noted += own.noted * share;
            met.segment += own.segment * share;
            met.kin += own.kin * share;
            met.astray += own.astray * share;
            met.repeated += own.repeated * share;
            met.main += own.main * share;
            met.head += own.head * share;
        }
        met
    }

    pub fn term_met_by(&self, term: &Term, product: u32, row: &Row, has_text: bool) -> Met {
        let hit = if has_text { term.text.hit(product).filter(|hit| hit.is_telling()) } else { None };
        let tag = term.best_tag(row.tags);
        // A shop retags its tennis bracelet so that the word no longer finds it.
        let is_disowned = tag.is_none() && term.names_segment && row.entry.traits.any(Traits::RETAGGED);
        if is_disowned || hit.is_some_and(|hit| hit.is_denied() && hit.strength == 0.0) {
            return Met::default();
        }
        let (by_concept, is_named) = term.best_concept(row.concepts);
        if hit.is_none() && tag.is_none() && by_concept == 0.0 && !is_named {
            return Met::default();
        }
        let has_notes = row.entry.traits.any(Traits::NOTED);
        let by_concept = by_concept * if has_notes { KNOWLEDGE_BESIDE_NOTES } else { 1.0 };
        // The import took this very word for something else: a music box is no gift for a boxer.
        let is_namesake = self.kind == WishKind::Liked
            && term.names_segment
            && tag.is_none()
            && hit.is_some_and(|hit| hit.is_in(&[Place::Head]))
            && row.tags.first().is_some_and(|main| main.is_firm());
        let hit = hit.filter(|_| !is_namesake);
        let mut met = Met {
            words: hit.map_or(0.0, |hit| hit.strength * term.text_factor),
            known: 1.0 - (1.0 - hit.map_or(0.0, |hit| hit.noted * NOTES_ALONE)) * (1.0 - by_concept),
            noted: if has_notes { hit.map_or(0.0, |hit| hit.noted) } else { by_concept },
            ..Met::default()
        };
        let mut is_such = is_named || hit.is_some_and(|hit| hit.is_in(&[Place::Head, Place::Category]));
        match tag {
            Some((strength, link, tag))
                if term.names_segment
                    && (link == Link::Own || (link == Link::Used && self.kind != WishKind::Wanted)) =>
            {
                met.segment = strength;
                let is_main = link == Link::Own && tag.is_firm() && row.tags.first() == Some(&tag);
                (met.main, is_such) = (strength * f32::from(is_main), is_such || is_main);
            }
            Some((strength, ..)) => met.kin = strength,
            None => {}
        }
        met.kind = f32::from(is_such);
        met.head = f32::from(hit.is_some_and(|hit| hit.is_in(&[Place::Head])));
        met.astray =
            met.words * term.segment_stock * (1.0 - met.segment.max(met.kin).max(met.known)).max(0.0);
        met.repeated = met.words.midpoint(met.known) * f32::from(term.names_segment) * term.segment_stock;
        met
    }
}

/// Looks up one call's requests together, so that their files are fetched together.
pub(crate) struct Searcher<'a> {
    pub session: &'a Session<'a>,
    /// The segments that a liked word may be widened to. With `None`, any may.
    pub widening: Option<&'a [SegmentId]>,
}

impl Searcher<'_> {
    /// A wish for each request, in their order.
    pub fn search(&self, requests: &[Request]) -> Result<Vec<Wish>, Halt> {
        let drafts = self.drafts_with_files(requests)?;
        let look_up =
            |(request, (language, terms)): (_, (String, _))| self.look_up(request, &language, terms);
        requests.iter().zip(drafts).map(look_up).collect()
    }

    /// As [`Self::search`]. If that must wait for files, those of the `next` search come in the same round trip.
    pub fn search_before(&self, requests: &[Request], next: &[Request]) -> Result<Vec<Wish>, Halt> {
        self.search(requests).map_err(|mut halt| {
            if let (Halt::Needs(parts), Err(Halt::Needs(more))) = (&mut halt, self.drafts_with_files(next)) {
                extend_new(parts, more);
            }
            halt
        })
    }

    /// Each request's language and terms, once the files that they are in have been supplied.
    fn drafts_with_files(&self, requests: &[Request]) -> Result<Vec<(String, Vec<Draft>)>, Halt> {
        let Session { catalog, index, .. } = *self.session;
        let typed = requests.iter().filter_map(|request| match request {
            Request::Words(_, words) | Request::Keys(_, _, words) => Some(words.as_str()),
            Request::Segment(..) => None,
        });
        let typed = typed.collect::<Vec<_>>().join(", ");
        let typed_in = match self.session.words_only() {
            Some(language) => language.to_owned(),
            None => language_of_words(catalog.vocabularies()?, &typed, &self.session.language),
        };
        let mut drafts = Vec::new();
        let mut room = MOST_TERMS;
        for request in requests {
            let (language, mut terms) = self.draft(request, &typed_in)?;
            terms.truncate(room.max(1));
            room = room.saturating_sub(terms.len());
            drafts.push((language, terms));
        }
        catalog.require(drafts.iter().flat_map(|(language, terms)| {
            terms.iter().flat_map(move |term| {
                let words =
                    term.spellings.iter().chain(&term.last_resorts).flat_map(|phrase| phrase.parts(index));
                words.chain(term.stems.iter().filter_map(move |stem| index.knowledge_part(language, stem)))
            })
        }))?;
        Ok(drafts)
    }

    /// The language that a request is read in, and its terms.
    fn draft(&self, request: &Request, typed_in: &str) -> Result<(String, Vec<Draft>), Halt> {
        let session = self.session;
        Ok(match request {
            Request::Words(kind, words) => {
                // An exclusion must hold even when its language is not that of the rest.
                let language = if *kind == WishKind::Avoided {
                    session.language_of(words)?
                } else {
                    typed_in.to_owned()
                };
                let terms = self.terms_of(words, *kind, &language)?;
                (language, terms)
            }
            Request::Keys(kind, keys, words) => {
                let mut terms: Vec<Draft> = keys.iter().map(|key| Draft::of_key(key)).collect();
                terms.append(&mut self.terms_of(words, *kind, typed_in)?);
                (typed_in.to_owned(), terms)
            }
            Request::Segment(kind, segment) => {
                let names = self.terms_of(session.label(*segment), *kind, &session.language)?;
                let mut draft = Draft {
                    segments: vec![*segment],
                    names_segment: true,
                    is_idiom: true,
                    ..Draft::default()
                };
                // The "gear" of "Baby gear" alone would find anything.
                for name in names.iter().filter(|name| name.names_segment && name.segments.contains(segment))
                {
                    draft.spellings.extend(name.spellings.iter().cloned());
                    draft.stems.clone_from(&name.stems);
                }
                (session.language.clone(), vec![draft])
            }
        })
    }

    fn terms_of(&self, words: &str, kind: WishKind, language: &str) -> Result<Vec<Draft>, Halt> {
        let session = self.session;
        let (tokens, lexicon) = (tokenize(words), session.catalog.lexicon(language)?);
        let is_stated = !matches!(kind, WishKind::Context | WishKind::Occasion);
        let typos = if is_stated && session.catalog.has_vocabulary(language) { 3 } else { 0 };
        let sentence = Sentence::new(words, &tokens, &lexicon, typos);
        let (speller, region) = (Speller::new(session, language), session.locale.region.as_deref());
        let runs = sentence.searchable_runs(is_stated);
        let is_alone = runs.len() == 1;
        let draft = |run: std::ops::Range<usize>| {
            let is_unchosen = run.len() == 1 && sentence.is(run.start, Cue::Filler);
            let mut draft = Draft::of(&sentence, run, is_stated, &speller, session.taxonomy(), region);
            draft.is_everyday &= !(is_stated && is_alone && is_unchosen);
            draft.spellings[0].by_root = kind == WishKind::Avoided;
            match (kind, self.widening) {
                (WishKind::Liked, Some(given)) => draft.segments.retain(|segment| given.contains(segment)),
                (WishKind::Occasion, _) => draft.segments.clear(),
                (WishKind::Context | WishKind::Quality, given) if draft.is_guess => {
                    draft.segments.retain(|segment| given.is_some_and(|given| given.contains(segment)));
                }
                // A word that the shop's language lacks can only be found by its segment.
                (WishKind::Avoided, _) if !draft.names_segment && speller.is_shop_language => {
                    draft.segments.clear();
                }
                _ => {}
            }
            draft
        };
        Ok(runs.into_iter().map(draft).collect())
    }

    fn look_up(&self, request: &Request, language: &str, drafts: Vec<Draft>) -> Result<Wish, Halt> {
        let Session { catalog, index, .. } = *self.session;
        let phrases = phrases_among(
            &drafts.iter().flat_map(|draft| &draft.stems).collect::<Vec<_>>(),
            language,
            catalog,
        )?;
        let mut terms = Vec::new();
        for mut draft in drafts {
            let mut text = Found::search(&draft.spellings, catalog)?;
            let was_no_typo = draft.is_corrected && !text.hits.is_empty();
            if text.hits.is_empty() {
                text = Found::search(&draft.last_resorts, catalog)?;
            } else if was_no_typo {
                (draft.segments, draft.stems) = (Vec::new(), Vec::new());
            }
            let known = known_of(&draft.stems, &phrases, draft.is_idiom, index.concepts.len());
            terms.push(Term::new(draft, text, known, was_no_typo, index));
        }
        let (kind, words) = match request {
            Request::Words(kind, words) | Request::Keys(kind, _, words) => (*kind, words.clone()),
            Request::Segment(kind, _) => (*kind, String::new()),
        };
        // A stated word that the shop lacks counts against every product. Any other is only passed over.
        if matches!(kind, WishKind::Context | WishKind::Occasion | WishKind::Person) {
            terms.retain(|term| term.reaches_something(index));
        }
        Ok(Wish::new(kind, words, terms))
    }
}
