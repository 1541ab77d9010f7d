//! Splits text into comparable words.

use std::ops::Range;

use crate::script::{Unspaced, continues_word, digit, is_attached, is_optional_mark};

/// What stands between a token and the one before it, from the weakest break to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// Nothing, as in "ps5".
    None,
    /// An apostrophe, as in "sister's".
    Apostrophe,
    /// A hyphen with no spaces.
    Hyphen,
    /// White space, or a mark that does not divide.
    Space,
    /// A dash between spaces.
    Dash,
    /// A comma, colon, bracket or bar.
    Comma,
    /// The end of a sentence or line, or the start of the text.
    Stop,
}

/// A word, a number or a currency sign. In a script without spaces, one letter.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    /// In lower case, with its accents.
    pub spelling: String,
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// What precedes it.
    pub gap: Gap,
    /// Whether it starts with a capital.
    pub capitalised: bool,
}

impl Token {
    /// Whether it is written in digits.
    pub fn is_number(&self) -> bool {
        self.spelling.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether it is written in letters.
    pub fn is_word(&self) -> bool {
        self.spelling.starts_with(char::is_alphabetic)
    }

    /// Its script, if that has no spaces.
    pub fn unspaced(&self) -> Option<Unspaced> {
        Unspaced::of(self.spelling.chars().next()?).filter(|_| self.is_word())
    }
}

const CURRENCY_SIGNS: &str = "$€£₽¥₴₹₺₪₩฿₫₱＄￥";

/// Splits at everything but letters and digits, and between the two. A number keeps its inner marks.
///
/// ```
/// let tokens = giftgenius_language::tokenize("PS5-Spiele, 30,50€");
/// let words: Vec<_> = tokens.iter().map(|token| token.spelling.as_str()).collect();
/// assert_eq!(words, ["ps", "5", "spiele", "30,50", "€"]);
/// ```
pub fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let length = token_length(&text[at..], first);
        if length == 0 {
            at += first.len_utf8();
            continue;
        }
        let span = at..at + length;
        let gap = tokens.last().map_or(Gap::Stop, |last| gap_after(last, text, at));
        at = span.end;
        tokens.push(Token {
            spelling: spell(&text[span.clone()]),
            span,
            gap,
            capitalised: first.is_uppercase(),
        });
    }
    tokens
}

fn token_length(text: &str, first: char) -> usize {
    let rest = &text[first.len_utf8()..];
    let is_digit = |c: char| digit(c).is_some();
    let further = if first.is_ascii_alphabetic() {
        rest.find(|c: char| !c.is_ascii_alphabetic() && (c.is_ascii() || !continues_word(c)))
    } else if is_digit(first) {
        let is_inner_mark =
            |at: usize, c: char| ".,'٬".contains(c) && rest[at + c.len_utf8()..].starts_with(is_digit);
        rest.char_indices().find(|&(at, c)| !is_digit(c) && !is_inner_mark(at, c)).map(|(at, _)| at)
    } else if CURRENCY_SIGNS.contains(first) {
        Some(0)
    } else if !first.is_alphabetic() || is_optional_mark(first) {
        return 0;
    } else if Unspaced::of(first).is_some() {
        rest.find(|c| !is_attached(c))
    } else {
        rest.find(|c| !continues_word(c))
    };
    first.len_utf8() + further.unwrap_or(rest.len())
}

/// Whether two neighbouring tokens may as well be written as one word, as those of "AC/DC" and "O'Keeffe" may.
pub fn is_glued(text: &str, first: &Token, second: &Token) -> bool {
    match second.gap {
        Gap::None | Gap::Hyphen => first.is_word(),
        // Not the ending of "sister's".
        Gap::Apostrophe => second.spelling.len() > 2,
        _ => first.is_word() && matches!(&text[first.span.end..second.span.start], "/" | "." | "&"),
    }
}

/// An initial, or a title such as "Dr" and "Mrs".
fn is_abbreviation(word: &str) -> bool {
    let mut letters = word.chars();
    let first = letters.next().filter(|first| first.is_alphabetic());
    let is_consonant = |letter: char| letter.is_ascii_lowercase() && !"aeiouy".contains(letter);
    let is_title = |first: char| first.is_ascii_uppercase() && is_consonant(first.to_ascii_lowercase());
    first.is_some_and(|first| {
        letters.as_str().is_empty() || (is_title(first) && word.len() <= 3 && letters.all(is_consonant))
    })
}

/// What parts a token from the next one, which starts at byte `next`.
fn gap_after(last: &Token, text: &str, next: usize) -> Gap {
    let between = &text[last.span.end..next];
    // The last letter of "doesn't" or "20k" is no initial.
    let stands_alone = last.gap > Gap::Apostrophe;
    match between {
        "" => Gap::None,
        "'" | "’" | "`" | "´" => Gap::Apostrophe,
        "-" | "‑" | "–" => Gap::Hyphen,
        "." | ". " if stands_alone && is_abbreviation(&text[last.span.clone()]) => Gap::Space,
        _ if between.contains(|c| ".!?;\n…•。！？；؟؛।".contains(c)) => Gap::Stop,
        _ if between.contains(|c| ",:()[]|、，：（）【】「」،".contains(c)) => Gap::Comma,
        _ if between.contains(['-', '–', '—']) => Gap::Dash,
        _ => Gap::Space,
    }
}

fn spell(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let mut spelling = String::with_capacity(word.len());
    for c in word.chars().flat_map(char::to_lowercase) {
        match c {
            // macOS hands over й as и and a breve, and it is a letter of its own.
            '\u{306}' if spelling.ends_with('и') => {
                spelling.pop();
                spelling.push('й');
            }
            'ё' => spelling.push('е'),
            // The same goes for the marks that voice a Japanese syllable.
            '\u{3099}' | '\u{309a}' => {
                let voiced = spelling.pop().map(|last| u32::from(last) + u32::from(c) - 0x3098);
                spelling.extend(voiced.and_then(char::from_u32));
            }
            '＄' | 'ａ'..='ｚ' => spelling.extend(char::from_u32(u32::from(c) - 0xfee0)),
            '￥' => spelling.push('¥'),
            '٬' => spelling.push(','),
            _ if is_optional_mark(c) => {}
            _ => spelling.push(digit(c).unwrap_or(c)),
        }
    }
    spelling
}

/// Strips the accents from a token's spelling. Unicode's full tables would triple the download.
pub fn fold(spelling: &str) -> String {
    if spelling.is_ascii() {
        return spelling.to_owned();
    }
    let mut plain = String::with_capacity(spelling.len());
    for c in spelling.chars() {
        match c {
            'à'..='å' | 'ā' | 'ă' | 'ą' => plain.push('a'),
            'ç' | 'ć' | 'č' => plain.push('c'),
            'ď' | 'đ' => plain.push('d'),
            'è'..='ë' | 'ē' | 'ė' | 'ę' | 'ě' => plain.push('e'),
            'ğ' => plain.push('g'),
            'ì'..='ï' | 'ī' | 'ı' => plain.push('i'),
            'ł' => plain.push('l'),
            'ñ' | 'ń' | 'ň' => plain.push('n'),
            'ò'..='ö' | 'ø' | 'ō' | 'ő' => plain.push('o'),
            'ř' => plain.push('r'),
            'ś' | 'ş' | 'š' | 'ș' => plain.push('s'),
            'ť' | 'ț' => plain.push('t'),
            'ù'..='ü' | 'ū' | 'ů' | 'ű' => plain.push('u'),
            'ý' | 'ÿ' => plain.push('y'),
            'ź' | 'ż' | 'ž' => plain.push('z'),
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ά' => plain.push('α'),
            'έ' => plain.push('ε'),
            'ή' => plain.push('η'),
            'ί' | 'ϊ' | 'ΐ' => plain.push('ι'),
            'ό' => plain.push('ο'),
            'ύ' | 'ϋ' | 'ΰ' => plain.push('υ'),
            'ώ' => plain.push('ω'),
            'ς' => plain.push('σ'),
            'أ' | 'إ' | 'آ' => plain.push('ا'),
            'ة' => plain.push('ه'),
            'ى' | 'ی' => plain.push('ي'),
            'ک' => plain.push('ك'),
            _ => plain.push(c),
        }
    }
    plain
}
