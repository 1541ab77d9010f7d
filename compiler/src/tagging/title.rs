//! Reads a title: its head noun says what the product is, and the other words what it is for or shows.

use giftgenius_catalog::Source;
use giftgenius_language::{Cue, Gap, Match, Role, SegmentId};

use super::{Context, Finding, Texts};

/// A title's term that points to a segment.
#[derive(Debug, Clone, Copy)]
struct Sense {
    /// Its position among the title's matches.
    at: usize,
    /// The clause that it stands in. Dashes, commas and words such as "with" start a new one.
    clause: usize,
    segment: SegmentId,
    role: Role,
}

pub(super) fn from_title(texts: &Texts, shelved: &[Finding], context: &Context) -> Vec<Finding> {
    let title = Title::new(texts, context);
    let plaything = title.plaything(shelved);
    let head = title.head();
    let mut findings = Vec::new();
    for sense in &title.senses {
        let (mut confidence, mut source) = if head.iter().any(|head| head.at == sense.at) && is_noun(sense) {
            title.rate_head(sense, shelved)
        } else {
            title.rate_modifier(sense, &head)
        };
        let nature = context.nature(sense.segment);
        if plaything
            && nature.imitates
            && (sense.role == Role::Name || head.iter().all(|head| !context.nature(head.segment).imitates))
        {
            (confidence, source) =
                (confidence.max(0.85), if sense.role == Role::Name { Source::Purpose } else { Source::Kind });
        } else if plaything && !nature.imitates && !nature.theme && !title.is_play(sense.segment) {
            (confidence, source) = (confidence.min(0.55), Source::Motif);
        }
        let words = texts.title.words(&texts.title.matches[sense.at]).to_owned();
        findings.push(Finding { segment: sense.segment, confidence, source, words });
    }
    findings
}

fn is_noun(sense: &Sense) -> bool {
    matches!(sense.role, Role::Thing | Role::Hint)
}

struct Title<'a> {
    texts: &'a Texts<'a, 'a>,
    context: &'a Context<'a>,
    clauses: Vec<usize>,
    senses: Vec<Sense>,
}

impl<'a> Title<'a> {
    fn new(texts: &'a Texts, context: &'a Context) -> Self {
        let passage = &texts.title;
        let brand = texts.brand.and_then(|brand| Some((passage.text.find(brand)?, brand.len())));
        let mut title = Self { texts, context, clauses: Vec::new(), senses: Vec::new() };
        let mut clause = 0;
        for (at, found) in passage.matches.iter().enumerate() {
            let token = passage.token(found);
            let is_next_part = at > 0 && passage.matches[at - 1].tokens == found.tokens;
            let starts_tail = found.is(Cue::Tail) && token.gap != Gap::Hyphen;
            clause += usize::from(at > 0 && !is_next_part && (token.gap >= Gap::Dash || starts_tail));
            title.clauses.push(clause);
            // "Fox Racing" sells no foxes.
            let in_brand = brand.is_some_and(|(start, length)| {
                length < passage.text.len() && (start..start + length).contains(&token.span.start)
            });
            let senses =
                title.likely_senses(found).into_iter().filter(|(_, role)| !in_brand || *role == Role::Name);
            title.senses.extend(senses.map(|(segment, role)| Sense { at, clause, segment, role }));
        }
        title
    }

    /// A word's senses in this product. A doubtful sense needs support, and replaces a plain one that has none.
    fn likely_senses(&self, found: &Match) -> Vec<(SegmentId, Role)> {
        let words = self.texts.title.words(found);
        let senses = found.segments(self.context.region);
        let support = |segment| self.context.support(segment, words);
        let (hints, plain): (Vec<_>, Vec<_>) = senses
            .into_iter()
            .filter(|(_, role)| *role != Role::Shun)
            .partition(|(_, role)| *role == Role::Hint);
        let best_hint = hints.iter().copied().max_by(|a, b| support(a.0).total_cmp(&support(b.0)));
        let plain_support = plain.iter().map(|(segment, _)| support(*segment)).fold(0.0, f32::max);
        match best_hint {
            Some(hint) if support(hint.0) >= plain_support + if plain.is_empty() { 1.0 } else { 1.5 } => {
                vec![hint]
            }
            Some(hint) if plain.is_empty() && hints.len() == 1 && !found.is(Cue::Variety) => vec![hint],
            _ => plain,
        }
    }

    fn found(&self, at: usize) -> &Match<'a> {
        &self.texts.title.matches[at]
    }

    fn support(&self, sense: &Sense) -> f32 {
        self.context.support(sense.segment, self.texts.title.words(self.found(sense.at)))
    }

    /// The matches on the head's side of a sense in its clause: after it in English, before it in Italian.
    fn beyond(&self, sense: &Sense) -> impl Iterator<Item = &Match<'a>> {
        let range = if self.texts.head_last { sense.at + 1..self.clauses.len() } else { 0..sense.at };
        let clause = sense.clause;
        range.filter(move |&at| !self.texts.head_last || self.clauses[at] == clause).map(|at| self.found(at))
    }

    /// The senses of the noun that says what the product is.
    fn head(&self) -> Vec<Sense> {
        let is_motif = |sense: &Sense| {
            self.texts.head_last && self.beyond(sense).next().is_some_and(|next| next.is(Cue::Motif))
        };
        let is_sure = |sense: &Sense| {
            let is_colour = self.found(sense.at).is(Cue::Variety);
            (sense.role == Role::Thing && !is_colour) || self.support(sense) >= 1.0
        };
        let nouns = || self.senses.iter().filter(|sense| is_noun(sense) && !is_motif(sense));
        // A colour such as "chocolate" names the product only when nothing else does.
        let choices: [&dyn Fn(&Sense) -> bool; 3] = [
            &|sense| is_sure(sense) && !self.found(sense.at).is(Cue::Variety),
            &|sense| is_sure(sense) || sense.role == Role::Thing,
            &|sense| !self.beyond(sense).any(|next| self.is_content(next)),
        ];
        let chosen = choices.iter().find_map(|is_candidate| {
            let first = nouns().find(|sense| is_candidate(sense))?;
            let in_clause = nouns().filter(|sense| sense.clause == first.clause && is_candidate(sense));
            if self.texts.head_last { in_clause.last() } else { Some(first) }
        });
        nouns().filter(|sense| chosen.is_some_and(|chosen| chosen.at == sense.at)).copied().collect()
    }

    /// Whether a match may be a noun of its own, and not a colour, a size or a word such as "set".
    fn is_content(&self, found: &Match) -> bool {
        let token = self.texts.title.token(found);
        token.is_word() && token.spelling.chars().count() > 2 && found.meanings.is_empty()
    }

    /// Toys and games, among which a toy is no imitation.
    fn is_play(&self, segment: SegmentId) -> bool {
        let taxonomy = self.context.taxonomy;
        taxonomy[segment].for_children
            || taxonomy.find("games").is_some_and(|games| taxonomy.is_within(segment, games))
    }

    /// Whether the product only imitates what its title names. A mug with a toy brand on it is still a mug.
    fn plaything(&self, shelved: &[Finding]) -> bool {
        let nature = |segment| self.context.nature(segment);
        let head = self.head();
        let pets = self.context.taxonomy.find("pets");
        let is_for_pets = |sense: &Sense| {
            sense.role == Role::Thing
                && pets.is_some_and(|pets| self.context.taxonomy.is_within(sense.segment, pets))
        };
        if head.iter().any(|head| nature(head.segment).carrier || is_for_pets(head)) {
            return false;
        }
        let last_clause = head.first().map_or(usize::MAX, |head| head.clause);
        let says_toy = |at: usize| self.found(at).is(Cue::Toy) && self.clauses[at] <= last_clause;
        (0..self.clauses.len()).any(says_toy)
            || self.senses.iter().any(|sense| {
                nature(sense.segment).imitates && sense.role == Role::Name && self.support(sense) >= 1.0
            })
            || head.iter().any(|head| nature(head.segment).imitates)
            || shelved.iter().any(|finding| nature(finding.segment).imitates && finding.confidence >= 0.6)
    }

    fn rate_head(&self, sense: &Sense, shelved: &[Finding]) -> (f32, Source) {
        let taxonomy = self.context.taxonomy;
        if self.beyond(sense).any(|next| next.is(Cue::Accessory) || next.is(Cue::Spare)) {
            return (0.6, Source::Purpose);
        }
        let mut confidence: f32 = match sense.role {
            Role::Hint if self.support(sense) < 1.0 => 0.5,
            Role::Hint => 0.78,
            _ => 0.92,
        };
        // In "cake topper" the real head is a word that the vocabulary lacks.
        if self.beyond(sense).any(|next| self.is_content(next)) {
            confidence -= 0.14;
        }
        let shelves: Vec<_> = shelved.iter().filter(|finding| finding.confidence >= 0.7).collect();
        let is_misread = !shelves.is_empty()
            && !self.context.nature(sense.segment).carrier
            && self.support(sense) < 1.0
            && !shelves.iter().any(|shelf| taxonomy.are_kin(shelf.segment, sense.segment));
        (if is_misread { confidence - 0.2 } else { confidence }, Source::Kind)
    }

    fn rate_modifier(&self, sense: &Sense, head: &[Sense]) -> (f32, Source) {
        let found = self.found(sense.at);
        let is_kin = head.iter().any(|head| self.context.taxonomy.are_kin(head.segment, sense.segment));
        let on_carrier = head.iter().any(|head| self.context.nature(head.segment).carrier) && !is_kin;
        let is_motif = on_carrier
            || self.beyond(sense).next().is_some_and(|next| self.texts.head_last && next.is(Cue::Motif));
        let in_tail = head.first().is_some_and(|head| sense.clause > head.clause);
        let is_doubtful = found.is(Cue::Variety) || (sense.role == Role::Hint && self.support(sense) < 1.0);
        let confidence = match sense.role {
            _ if is_doubtful => 0.1,
            Role::Hint => 0.4,
            _ if self.context.nature(sense.segment).theme => 0.8,
            Role::Like if head.is_empty() || is_kin => 0.78,
            Role::Like => 0.58,
            Role::Name if head.is_empty() || is_kin => 0.62,
            Role::Name if on_carrier => 0.55,
            Role::Name => 0.3,
            // "Pan with knife" is no knife.
            _ if in_tail => 0.3,
            _ if is_motif || head.is_empty() => 0.55,
            _ => 0.42,
        };
        (confidence, if is_motif { Source::Motif } else { Source::Purpose })
    }
}
