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

/// One side of a counterexample, as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shown {
    pub(super) text: String,
    /// Whether the text is the JSON of a playable position, with an expected answer.
    pub(super) checkable: bool,
}

/// An instance on which a claim is false, and on no simpler one that the harness could reach from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub(super) claim: Claim,
    pub(super) cause: String,
    pub(super) instance: Option<String>,
    pub(super) source: Shown,
    pub(super) target: Option<Shown>,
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

    /// What the closures of a [`FnReduction`](crate::FnReduction) were given, as `Debug` prints it.
    pub fn instance(&self) -> Option<&str> {
        self.instance.as_deref()
    }

    /// The source as a JSON line, with its own answer if the solver found one.
    ///
    /// Only an [`Instance`](crate::Instance) has JSON. Of any other source this is the position as
    /// `Debug` prints it, or empty if none was built.
    pub fn source_line(&self) -> &str {
        &self.source.text
    }

    /// The target in the same form, if one was built. Where the two answers differ, it carries the
    /// one that the claim **promises**, so `qcg check` reports the difference.
    pub fn target_line(&self) -> Option<&str> {
        self.target.as_ref().map(|shown| &*shown.text)
    }
}

/// `text` with a `#` before each of its lines. A panic's message or a `Debug` form may have several.
fn comment(text: impl fmt::Display) -> String {
    let text = text.to_string();
    let lines = text.split(['\n', '\r']).filter(|line| !line.is_empty());
    Vec::from_iter(lines.map(|line| format!("# {line}"))).join("\n")
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (claim, cause) = (self.claim, &self.cause);
        f.write_str(&comment(format_args!("counterexample to {claim}: {cause}")))?;
        if let Some(instance) = &self.instance {
            write!(f, "\n{}", comment(format_args!("instance: {instance}")))?;
        }
        for (name, side) in [
            ("source", Some(&self.source)),
            ("target", self.target.as_ref()),
        ] {
            match side.filter(|side| !side.text.is_empty()) {
                Some(side) if side.checkable => write!(f, "\n{}", side.text)?,
                Some(side) => write!(f, "\n{}", comment(format_args!("{name}: {}", side.text)))?,
                None => {}
            }
        }
        Ok(())
    }
}

/// The result of [`Harness::check`](crate::Harness::check).
///
/// It prints as a file that `qcg batch` and `qcg check` read: every line is a comment, except the
/// source and the target of a counterexample. Those are comments too if they have no JSON, cannot be
/// played, or have no answer to expect because the solver gave up on them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "a report says nothing until its verdict is read"]
pub struct Report {
    pub(super) tallies: Vec<Tally>,
    pub(super) counterexample: Option<Counterexample>,
    pub(super) first_undecided: Option<String>,
}

impl Report {
    /// Counts all the instances that were never tried as one that is undecided.
    pub(super) fn cut_short(&mut self, cause: String) {
        self.first_undecided.get_or_insert(cause);
        for tally in &mut self.tallies {
            tally.undecided += 1;
        }
    }

    /// The worst verdict of any claim. A run with no claim has not passed.
    pub fn verdict(&self) -> Verdict {
        self.tallies
            .iter()
            .map(Tally::verdict)
            .max()
            .unwrap_or(Verdict::OneWinner)
    }

    /// Ends a test unless the run passed.
    ///
    /// # Panics
    ///
    /// With the report as its message, unless the verdict is [`Verdict::Passed`].
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.verdict() == Verdict::Passed, "\n{self}");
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
            writeln!(
                f,
                "{}",
                comment(format_args!("first undecided: {undecided}"))
            )?;
        }
        if let Some(counterexample) = &self.counterexample {
            writeln!(f, "{counterexample}")?;
        }
        write!(f, "# {}", self.verdict())
    }
}
