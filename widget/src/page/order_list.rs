//! A list in `cart` mode. A cart takes one line at a time, so each line is an order of its own under one confirmation,
//! with its own guard against being added twice.

use giftgenius_contract::output::{OrderOutcome, Quote};
use giftgenius_contract::{ErrorCode, OrderMode, ToolError, ToolResult, from_json};
use giftgenius_tools::{in_line, join_links, list_outcome, one_link_line};

use super::call_log::Caller;
use super::hand_over::result_for;
use super::orders::Carried;
use super::state::Page;

type LineResult = Result<OrderOutcome, ToolError>;

impl Page {
    pub(super) fn goes_line_by_line(&self, quote: &Quote) -> bool {
        quote.is_list() && self.mode() == OrderMode::Cart
    }

    /// What confirming would do. A line that cannot go stops the list before the person is asked.
    pub(super) async fn plan_list(&self, quote: &Quote) -> Result<OrderOutcome, ToolResult> {
        let mut plans = Vec::new();
        for (at, line) in quote.lines().iter().enumerate() {
            let plan = self.hand_over("plan", line).await.outcome().or_else(|failure| read(&failure));
            plans.push(Ok(plan.map_err(|error| in_line(error, at))?));
        }
        Ok(list_outcome(quote, plans)?)
    }

    /// Gives the earlier result again if every line was just ordered.
    pub(super) async fn stop_if_list_repeated(
        &self,
        quote: &Quote,
        caller: Caller,
    ) -> Result<(), ToolResult> {
        let mut earlier = Vec::new();
        for line in quote.lines() {
            let Err(result) = self.stop_if_known(&line, caller).await else { return Ok(()) };
            earlier.push(read(&result));
        }
        Err(self.list_result(quote, earlier).await?)
    }

    pub(super) async fn carry_out_list(
        &self,
        quote: &Quote,
        caller: Caller,
    ) -> Result<ToolResult, ToolResult> {
        let wrap = self.catalog.manifest().gifts.wrap.clone();
        let (mut results, mut missing) = (Vec::new(), 0_u8);
        for mut line in quote.lines() {
            // What did not go in needs no wrap.
            if Some(&line.gift_id) == wrap.as_ref() {
                line.quantity = line.quantity.saturating_sub(missing);
                line.total = line.unit_price.times(line.quantity);
            }
            let carried = if line.quantity > 0 { Some(self.carry_out(&line, caller).await) } else { None };
            let result = match carried {
                Some(Ok(Carried::Out(result)) | Err(result)) => read(&result),
                Some(Ok(Carried::Back(_))) | None => {
                    Err(ToolError::new(ErrorCode::ShopUnavailable, "It was not added."))
                }
            };
            let taken = result
                .as_ref()
                .map_or(0, |it| it.quote.as_ref().map_or(line.quantity, |quote| quote.quantity));
            missing = missing.saturating_add(line.quantity.saturating_sub(taken));
            results.push(result);
        }
        self.list_result(quote, results).await
    }

    async fn list_result(&self, quote: &Quote, results: Vec<LineResult>) -> Result<ToolResult, ToolResult> {
        let mut outcome = list_outcome(quote, results)?;
        if let Some(line) = one_link_line(&outcome, quote)
            && let Ok(OrderOutcome { checkout_url: Some(link), .. }) =
                self.hand_over("plan", &line).await.outcome()
        {
            join_links(&mut outcome, &link);
        }
        Ok(result_for(outcome, quote))
    }
}

fn read(result: &ToolResult) -> LineResult {
    let output = &result.structured_content;
    from_json(output).map_err(|_| {
        let unknown = || ToolError::new(ErrorCode::OutcomeUnknown, result.text());
        from_json(&output["error"]).ok().filter(|_| output["mayBeInCart"] != true).unwrap_or_else(unknown)
    })
}
