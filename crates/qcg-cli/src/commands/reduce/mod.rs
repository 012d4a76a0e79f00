//! `qcg reduce`: instances in, and instances of the target game out; or a check of the map.

mod convert;

use std::path::PathBuf;

use clap::Args;
use qcg_core::{Flavor, LiftRules};
use qcg_reductions::{
    Claim, Play, Verdict,
    catalog::{self, Entry},
};
use qcg_solve::Solver;
use serde_json::json;

use crate::{
    error::{Error, Result, Status, Tally, unknown_name},
    games,
    instance::json::{self, Object},
    output,
    search::{Job, Search, SearchArgs},
};

const AFTER_HELP: &str = "\
Examples:
  qcg reduce --list
  qcg reduce qbf-to-geography formula.qdimacs | qcg batch -
  qcg reduce double-lanes --flavor A boards.jsonl
  qcg reduce subdivide --verify --size 5
  qcg reduce subdivide --verify --flavor B > failure.jsonl; qcg check failure.jsonl

With --verify the status is 0 for a pass, 1 for a counterexample, and 3 if some instance was
undecided or only one player ever won. The limits apply to each search.";

#[derive(Args, Debug)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Reduce {
    /// The reduction
    #[arg(required_unless_present = "list")]
    name: Option<String>,

    /// JSON lines, or a CNF or QDIMACS file if the source is a formula; - for standard input
    #[arg(required_unless_present_any = ["list", "verify"])]
    file: Option<PathBuf>,

    /// List the reductions, or with a name, all that one of them claims
    #[arg(long, conflicts_with_all = ["file", "verify"])]
    list: bool,

    /// Print the list as JSON lines
    #[arg(long, requires = "list", conflicts_with_all = ["file", "verify"])]
    json: bool,

    /// How the target is played: A, B, C, C', D or classical [default: as the reduction claims]
    #[arg(long, alias = "flavour")]
    flavor: Option<String>,

    /// The most labels in one quantum move of the target [default: as the reduction claims]
    #[arg(long, value_name = "N")]
    width: Option<usize>,

    /// Refuse to write a target with more edges, literals, heaps or cells than this
    #[arg(long, value_name = "N", default_value_t = 1 << 28)]
    max_output: u64,

    /// Solve both sides of many instances, and print a counterexample if the map is wrong
    #[arg(long, conflicts_with = "file", help_heading = "Verifying")]
    verify: bool,

    /// Check every instance up to this size [default: one that is quick]
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "list"], help_heading = "Verifying")]
    size: Option<usize>,

    /// Check this many random instances too
    #[arg(long, value_name = "COUNT", default_value_t = 20, conflicts_with_all = ["file", "list"], help_heading = "Verifying")]
    random: usize,

    /// The most vertices, variables or heaps in a random instance [default: a number that is quick]
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "list"], help_heading = "Verifying")]
    random_size: Option<usize>,

    /// Check the traps even where they are slow
    #[arg(long, conflicts_with_all = ["file", "list"], help_heading = "Verifying")]
    traps: bool,

    #[command(flatten)]
    search: SearchArgs,
}

fn find<'e>(entries: &'e [Entry<Solver>], name: &str) -> Result<&'e Entry<Solver>> {
    let found = entries
        .iter()
        .find(|entry| games::spells(name, entry.name()));
    found.ok_or_else(|| unknown_name("reduction", name, entries.iter().map(Entry::name)))
}

/// `source` as the reduction `name` plays it, and its target, which must be small.
pub(super) fn apply(name: &str, mut source: Object, job: &Job<'_>) -> Result<(Object, Object)> {
    let entries = catalog::entries::<Solver>();
    let entry = find(&entries, name)?;
    let converter = convert::Converter {
        entry,
        claims: entry.claims().to_vec(),
        search: job.search(),
        max_output: u64::MAX,
    };
    let (reduced, claim) = converter.convert_object(source.clone(), job)?;
    if reduced.entries() > 1 << 20 {
        return Err(Error::input("the target is too large to draw"));
    }
    let mut text = Vec::new();
    reduced
        .write_json(&mut text, claim.target(), &[])
        .map_err(Error::Output)?;
    let flavor = claim
        .source()
        .lift()
        .map_or("classical".into(), |rules| rules.flavor().to_string());
    source.entry("flavor").or_insert(flavor.into());
    Ok((source, json::object(&text, job.meter())?))
}

impl Reduce {
    pub(super) fn run(&self) -> Result<Status> {
        let entries = catalog::entries::<Solver>();
        let Some(name) = &self.name else {
            return self.list(&entries).map(|()| Status::Done);
        };
        let entry = find(&entries, name)?;
        if self.list {
            return self
                .list(std::slice::from_ref(entry))
                .map(|()| Status::Done);
        }
        let (claims, search) = (self.claims(entry)?, Search::new(&self.search));
        let Some(file) = &self.file else {
            return self.verify(entry, claims, &search);
        };
        let converter = convert::Converter {
            entry,
            claims,
            search: &search,
            max_output: self.max_output,
        };
        let mut tally = Tally::default();
        let result = converter.convert(file, &mut tally);
        let (bad, total) = (tally.count(Status::BadInput), tally.total());
        if result.is_ok() && bad > 0 {
            output::message(format_args!("error: bad input on {bad} of {total} lines"));
        }
        tally.finish(result)
    }

    fn list(&self, entries: &[Entry<Solver>]) -> Result<()> {
        for entry in entries {
            let (name, origin, (source, target)) = (entry.name(), entry.origin(), entry.games());
            let claims: Vec<String> = entry.claims().iter().map(Claim::to_string).collect();
            if self.json {
                output::line(
                    json!({"name": name, "source": source, "target": target, "origin": origin, "claims": claims}),
                )?;
                continue;
            }
            output::line(format_args!("{name:<28}{source} -> {target} ({origin})"))?;
            if self.name.is_some() {
                claims
                    .iter()
                    .try_for_each(|claim| output::line(format_args!("  {claim}")))?;
            }
        }
        Ok(())
    }

    /// The claims whose target is played as the options say. If the reduction makes none, it is the
    /// nearest one with that target, and a warning.
    fn claims(&self, entry: &Entry<Solver>) -> Result<Vec<Claim>> {
        let flavor = match self.flavor.as_deref() {
            None => None,
            Some(name) if name.trim().eq_ignore_ascii_case("classical") => Some(None),
            Some(name) => Some(Some(name.parse::<Flavor>().map_err(Error::input)?)),
        };
        let asked = |play: Play| -> Result<Play> {
            let own = play.lift();
            let wanted = flavor.unwrap_or(
                own.map(|rules| rules.flavor())
                    .or(self.width.map(|_| Flavor::D)),
            );
            let rules = |flavor| {
                let rules: LiftRules = own.unwrap_or_default().with_flavor(flavor);
                rules
                    .with_width(self.width.unwrap_or(rules.width()))
                    .map_err(Error::input)
            };
            let asked = wanted
                .map(rules)
                .transpose()?
                .map_or(Play::CLASSICAL, Play::lifted);
            Ok(if play.is_misere() {
                asked.misere()
            } else {
                asked
            })
        };
        let mut claims = Vec::new();
        for &claim in entry.claims() {
            claims.extend((asked(claim.target())? == claim.target()).then_some(claim));
        }
        if claims.is_empty() {
            let usual = entry.claims()[0];
            let target = asked(usual.target())?;
            let source = if usual.source() == usual.target() {
                target
            } else {
                usual.source()
            };
            let claim = usual.between(source, target);
            output::message(format_args!(
                "warning: {} does not claim {claim}",
                entry.name()
            ));
            claims.push(claim);
        }
        Ok(claims)
    }

    fn verify(&self, entry: &Entry<Solver>, claims: Vec<Claim>, search: &Search) -> Result<Status> {
        let (listed, random) = entry.sizes();
        let harness = entry.harness().claims(claims).seed(search.seed());
        let harness = harness
            .up_to(self.size.unwrap_or(listed))
            .random(self.random, self.random_size.unwrap_or(random));
        let harness = if self.traps {
            harness.traps(true)
        } else {
            harness
        };
        let report = entry
            .check(&harness, &search.job().solver())
            .map_err(Error::input)?;
        let mut tally = Tally::default();
        tally.add(match report.verdict() {
            Verdict::Passed => Status::Done,
            Verdict::Failed => Status::Differs,
            _ => Status::Unknown,
        });
        tally.finish(search.progress().above(|| output::line(report)))
    }
}
