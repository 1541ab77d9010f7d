//! Recognises near-duplicates: products whose titles differ only in colour, size, count or word order.

use giftgenius_catalog::content_hash;
use giftgenius_language::{Cue, Gap, Match, SegmentId, Token};

use crate::reader::Passage;

/// A title's first clause identifies the product when it has this many telling words.
const TELLING_WORDS: usize = 3;
const NUMBER_SIGNS: [&str; 5] = ["no", "nr", "n", "nº", "num"];

/// A hash that near-duplicates share.
pub(crate) fn family_key(title: &Passage, main_segment: Option<SegmentId>) -> u64 {
    let is_variety = |found: &Match| {
        let token = title.token(found);
        let is_the_product = found.segments(None).iter().any(|(segment, _)| Some(*segment) == main_segment);
        let cues = [Cue::Variety, Cue::ForMen, Cue::ForWomen, Cue::ForBoys, Cue::ForGirls];
        !token.is_word()
            || (token.spelling.chars().count() == 1 && token.unspaced().is_none())
            || (!is_the_product && cues.into_iter().any(|cue| found.is(cue)))
    };
    let mut words: Vec<&str> = Vec::new();
    let mut names_a_thing = false;
    for found in &title.matches {
        if title.token(found).gap >= Gap::Dash && words.len() >= TELLING_WORDS && names_a_thing {
            break;
        }
        if !is_variety(found) {
            names_a_thing |= found.segments(None).iter().any(|(segment, _)| Some(*segment) == main_segment);
            words.extend(title.tokens[found.tokens.clone()].iter().map(|token| token.spelling.as_str()));
        }
    }
    // "No. 736" is a name, and no size.
    let is_name = |pair: &&[Token]| pair[1].is_number() && NUMBER_SIGNS.contains(&pair[0].spelling.as_str());
    words.extend(title.tokens.windows(2).filter(is_name).map(|pair| pair[1].spelling.as_str()));
    words.sort_unstable();
    words.dedup();
    let name = if words.is_empty() { title.text.to_owned() } else { words.join(" ") };
    content_hash(name.as_bytes(), 0)
}
