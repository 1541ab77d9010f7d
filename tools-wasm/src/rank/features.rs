//! What the ranking measures of a product. Each measure runs from 0 to about 1.

/// One measure, and what is assumed of it before any fitting.
#[derive(Debug, Clone, Copy)]
pub struct Feature {
    /// Its name in `fitted.rs`.
    pub name: &'static str,
    /// Its weight with no data. A fit moves away from this only as far as the data insist, and keeps a third of it.
    pub prior: f32,
}

macro_rules! features {
    ($(#[$about:meta])* $list:ident, $values:ident { $($(#[$doc:meta])* $name:ident = $prior:literal,)+ }) => {
        $(#[$about])*
        pub const $list: &[Feature] = &[$(Feature { name: stringify!($name), prior: $prior }),+];

        #[derive(Debug, Clone, Copy, Default, PartialEq)]
        pub(crate) struct $values { $($(#[$doc])* pub $name: f32),+ }

        impl $values {
            /// In the order of the list.
            pub fn values(&self) -> [f32; $list.len()] {
                [$(self.$name),+]
            }

            /// The sum of each value times its weight. Most values are 0, and passing those over is quicker.
            pub fn weighted(&self, weights: &[f32]) -> f32 {
                let Some([$($name),+]) = weights.first_chunk() else { return 0.0 };
                let mut sum = 0.0;
                $(if self.$name != 0.0 {
                    sum += self.$name * $name;
                })+
                sum
            }
        }
    };
}

features! {
    /// The measures that put one request's products in order.
    FEATURES, Measures {
        /// The shop's text has the words of a wanted thing.
        wanted_words = 3.0,
        /// The product is that thing, and does not only mention it.
        wanted_kind = 1.5,
        /// The knowledge or the notes know it by those words.
        wanted_known = 1.5,
        /// It is in the segment that those words name.
        wanted_segment = 1.5,
        /// The same four for the liking that it meets best.
        liked_words = 2.5,
        liked_kind = 0.5,
        liked_known = 1.5,
        liked_segment = 2.5,
        /// It is in a segment that only widens a wanted thing or a liking.
        kin = 1.5,
        /// It has the words of one, but is not that sort of thing: a shower curtain with a camping print.
        astray = -0.5,
        /// Its words only name the liking's segment, and the import has weighed those already.
        liked_repeated = -2.0,
        /// It is mainly in that segment, as a putter is and a golf mug is not.
        liked_main = 1.0,
        /// It meets further likings.
        further_likings = 1.5,
        /// Its text has the qualities that were asked for.
        quality_words = 2.5,
        /// The knowledge, the notes or a segment say that it has them.
        quality_known = 1.0,
        /// Its text has other words that were said of the recipient.
        context_words = 2.0,
        /// The knowledge or the notes say that it answers those.
        context_known = 2.0,
        /// It is in a segment that those point to.
        context_segment = 1.5,
        /// It meets those words, and they stand beside a wanted thing.
        context_detail = 1.0,
        /// Its text names the occasion.
        occasion_words = 1.5,
        /// The knowledge, the notes or its segment say that it suits the occasion.
        occasion_known = 0.7,
        /// In a shop with notes, those say that it is the wanted thing, or suits the liking.
        wish_noted = 0.5,
        /// They say that it answers the context.
        context_noted = 1.0,
        /// They say that it suits the occasion or the person.
        occasion_noted = 0.7,
        /// Its name dedicates it to this occasion, and to this number if it has one.
        made_for_occasion = 1.5,
        /// It belongs to another occasion or season.
        made_for_other_occasion = -1.5,
        /// That is an event which the shopper would have mentioned, such as a wedding.
        made_for_unnamed_event = -6.0,
        /// Its name dedicates it to this relative.
        made_for_them = 1.5,
        /// It is dedicated to someone who may not be the recipient.
        made_for_someone_else = -1.5,
        /// Its labels, the knowledge or the notes say that it suits such a person.
        suits_person = 0.7,
        /// The shop says that it is free of something that was ruled out.
        free_of = 1.5,
        /// The recipient is outside the ages that it is usually for.
        wrong_age = -3.0,
        /// The recipient is a child, and years too young for it.
        beyond_child = -2.0,
        /// The recipient is a child, and it is made for their age.
        made_for_age = 1.0,
        /// The shop says that it is for another gender.
        other_gender = -3.0,
        /// Such things are usually for another gender, and it was not asked for by name.
        unusual_gender = -1.0,
        /// It is for the recipient's gender, and little else is known.
        own_gender = 0.4,
        /// People readily give such a thing.
        appeal = 0.7,
        /// The same again, as far as the request leaves the choice open.
        appeal_when_open = 1.5,
        /// It is the kind of supplies that nobody gives, such as paper plates.
        supplies = -1.0,
        /// It is sold as a gift, and the request leaves the choice open.
        sold_as_gift = 0.5,
        /// It is about some interest that nobody mentioned, and the request leaves the choice open.
        stray_theme = -0.5,
        /// It is for a certain hobby or taste, and nothing that was said of the recipient points to it.
        niche = -1.0,
        /// It only goes with the wanted thing, as its case does.
        add_on = -1.5,
        /// The shop says that it is for small children, and nothing says that the recipient is one.
        for_toddlers = -1.0,
        /// It is for or about a pet, and none was mentioned.
        for_pet = -3.0,
        /// Its price suits the budget.
        price = 0.8,
    }
}

features! {
    /// The measures that turn a product's place in that order into the chance that it is right.
    CALIBRATION, Standing {
        /// Always 1.
        base = -1.5,
        /// How far it is behind the best product of the shop, whatever that costs. It is never above 0.
        lead = 0.6,
        /// How well it meets the wanted thing, the best liking and the qualities, on average.
        met = 2.0,
        /// How well it meets the one of those that it meets worst.
        least_met = 1.0,
        /// How well it meets the context and the occasion, when nothing was asked for outright.
        hinted = 1.5,
        /// Nothing was asked for outright.
        open = 0.3,
    }
}
