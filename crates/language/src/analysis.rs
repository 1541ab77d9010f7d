//! Finds a vocabulary's terms in text, through inflection, compounds and typos.

use std::borrow::Borrow;
use std::ops::Range;

use crate::lexicon::{Term, shared_prefix};
use crate::{Cue, Gap, Lexicon, Meaning, Role, SegmentId, Stemmer, Token, fold};

/// How far a word may stray from the vocabulary's spelling.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tolerance {
    /// Other forms of a noun, as in a shop's text, where "organic" is no organ.
    Nouns,
    /// Anything with the same stem.
    Stems,
    /// Stems, and typos.
    Typos,
}

/// What each kind of difference costs. Of two terms of equal length the cheaper is meant.
mod cost {
    pub const EXACT: u32 = 0;
    pub const ACCENTS: u32 = 1;
    /// Plus one for each differing letter.
    pub const STEM: u32 = 2;
    pub const TYPO: u32 = 100;
    /// A slip in a word so short that only the rest of a phrase can vouch for it.
    pub const DOUBTFUL_TYPO: u32 = 1000;
}

/// No language's real words are longer, and comparing longer ones would be slow.
const LONGEST_WORD: usize = 80;
/// The letters by which a mistyped word's ending may differ from the dictionary form.
const LONGEST_ENDING: usize = 2;

#[derive(Debug, Clone, Copy)]
struct Reading {
    word: u32,
    cost: u32,
}

/// The vocabulary's words that one token may be.
#[derive(Debug, Clone, Default)]
pub struct Analysis {
    readings: Vec<Reading>,
    /// A compound's parts, in order. An unknown part has no readings.
    parts: Vec<Vec<Reading>>,
}

impl Analysis {
    /// Whether it was split as a compound although one part is unknown, which may be chance.
    pub fn is_loose_compound(&self) -> bool {
        self.parts.iter().any(Vec::is_empty)
    }

    /// Whether the vocabulary has this very spelling, and not only one like it.
    pub fn is_exact(&self) -> bool {
        self.readings.iter().any(|reading| reading.cost == cost::EXACT)
    }

    /// Whether the word occurs in the vocabulary at all, if only inside a phrase.
    pub fn is_known(&self) -> bool {
        self.readings.iter().any(|reading| reading.cost < cost::TYPO)
    }
}

/// A term found in text, or a token that is none.
#[derive(Debug, Clone)]
pub struct Match<'a> {
    /// The tokens it covers. The parts of a compound each cover the same token.
    pub tokens: Range<usize>,
    /// What it means; nothing for an unknown token.
    pub meanings: Vec<&'a Meaning>,
    /// Whether a typo was corrected to find it.
    pub corrected: bool,
}

impl<'a> Match<'a> {
    /// Whether it is in this word class.
    #[inline]
    pub fn is(&self, cue: Cue) -> bool {
        let is_meant = |own: Cue| own == cue || (own, cue) == (Cue::Small, Cue::Filler);
        self.meanings.iter().any(|meaning| matches!(meaning, Meaning::Cue(own) if is_meant(*own)))
    }

    /// Whether the knowledge files a phrase under this word. "No caffeine" must not be found by "caffeine" alone.
    pub fn is_known_by(&self) -> bool {
        !(self.is(Cue::Small) || self.is(Cue::Fan)) || self.is(Cue::Negation) || self.is(Cue::Free)
    }

    /// The id of the occasion that it names.
    pub fn occasion(&self) -> Option<&'a str> {
        self.meanings.iter().find_map(|meaning| match meaning {
            Meaning::Occasion(id) => Some(id.as_str()),
            _ => None,
        })
    }

    /// The id of the relationship that it names.
    pub fn relationship(&self) -> Option<&'a str> {
        self.meanings.iter().find_map(|meaning| match meaning {
            Meaning::Relationship(id) => Some(id.as_str()),
            _ => None,
        })
    }

    /// A name's international spelling.
    pub fn alias(&self) -> Option<&'a str> {
        self.meanings.iter().find_map(|meaning| match meaning {
            Meaning::Segment { alias, .. } => alias.as_deref(),
            _ => None,
        })
    }

    /// The age that it implies, as "toddler" does.
    pub fn age(&self) -> Option<u8> {
        self.meanings
            .iter()
            .find_map(|meaning| if let Meaning::Age(age) = meaning { Some(*age) } else { None })
    }

    /// The segments it points to. Senses of the given region replace the others.
    pub fn segments(&self, region: Option<&str>) -> Vec<(SegmentId, Role)> {
        let senses_in = |wanted: Option<&str>| -> Vec<_> {
            let sense = |meaning: &&Meaning| match meaning {
                Meaning::Segment { id, role, region, .. } if region.as_deref() == wanted => {
                    Some((*id, *role))
                }
                _ => None,
            };
            self.meanings.iter().filter_map(sense).collect()
        };
        let regional = senses_in(region);
        if regional.is_empty() && region.is_some() { senses_in(None) } else { regional }
    }
}

impl Lexicon {
    /// Finds the terms in a text's tokens, longest first. Every token is covered.
    pub fn read(&self, tokens: &[Token], tolerance: Tolerance) -> Vec<Match<'_>> {
        let analyses: Vec<_> = tokens.iter().map(|token| self.analyse(&token.spelling, tolerance)).collect();
        self.scan(tokens, &analyses)
    }

    /// Looks one spelling up. The result does not depend on context, and so can be cached.
    pub fn analyse(&self, spelling: &str, tolerance: Tolerance) -> Analysis {
        if spelling.len() > LONGEST_WORD {
            return Analysis::default();
        }
        let plain = fold(spelling);
        let mut readings = self.readings(spelling, &plain, tolerance);
        let mut parts = Vec::new();
        if self.syntax.compounds && !self.is_term(&readings) {
            // The Dutch "koek" is no "kok".
            let without_umlauts = match self.syntax.stemmer {
                Stemmer::German => plain.replace("ae", "a").replace("oe", "o").replace("ue", "u"),
                _ => plain.clone(),
            };
            if without_umlauts != plain {
                readings.extend(self.readings("", &without_umlauts, tolerance));
            }
            if !self.is_term(&readings) {
                parts = self
                    .split(spelling, tolerance)
                    .or_else(|| self.split(&without_umlauts, tolerance))
                    .unwrap_or_default();
            }
        }
        let is_unknown = readings.is_empty() && (parts.is_empty() || parts.iter().any(Vec::is_empty));
        if is_unknown && tolerance == Tolerance::Typos {
            readings = self.corrections(&plain);
        }
        Analysis { readings, parts }
    }

    /// As [`Self::read`], with each token's analysis at hand.
    pub fn scan(&self, tokens: &[Token], analyses: &[impl Borrow<Analysis>]) -> Vec<Match<'_>> {
        let mut matches = Vec::with_capacity(tokens.len());
        let mut at = 0;
        while at < tokens.len() {
            let analysis = analyses[at].borrow();
            let following = |offset: usize| {
                let next = at + 1 + offset;
                let (previous, token) = (&tokens[next - 1], tokens.get(next)?);
                // "A5" is a paper size and "a 5 year old" is not, and the dot of "3. Klasse" ends no sentence.
                let is_joined = match token.gap {
                    Gap::Space => !(previous.spelling.len() == 1 && previous.is_word() && token.is_number()),
                    Gap::Stop => previous.is_number() && token.is_word(),
                    gap => gap < Gap::Space,
                };
                is_joined.then(|| &analyses[next].borrow().readings[..])
            };
            let found = self.best_term(at, &analysis.readings, following);
            let end = found.tokens.end;
            if found.meanings.is_empty() && !analysis.parts.is_empty() {
                matches.extend(analysis.parts.iter().map(|part| self.best_term(at, part, |_| None)));
            } else {
                matches.push(found);
            }
            at = end;
        }
        matches
    }

    /// The starts of a compound that may say whom it is for, as in "Damenuhr". One that is a term itself is not split otherwise.
    pub fn openings<'s>(&self, spelling: &'s str) -> impl Iterator<Item = &'s str> + use<'s> {
        let ends = spelling.char_indices().skip(5).take(if self.syntax.compounds { 3 } else { 0 });
        ends.filter(|(end, _)| end + 3 <= spelling.len()).map(|(end, _)| &spelling[..end])
    }

    /// What a token would mean by itself, when it is part of a longer term.
    pub fn alone(&self, analysis: &Analysis) -> Match<'_> {
        self.best_term(0, &analysis.readings, |_| None)
    }

    fn best_term<'r>(
        &self,
        at: usize,
        readings: &[Reading],
        following: impl Fn(usize) -> Option<&'r [Reading]>,
    ) -> Match<'_> {
        let mut best = (0, std::cmp::Reverse(u32::MAX));
        let mut meanings = Vec::new();
        let second = following(0).unwrap_or_default();
        let is_new =
            |(at, next): &(usize, &Reading)| second[..*at].iter().all(|other| other.word != next.word);
        let seconds = second.iter().enumerate().filter(is_new).map(|(_, next)| Some(u64::from(next.word)));
        let seconds = [None].into_iter().chain(seconds);
        for first in readings {
            let own = &self.terms[self.words[first.word as usize].terms.clone()];
            // A common word starts hundreds of phrases. They are sorted, so the next word finds the few that can follow.
            for term in seconds.clone().flat_map(|second| self.terms_going_on(own, second)) {
                let tail = &self.tails[term.tail.clone()];
                if matches!(self.meanings[term.meaning], Meaning::English(_)) {
                    continue;
                }
                let tail_cost: Option<u32> = tail
                    .iter()
                    .enumerate()
                    .map(|(offset, word)| {
                        Some(following(offset)?.iter().find(|next| u64::from(next.word) == *word)?.cost)
                    })
                    .sum();
                let Some(cost) = tail_cost.map(|cost| cost + first.cost) else { continue };
                let rank = (tail.len(), std::cmp::Reverse(cost));
                if rank < best || (tail.is_empty() && cost >= cost::DOUBTFUL_TYPO) {
                    continue;
                }
                if rank > best {
                    best = rank;
                    meanings.clear();
                }
                meanings.push(&self.meanings[term.meaning]);
            }
        }
        let corrected = !meanings.is_empty() && best.1.0 >= cost::TYPO;
        Match { tokens: at..at + 1 + best.0, meanings, corrected }
    }

    /// Those of one word's terms that have this second word, or none.
    fn terms_going_on<'t>(&self, terms: &'t [Term], second: Option<u64>) -> &'t [Term] {
        let second_of = |term: &Term| self.tails[term.tail.clone()].first().copied();
        let terms = &terms[terms.partition_point(|term| second_of(term) < second)..];
        &terms[..terms.iter().take_while(|term| second_of(term) == second).count()]
    }

    /// The English word for a word, or for the head of a compound.
    pub fn english(&self, analysis: &Analysis) -> Option<&str> {
        let gloss = |reading: &Reading| {
            let terms = &self.terms[self.words[reading.word as usize].terms.clone()];
            terms.iter().find_map(|term| match &self.meanings[term.meaning] {
                Meaning::English(word) => Some((reading.cost, word.as_str())),
                _ => None,
            })
        };
        let readings = analysis.readings.iter().chain(analysis.parts.last().into_iter().flatten());
        readings.filter(|reading| reading.cost < cost::TYPO).filter_map(gloss).min().map(|(_, word)| word)
    }

    /// The vocabulary's word that a mistyped one was taken for.
    pub fn correction(&self, analysis: &Analysis) -> Option<&str> {
        let nearest = analysis.readings.iter().min_by_key(|reading| reading.cost)?;
        (cost::TYPO..cost::DOUBTFUL_TYPO).contains(&nearest.cost).then(|| self.spelling(nearest.word))
    }

    /// The known parts of a compound, each in its dictionary form.
    pub fn compound_parts(&self, analysis: &Analysis) -> Vec<&str> {
        let nearest = analysis.parts.iter().filter_map(|part| part.iter().min_by_key(|reading| reading.cost));
        nearest.map(|reading| self.spelling(reading.word)).collect()
    }

    fn terms_of(&self, reading: Reading) -> impl Iterator<Item = &Term> {
        let terms = self.terms[self.words[reading.word as usize].terms.clone()].iter();
        terms.filter(|term| !matches!(self.meanings[term.meaning], Meaning::English(_)))
    }

    fn is_term(&self, readings: &[Reading]) -> bool {
        readings.iter().any(|reading| self.terms_of(*reading).any(|term| term.tail.is_empty()))
    }

    fn readings(&self, spelling: &str, plain: &str, tolerance: Tolerance) -> Vec<Reading> {
        let stem = self.syntax.stemmer.stem(plain);
        // Short stems merge unrelated words: "as" and "a", "die" and "dies".
        let inflects = stem.chars().count() >= 3 && plain.starts_with(char::is_alphabetic);
        let cost_of = |other_spelling: &str, other: &str| {
            if other == plain {
                return Some(if other_spelling == spelling { cost::EXACT } else { cost::ACCENTS });
            }
            let common = shared_prefix(plain, other);
            let endings = [&plain[common..], &other[common..]];
            let differing: usize = endings.iter().map(|ending| ending.chars().count()).sum();
            let known_endings = &self.syntax.noun_endings;
            let is_noun_ending =
                |ending: &&str| ending.is_empty() || known_endings.iter().any(|known| known == ending);
            let allowed = tolerance != Tolerance::Nouns
                || known_endings.is_empty()
                || endings.iter().all(is_noun_ending);
            (inflects && allowed && differing <= 8 && self.syntax.stemmer.stem(other) == stem)
                .then_some(cost::STEM + differing as u32)
        };
        let beginnings =
            if inflects { self.syntax.stemmer.beginnings(plain, &stem) } else { vec![plain.to_owned()] };
        (beginnings.iter().flat_map(|beginning| self.words_from(beginning)))
            .filter_map(|(word, spelling, plain)| Some(Reading { word, cost: cost_of(spelling, plain)? }))
            .collect()
    }

    /// Splits a compound into known words. Failing that, one long known part at either end will do.
    fn split(&self, word: &str, tolerance: Tolerance) -> Option<Vec<Vec<Reading>>> {
        const SHORTEST_PART: usize = 3;
        const SHORTEST_LONE_PART: usize = 5;
        let as_head = |part: &str| {
            Some(self.readings(part, &fold(part), tolerance)).filter(|found| self.is_term(found))
        };
        let as_modifier = |part: &str| {
            let unlinked = ["", "s", "n"].into_iter().filter_map(|link| part.strip_suffix(link));
            unlinked
                .filter(|part| part.len() >= SHORTEST_PART)
                .map(|part| self.readings(part, &fold(part), Tolerance::Stems))
                .find(|found| self.is_term(found))
        };
        let cuts = |word: &str, shortest: usize| -> Vec<usize> {
            (shortest..=word.len().saturating_sub(SHORTEST_PART))
                .filter(|&at| word.is_char_boundary(at))
                .collect()
        };
        // Two three-letter words that happen to spell a third are far commoner than such compounds.
        if word.len() < 7 {
            return None;
        }
        let heads: Vec<_> = cuts(word, SHORTEST_PART)
            .into_iter()
            .filter_map(|at| Some((at, as_head(&word[at..])?)))
            .collect();
        let two = heads.iter().find_map(|(at, head)| Some(vec![as_modifier(&word[..*at])?, head.clone()]));
        let three = || {
            heads.iter().find_map(|(end, head)| {
                cuts(&word[..*end], SHORTEST_PART + 1).into_iter().find_map(|at| {
                    Some(vec![as_modifier(&word[..at])?, as_modifier(&word[at..*end])?, head.clone()])
                })
            })
        };
        let lone_head = || {
            let (_, head) = heads.iter().find(|(at, _)| word.len() - at >= SHORTEST_LONE_PART)?;
            Some(vec![Vec::new(), head.clone()])
        };
        let lone_modifier = || {
            let leaves_a_word = |at: &usize| word.len() - at > SHORTEST_PART;
            let mut longest_first = cuts(word, SHORTEST_LONE_PART).into_iter().rev().filter(leaves_a_word);
            Some(vec![longest_first.find_map(|at| as_modifier(&word[..at]))?, Vec::new()])
        };
        two.or_else(three).or_else(lone_head).or_else(lone_modifier)
    }

    /// Words one slip away, or two for a long word. People rarely mistype the first letter.
    fn corrections(&self, plain: &str) -> Vec<Reading> {
        let length = plain.chars().count();
        let Some(first) = plain.chars().next().filter(|first| first.is_alphabetic() && length >= 4) else {
            return Vec::new();
        };
        let allowed = if length >= 10 { 2 } else { 1 };
        let letter_sum = |word: &str| word.chars().map(u32::from).sum::<u32>();
        let letters_of =
            |word: &str| word.chars().fold(0_u32, |bits, letter| bits | 1 << (u32::from(letter) % 32));
        let (stem, letters) = (self.syntax.stemmer.stem(plain), letters_of(plain));
        let correction = |word: u32, other: &str| {
            let other_length = other.chars().count();
            // Each slip brings in one letter at most.
            let most_slips = allowed + if length >= 8 { LONGEST_ENDING } else { 0 };
            if other_length.abs_diff(length) > most_slips
                || (letters & !letters_of(other)).count_ones() as usize > most_slips
            {
                return None;
            }
            let slips = strsim::osa_distance(plain, other);
            // A mistyped word may be inflected too. Only a long one leaves enough to go by.
            if (allowed + 1..=allowed + LONGEST_ENDING).contains(&slips) && length >= 8 {
                let is_close = |own: &str, other: &str| {
                    own.chars().count() >= 6 && strsim::osa_distance(own, other) <= 1
                };
                let mut shortened =
                    plain.char_indices().rev().take(LONGEST_ENDING).filter(|(end, _)| *end >= stem.len());
                let is_meant = shortened.any(|(end, _)| is_close(&plain[..end], other))
                    || is_close(&stem, &self.syntax.stemmer.stem(other));
                return is_meant.then_some(Reading { word, cost: cost::TYPO * slips as u32 });
            }
            // One changed letter too often turns a short real word into another ("cakes", "lakes").
            let is_changed_letter = other_length == length && letter_sum(plain) != letter_sum(other);
            let is_doubtful = length.max(other_length) < if is_changed_letter { 7 } else { 6 };
            let cost = if is_doubtful { cost::DOUBTFUL_TYPO } else { cost::TYPO };
            (slips <= allowed)
                .then_some(Reading { word, cost: cost * slips as u32 + u32::from(is_changed_letter) })
        };
        let prefix = &plain[..first.len_utf8()];
        self.words_from(prefix).filter_map(|(word, _, plain)| correction(word, plain)).collect()
    }
}
