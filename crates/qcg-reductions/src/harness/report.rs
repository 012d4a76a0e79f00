//! What a run of the harness found.

use std::fmt;

use crate::Claim;

/// How a run ended. The worst of its claims' verdicts is the verdict of a whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Every instance was decided and agreed, and each player won some.
    Passed,
    /// Nothing failed, but one player won no instance, so a constant map would have done as well.
    OneWinner,
    /// Nothing failed, but the solver gave up on some instance.
    Undecided,
    /// There is a counterexample.
    Failed,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Passed => "passed",
            Verdict::OneWinner => "inconclusive: did not see both winners",
            Verdict::Undecided => "inconclusive: some instances are undecided",
            Verdict::Failed => "failed",
        })
    }
}

/// The counts for one claim. Each instance in its scope is checked, failed or undecided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub(super) claim: Claim,
    /// The checked instances that the player to move loses, and wins.
    pub(super) held: [u64; 2],
    pub(super) failed: u64,
    pub(super) undecided: u64,
}

impl Tally {
    /// The claim.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// The instances on which the claim was found true.
    pub fn checked(&self) -> u64 {
        self.held.iter().sum()
    }

    /// The checked instances whose source the player to move wins.
    pub fn first_player_wins(&self) -> u64 {
        self.held[1]
    }

    /// The instances on which the claim was found false.
    pub fn failed(&self) -> u64 {
        self.failed
    }

    /// The instances that were too large or that the solver gave up on.
    pub fn undecided(&self) -> u64 {
        self.undecided
    }

    /// What the counts amount to.
    pub fn verdict(&self) -> Verdict {
        if self.failed > 0 {
            Verdict::Failed
        } else if self.undecided > 0 {
            Verdict::Undecided
        } else if self.held.contains(&0) {
            Verdict::OneWinner
        } else {
            Verdict::Passed
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [lost, won] = self.held;
        write!(
            f,
            "{}: {} checked ({won} won and {lost} lost by the player to move), ",
            self.claim,
            won + lost
        )?;
        write!(f, "{} failed, {} undecided", self.failed, self.undecided)
    }
}

/// An instance on which a claim is false, and on no simpler one that the harness could reach from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub(super) claim: Claim,
    pub(super) cause: String,
    pub(super) source: String,
    pub(super) target: Option<String>,
}

impl Counterexample {
    /// The claim that fails.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// How it fails, for a person.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The source as a JSON line. Where the two answers differ, it carries its own.
    pub fn source_line(&self) -> &str {
        &self.source
    }

    /// The target as a JSON line, if one was built. Where the two answers differ, it carries the one
    /// that the claim **promises**, so `qcg check` reports the difference.
    pub fn target_line(&self) -> Option<&str> {
        self.target.as_deref()
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# counterexample to {}: {}", self.claim, self.cause)?;
        f.write_str(&self.source)?;
        self.target
            .iter()
            .try_for_each(|line| write!(f, "\n{line}"))
    }
}

/// The result of [`Harness::check`](crate::Harness::check).
///
/// It prints as a file that `qcg batch` and `qcg check` read: every line is a comment, except the
/// source and the target of a counterexample.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "a report says nothing until its verdict is read"]
pub struct Report {
    pub(super) tallies: Vec<Tally>,
    pub(super) counterexample: Option<Counterexample>,
    pub(super) first_undecided: Option<String>,
}

impl Report {
    /// The worst verdict of any claim. A run with no claim has not passed.
    pub fn verdict(&self) -> Verdict {
        self.tallies
            .iter()
            .map(Tally::verdict)
            .max()
            .unwrap_or(Verdict::OneWinner)
    }

    /// The counts for each claim.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// The first failure, shrunk.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tallies
            .iter()
            .try_for_each(|tally| writeln!(f, "# {tally}"))?;
        if let Some(undecided) = &self.first_undecided {
            writeln!(f, "# first undecided: {undecided}")?;
        }
        if let Some(counterexample) = &self.counterexample {
            writeln!(f, "{counterexample}")?;
        }
        write!(f, "# {}", self.verdict())
    }
}
