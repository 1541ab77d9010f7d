//! A text with one language's terms found in it. Positions count matches, unless they are said to count tokens.

use std::ops::Range;

use giftgenius_contract::{Gender, Occasion, Relationship};
use giftgenius_language::{
    Analysis, Cue, Gap, Lexicon, Match, Meaning, Role, SegmentId, Taxonomy, Token, Tolerance, tokenize,
};

/// Word classes that only describe products. In a request such a word is a word like any other.
const PRODUCT_CUES: [Cue; 13] = [
    Cue::Supplies,
    Cue::Taught,
    Cue::Ignore,
    Cue::Variety,
    Cue::Motif,
    Cue::Spare,
    Cue::Accessory,
    Cue::Gift,
    Cue::Toy,
    Cue::AdultsOnly,
    Cue::Digital,
    Cue::Expansion,
    Cue::Event,
];

/// A text with more terms than this is a story, in which much is said that is no wish.
const STORY_LENGTH: usize = 30;

pub(crate) struct Sentence<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
    /// By token.
    pub analyses: Vec<Analysis>,
    pub matches: Vec<Match<'a>>,
    pub lexicon: &'a Lexicon,
    /// Whether nearly every word has a capital, so that a capital marks no name.
    is_title_case: bool,
}

impl<'a> Sentence<'a> {
    /// Corrects at most `typos` words, which is slow.
    pub fn new(text: &'a str, tokens: &'a [Token], lexicon: &'a Lexicon, mut typos: usize) -> Self {
        let analyse = |token: &Token| {
            let analysis =
                lexicon.analyse(&token.spelling, if typos > 0 { Tolerance::Typos } else { Tolerance::Stems });
            typos = typos.saturating_sub(usize::from(token.is_word() && !analysis.is_known()));
            analysis
        };
        let analyses: Vec<_> = tokens.iter().map(analyse).collect();
        let capitals = tokens.iter().filter(|token| token.capitalised).count();
        let is_title_case = tokens.len() > 4 && capitals * 4 > tokens.len() * 3;
        Self { text, tokens, matches: lexicon.scan(tokens, &analyses), analyses, lexicon, is_title_case }
    }

    pub fn len(&self) -> usize {
        self.matches.len()
    }

    pub fn is_story(&self) -> bool {
        self.len() > STORY_LENGTH
    }

    /// The matches around this one that no gap as wide as `border` parts from it.
    pub fn stretch(&self, at: usize, border: Gap) -> Range<usize> {
        let is_border = |word: &usize| self.gap(*word) >= border;
        (1..=at).rfind(is_border).unwrap_or(0)..(at + 1..self.len()).find(is_border).unwrap_or(self.len())
    }

    /// The first token of a match.
    pub fn token(&self, at: usize) -> &'a Token {
        &self.tokens[self.matches[at].tokens.start]
    }

    /// What precedes a match. After the last one stands a full stop.
    pub fn gap(&self, at: usize) -> Gap {
        match self.matches.get(at) {
            None => Gap::Stop,
            Some(found) if at > 0 && self.matches[at - 1].tokens == found.tokens => Gap::None,
            Some(_) => self.token(at).gap,
        }
    }

    /// The marks and spaces before a match.
    pub fn marks_before(&self, at: usize) -> &'a str {
        let next = self.matches.get(at).map_or(self.tokens.len(), |found| found.tokens.start);
        let start = next.checked_sub(1).map_or(0, |previous| self.tokens[previous].span.end);
        &self.text[start..self.tokens.get(next).map_or(self.text.len(), |token| token.span.start)]
    }

    /// Whether a match goes on with the phrase before it. "Fishing/hunting" is two phrases, and "AC/DC" one.
    pub fn is_joined(&self, at: usize) -> bool {
        let is_listed =
            || self.marks_before(at).contains(['/', '&', '+']) && self.token(at).spelling.len() > 2;
        self.gap(at) <= Gap::Space && !is_listed()
    }

    pub fn is(&self, at: usize, cue: Cue) -> bool {
        self.matches.get(at).is_some_and(|found| found.is(cue))
    }

    /// What a match's first word means by itself.
    pub fn first_word(&self, at: usize) -> Match<'a> {
        self.lexicon.alone(&self.analyses[self.matches[at].tokens.start])
    }

    /// Whether any of a match's words is of this class by itself.
    pub fn has_word(&self, at: usize, cue: Cue) -> bool {
        let Some(found) = self.matches.get(at) else { return false };
        let mut words = self.analyses[found.tokens.clone()].iter();
        found.is(cue) || (found.tokens.len() > 1 && words.any(|word| self.lexicon.alone(word).is(cue)))
    }

    /// Whether the giver turns to what the gift should be.
    pub fn states_intent(&self, at: usize) -> bool {
        let is_idiom = self.is(at, Cue::Aside) || self.is(at, Cue::NotNegative) || self.has_segment(at);
        self.is(at, Cue::Want) || (self.has_word(at, Cue::Intent) && !is_idiom)
    }

    /// Whether a match states an intent, or names the gift itself.
    pub fn is_about_gift(&self, at: usize) -> bool {
        self.states_intent(at) || self.has_word(at, Cue::Present)
    }

    /// The matches before this one in its clause, the nearest first.
    pub fn leading(&self, at: usize) -> impl Iterator<Item = usize> + Clone {
        (0..at).rev().take_while(|&earlier| self.gap(earlier + 1) <= Gap::Space)
    }

    /// The first of a match's meanings that `pick` takes.
    pub fn meaning<T>(&self, at: usize, pick: impl Fn(&'a Meaning) -> Option<T>) -> Option<T> {
        self.matches.get(at)?.meanings.iter().find_map(|meaning| pick(meaning))
    }

    pub fn relationship(&self, at: usize) -> Option<Relationship> {
        Relationship::from_id(self.matches.get(at)?.relationship()?)
    }

    /// A ceremony that the tools have no id for is [`Occasion::Other`].
    pub fn occasion(&self, at: usize) -> Option<Occasion> {
        Some(Occasion::from_id(self.matches.get(at)?.occasion()?).unwrap_or(Occasion::Other))
    }

    pub fn age(&self, at: usize) -> Option<u8> {
        self.matches.get(at)?.age()
    }

    /// The gender that a word such as "she" or "boy" states.
    pub fn gender(&self, at: usize) -> Option<Gender> {
        // "La maestra di mio figlio" is one phrase, and its first word tells.
        let is_person_phrase = !self.lexicon.syntax.head_last && self.relationship(at).is_some();
        let is = |cue| self.is(at, cue) || (is_person_phrase && self.first_word(at).is(cue));
        let is_any = |cues: [Cue; 3]| cues.into_iter().any(is);
        match (
            is_any([Cue::Female, Cue::ForWomen, Cue::ForGirls]),
            is_any([Cue::Male, Cue::ForMen, Cue::ForBoys]),
        ) {
            (true, false) => Some(Gender::Female),
            (false, true) => Some(Gender::Male),
            _ => None,
        }
    }

    /// The gender of the "he" or "her" that a match is or starts with.
    pub fn pronoun(&self, at: usize) -> Option<Gender> {
        let word = self.first_word(at);
        let gender = [(Cue::Female, Gender::Female), (Cue::Male, Gender::Male)]
            .into_iter()
            .find(|(cue, _)| word.is(*cue));
        gender.filter(|_| word.is(Cue::Small)).map(|(_, gender)| gender)
    }

    /// Whether a phrase that is not the giver's ends in "her", which may be "to her" or "her own".
    pub fn ends_in_possessive(&self, at: usize) -> bool {
        let last = self.lexicon.alone(&self.analyses[self.matches[at].tokens.end - 1]);
        last.is(Cue::Female) && !self.first_word(at).is(Cue::Speaker)
    }

    /// Whether it is a small word that does nothing but lead to the next, as an article or a preposition does.
    pub fn is_link(&self, at: usize) -> bool {
        let others =
            [Cue::And, Cue::Contrast, Cue::Negation, Cue::Like, Cue::Want, Cue::Speaker, Cue::Recipient];
        self.is(at, Cue::Small)
            && self.token(at).spelling.len() <= 5
            && !self.is_person(at)
            && !others.into_iter().any(|cue| self.is(at, cue))
    }

    pub fn is_number(&self, at: usize) -> bool {
        self.token(at).is_number()
            || self.meaning(at, |meaning| matches!(meaning, Meaning::Number(_)).then_some(())).is_some()
    }

    /// "My niece Ruby" names the niece.
    pub fn is_own_name(&self, at: usize) -> bool {
        let follows_relationship =
            at > 0 && self.relationship(at - 1).is_some() && self.gap(at) == Gap::Space;
        follows_relationship
            && self.matches[at].tokens.len() == 1
            && self.looks_like_name(at)
            && !self.is(at, Cue::Small)
            && !self.token(at - 1).capitalised
    }

    pub fn is_person(&self, at: usize) -> bool {
        self.relationship(at).is_some() || self.is(at, Cue::Male) || self.is(at, Cue::Female)
    }

    pub fn has_segment(&self, at: usize) -> bool {
        self.meaning(at, |meaning| matches!(meaning, Meaning::Segment { .. }).then_some(())).is_some()
    }

    pub fn has_role(&self, at: usize, role: Role) -> bool {
        self.meaning(at, |meaning| {
            matches!(meaning, Meaning::Segment { role: own, .. } if *own == role).then_some(())
        })
        .is_some()
    }

    /// "Loves Halloween" names an interest, and "for Halloween" an occasion.
    pub fn is_liked_occasion(&self, at: usize) -> bool {
        let is_judged =
            |cue| self.is(at - 1, cue) && !self.is(at - 1, Cue::Want) && !self.is(at - 1, Cue::Filler);
        let follows_verb = at > 0
            && self.gap(at) <= Gap::Space
            && [Cue::Like, Cue::Dislike, Cue::Negation].into_iter().any(is_judged);
        follows_verb && self.has_segment(at)
    }

    /// Whether a match is a word that no segment and no grammar claims, or a colour or material.
    pub fn is_plain_word(&self, at: usize) -> bool {
        let (token, found) = (self.token(at), &self.matches[at]);
        let is_of_products = |meaning: &&Meaning| match meaning {
            Meaning::Cue(cue) => PRODUCT_CUES.contains(cue),
            // "Eggless" rules eggs out, and is a quality too.
            other => matches!(other, Meaning::RulesOut(_)) && found.tokens.len() == 1,
        };
        let is_ending = self.gap(at) <= Gap::Apostrophe && token.spelling.chars().count() <= 2;
        let is_quality = self.is_glossed(at) && !self.has_segment(at) && !self.is(at, Cue::Small);
        token.is_word()
            && (token.spelling.chars().count() > 2 || self.looks_like_name(at))
            && !is_ending
            && (found.meanings.iter().all(is_of_products) || is_quality)
    }

    pub fn is_glossed(&self, at: usize) -> bool {
        let tokens = &self.matches[at].tokens;
        tokens.len() == 1 && self.lexicon.english(&self.analyses[tokens.start]).is_some()
    }

    /// Whether a capital marks it as a name. In German every noun has one.
    pub fn looks_like_name(&self, at: usize) -> bool {
        let is_capital_anyway =
            self.gap(at) == Gap::Stop || self.is_title_case || self.first_word(at).is(Cue::Speaker);
        self.token(at).capitalised && !is_capital_anyway && !self.lexicon.syntax.compounds
    }

    /// Whether a word says something of a person or a thing, and is not grammar.
    pub fn is_telling(&self, at: usize) -> bool {
        let is_everyday =
            self.is(at, Cue::Filler) && ![Cue::Small, Cue::Fan].into_iter().any(|cue| self.is(at, cue));
        let is_described = self.matches[at]
            .meanings
            .iter()
            .any(|meaning| matches!(meaning, Meaning::RulesOut(_) | Meaning::Occasion(_) | Meaning::Age(_)));
        self.has_segment(at) || self.is_plain_word(at) || is_everyday || is_described
    }

    /// Whether the words are one of the names in a segment's label, and how many it has. "Jumpers and hoodies" has two.
    fn label_parts(&self, at: usize, segment: SegmentId) -> (bool, usize) {
        // What stands in brackets only explains the name: "Football (soccer)".
        let label = self.lexicon.text(segment).label.split('(').next().unwrap_or_default();
        let mut parts = vec![Vec::new()];
        for token in tokenize(label) {
            let is_and =
                self.lexicon.alone(&self.lexicon.analyse(&token.spelling, Tolerance::Nouns)).is(Cue::And);
            parts.extend((is_and || token.gap == Gap::Comma).then(Vec::new));
            parts
                .last_mut()
                .into_iter()
                .filter(|_| !is_and)
                .for_each(|part| part.push(self.lexicon.stem(&token.spelling)));
        }
        let own: Vec<_> = self.tokens[self.matches[at].tokens.clone()]
            .iter()
            .map(|token| self.lexicon.stem(&token.spelling))
            .collect();
        (parts.contains(&own), parts.len())
    }

    /// Whether the words are just the segment's label.
    pub fn is_label(&self, at: usize, segment: SegmentId) -> bool {
        self.label_parts(at, segment) == (true, 1)
    }

    /// Whether a match stands for a whole segment, as "golf" does. "Hoodie" and "orchids" are only a part of theirs.
    pub fn names(&self, at: usize, segment: SegmentId, role: Role, taxonomy: &Taxonomy) -> bool {
        let (is_in_label, parts) = self.label_parts(at, segment);
        let is_broad = taxonomy.segments.iter().any(|other| other.parents.contains(&segment));
        (is_in_label && (parts == 1 || is_broad || role == Role::Like))
            || (role == Role::Like && !taxonomy[segment].varied)
    }

    /// The matches `first..=last` as they were typed.
    pub fn words(&self, first: usize, last: usize) -> &'a str {
        &self.text[self.token(first).span.start..self.tokens[self.matches[last].tokens.end - 1].span.end]
    }

    /// By itself, "nut" or "fan" is a thing and no enthusiast.
    fn is_lone_noun(&self) -> bool {
        self.tokens.len() == 1 && self.is(0, Cue::Fan)
    }

    /// The stems by which the knowledge knows these tokens.
    pub fn telling_stems(&self, tokens: Range<usize>) -> Vec<String> {
        let is_telling =
            |at: &usize| self.is_lone_noun() || self.lexicon.alone(&self.analyses[*at]).is_known_by();
        tokens.filter(is_telling).map(|at| self.lexicon.stem(&self.tokens[at].spelling)).collect()
    }

    /// Whether a match and the one before it are one term: the parts of a compound, of a name, or of a run of unknown words.
    pub fn continues_term(&self, at: usize) -> bool {
        let is_capital =
            |at: usize| self.token(at).capitalised && !self.is_title_case && !self.lexicon.syntax.compounds;
        let is_name_part = |at: usize| is_capital(at) && !self.has_role(at, Role::Name);
        let is_unknown = |at: usize| self.matches[at].meanings.is_empty() && self.token(at).is_word();
        let is_letter = self.token(at).spelling.len() == 1 && self.gap(at) == Gap::Space;
        let are_known = self.has_segment(at) && self.has_segment(at - 1);
        let is_name = (is_name_part(at - 1) && is_name_part(at) && !are_known)
            || (is_unknown(at - 1) && is_unknown(at));
        let is_glued = self.gap(at) == Gap::None
            || (self.gap(at) <= Gap::Hyphen && !self.is(at, Cue::Small) && !are_known);
        let is_model =
            self.token(at).is_number() && self.gap(at) == Gap::Space && self.token(at - 1).is_word();
        is_glued || is_model || (is_name && self.is_joined(at) && !is_letter)
    }

    /// Cuts a phrase into the terms to search for. Without `joins_names`, only compounds stay together.
    pub fn searchable_runs(&self, joins_names: bool) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for at in 0..self.len() {
            let goes_on = |last: &&mut Range<usize>| {
                last.end == at && self.continues_term(at) && (joins_names || self.gap(at) < Gap::Space)
            };
            let token = self.token(at);
            let is_small = self.is(at, Cue::Small)
                || (self.is(at, Cue::Fan) && !self.has_segment(at) && !self.is_lone_noun());
            let is_initial = token.capitalised
                && token.spelling.len() <= 2
                && (self.len() == 1 || !self.is(at, Cue::Speaker));
            if let Some(last) = runs.last_mut().filter(goes_on) {
                last.end = at + 1;
            } else if !is_small
                || (is_initial && joins_names && (at > 0 || self.len() == 1 || self.gap(1) < Gap::Space))
            {
                runs.push(at..at + 1);
            }
        }
        runs
    }

    /// Whether so many of its ordinary words are unknown that it must be in another language.
    pub fn is_foreign(&self) -> bool {
        let is_ordinary = |at: &usize| self.token(*at).is_word() && !self.looks_like_name(*at);
        let words: Vec<usize> = (0..self.len()).filter(is_ordinary).collect();
        let is_unknown = |at: &&usize| self.matches[**at].meanings.is_empty() || self.matches[**at].corrected;
        words.len() >= 6 && words.iter().filter(is_unknown).count() * 5 >= words.len() * 2
    }

    /// The share of its ordinary words that the vocabulary knows. Of none, it knows all.
    pub fn known_share(&self) -> f32 {
        let ordinary = || self.ordinary_words().map(|at| &self.analyses[at]);
        let unknown = ordinary().filter(|analysis| !analysis.is_known()).count();
        1.0 - unknown as f32 / ordinary().count().max(1) as f32
    }

    /// How many of its ordinary words another lexicon has, and its own has not.
    pub fn words_known_only_to(&self, other: &Lexicon) -> usize {
        let is_theirs = |at: &usize| other.analyse(&self.tokens[*at].spelling, Tolerance::Nouns).is_exact();
        self.ordinary_words().filter(|&at| !self.analyses[at].is_exact()).filter(is_theirs).count()
    }

    /// The tokens that are words, and that no capital marks as names.
    fn ordinary_words(&self) -> impl Iterator<Item = usize> {
        (0..self.tokens.len()).filter(|&at| {
            let token = &self.tokens[at];
            token.is_word() && (!token.capitalised || token.gap == Gap::Stop || self.is_title_case)
        })
    }

    /// How much of the text the vocabulary knows as typed.
    pub fn known_words(&self) -> usize {
        let known = self.matches.iter().filter(|found| !found.meanings.is_empty() && !found.corrected);
        known
            .flat_map(|found| found.tokens.clone())
            .filter(|&at| self.analyses[at].is_known() || self.lexicon.syntax.compounds)
            .count()
    }
}
