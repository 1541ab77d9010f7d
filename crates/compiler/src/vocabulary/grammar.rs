//! `data/<language>/grammar.toml`.

use std::collections::BTreeMap;

use giftgenius_contract::{Occasion, Relationship};
use giftgenius_language::{Cue, LanguageSketch, Meaning, Stemmer, Syntax, fold};
use serde::Deserialize;

use super::denial::{Denial, DenialLists};
use super::files::{Terms, entries, sketch, spellings};

type Lists = BTreeMap<String, String>;

const REQUEST_CUES: &[(&str, Cue)] = &[
    ("filler", Cue::Filler),
    ("small", Cue::Small),
    ("like", Cue::Like),
    ("want", Cue::Want),
    ("fan", Cue::Fan),
    ("given", Cue::Given),
    ("free", Cue::Free),
    ("anaphor", Cue::Anaphor),
    ("speaker", Cue::Speaker),
    ("aside", Cue::Aside),
    ("negation", Cue::Negation),
    ("dislike", Cue::Dislike),
    ("enough", Cue::Enough),
    ("not_negative", Cue::NotNegative),
    ("contrast", Cue::Contrast),
    ("and", Cue::And),
    ("giver", Cue::Giver),
    ("companion", Cue::Companion),
    ("recipient", Cue::Recipient),
    ("digital", Cue::WantsDigital),
    ("physical", Cue::WantsPhysical),
    ("male", Cue::Male),
    ("female", Cue::Female),
    ("resumes", Cue::Resumes),
    ("of", Cue::Of),
    ("original", Cue::Original),
    ("give", Cue::Give),
    ("intent", Cue::Intent),
    ("mine", Cue::Mine),
    ("who", Cue::Who),
    ("but", Cue::But),
    ("present", Cue::Present),
];
const AGE_CUES: &[(&str, Cue)] = &[
    ("before", Cue::BeforeAge),
    ("after", Cue::Years),
    ("months", Cue::Months),
    ("not_age", Cue::NotAge),
    ("duration", Cue::Duration),
    ("own", Cue::OwnAge),
    ("turns", Cue::Turns),
    ("ordinal", Cue::Ordinal),
];
const BUDGET_CUES: &[(&str, Cue)] = &[
    ("max", Cue::Max),
    ("min", Cue::Min),
    ("about", Cue::About),
    ("between", Cue::Between),
    ("to", Cue::To),
    ("word", Cue::Budget),
    ("thousand", Cue::Thousand),
    ("funds", Cue::Funds),
    ("each", Cue::Each),
];
const PRODUCT_CUES: &[(&str, Cue)] = &[
    ("tail", Cue::Tail),
    ("ignore", Cue::Ignore),
    ("variety", Cue::Variety),
    ("motif", Cue::Motif),
    ("spare", Cue::Spare),
    ("accessory", Cue::Accessory),
    ("gift", Cue::Gift),
    ("toy", Cue::Toy),
    ("men", Cue::ForMen),
    ("women", Cue::ForWomen),
    ("boys", Cue::ForBoys),
    ("girls", Cue::ForGirls),
    ("kids", Cue::ForKids),
    ("babies", Cue::ForBabies),
    ("adults_only", Cue::AdultsOnly),
    ("digital", Cue::Digital),
    ("no_gift", Cue::NoGift),
    ("expansion", Cue::Expansion),
    ("event", Cue::Event),
    ("supplies", Cue::Supplies),
];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Grammar {
    #[serde(rename = "name")]
    _name: String,
    stemmer: StemmerSource,
    head: Head,
    compounds: bool,
    #[serde(default = "yes")]
    fronts_objects: bool,
    #[serde(default)]
    noun_endings: String,
    markers: String,
    request: Lists,
    age: Ages,
    budget: Lists,
    currencies: Lists,
    numbers: Lists,
    relationships: Lists,
    occasions: Lists,
    #[serde(default)]
    ceremonies: Lists,
    product: Lists,
    #[serde(default)]
    rules_out: Lists,
    #[serde(default)]
    denial: DenialLists,
    #[serde(default)]
    months: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum StemmerSource {
    Rules {
        steps: Vec<String>,
        #[serde(default)]
        exceptions: String,
    },
    BuiltIn(Stemmer),
}

impl StemmerSource {
    fn build(&self) -> Stemmer {
        let (steps, exceptions) = match self {
            Self::BuiltIn(stemmer) => return stemmer.clone(),
            Self::Rules { steps, exceptions } => (steps, exceptions),
        };
        let pair = |(from, to): (&str, &str)| (fold(from), fold(to));
        let rules = |step: &String| {
            entries(step).map(|rule| pair(rule.split_once('>').unwrap_or((rule, "")))).collect()
        };
        let exceptions = entries(exceptions).map(|word| pair(word.split_once('>').unwrap_or((word, word))));
        let exceptions: BTreeMap<_, _> = exceptions.collect();
        Stemmer::Rules {
            steps: steps.iter().map(rules).collect(),
            exceptions: exceptions.into_iter().collect(),
        }
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Head {
    First,
    Last,
}

#[derive(Debug, Deserialize)]
struct Ages {
    words: Lists,
    #[serde(flatten)]
    cues: Lists,
}

fn yes() -> bool {
    true
}

impl Grammar {
    pub fn syntax(&self) -> Syntax {
        Syntax {
            stemmer: self.stemmer.build(),
            head_last: self.head == Head::Last,
            compounds: self.compounds,
            fronts_objects: self.fronts_objects,
            noun_endings: entries(&self.noun_endings).map(str::to_owned).collect(),
        }
    }

    pub fn sketch(&self, code: &str) -> LanguageSketch {
        sketch(code, self.stemmer.build(), &self.markers)
    }

    pub fn denial(&self) -> Denial {
        Denial::new(&self.denial)
    }

    pub fn months(&self) -> Vec<Vec<String>> {
        self.months.iter().map(|names| spellings(names)).collect()
    }

    pub fn terms(&self) -> Result<Terms, String> {
        let mut terms = Terms::new();
        let mut add = |table: &str, lists: &Lists, meaning_of: &dyn Fn(&str) -> Option<Meaning>| {
            for (key, list) in lists {
                let meaning = meaning_of(key).ok_or_else(|| format!("{key:?} is not a key of [{table}]."))?;
                terms.extend(entries(list).map(|entry| (spellings(entry), meaning.clone())));
            }
            Ok::<(), String>(())
        };
        let cues = [
            ("request", &self.request, REQUEST_CUES),
            ("age", &self.age.cues, AGE_CUES),
            ("budget", &self.budget, BUDGET_CUES),
            ("product", &self.product, PRODUCT_CUES),
        ];
        for (table, lists, known) in cues {
            add(table, lists, &|key| {
                known.iter().find(|(name, _)| *name == key).map(|(_, cue)| Meaning::Cue(*cue))
            })?;
        }
        add("age.words", &self.age.words, &|age| age.parse().ok().map(Meaning::Age))?;
        add("rules_out", &self.rules_out, &|word| Some(Meaning::RulesOut(word.to_owned())))?;
        add("numbers", &self.numbers, &|number| number.parse().ok().map(Meaning::Number))?;
        add("currencies", &self.currencies, &|code| Some(Meaning::Currency(code.to_owned())))?;
        add("relationships", &self.relationships, &|id| {
            Relationship::from_id(id).map(|_| Meaning::Relationship(id.to_owned()))
        })?;
        add("occasions", &self.occasions, &|id| {
            Occasion::from_id(id).map(|_| Meaning::Occasion(id.to_owned()))
        })?;
        add("ceremonies", &self.ceremonies, &|id| Some(Meaning::Occasion(id.to_owned())))?;
        Ok(terms)
    }
}
