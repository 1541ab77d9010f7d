//! `plan_gifts`
//!
//! Each recipient's gifts are ranked as for `recommend_gifts`, and [`solver`] then chooses among all of them together.
//! Only a gift's text shows its variants and stock, so the chosen ones are checked, and the choice is made again until
//! none of them turns out otherwise.

mod party;
mod solver;

use giftgenius_contract::input::PlanInput;
use giftgenius_contract::output::{Plan, PlanEntry, PlanMeta};
use giftgenius_contract::{ToolError, ToolResult, limits};

use self::party::{Goal, Party, Terms};
use self::solver::Pick;
use super::recommend::anchor;
use super::wording::{literal, priced};
use crate::explain::round_up;
use crate::lists::extend_new;
use crate::loaded::{Halt, LoadedCatalog};
use crate::rank::Model;
use crate::session::{PriceRange, Session, answer_locale};

/// After this many choices, only gifts that have been checked take part.
const MOST_ROUNDS: usize = 8;
/// How many people an advice names.
const NAMED: usize = 5;

pub(crate) fn plan(
    catalog: &LoadedCatalog,
    model: &Model,
    input: &PlanInput,
    now: i64,
) -> Result<ToolResult, Halt> {
    let mut session = Session::new(catalog, answer_locale(Some(&input.locale), &catalog.manifest)?)?;
    let budget = session.price_range(&input.budget)?;
    let sizes = input
        .recipients
        .iter()
        .map(|it| (u64::from(it.gifts.unwrap_or(1)), u64::from(it.people.unwrap_or(1))));
    let (slots, units) =
        sizes.fold((0, 0), |(slots, units), (gifts, people)| (slots + gifts, units + gifts * people));
    if slots > limits::LINES as u64 {
        let problem = format!("ask for {slots} different gifts, and one plan has at most {}.", limits::LINES);
        return Err(ToolError::invalid("recipients", &problem).into());
    }
    let share = PriceRange { min: budget.min / units, max: budget.max / units };
    let excluded = catalog.find(&input.exclude_ids, &session.locale.language)?;
    let terms =
        Terms { input, model, now, share: share.max, anchor: anchor(share, &session), excluded: &excluded };
    let mut parties = together((0..input.recipients.len()).map(|at| Party::new(&mut session, &terms, at)))?;

    let goal = Goal::Best(budget);
    let mut picks = choose(&mut parties, goal, budget)?;
    // A general gift is better than none.
    let lacking = parties.iter_mut().zip(&picks).filter(|(_, own)| own.is_empty());
    if together(lacking.map(|(party, _)| party.widen(&terms)))?.contains(&true) {
        picks = choose(&mut parties, goal, budget)?;
    }
    let entries = together(parties.iter().zip(&picks).map(|(party, own)| party.entry(own)))?;
    let meta = meta(&session, &mut parties, &picks, budget)?;
    let plan = Plan { total: catalog.money(cost(&picks)), plan: entries, meta };
    Ok(ToolResult::new(describe(&plan), &plan))
}

/// Takes every step even after one needs files, so that the host fetches all of them at once.
fn together<T>(steps: impl Iterator<Item = Result<T, Halt>>) -> Result<Vec<T>, Halt> {
    let (mut done, mut needed) = (Vec::new(), Vec::new());
    for step in steps {
        match step {
            Ok(value) => done.push(value),
            Err(Halt::Needs(parts)) => extend_new(&mut needed, parts),
            Err(failure) => return Err(failure),
        }
    }
    if needed.is_empty() { Ok(done) } else { Err(Halt::Needs(needed)) }
}

/// Each party's gifts, all of them checked.
fn choose(parties: &mut [Party], goal: Goal, budget: PriceRange) -> Result<Vec<Vec<Pick>>, Halt> {
    let slots = parties.iter().map(|party| usize::from(party.gifts)).sum();
    let mut round = 0;
    loop {
        let demands: Vec<_> =
            parties.iter().map(|party| party.demand(goal, slots, round >= MOST_ROUNDS)).collect();
        let picks = solver::solve(&demands, budget);
        let checks = parties.iter_mut().zip(&picks).zip(&demands).map(|((party, own), demand)| {
            // Where one gift turns out otherwise, others will too.
            Ok(party.check(own)? || party.check(&demand.options).map(|_| false)?)
        });
        if !together(checks)?.contains(&false) {
            return Ok(picks);
        }
        round += 1;
    }
}

fn cost(picks: &[Vec<Pick>]) -> u64 {
    picks.iter().flatten().map(|pick| pick.cost).sum()
}

/// How many gifts there are, and how many of them are matches.
fn standing(parties: &[Party], picks: &[Vec<Pick>]) -> (usize, usize) {
    let all = || {
        parties.iter().zip(picks).flat_map(|(party, own)| own.iter().map(|pick| party.is_match(&pick.gift)))
    };
    (all().count(), all().filter(|is_match| *is_match).count())
}

fn meta(
    session: &Session,
    parties: &mut [Party],
    picks: &[Vec<Pick>],
    budget: PriceRange,
) -> Result<PlanMeta, Halt> {
    let (messages, currency) = (session.messages, &session.catalog.manifest.currency);
    let amount = |minor| messages.money(&session.catalog.money(minor));
    let is_short = |(party, own): &(&Party, &Vec<Pick>)| own.len() < usize::from(party.gifts);
    let is_complete = !parties.iter().zip(picks).any(|pair| is_short(&pair));
    let could_be_closer = parties.iter().zip(picks).any(|(party, own)| party.could_be_closer(own));
    let unlimited = PriceRange { min: 0, max: u64::MAX };
    let fullest = if is_complete && !could_be_closer {
        picks.to_vec()
    } else {
        choose(parties, Goal::Cheapest, unlimited)?
    };
    let (mut advice, mut notes) = (Vec::new(), session.notes.clone());
    extend_new(&mut advice, parties.iter().filter_map(Party::arrival_advice));

    let names = |pairs: &mut dyn Iterator<Item = (&Party, &Vec<Pick>)>| {
        pairs.take(NAMED).map(|(party, _)| messages.quote(party.label)).collect::<Vec<_>>().join(", ")
    };
    let (possible, reached) = (standing(parties, &fullest), standing(parties, picks));
    let would_help = possible > reached && cost(&fullest) > budget.max;
    let suggested = would_help.then(|| PriceRange { max: round_up(cost(&fullest)), ..budget });
    if let Some(suggested) = suggested {
        let key = if possible.0 > reached.0 { "plan_short" } else { "plan_closer" };
        let who = names(&mut parties.iter().zip(picks).filter(is_short));
        advice.push(messages.say(key, &[("who", &who), ("amount", &amount(suggested.max))]));
    }
    for (party, own) in parties.iter().zip(&fullest).filter(is_short).take(NAMED) {
        let who = messages.quote(party.label);
        advice.push(match party.least_limit(own) {
            Some(least) => messages.say("plan_limit", &[("who", &who), ("amount", &amount(round_up(least)))]),
            None => {
                messages.say(if party.people > 1 { "plan_stock" } else { "plan_nothing" }, &[("who", &who)])
            }
        });
    }
    if is_complete && cost(picks) < budget.min {
        advice.push(messages.say("plan_below", &[]));
    }
    extend_new(&mut notes, parties.iter().flat_map(Party::notes));
    Ok(PlanMeta {
        budget: budget.budget(currency),
        is_complete,
        advice: advice.join(" "),
        suggested_budget: suggested.map(|range| range.budget(currency)),
        notes,
    })
}

fn describe(plan: &Plan) -> String {
    let entry = |entry: &PlanEntry| {
        let items = entry.items.iter().map(|item| {
            let (title, id, variant) = (literal(&item.title), literal(&item.id), literal(&item.variant_id));
            let reason = item.reason.replace(char::is_control, " ");
            format!(
                "\n- {} × {title}, {} (id {id}, variantId {variant}). {reason}",
                entry.people,
                priced(&item.price)
            )
        });
        let items = if entry.items.is_empty() { " no gift.".to_owned() } else { items.collect() };
        format!("For {}:{items}", literal(&entry.label))
    };
    let end = [format!("Total: {}.", priced(&plan.total)), plan.meta.advice.replace(char::is_control, " ")];
    let lines = plan.plan.iter().map(entry).chain(end).chain(plan.meta.notes.clone());
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
