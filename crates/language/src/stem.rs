use pagefind_stem::Algorithm;
use serde::{Deserialize, Serialize};

use crate::lexicon::shared_prefix;

const SHORTEST_STEM: usize = 3;

/// How a language's inflected forms are brought together. Stored in catalogs: only add at the end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stemmer {
    /// Snowball's English stemmer.
    English,
    /// Snowball's German stemmer.
    German,
    /// Snowball's Italian stemmer.
    Italian,
    /// Snowball's Russian stemmer.
    Russian,
    /// Strips the longest of these endings.
    Endings(Vec<String>),
    /// Rules from a language's own folder, which cost the engine's download nothing.
    Rules {
        /// Each step replaces the longest of its endings that a word has.
        steps: Vec<Vec<(String, String)>>,
        /// Sorted words that no further step applies to, each with its stem.
        exceptions: Vec<(String, String)>,
    },
    /// What a stemmer that only the importer has did to this shop's words. See [`Stemmer::candidates`].
    Observed(Vec<Affixes>),
}

/// One way in which a word differs from its stem.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Affixes {
    /// What is dropped from the start.
    pub prefix: String,
    /// What is dropped from the end.
    pub ending: String,
    /// What is put in the ending's place.
    pub replacement: String,
    /// The fewest bytes that were ever left between the two.
    pub shortest_root: usize,
}

impl Affixes {
    /// How a word becomes its stem, unless the two have too little in common.
    pub fn between(word: &str, stem: &str) -> Option<Self> {
        const LONGEST_PREFIX: usize = 4;
        let starts = word.char_indices().take(LONGEST_PREFIX + 1).map(|(at, _)| at);
        let roots = starts.map(|at| at..at + shared_prefix(&word[at..], stem));
        let root = roots.min_by_key(|root| std::cmp::Reverse(root.len()))?;
        (word[root.clone()].chars().count() >= SHORTEST_STEM).then(|| Self {
            prefix: word[..root.start].to_owned(),
            ending: word[root.end..].to_owned(),
            replacement: stem[root.len()..].to_owned(),
            shortest_root: root.len(),
        })
    }

    fn replace_ending(&self, word: &str) -> Option<String> {
        let root = word.strip_suffix(self.ending.as_str())?;
        (root.len() >= self.shortest_root).then(|| [root, &self.replacement].concat())
    }
}

impl Stemmer {
    /// The stem of a [folded](crate::fold) word.
    pub fn stem(&self, word: &str) -> String {
        let algorithm = match self {
            Self::English => Algorithm::English,
            Self::German => Algorithm::German,
            Self::Italian => Algorithm::Italian,
            Self::Russian => Algorithm::Russian,
            Self::Endings(endings) => {
                let stems = endings.iter().filter_map(|ending| word.strip_suffix(ending.as_str()));
                let long_enough = stems.filter(|stem| stem.chars().count() >= SHORTEST_STEM);
                return long_enough.min_by_key(|stem| stem.len()).unwrap_or(word).to_owned();
            }
            Self::Rules { steps, exceptions } => return by_rules(word, steps, exceptions),
            Self::Observed(_) => return word.to_owned(),
        };
        pagefind_stem::Stemmer::create(algorithm).stem(word).into_owned()
    }

    /// Whether one of a folded word's [candidates](Self::candidates) could be this stem. It is far quicker than finding them.
    pub fn may_give(&self, word: &str, stem: &str) -> bool {
        matches!(self, Self::Observed(_) | Self::Rules { .. }) || word.chars().next() == stem.chars().next()
    }

    /// The stems that a catalog may have filed a folded word under.
    pub fn candidates(&self, word: &str) -> Vec<String> {
        let mut stems = vec![self.stem(word)];
        if let Self::Observed(observed) = self {
            // A small shop has not shown each prefix with each ending. The list is sorted by prefix.
            let mut rests: Vec<&str> =
                observed.iter().filter_map(|affixes| word.strip_prefix(affixes.prefix.as_str())).collect();
            rests.dedup();
            for rest in rests {
                stems.extend(observed.iter().filter_map(|affixes| affixes.replace_ending(rest)));
            }
        }
        stems
    }

    /// How the words that share this word's stem can start. None of the answers starts with another.
    pub(crate) fn beginnings(&self, word: &str, stem: &str) -> Vec<String> {
        let Self::Rules { steps, exceptions } = self else {
            // Snowball may rewrite the last letter: "pony" and "ponies" give "poni".
            let shared = &word[..shared_prefix(word, stem)];
            let last_letter = shared.char_indices().last().map_or(0, |(at, _)| at);
            return vec![if shared.chars().count() > 3 { &shared[..last_letter] } else { shared }.to_owned()];
        };
        let mut found = vec![stem.to_owned()];
        found.extend(exceptions.iter().filter(|(_, own)| own == stem).map(|(word, _)| word.clone()));
        for step in steps.iter().rev() {
            for at in 0..found.len() {
                for (ending, replacement) in step.iter().filter(|(_, replacement)| !replacement.is_empty()) {
                    let undone =
                        found[at].strip_suffix(replacement.as_str()).map(|root| [root, ending].concat());
                    found.extend(undone);
                }
            }
        }
        found.push(word.to_owned());
        let mut shortest: Vec<String> = Vec::new();
        for beginning in found {
            if !shortest.iter().any(|other| beginning.starts_with(other.as_str())) {
                shortest.retain(|other| !other.starts_with(beginning.as_str()));
                shortest.push(beginning);
            }
        }
        shortest
    }
}

fn by_rules(word: &str, steps: &[Vec<(String, String)>], exceptions: &[(String, String)]) -> String {
    let mut stem = word.to_owned();
    for step in steps {
        if let Ok(at) = exceptions.binary_search_by(|(own, _)| own.cmp(&stem)) {
            return exceptions[at].1.clone();
        }
        let last = stem.as_bytes().last();
        let fitting = step.iter().filter(|(ending, _)| ending.as_bytes().last() == last);
        let fitting = fitting.filter_map(|(ending, replacement)| {
            let root = stem.strip_suffix(ending.as_str())?;
            let letters = root.chars().count() + replacement.chars().count();
            (!root.is_empty() && letters >= SHORTEST_STEM).then_some((root.len(), replacement))
        });
        if let Some((root, replacement)) = fitting.min_by_key(|(root, _)| *root) {
            stem.truncate(root);
            stem.push_str(replacement);
        }
    }
    stem
}
