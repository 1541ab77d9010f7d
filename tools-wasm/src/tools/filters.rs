//! The arguments of `recommend_gifts` and `similar_gifts` that only remove gifts.

use giftgenius_catalog::Traits;
use giftgenius_contract::validate::quoted;
use giftgenius_contract::{Delivery, ToolError};
use giftgenius_language::{Cue, SegmentId, Tolerance, tokenize};

use super::arrival::Arrival;
use crate::calendar::{parse_day, today};
use crate::lists::push_new;
use crate::loaded::Halt;
use crate::rank::Rules;
use crate::search::{Exclusion, Request, Wish, WishKind};
use crate::session::{Person, Session};

pub(super) struct Filters<'a> {
    pub avoid: &'a [String],
    pub exclude_ids: &'a [String],
    pub delivery: Option<Delivery>,
    pub country: Option<&'a str>,
    pub arrive_by: Option<&'a str>,
    pub now: i64,
}

/// What the filters came to, for the result.
pub(crate) struct Applied {
    pub segments: Vec<SegmentId>,
    pub words: Vec<String>,
    pub delivery: Option<Delivery>,
    /// A country that the shop does not ship to.
    pub unserved_country: Option<String>,
    pub arrival: Option<Arrival>,
}

impl Filters<'_> {
    /// What to look up for `avoid`.
    pub fn requests(&self, session: &Session) -> Vec<Request> {
        let request = |given: &String| match session.taxonomy().find(given) {
            Some(segment) => Request::Segment(WishKind::Avoided, segment),
            None => Request::Words(WishKind::Avoided, given.replace('_', " ")),
        };
        self.avoid.iter().filter(|given| !given.trim().is_empty()).map(request).collect()
    }

    /// `avoided` are the wishes for [`Self::requests`], and `asked` the segments wanted.
    pub fn apply(
        &self,
        session: &mut Session,
        avoided: Vec<Wish>,
        person: Person,
        asked: &[SegmentId],
    ) -> Result<(Rules, Applied), Halt> {
        let (catalog, taxonomy) = (session.catalog, session.taxonomy());
        let mut rules = Rules::new(taxonomy, person, asked, catalog.manifest.shop.adult_goods);
        let (mut segments, mut words) = (Vec::new(), Vec::new());
        for wish in avoided {
            // An id always wins. A plain word that would cancel what was asked for counts only as a word.
            let is_id = wish.words.is_empty();
            let is_spared =
                |segment| !is_id && asked.iter().any(|&wanted| taxonomy.is_within(wanted, segment));
            let named = match &wish.terms[..] {
                [term] if term.names_segment => {
                    term.segments.first().copied().filter(|segment| !is_spared(*segment))
                }
                _ => None,
            };
            match named.filter(|segment| {
                is_id || session.label(*segment).to_lowercase() == wish.words.to_lowercase()
            }) {
                Some(segment) => push_new(&mut segments, segment),
                None => push_new(&mut words, wish.words.clone()),
            }
            let tokens = tokenize(&wish.words);
            if matches!(&session.lexicon.read(&tokens, Tolerance::Stems)[..], [only] if only.is(Cue::Original))
            {
                rules.owns_original = true;
                rules.admit(Traits::EXPANSION);
                continue;
            }
            rules.exclusions.push(Exclusion::new(wish, taxonomy, &is_spared));
        }
        for seen in catalog.find(self.exclude_ids, &session.locale.language)? {
            rules.seen.push((seen.product, catalog.row(seen.product)?.entry.family));
        }
        let unserved_country = self.unserved_country(session)?;
        let arrival = self.arrival(session)?;
        let is_post_useless = unserved_country.is_some() || arrival == Some(Arrival::TooLate);
        for delivery in self.delivery.into_iter().chain(is_post_useless.then_some(Delivery::Digital)) {
            rules.only(delivery);
        }
        Ok((rules, Applied { segments, words, delivery: self.delivery, unserved_country, arrival }))
    }

    fn arrival(&self, session: &Session) -> Result<Option<Arrival>, ToolError> {
        let Some(given) = self.arrive_by.filter(|given| !given.trim().is_empty()) else { return Ok(None) };
        let wanted = parse_day(given).ok_or_else(|| {
            ToolError::invalid(
                "arriveBy",
                &format!("must be a date such as 2027-12-24, not {}.", quoted(given)),
            )
        })?;
        let arrival = Arrival::of(&session.catalog.manifest.gifts, today(self.now), wanted);
        Ok(Some(arrival).filter(|_| self.delivery != Some(Delivery::Digital)))
    }

    fn unserved_country(&self, session: &mut Session) -> Result<Option<String>, ToolError> {
        let Some(given) = self.country.map(str::trim).filter(|given| !given.is_empty()) else {
            return Ok(None);
        };
        if given.len() != 2 || !given.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return Err(ToolError::invalid(
                "country",
                &format!("must be a two-letter code such as DE or US, not {}.", quoted(given)),
            ));
        }
        let country = given.to_ascii_uppercase().replace("UK", "GB");
        let served = &session.catalog.manifest.shop.ships_to;
        if served.is_empty() {
            session.notes.push(format!("It is unknown whether the shop ships to {country}."));
        }
        Ok((!served.is_empty() && !served.contains(&country)).then_some(country))
    }
}
