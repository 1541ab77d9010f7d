//! The sentences of `data/<language>/messages.toml`.

use giftgenius_contract::{Money, minor_digits};
use giftgenius_language::has_right_to_left;

type Table = &'static [(&'static str, &'static str)];

/// English comes first.
const LANGUAGES: &[(&str, Table)] = include!(concat!(env!("OUT_DIR"), "/messages.rs"));

/// Currency signs, each with the currency that it usually means.
pub(crate) const CURRENCY_SIGNS: [(&str, &str); 13] = [
    ("$", "USD"),
    ("€", "EUR"),
    ("£", "GBP"),
    ("₽", "RUB"),
    ("¥", "JPY"),
    ("₴", "UAH"),
    ("₹", "INR"),
    ("₺", "TRY"),
    ("₪", "ILS"),
    ("₩", "KRW"),
    ("฿", "THB"),
    ("₫", "VND"),
    ("₱", "PHP"),
];

/// Money as a language writes it, for a host with no `Intl`.
pub fn written_money(language: &str, money: &Money) -> String {
    Messages::new(language).money_with_code(money)
}

/// One language's sentences.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Messages {
    own: Table,
    fallback: Table,
}

impl Messages {
    /// A program that uses only this, as a page's order desk does, holds no other language.
    pub const ENGLISH: Self = Self { own: LANGUAGES[0].1, fallback: &[] };

    pub fn new(language: &str) -> Self {
        let table =
            |code| LANGUAGES.iter().find(|(known, _)| *known == code).map_or(&[][..], |(_, table)| table);
        Self { own: table(language), fallback: Self::ENGLISH.own }
    }

    pub fn say(self, key: &str, values: &[(&str, &str)]) -> String {
        let template = self
            .own
            .iter()
            .chain(self.fallback)
            .find(|(known, _)| *known == key)
            .map_or("", |(_, text)| text);
        // One pass, so that braces in a shop's or shopper's text are never taken for a placeholder.
        let mut pieces = template.split('{');
        let mut sentence = pieces.next().unwrap_or_default().to_owned();
        for (name, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
            sentence += values.iter().find(|(known, _)| *known == name).map_or("", |(_, value)| value);
            sentence += rest;
        }
        sentence
    }

    /// A sentence with a `{count}` and perhaps an `{amount}`.
    pub fn count(self, key: &str, count: usize, amount: &str) -> String {
        let key = if count == 1 { format!("{key}_one") } else { key.to_owned() };
        self.say(&key, &[("count", &count.to_string()), ("amount", amount)])
    }

    pub fn quote(self, words: &str) -> String {
        // Unisolated, such words would pull the marks and numbers beside them into their own direction.
        let isolated = has_right_to_left(words).then(|| format!("\u{2068}{words}\u{2069}"));
        self.say("quote", &[("words", isolated.as_deref().unwrap_or(words))])
    }

    /// Money inside a sentence. Prices on cards are left to the browser's `Intl`.
    pub fn money(self, money: &Money) -> String {
        match CURRENCY_SIGNS.iter().find(|(_, code)| *code == money.currency) {
            Some((sign, _)) => self.say("money", &[("amount", &self.amount(money)), ("sign", sign)]),
            None => self.money_with_code(money),
        }
    }

    pub fn money_with_code(self, money: &Money) -> String {
        self.say("money_with_code", &[("amount", &self.amount(money)), ("code", &money.currency)])
    }

    fn amount(self, money: &Money) -> String {
        let digits = minor_digits(&money.currency);
        let (whole, fraction) =
            (money.to_minor() / 10_u64.pow(digits), money.to_minor() % 10_u64.pow(digits));
        let mut amount = whole.to_string();
        for at in (1..amount.len()).rev().skip(2).step_by(3) {
            amount.insert_str(at, &self.say("group_mark", &[]));
        }
        if fraction == 0 {
            return amount;
        }
        format!("{amount}{}{fraction:0width$}", self.say("decimal_mark", &[]), width = digits as usize)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_language_has_every_sentence_with_the_same_placeholders() {
        let shape = |table: Table| -> Vec<(&str, BTreeSet<&str>)> {
            let names = |text: &'static str| {
                text.split('{').skip(1).map(|rest| rest.split('}').next().unwrap()).collect()
            };
            table.iter().map(|(key, text)| (*key, names(text))).collect()
        };
        assert!(LANGUAGES.len() >= 4);
        for (language, table) in LANGUAGES {
            assert_eq!(shape(table), shape(Messages::ENGLISH.own), "{language}");
        }
        assert_eq!(LANGUAGES[0].0, "en");
    }

    #[test]
    fn braces_in_a_value_stay_text() {
        assert_eq!(
            Messages::new("en")
                .say("advice_no_shipping", &[("country", "{country}")])
                .matches("{country}")
                .count(),
            1
        );
    }

    #[test]
    fn money_is_written_as_the_language_writes_it() {
        let written =
            |language, minor, currency| Messages::new(language).money(&Money::from_minor(minor, currency));
        assert_eq!(written("en", 123_456_705, "USD"), "$1,234,567.05");
        assert_eq!(written("de", 129_900, "EUR"), "1.299 €");
        assert_eq!(written("it", 950, "CHF"), "9,50 CHF");
        assert_eq!(written("en", 300, "JPY"), "¥300");
    }
}
