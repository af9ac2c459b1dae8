//! Shows the corrections of `oaigen check --fix`, and applies them.

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::filter::{Filter, address};
use super::findings::as_if_published;
use super::proposal::Proposal;
use crate::base::error::Result;
use crate::checks::Findings;
use crate::checks::fix::{OPTIONAL_FIXES, Plan, aggregators_or_all, distinct};
use crate::editor::{Fields, Request, Response, Snapshot, words};
use crate::exchange::merge;

const MOST_SHOWN: usize = 200;

pub fn show(request: &Request) -> Result<Response> {
    request.render("list-fixes.html", page(request, &request.query, false)?)
}

pub fn apply(request: &Request) -> Result<Response> {
    let plan = plan(&*request.snapshot()?, &request.form)?;
    let proposal = Proposal::of(request, plan.files.clone())?;
    if proposal.was_shown(request) {
        merge::note_fixes(request.root(), &plan.files)?;
        let description = words::filled("list_fixed", context! { n => plan.fixes.len() });
        if let Some(change) = proposal.write(request, &description)? {
            let back = address(request.form.text("list"));
            return request.redirect_with_undo(&back, &description, &change);
        }
    }
    request.refuse("list-fixes.html", page(request, &request.form, true)?)
}

fn page(request: &Request, fields: &Fields, is_outdated: bool) -> Result<Value> {
    let plan = plan(&*request.snapshot()?, fields)?;
    let changes = distinct(&plan.fixes);
    let shown = changes.iter().take(MOST_SHOWN).map(|(times, fix)| {
        context! { times => *times, fix => Serde(fix), path => request.relative(fix.path.as_ref()) }
    });
    Ok(context! {
        changes => Value::from_iter(shown),
        more => changes.len().saturating_sub(MOST_SHOWN),
        fix_count => plan.fixes.len(),
        left_alone => request.diagnostics(plan.warnings.iter().take(MOST_SHOWN)),
        offers => Serde(&OPTIONAL_FIXES),
        accepted => Value::from_iter(fields.all("accept")),
        list => fields.text("list"),
        back => address(fields.text("list")),
        shown => Proposal::of(request, plan.files.clone())?.fingerprint(),
        is_outdated,
    })
}

fn plan(snapshot: &Snapshot, fields: &Fields) -> Result<Plan> {
    let chosen = Filter::parse(fields.text("list")).aggregator();
    let named = chosen.map_or_else(|| snapshot.settings.aggregators.clone(), |it| vec![it]);
    let (items, aggregators) = (as_if_published(snapshot), aggregators_or_all(named));
    let findings = Findings::of_items(&snapshot.root, &snapshot.settings, &items, &aggregators);
    Plan::with_accepted(&findings, &Vec::from_iter(fields.all("accept")))
}
