//! Proofs of outcomes and nimbers as lines of JSON, which `docs/proofs.md` describes.
//!
//! ```
//! use qcg::{Game, Query, Registry, Session};
//!
//! let (registry, mut session) = (Registry::built_in(), Session::new());
//! let game = Game::from_json(&registry, r#"{"game":"nim","heaps":[3,3]}"#)?;
//! let text = session.prove(&game, Query::new().nimber())?.to_string();
//! assert_eq!(session.verify(&registry, &text)?.to_string(), "nimber 4");
//!
//! let forged = text.replacen(r#""nimber":4"#, r#""nimber":5"#, 1);
//! assert!(session.verify(&registry, &forged).unwrap_err().rejection().is_some());
//! # Ok::<(), qcg::Error>(())
//! ```

use std::{fmt, iter, sync::Arc};

pub use qcg_core::proof::{Claim, Flaw, Rejection};
use qcg_core::{
    AnyMove, AnyRuleset, Meter, Nimber, Outcome, Player,
    proof::{self, Checker, Lemma, Subject},
};
use qcg_games::{
    instance::{FromJson, Instance, InstanceError, Object, Registry, json, text::brief},
    io,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Error, ErrorKind, Game, Line, Result, game::Rules};

/// A proof with no priorities is written as version 1.
const VERSION: u64 = 2;
/// A lemma repeats up to this many moves of the line before it, so that it can be read alone.
const REPEATED: usize = 64;

/// A proof about a [`Game`], from [`Session::prove`](crate::Session::prove). It prints as the lines
/// of a proof file.
pub struct Proof {
    /// The instance, or a comment if the game has none.
    about: Line,
    rules: Arc<Rules>,
    proof: proof::Proof<AnyMove>,
}

/// A lemma as it is written.
#[derive(Serialize)]
struct LemmaLine<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    keep: Option<usize>,
    moves: &'a [Value],
    #[serde(skip_serializing_if = "Option::is_none")]
    nimber: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    priorities: Vec<Vec<Value>>,
}

impl Proof {
    pub(crate) fn new(game: &Game, proof: proof::Proof<AnyMove>) -> Proof {
        let about = match game.to_instance() {
            Some(instance) => {
                let is_empty =
                    |(name, value): &(String, Value)| name == "moves" && *value == json!([]);
                instance.into_iter().filter(|it| !is_empty(it)).collect()
            }
            None => Line::new().with("comment", format!("{}: {game}", game.describe())),
        };
        let rules = Arc::clone(game.rules());
        Proof {
            about,
            rules,
            proof,
        }
    }

    /// What it shows.
    pub fn claim(&self) -> Claim {
        self.proof.claim()
    }

    /// The number of its lemmas.
    pub fn lemmas(&self) -> usize {
        self.proof.lemmas().len()
    }

    /// The first line of the file, and then one for each lemma. They have no line ends.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let (mut line, has_nimbers) = (Vec::new(), self.claim().nimber().is_some());
        let lemmas = (self.proof.lemmas().iter().enumerate()).map(move |(place, lemma)| {
            let lists = self.proof.priorities().get(place).into_iter().flatten();
            line.truncate(lemma.keep());
            line.extend((lemma.moves().iter()).map(|it| self.rules.found(it).to_json()));
            let keep = Some(lemma.keep()).filter(|&keep| keep > REPEATED);
            let fields = LemmaLine {
                first: (lemma.first() == Player::Right).then_some("right"),
                keep,
                moves: &line[keep.unwrap_or(0)..],
                nimber: has_nimbers.then(|| lemma.nimber().get()),
                lost: (!has_nimbers).then_some(true),
                priorities: lists
                    .map(|it| it.iter().map(|it| self.label(it)).collect())
                    .collect(),
            };
            serde_json::to_string(&fields).expect("every key is a string")
        });
        iter::once(self.first_line().to_string()).chain(lemmas)
    }

    /// The one label of a classical move.
    fn label(&self, chosen: &AnyMove) -> Value {
        self.rules.found(chosen).to_json()[0].take()
    }

    fn first_line(&self) -> Line {
        let pair = |(from, to): &(AnyMove, AnyMove)| json!([self.label(from), self.label(to)]);
        let pairs = |pairs: &Vec<_>| Value::from_iter(pairs.iter().map(pair));
        let symmetries = Vec::from_iter(self.proof.symmetries().iter().map(pairs));
        (self.about.clone())
            .with("outcome", self.claim().outcome().to_string())
            .with_some("nimber", self.claim().nimber().map(Nimber::get))
            .with(
                "proof_version",
                if self.proof.priorities().is_empty() {
                    1
                } else {
                    VERSION
                },
            )
            .with("proof_horizon", self.proof.horizon())
            .with_some(
                "proof_symmetries",
                Some(symmetries).filter(|it| !it.is_empty()),
            )
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Proof({} from {} lemmas)", self.claim(), self.lemmas())
    }
}

/// Checks a proof one line at a time, so that a long file need not be held in memory.
///
/// An error with a [`rejection`](Error::rejection) means that the proof does not hold. One with a
/// [`limit`](Error::limit) leaves that unknown, and any other means that a line cannot be read.
#[derive(Debug)]
pub struct Verifier {
    game: Game,
    claims: Vec<Claim>,
    checker: Checker<'static, AnyRuleset, Value>,
}

impl Verifier {
    /// Begins with the proof's first line, which names a game of `registry`.
    pub fn new(registry: &Registry, first_line: &[u8], meter: &Meter) -> Result<Verifier> {
        let object = first_object(first_line, meter)?;
        let game = Game::from_instance(&registry.instance(&object, meter)?)?;
        Verifier::begin(game, &object, meter)
    }

    /// The same for a proof about `game`, whatever game the first line names.
    pub fn about(game: &Game, first_line: &[u8], meter: &Meter) -> Result<Verifier> {
        Verifier::begin(game.clone(), &first_object(first_line, meter)?, meter)
    }

    fn begin(game: Game, object: &Object, meter: &Meter) -> Result<Verifier> {
        let outcome = field(object, "outcome", |it| {
            <&str>::from_json(it)?
                .parse::<Outcome>()
                .map_err(InstanceError::invalid)
        })?;
        let nimber = field(object, "nimber", u64::from_json)?.map(Nimber::new);
        let claims = Vec::from_iter(
            outcome
                .map(Claim::Outcome)
                .into_iter()
                .chain(nimber.map(Claim::Nimber)),
        );
        if claims.is_empty() {
            return Err(invalid(
                "the first line claims no \"outcome\" and no \"nimber\"",
            ));
        }
        let horizon = field(object, "proof_horizon", u64::from_json)?.unwrap_or(0);
        let pair = |it| json::tuple::<2>(it, "a label and its image").map(|it| it.clone().into());
        let symmetries = field(object, "proof_symmetries", |it| {
            json::list(it, |pairs| json::list(pairs, pair))
        })?;
        let mut symmetries: Vec<Vec<(Value, Value)>> = symmetries.unwrap_or_default();
        for (from, to) in symmetries.iter_mut().flatten() {
            let respelt = respell(&game, from, meter).and_then(|()| respell(&game, to, meter));
            respelt.map_err(|error| error.at("\"proof_symmetries\""))?;
        }

        let (rules, position) = (game.rules(), game.position(meter)?);
        let subject = match rules.open(position) {
            Some((lifted, start)) => Subject::lifted(
                rules.classical.clone(),
                lifted.base().rules(),
                start.clone(),
            ),
            None => Subject::classical(rules.classical.clone(), position.clone()),
        };
        let notation = rules.notation.clone();
        let checker = Checker::new(
            subject.misere(game.is_misere()),
            move |label| notation.write_label(label),
            horizon.try_into().unwrap_or(u32::MAX),
            &symmetries,
            meter,
        );
        let checker = checker.map_err(|rejection| match rejection {
            Rejection::Horizon => invalid(rejection),
            _ => rejected(rejection, None, meter),
        })?;
        Ok(Verifier {
            game,
            claims,
            checker,
        })
    }

    /// The game that the proof is about.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Confirms the lemma on the next line.
    pub fn lemma(&mut self, line: &[u8], meter: &Meter) -> Result<()> {
        let (lemma, lists) = read_lemma(&self.game, json::parse(line, meter)?, meter)?;
        let Err(rejection) = self.checker.add_with_priorities(&lemma, &lists, meter) else {
            return Ok(());
        };
        let unanswered = (self.game.rules()).move_of(self.checker.unanswered().cloned());
        let shown = (!unanswered.labels().is_empty()).then(|| brief(unanswered, 100));
        Err(rejected(rejection, shown, meter))
    }

    /// Confirms that the first line's claim follows from the lemmas, and returns it.
    pub fn finish(mut self, meter: &Meter) -> Result<Claim> {
        for &claim in &self.claims {
            (self.checker.confirm(claim, meter)).map_err(|it| rejected(it, None, meter))?;
        }
        Ok(self.claims[self.claims.len() - 1])
    }
}

/// Checks the whole of `text`, with the verifier that `begin` makes of its first line.
pub(crate) fn verify(
    text: &str,
    meter: &Meter,
    begin: &dyn Fn(&[u8]) -> Result<Verifier>,
) -> Result<Claim> {
    let text = io::decode(text.as_bytes()).map_err(invalid)?;
    let lines = (1u64..).zip(text.lines());
    let mut lines = lines.filter(|(_, line)| !line.trim().is_empty());
    let at = |number: u64| move |error: Error| error.at(format_args!("line {number}"));
    let (number, first) = lines
        .next()
        .ok_or_else(|| invalid("there is no proof: the text is empty"))?;
    let mut verifier = begin(first.as_bytes()).map_err(at(number))?;
    for (number, line) in lines {
        verifier.lemma(line.as_bytes(), meter).map_err(at(number))?;
    }
    verifier.finish(meter)
}

fn invalid(cause: impl fmt::Display) -> Error {
    InstanceError::invalid(cause).into()
}

fn rejected(rejection: Rejection, unanswered: Option<String>, meter: &Meter) -> Error {
    match rejection {
        Rejection::Unknown(limit) => meter.unknown(limit).into(),
        _ => ErrorKind::Rejected {
            rejection,
            unanswered,
        }
        .into(),
    }
}

fn field<'j, T>(
    object: &'j Object,
    name: &str,
    read: impl FnOnce(&'j Value) -> Result<T, InstanceError>,
) -> Result<Option<T>> {
    let value = object.get(name).filter(|it| !it.is_null());
    Ok((value.map(read).transpose()).map_err(|error| error.in_field(name))?)
}

/// The first line, if it is of this version and claims only what a proof can show.
fn first_object(line: &[u8], meter: &Meter) -> Result<Object> {
    let object = json::parse_object(line, meter)?;
    match field(&object, "proof_version", u64::from_json)? {
        Some(1..=VERSION) => {}
        Some(other) => {
            return Err(invalid(format_args!(
                "the proof has version {other}, and this release reads up to version {VERSION}"
            )));
        }
        None => {
            return Err(invalid(
                "this is no proof: its first line has no \"proof_version\"",
            ));
        }
    }
    let is_shown = |name: &str| ["outcome", "nimber"].contains(&name) || name.starts_with("proof_");
    match (Instance::ANSWER_FIELDS.iter())
        .find(|name| object.contains_key(**name) && !is_shown(name))
    {
        Some(name) => Err(invalid(format_args!(
            "a proof shows an \"outcome\" or a \"nimber\", and cannot show \"{name}\""
        ))),
        None => Ok(object),
    }
}

/// Writes `label` as the game does, which is how the checker knows it. An instance may spell a label
/// in other ways, such as `1.0` for 1.
fn respell(game: &Game, label: &mut Value, meter: &Meter) -> Result<()> {
    meter.tick(1)?;
    if game.reads_labels() {
        let notation = &game.rules().notation;
        *label = notation.write_label(&notation.read_label(label)?);
    }
    Ok(())
}

/// A lemma and its priorities.
type Read = (Lemma<Vec<Value>>, Vec<Vec<Value>>);

fn read_lemma(game: &Game, line: Value, meter: &Meter) -> Result<Read> {
    const FIELDS: [&str; 6] = ["first", "keep", "moves", "lost", "nimber", "priorities"];
    let Value::Object(mut object) = line else {
        return Err(InstanceError::expected("a lemma, which is a JSON object", &line).into());
    };
    if let Some(name) = object
        .keys()
        .filter(|name| !FIELDS.contains(&name.as_str()))
        .min()
    {
        return Err(InstanceError::unknown_name("field", name, FIELDS).into());
    }
    let first = field(&object, "first", |it| match <&str>::from_json(it)? {
        "left" => Ok(Player::Left),
        "right" => Ok(Player::Right),
        _ => Err(InstanceError::expected("\"left\" or \"right\"", it)),
    })?;
    // A line can be very long, so its labels are moved and not copied.
    let items = |list: Value, what| match list {
        Value::Array(items) => Ok(items),
        other => Err(Error::from(InstanceError::expected(what, &other))),
    };
    let lists = |all, [outer, inner]: [_; 2]| -> Result<Vec<_>> {
        let read = |list| {
            let mut labels = items(list, inner)?;
            (labels.iter_mut()).try_for_each(|label| respell(game, label, meter))?;
            Ok(labels)
        };
        items(all, outer)?.into_iter().map(read).collect()
    };
    let moves = (object.remove("moves")).ok_or_else(|| invalid("a lemma needs \"moves\""))?;
    let moves = lists(
        moves,
        ["a list of moves", "a move, which is a list of labels"],
    );
    let moves = moves.map_err(|error| error.at("\"moves\""))?;
    let priorities = object.remove("priorities").unwrap_or(json!([]));
    let priorities = lists(priorities, ["a list of lists", "a list of labels"]);
    let priorities = priorities.map_err(|error| error.at("\"priorities\""))?;
    let nimber = match (
        field(&object, "lost", bool::from_json)?,
        field(&object, "nimber", u64::from_json)?,
    ) {
        (Some(true), None) => 0,
        (None, Some(nimber)) => nimber,
        _ => return Err(invalid("a lemma has either \"lost\":true or a \"nimber\"")),
    };
    let lemma = Lemma::new(first.unwrap_or(Player::Left), moves)
        .keeping(field(&object, "keep", usize::from_json)?.unwrap_or(0));
    Ok((lemma.with_nimber(Nimber::new(nimber)), priorities))
}
