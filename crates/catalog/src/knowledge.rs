//! The phrases that lead from a shopper's words to the concepts of this shop's goods.

use giftgenius_language::{SectionWriter, Sections};

/// What a phrase says of a concept: the fields of `docs/vocabulary.md`. Stored by position: only add at the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    /// It is the concept's first name.
    Name,
    /// It is another of the words by which shops name it.
    Sort,
    /// It is also called that, or is a kind of that.
    Also,
    /// It suits such a person, need or occasion.
    Suits,
    /// It nearly always contains that.
    Contains,
    /// It is made without that.
    Lacks,
    /// The phrase is one word of a longer one.
    Fragment,
    /// It is a second choice in such a situation.
    MaySuit,
}

impl Relation {
    const ALL: [Self; 8] = [
        Self::Name,
        Self::Sort,
        Self::Also,
        Self::Suits,
        Self::Contains,
        Self::Lacks,
        Self::Fragment,
        Self::MaySuit,
    ];
}

/// A phrase and the concepts that it leads to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KnownPhrase {
    /// The stems of its telling words, joined by spaces.
    pub stems: String,
    /// Concepts, by position.
    pub concepts: Vec<(u16, Relation)>,
}

/// Some phrases, in order.
#[derive(Debug)]
pub struct KnowledgeShard {
    phrases: String,
    /// For each phrase, where it ends in `phrases` and in `links`.
    ends: Vec<(usize, usize)>,
    /// A concept's position times eight, plus a relation's.
    links: Box<[u64]>,
}

impl KnowledgeShard {
    /// Writes a file from sorted phrases.
    pub fn payload(phrases: &[KnownPhrase]) -> Vec<u8> {
        let links = phrases.iter().flat_map(|phrase| &phrase.concepts);
        let links = links.map(|(concept, relation)| u32::from(*concept) << 3 | *relation as u32);
        SectionWriter::default()
            .with("phrases", &phrases.iter().flat_map(|phrase| [&phrase.stems, "\n"]).collect::<String>())
            .with("counts", &phrases.iter().map(|phrase| phrase.concepts.len()).collect::<Vec<_>>())
            .with("links", &links.collect::<Vec<_>>())
            .finish()
    }

    /// Reads a file, or gives `None` if it does not hold together.
    pub fn read(payload: &[u8]) -> Option<Self> {
        let sections = Sections::read(payload)?;
        let (phrases, links): (String, _) =
            (sections.required("phrases")?, sections.numbers("links", u32::MAX.into())?);
        let (mut ends, mut last_link) = (Vec::new(), 0_usize);
        for ((end, _), count) in phrases.match_indices('\n').zip(sections.numbers("counts", u32::MAX.into())?)
        {
            last_link = last_link.checked_add(count as usize)?;
            ends.push((end + 1, last_link));
        }
        (last_link == links.len()).then_some(Self { phrases, ends, links })
    }

    /// The phrases whose first word has this stem.
    pub fn starting_with(&self, stem: &str) -> Vec<KnownPhrase> {
        let starts = |at: usize| at.checked_sub(1).map_or((0, 0), |before| self.ends[before]);
        let before = |end: usize| self.phrases[..end - 1].rsplit('\n').next().unwrap_or_default();
        let first = self.ends.partition_point(|(end, _)| before(*end) < stem);
        let link = |link: &u64| Some(((link >> 3) as u16, *Relation::ALL.get((link & 7) as usize)?));
        (first..self.ends.len())
            .map(|at| {
                (&self.phrases[starts(at).0..self.ends[at].0 - 1], &self.links[starts(at).1..self.ends[at].1])
            })
            .take_while(|(stems, _)| stems.split(' ').next() == Some(stem))
            .map(|(stems, links)| KnownPhrase {
                stems: stems.to_owned(),
                concepts: links.iter().filter_map(link).collect(),
            })
            .collect()
    }
}
