//! Tells "leather" from "leather-free" in a shop's text.

use giftgenius_language::{Gap, Token};
use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::files::{entries, spellings};

/// The `[denial]` table of a `grammar.toml`, where the English file explains each list.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct DenialLists {
    before: String,
    after: String,
    not_after: String,
    endings: String,
    joiners: String,
    imitations: String,
    contents: String,
}

/// The ways in which a language says that a product is without something.
pub(crate) struct Denial {
    before: Vec<Vec<String>>,
    after: Vec<Vec<String>>,
    not_after: Vec<Vec<String>>,
    endings: Vec<String>,
    joiners: Vec<Vec<String>>,
    imitations: Vec<Vec<String>>,
    contents: Vec<String>,
    /// The first words of `before`, `after` and `imitations`.
    openers: FxHashSet<String>,
}

impl Denial {
    pub(super) fn new(lists: &DenialLists) -> Self {
        let phrases = |list: &str| entries(list).map(spellings).collect();
        let openers =
            [&lists.before, &lists.after, &lists.imitations].into_iter().flat_map(|list| entries(list));
        Self {
            openers: openers.filter_map(|phrase| spellings(phrase).into_iter().next()).collect(),
            before: phrases(&lists.before),
            after: phrases(&lists.after),
            not_after: phrases(&lists.not_after),
            endings: entries(&lists.endings).map(str::to_owned).collect(),
            joiners: phrases(&lists.joiners),
            imitations: phrases(&lists.imitations),
            contents: entries(&lists.contents).map(str::to_owned).collect(),
        }
    }

    /// Whether a sentence says what is in a product.
    pub fn states_contents(&self, sentence: &str) -> bool {
        let sentence = sentence.to_lowercase();
        self.contents.iter().any(|words| sentence.contains(words))
    }

    /// For each token, whether the text denies it.
    pub fn denied(&self, tokens: &[Token]) -> Vec<bool> {
        let mut denied = vec![false; tokens.len()];
        for at in (0..tokens.len()).filter(|&at| self.openers.contains(&tokens[at].spelling)) {
            if let Some(length) = length_at(&self.imitations, tokens, at) {
                denied[at + length - 1] = true;
            }
            let is_suffix = at > 0
                && tokens[at].gap <= Gap::Space
                && length_at(&self.after, tokens, at).is_some()
                && (tokens[at].gap == Gap::Hyphen || length_at(&self.not_after, tokens, at).is_none());
            if is_suffix {
                denied[at - 1] = true;
            }
            if let Some(length) = length_at(&self.before, tokens, at) {
                self.deny_list(tokens, at + length, &mut denied);
            }
        }
        denied
    }

    /// What a word such as "alkoholfrei" denies.
    pub fn denied_by_ending<'a>(&self, spelling: &'a str) -> Option<&'a str> {
        let rest = self.endings.iter().find_map(|ending| spelling.strip_suffix(ending.as_str()));
        rest.filter(|rest| rest.chars().count() >= 3)
    }

    /// Denies one word, and those that follow it in a list that ends as "nuts, soy or dairy" does.
    fn deny_list(&self, tokens: &[Token], first: usize, denied: &mut [bool]) {
        if !tokens.get(first).is_some_and(|token| token.is_word() && token.gap <= Gap::Space) {
            return;
        }
        denied[first] = true;
        let mut end = first + 1;
        while tokens.get(end).is_some_and(|token| token.gap == Gap::Comma)
            && length_at(&self.joiners, tokens, end).is_none()
        {
            end += 1;
        }
        let is_closed = length_at(&self.joiners, tokens, end).is_some()
            && tokens[end].gap != Gap::Stop
            && end + 1 < tokens.len()
            && tokens.get(end + 2).is_none_or(|next| next.gap > Gap::Space);
        if is_closed {
            denied[first..=end + 1].fill(true);
        }
    }
}

/// The length of the longest of these phrases that starts at a token.
fn length_at(phrases: &[Vec<String>], tokens: &[Token], at: usize) -> Option<usize> {
    let stands_there = |phrase: &&Vec<String>| {
        tokens.get(at..at + phrase.len()).is_some_and(|found| {
            found.iter().map(|token| &token.spelling).eq(phrase.iter())
                && found[1..].iter().all(|token| token.gap <= Gap::Space)
        })
    };
    phrases.iter().filter(stands_there).map(Vec::len).max()
}
