//! What the fitting of the ranking's weights needs of the engine. None of it is stable.

use giftgenius_contract::input::RecommendInput;

use crate::engine::Engine;
use crate::loaded::Halt;
use crate::rank::survey;
pub use crate::rank::{CALIBRATION, FEATURES, Feature, Model};
use crate::tools::recommendation;

/// One product that a request reaches and that no hard rule removes.
#[derive(Debug, Clone)]
pub struct Measured {
    /// The gift's id.
    pub id: String,
    /// In the order of [`FEATURES`].
    pub measures: Vec<f32>,
    /// In the order of [`CALIBRATION`], with a `lead` of 0.
    pub standing: Vec<f32>,
    /// Whether it is within the budget.
    pub is_offered: bool,
}

/// Ranks by other weights from now on.
pub fn set_model(engine: &mut Engine, model: Model) {
    engine.model = model;
}

/// The measures of every product for one request. It gives `None` if the call fails, or lacks a file.
pub fn measure(engine: &Engine, input: &RecommendInput, now: i64) -> Option<Vec<Measured>> {
    let measure = || -> Result<_, Halt> {
        let search = recommendation(&engine.catalog, input, now)?;
        let (mut products, mut measured) = (Vec::new(), Vec::new());
        survey(&engine.catalog, &search.query, &mut |reached| {
            if reached.is_allowed() {
                let (measures, standing) = (reached.measures().values(), reached.judgement.standing.values());
                products.push(reached.product);
                measured.push(Measured {
                    id: String::new(),
                    measures: measures.into(),
                    standing: standing.into(),
                    is_offered: reached.obstacle.is_none(),
                });
            }
        })?;
        for (measured, shown) in measured.iter_mut().zip(engine.catalog.show(&products, "")?) {
            measured.id = shown.record.id;
        }
        Ok(measured)
    };
    measure().ok()
}
