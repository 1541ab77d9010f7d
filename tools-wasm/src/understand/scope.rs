//! Works out which words a "loves", a "hates" or a "has enough" applies to.

use giftgenius_language::{Cue, Gap, Role};

use super::sentence::Sentence;

/// Small words that may stand between a negation and its verb: "isn't a big fan of".
const NEGATION_REACH: usize = 2;
/// Small words that may stand between a dislike and the first thing disliked.
const FIRST_REACH: usize = 5;
/// The same after a bare "not", and between one disliked thing and the next.
const NEXT_REACH: usize = 2;
/// How far back an "it" reaches.
const ANAPHOR_REACH: usize = 12;

/// How a word is spoken of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    /// Merely mentioned.
    Neutral,
    Liked,
    Disliked,
    /// It is ruled out in so many words.
    Forbidden,
    /// They have enough of it.
    Owned,
    /// Someone has given it to them, or will.
    Given,
    /// It is a cue here, and not the segment's word that it can also be.
    Cue,
}

impl Stance {
    pub fn is_against(self) -> bool {
        matches!(self, Self::Disliked | Self::Forbidden | Self::Owned | Self::Given)
    }
}

/// An open dislike.
#[derive(Debug, Clone, Copy)]
struct Against {
    at: usize,
    cue: Cue,
    /// Whether it is more than a bare "not": a dislike word, or a negated liking.
    is_explicit: bool,
    /// Whether it is a bare "no" right before a thing.
    is_order: bool,
    hits: usize,
    /// Small words since the cue or the last hit.
    idle: usize,
}

impl Against {
    fn stance(self) -> Stance {
        match self.cue {
            Cue::Enough => Stance::Owned,
            Cue::Given => Stance::Given,
            _ if self.is_order => Stance::Forbidden,
            _ => Stance::Disliked,
        }
    }
}

struct Scoper<'a> {
    sentence: &'a Sentence<'a>,
    stances: Vec<Stance>,
    liking: bool,
    /// Whether the open liking has had an object, and the small words since that or since its verb.
    has_liked: bool,
    idle: usize,
    against: Option<Against>,
    /// The stance of all that follows a heading such as "Dislikes:".
    heading: Option<Stance>,
    referred: Vec<(usize, usize)>,
}

/// Each match's stance, and each word that an "it" stands for with the position of that "it".
pub(super) fn stances(sentence: &Sentence) -> (Vec<Stance>, Vec<(usize, usize)>) {
    let mut scoper = Scoper {
        sentence,
        stances: Vec::with_capacity(sentence.len()),
        liking: false,
        has_liked: false,
        idle: 0,
        against: None,
        heading: None,
        referred: Vec::new(),
    };
    for at in 0..sentence.len() {
        scoper.cross_gap(at);
        let stance = scoper.under_heading(at).unwrap_or_else(|| scoper.step(at));
        scoper.stances.push(stance);
        scoper.start_heading(at);
    }
    scoper.close();
    scoper.apply_free();
    (scoper.stances, scoper.referred)
}

impl Scoper<'_> {
    fn cross_gap(&mut self, at: usize) {
        let gap = self.sentence.gap(at);
        let has_its_object = self.against.is_some_and(|open| self.has_fronted_object(open));
        if gap > Gap::Space && (gap == Gap::Stop || has_its_object || !self.continues_list(at)) {
            self.close();
            self.liking = false;
        }
    }

    fn start_heading(&mut self, at: usize) {
        if self.sentence.marks_before(at + 1).trim_start_matches(['*', ' ']).starts_with(':') {
            let against = self.against.take_if(|open| open.hits == 0).map(Against::stance);
            self.heading = against.or(Some(Stance::Liked).filter(|_| self.liking));
        }
    }

    /// A heading's list ends with its sentence or paragraph, or where the text starts to speak again.
    fn under_heading(&mut self, at: usize) -> Option<Stance> {
        let (sentence, marks) = (self.sentence, self.sentence.marks_before(at));
        let speaks =
            [Cue::Like, Cue::Want, Cue::Dislike, Cue::Negation, Cue::Contrast, Cue::Budget, Cue::Speaker]
                .into_iter()
                .any(|cue| sentence.is(at, cue) && !sentence.has_segment(at));
        let is_next_heading = (at..sentence.len())
            .take_while(|&next| next == at || sentence.gap(next) <= Gap::Space)
            .any(|next| sentence.gap(at) > Gap::Space && sentence.marks_before(next + 1).starts_with(':'));
        let is_over =
            marks.contains(['.', '!', '?']) || (marks.matches('\n').count() > 1 && !marks.contains(':'));
        self.heading.take_if(|_| speaks || is_over || is_next_heading || sentence.is_person(at));
        self.heading.map(|stance| {
            if self.is_thing(at) || sentence.is_plain_word(at) { stance } else { Stance::Neutral }
        })
    }

    /// "Leather-free" rules leather out.
    fn apply_free(&mut self) {
        let sentence = self.sentence;
        for at in 1..sentence.len() {
            let follows_thing = self.is_thing(at - 1) || sentence.is_plain_word(at - 1);
            let is_suffix = sentence.gap(at) == Gap::Hyphen
                || (sentence.gap(at) == Gap::Space && !self.opens_phrase(at + 1));
            if sentence.is(at, Cue::Free) && follows_thing && is_suffix {
                (self.stances[at - 1], self.stances[at]) = (Stance::Disliked, Stance::Cue);
            }
        }
    }

    /// Whether an everyday noun follows, as in "free time".
    fn opens_phrase(&self, at: usize) -> bool {
        let sentence = self.sentence;
        sentence.gap(at) == Gap::Space
            && sentence.is(at, Cue::Filler)
            && !sentence.is(at, Cue::Small)
            && !sentence.has_segment(at)
    }

    /// Gives a stance to what "it" or "those" stands for: the things that were named last.
    fn refer_back(&mut self, at: usize, stance: Stance) -> bool {
        let sentence = self.sentence;
        let is_named = |word: &usize| {
            self.stances[*word] != Stance::Cue && (self.is_thing(*word) || sentence.is_plain_word(*word))
        };
        let near = || (0..at).rev().take(ANAPHOR_REACH).filter(is_named);
        let Some(last) = near().find(|&word| self.is_thing(word)).or_else(|| near().next()) else {
            return false;
        };
        let first = (0..last)
            .rev()
            .take_while(|word| is_named(word) && sentence.is_joined(word + 1))
            .last()
            .unwrap_or(last);
        self.stances[first..=last].fill(stance);
        self.referred.extend((first..=last).map(|word| (word, at)));
        true
    }

    fn step(&mut self, at: usize) -> Stance {
        let sentence = self.sentence;
        let negative = [Cue::Given, Cue::Enough, Cue::Dislike, Cue::Negation]
            .into_iter()
            .find(|cue| sentence.is(at, *cue));
        let has_hits = self.against.is_some_and(|open| open.hits > 0);
        let is_denied = negative == Some(Cue::Dislike)
            && self.against.is_some_and(|open| open.at + 1 == at && open.cue == Cue::Negation);
        if is_denied && sentence.gap(at) <= Gap::Space {
            // "Doesn't hate", "never skips".
            (self.against, self.liking) = (None, true);
        } else if sentence.is(at, Cue::NotNegative)
            || (sentence.is(at, Cue::Contrast) && negative.is_some() && has_hits)
        {
            // The second case is the "except" of "no sports except tennis".
            self.close();
            self.liking = true;
        } else if let Some(cue) = negative {
            let is_explicit = cue != Cue::Negation
                || (at > 0 && self.stances[at - 1] == Stance::Cue && sentence.is(at - 1, Cue::Like));
            // Russian and Italian double their negatives.
            let doubled = self.against.take_if(|open| open.hits == 0 && open.idle <= NEGATION_REACH);
            self.close();
            self.liking = false;
            self.against = Some(match doubled {
                Some(open) => Against { is_explicit: is_explicit || open.is_explicit, idle: 0, ..open },
                None => Against { at, cue, is_explicit, is_order: false, hits: 0, idle: 0 },
            });
        } else if sentence.is(at, Cue::Contrast) {
            self.close();
            self.liking = false;
        } else if (sentence.is(at, Cue::Like) || sentence.is(at, Cue::Want)) && self.is_verb(at) {
            self.like();
        } else {
            if self.opens_with_liking(at) {
                self.like();
            }
            return self.word(at);
        }
        Stance::Cue
    }

    /// "Watches football" has a verb, and "loves watches" a thing.
    fn is_verb(&self, at: usize) -> bool {
        let sentence = self.sentence;
        let mut following = (at + 1..sentence.len())
            .take(2)
            .take_while(|&next| sentence.gap(next) <= Gap::Space && !sentence.is(next, Cue::And));
        !sentence.has_segment(at) || following.any(|next| self.is_thing(next))
    }

    /// Whether a segment's phrase holds its own verb, as "plays golf" does.
    fn opens_with_liking(&self, at: usize) -> bool {
        let sentence = self.sentence;
        let tokens = &sentence.matches[at].tokens;
        tokens.len() > 1 && sentence.has_segment(at) && sentence.first_word(at).is(Cue::Like)
    }

    fn like(&mut self) {
        if let Some(open) = self.against.as_mut().filter(|open| open.hits == 0 && open.idle <= NEGATION_REACH)
        {
            (open.is_explicit, open.idle) = (true, 0);
        } else {
            self.close();
            self.liking = true;
        }
    }

    fn word(&mut self, at: usize) -> Stance {
        let sentence = self.sentence;
        // Far from its "not", a word that only resembles a thing is none.
        let is_doubtful = sentence.matches[at].corrected && self.against.is_some_and(|open| open.idle > 1);
        let is_thing = self.is_thing(at) && !is_doubtful;
        let ends_clause = sentence.gap(at + 1) > Gap::Space
            || sentence.is(at + 1, Cue::And)
            || sentence.is(at + 1, Cue::Contrast);
        if sentence.is(at, Cue::Anaphor) && (ends_clause || sentence.is(at + 1, Cue::Small)) {
            let against = self.against.filter(|open| {
                open.hits == 0
                    && open.idle <= 2
                    && (open.is_explicit || (ends_clause && sentence.matches[at].tokens.len() > 1))
            });
            let is_liked = self.liking && at > 0 && self.stances[at - 1] == Stance::Cue;
            let stance = against.map(Against::stance).or(is_liked.then_some(Stance::Liked));
            if stance.is_some_and(|stance| self.refer_back(at, stance)) {
                self.against = None;
                return Stance::Cue;
            }
        }
        // "Книги не читает": the verb is a segment's word too, and its object came first.
        let is_activity = sentence.matches[at].segments(None).iter().all(|(_, role)| *role == Role::Like);
        if let Some(open) = self
            .against
            .filter(|open| is_thing && is_activity && open.at + 1 == at && self.has_fronted_object(*open))
            && sentence.gap(at + 1) > Gap::Space
            && sentence.is(at, Cue::Like)
        {
            self.reach_back(open);
        }
        let is_fronted = self.against.is_some_and(|open| self.has_fronted_object(open));
        if let Some(open) = &mut self.against {
            let is_last = sentence.gap(at + 1) > Gap::Space || sentence.is(at + 1, Cue::And);
            // "Nothing pink" rules a word out, and "not very chatty at work" does not.
            let is_last = is_last
                || (sentence.is(at + 1, Cue::Small)
                    && sentence.gap(at + 2) > Gap::Space
                    && open.at + 1 == at);
            // "Hates hearts", where the word is too everyday to count elsewhere.
            let is_sole_object = sentence.is_telling(at)
                && is_last
                && open.idle == 0
                && (open.cue != Cue::Negation || open.is_explicit);
            let is_plain_word = (sentence.is_plain_word(at) || is_sole_object)
                && (open.idle < NEXT_REACH || (open.idle == NEXT_REACH && (open.hits == 0 || is_last)))
                && (open.is_explicit || is_last)
                && !is_fronted;
            // "His mum says no headsets" binds, whoever says it.
            if open.cue == Cue::Negation && !open.is_explicit && open.at + 1 == at && is_thing {
                open.is_order = true;
            }
            if is_thing || is_plain_word || sentence.is(at, Cue::Original) {
                (open.hits, open.idle) = (open.hits + 1, 0);
                return open.stance();
            }
            open.idle += 1;
            let starts_anew =
                sentence.is_person(at) && (open.hits > 0 || sentence.relationship(at).is_some());
            let is_spent =
                open.idle > if open.hits == 0 && open.is_explicit { FIRST_REACH } else { NEXT_REACH };
            // "Has the whole lot and Seafarers" goes on, though its first item named nothing.
            let owns_more =
                open.cue == Cue::Enough && at + 1 < sentence.len() && sentence.looks_like_name(at + 1);
            let is_and = sentence.is(at, Cue::And) && !sentence.is(at, Cue::Filler);
            if is_and && owns_more && !is_spent {
                open.idle = 0;
            } else if starts_anew || is_spent || (open.hits == 0 && is_and) {
                self.close();
            }
            return Stance::Neutral;
        }
        // "Loves fishing on the lake with a beer" is not about beer.
        let is_item = is_thing || sentence.is_plain_word(at);
        self.idle = if is_item || sentence.is(at, Cue::And) { 0 } else { self.idle + 1 };
        self.has_liked |= is_item && self.liking;
        self.liking &= self.idle <= if self.has_liked { NEXT_REACH - 1 } else { FIRST_REACH };
        if self.liking { Stance::Liked } else { Stance::Neutral }
    }

    /// Whether a match names a segment, and is not just the person or the occasion.
    fn is_thing(&self, at: usize) -> bool {
        self.sentence.has_segment(at) && !self.sentence.is_person(at)
    }

    /// Whether the words after a comma are more items of the list before it, and not a new remark.
    fn continues_list(&self, start: usize) -> bool {
        let sentence = self.sentence;
        let end = (start + 1..=sentence.len()).find(|&at| sentence.gap(at) > Gap::Space).unwrap_or(start);
        let is_item =
            |at: usize| (self.is_thing(at) && !self.opens_with_liking(at)) || sentence.is_plain_word(at);
        let others = (start..end).filter(|&at| !is_item(at) && !sentence.is(at, Cue::And)).count();
        let has_conjunction = (start + 1..end).any(|at| sentence.is(at, Cue::And));
        // "Le foot, le rugby et le golf": these languages repeat the article in a list.
        if !sentence.lexicon.syntax.head_last
            && start + 1 < end
            && sentence.is_link(start)
            && is_item(start + 1)
        {
            let is_repeated =
                start > 1 && sentence.token(start - 2).spelling == sentence.token(start).spelling;
            let is_bare =
                others == 1 && (is_repeated || (sentence.gap(end) == Gap::Comma && self.continues_list(end)));
            return is_bare || (has_conjunction && others <= 3);
        }
        // "No candles, gardening" reads as a dislike and then an interest.
        let role_at =
            |at: usize| sentence.matches[at].segments(None).iter().any(|(_, role)| *role == Role::Like);
        let changes_kind = self.against.is_some_and(|open| open.hits > 0)
            && role_at(start)
            && (!role_at(start - 1) || sentence.matches[start].tokens.len() > 1);
        if has_conjunction { is_item(start) && others <= 2 } else { others == 0 && !changes_kind }
    }

    /// As in "il caffè non lo regge", where the verb may be one that the vocabulary lacks.
    fn has_fronted_object(&self, open: Against) -> bool {
        let sentence = self.sentence;
        let is_small = |at: usize| {
            // "A perfume that is not sweet" has no fronted object.
            let joins = sentence.is(at, Cue::And) || sentence.is(at, Cue::Who);
            !self.is_thing(at) && self.stances[at] == Stance::Neutral && !joins
        };
        let mut before = (0..open.at).rev().take(2).take_while(|&at| sentence.gap(at + 1) <= Gap::Space);
        let has_object = before
            .find(|&at| !is_small(at))
            .is_some_and(|at| self.is_thing(at) && self.stances[at] == Stance::Neutral);
        sentence.lexicon.syntax.fronts_objects && open.hits == 0 && open.idle <= 2 && has_object
    }

    fn close(&mut self) {
        (self.has_liked, self.idle) = (false, 0);
        if let Some(open) = self.against.take().filter(|open| open.hits == 0) {
            self.reach_back(open);
        }
    }

    /// "Le golf, c'est pas son truc": the thing stands by itself before the clause.
    fn reach_heading(&mut self, open: Against) -> bool {
        let sentence = self.sentence;
        let start = sentence.stretch(open.at, Gap::Dash).start;
        let Some(last) = start.checked_sub(1).filter(|_| sentence.gap(start) < Gap::Stop) else {
            return false;
        };
        let heading = sentence.stretch(last, Gap::Dash);
        let is_bare =
            |at: usize| self.stances[at] == Stance::Neutral && (self.is_thing(at) || sentence.is_link(at));
        let is_heading =
            sentence.gap(heading.start) == Gap::Stop && self.is_thing(last) && heading.clone().all(is_bare);
        if is_heading {
            self.stances[last] = open.stance();
        }
        is_heading
    }

    /// Applies a dislike that nothing followed to what came before: "Kerzen mag sie nicht".
    fn reach_back(&mut self, open: Against) {
        let sentence = self.sentence;
        let follows_verb =
            (0..open.at).rev().take(3).any(|at| sentence.is(at, Cue::Like) && !sentence.has_segment(at));
        if !open.is_explicit && !follows_verb && open.idle > 1 && !self.has_fronted_object(open) {
            return;
        }
        let clause = (0..open.at)
            .rev()
            .take_while(|&at| sentence.gap(at + 1) <= Gap::Space && !sentence.is(at, Cue::Contrast));
        // "Sie mag Kerzen nicht": a negation that ends its clause turns the liking around.
        let ends_clause =
            (open.cue == Cue::Negation && open.idle <= 1) || (open.cue == Cue::Dislike && open.idle == 0);
        let negates_liking = sentence.lexicon.syntax.fronts_objects && ends_clause;
        let mut found = false;
        for at in clause {
            let follows_conjunction = at > 0 && sentence.is(at - 1, Cue::And);
            if self.stances[at] == Stance::Cue && found || (sentence.is(at, Cue::And) && !found) {
                break;
            }
            // What a "loves" introduced stays liked, unless it starts a clause of its own after "and".
            let is_fronted_quality =
                negates_liking && !found && sentence.is_plain_word(at) && sentence.is_glossed(at);
            if (self.is_thing(at) || is_fronted_quality)
                && (self.stances[at] == Stance::Neutral
                    || (self.stances[at] == Stance::Liked
                        && (negates_liking || (follows_conjunction && !found))))
            {
                let was_liked = std::mem::replace(&mut self.stances[at], open.stance()) == Stance::Liked;
                found = true;
                if follows_conjunction && was_liked {
                    break;
                }
            }
        }
        if !found && open.is_explicit && open.idle == 0 {
            found = self.reach_heading(open);
        }
        // "Doesn't drink" rules out what follows or, with nothing to follow, the segment that it shuns.
        if !found && sentence.has_segment(open.at) {
            self.stances[open.at] = Stance::Neutral;
        }
        // "Loves candles, but has too many already."
        if !found && open.cue == Cue::Enough && open.idle <= 1 {
            let last = (0..open.at).rev().take(5).find(|&at| self.is_thing(at));
            if let Some(at) = last
                .filter(|&at| sentence.matches[at].segments(None).iter().all(|(_, role)| *role != Role::Like))
            {
                self.stances[at] = open.stance();
            }
        }
    }
}
