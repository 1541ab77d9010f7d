//! Why a gift was chosen. A reason names only what the ranking used.

use giftgenius_catalog::{Evidence, Record, Source, Tag, Traits};
use giftgenius_contract::Delivery;
use giftgenius_language::SegmentId;
use giftgenius_language::{capitalised, lower_case};

use crate::rank::{Anchor, Answer, Candidate, Link, Query, Target};
use crate::request::Session;

/// The share of the budget from which a reason says that it is well used.
const NOTABLE_SHARE: f32 = 0.8;
/// Prices this close to each other are "about the same".
const SAME_PRICE: std::ops::Range<f32> = 0.85..1.15;

/// What the reasons of one list share.
pub(crate) struct Setting<'a> {
    pub session: &'a Session<'a>,
    pub query: &'a Query,
    /// The title of the gift that these are alternatives to.
    pub original: Option<&'a str>,
    pub delivery: Option<Delivery>,
}

/// One or two sentences. `turn` is the gift's place in the list.
pub(crate) fn reason(setting: &Setting, pick: &Candidate, record: &Record, turn: usize) -> String {
    let writer = Writer { setting, session: setting.session, pick, record, turn };
    let lead = match pick.best {
        Some(answer) => writer.answer(answer),
        None => writer.general(),
    };
    match writer.further_point() {
        Some(point) => format!("{lead} {point}"),
        None => lead,
    }
}

struct Writer<'a> {
    setting: &'a Setting<'a>,
    session: &'a Session<'a>,
    pick: &'a Candidate,
    record: &'a Record,
    turn: usize,
}

impl Writer<'_> {
    fn say(&self, key: &str, values: &[(&str, &str)]) -> String {
        self.session.messages.vary(key, self.turn, values)
    }

    fn answer(&self, answer: Answer) -> String {
        let messages = self.session.messages;
        let (interest, tag) = match (&self.setting.query.interests[answer.interest].target, answer.tag) {
            (Target::Segment { id, .. }, Some(tag)) => (*id, tag),
            (Target::Keyword { words, .. }, _) => {
                let key =
                    if answer.link == Link::Own { "reason_keyword" } else { "reason_keyword_mentioned" };
                return self.say(key, &[("words", &messages.quote(words))]);
            }
            (Target::Segment { .. }, None) => return self.general(),
        };
        let evidence = self.evidence(tag);
        let key = match (answer.link, evidence) {
            (Link::Loose, _) => "reason_related",
            _ if self.setting.original.is_some() && tag.is_firm() => "reason_similar",
            (Link::Used, _) => "reason_uses",
            (Link::Own, Some(evidence)) if evidence.source == Source::Shop => "reason_shop",
            (Link::Own, Some(evidence)) if !evidence.words.is_empty() => match evidence.source {
                Source::Kind => "reason_kind",
                Source::Purpose => "reason_purpose",
                Source::Motif => "reason_motif",
                Source::Category => "reason_category",
                Source::Description | Source::Shop => "reason_description",
            },
            (Link::Own, _) if tag.segment == interest => "reason_plain",
            (Link::Own, _) => "reason_kind",
        };
        let values = [
            ("fan", self.fan(interest)),
            ("what", self.what(tag)),
            ("words", messages.quote(evidence.map_or("", |evidence| &evidence.words))),
            ("title", messages.quote(&shorten(self.setting.original.unwrap_or_default()))),
        ];
        self.say(key, &values.each_ref().map(|(name, value)| (*name, value.as_str())))
    }

    fn general(&self) -> String {
        let is_kind = |tag: &&Tag| {
            tag.is_firm()
                && self
                    .evidence(**tag)
                    .is_some_and(|evidence| !matches!(evidence.source, Source::Purpose | Source::Motif))
        };
        match self.session.index.tags(self.pick.product).first().filter(is_kind) {
            Some(tag) => self.say("reason_general", &[("what", &self.what(*tag))]),
            None => self.say("reason_unknown", &[]),
        }
    }

    fn evidence(&self, tag: Tag) -> Option<&Evidence> {
        self.record.evidence.iter().find(|evidence| evidence.segment == tag.segment)
    }

    fn fan(&self, segment: SegmentId) -> String {
        let text = self.session.lexicon.text(segment);
        if text.fan.is_empty() {
            self.say("fan_of_label", &[("label", &text.label)])
        } else {
            text.fan.clone()
        }
    }

    /// What the product is: the title's own noun where there is one, and else its segment's name.
    fn what(&self, tag: Tag) -> String {
        let session = self.session;
        // The "piece jigsaw" of "2000 Piece Jigsaw" cannot stand alone.
        let is_whole = |words: &str| {
            let before = self
                .record
                .title
                .split_once(words)
                .map_or("", |(before, _)| before.trim_end_matches([' ', '-']));
            let follows_count = before.rsplit(' ').next().is_some_and(|last| last.parse::<u32>().is_ok());
            !(words.is_empty() || words.contains(' ') && follows_count)
        };
        let Some(noun) = self
            .evidence(tag)
            .filter(|evidence| evidence.source == Source::Kind && is_whole(&evidence.words))
        else {
            return session.label(tag.segment).to_owned();
        };
        if session.store.text_language(&session.language) != session.language {
            return session.messages.quote(&noun.words);
        }
        // Titles capitalise every word, which looks wrong in a sentence unless the language does so too.
        let keeps_case = |word: &str| {
            session.lexicon.syntax.compounds
                || word.chars().filter(|c| c.is_uppercase()).count() > 1 && word.len() <= 4
        };
        let words: Vec<_> = noun
            .words
            .split(' ')
            .map(|word| if keeps_case(word) { word.to_owned() } else { lower_case(word) })
            .collect();
        capitalised(&words.join(" "))
    }

    fn further_point(&self) -> Option<String> {
        let (query, pick) = (self.setting.query, self.pick);
        let entry = &self.session.index.entries[pick.product as usize];
        if let Some(second) = pick.second.filter(|_| self.setting.original.is_none()) {
            return Some(match &query.interests[second.interest].target {
                Target::Keyword { words, .. } => {
                    self.say("also_keyword", &[("words", &self.session.messages.quote(words))])
                }
                Target::Segment { id, .. } => {
                    self.say("also_interest", &[("label", self.session.label(*id))])
                }
            });
        }
        let is_their_age = |age: u8| age < 18 && (entry.ages.0..=entry.ages.1).contains(&age);
        let key = match query.anchor {
            _ if entry.traits.any(Traits::PINNED) && pick.rank > 1.0 => "also_pinned",
            _ if entry.traits.any(Traits::AGE_STATED) && query.person.age.is_some_and(is_their_age) => {
                "also_age"
            }
            _ if pick.suits_occasion => "also_occasion",
            _ if self.setting.delivery == Some(Delivery::Digital) => "also_digital",
            Anchor::Budget(max) if pick.price as f32 >= max as f32 * NOTABLE_SHARE => "also_budget",
            Anchor::Gift(price) if SAME_PRICE.contains(&(pick.price as f32 / price as f32)) => {
                "also_same_price"
            }
            _ => return None,
        };
        Some(self.say(key, &[]))
    }
}

fn shorten(title: &str) -> String {
    const SHOWN: usize = 48;
    match title.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{}…", &title[..title[..end].rfind(' ').unwrap_or(end)]),
        None => title.to_owned(),
    }
}
