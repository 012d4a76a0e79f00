//! From a state to influences, a score and a verdict.

use std::{fmt, sync::RwLock};

use qcg_core::Meter;
use qcg_games::tangled::{Colour, Seat, State, Tangled};

use super::{classes::Cache, cluster::Couplings, influence::Influence};
use crate::{Error, Model, SampleSet, Sampler, error::require};

/// A score within this many standard errors of the threshold is too close to call.
const CLOSE: f64 = 3.0;

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// This player's influence leads by more than ε.
    Win(Seat),
    /// Nobody's does.
    Draw,
}

/// The winner's name, or `draw`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Win(seat) => seat.fmt(f),
            Verdict::Draw => f.pad("draw"),
        }
    }
}

/// What an [`Adjudicator`] says of a state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Adjudication {
    /// For each vertex, the sum of its correlations with all the others.
    pub influence: Vec<f64>,
    /// Red's influence less blue's or, with more players, the highest less the next. `None` until
    /// every player has a vertex.
    pub score: Option<f64>,
    /// The result if the game ended here. `None` until every player has a vertex.
    pub verdict: Option<Verdict>,
    /// The standard error of a score that comes from random reads.
    pub standard_error: Option<f64>,
    /// Whether the score is within three standard errors of ±ε, or within its numerical error. That
    /// includes an allowance for the built-in schedule, which only approximates the makers' table.
    pub too_close: bool,
}

/// A score, with how far off it may be.
#[derive(Clone, Copy)]
pub(super) struct Ruling {
    /// The score is the first one's influence less the second's.
    rivals: [Seat; 2],
    pub(super) score: f64,
    pub(super) margin: f64,
    standard_error: Option<f64>,
}

/// The Ising model of a state. An uncoloured edge counts as grey.
pub fn model(game: &Tangled, state: &State) -> Model {
    couple(game, |edge| state.colour(edge))
}

fn couple(game: &Tangled, colour: impl Fn(usize) -> Option<Colour>) -> Model {
    let edges = game.edges().iter().enumerate();
    let couplings =
        edges.filter_map(|(edge, &(u, v))| Some((u, v, colour(edge)?.coupling().into())));
    Model::new(game.vertices(), couplings).expect("a board is a small simple graph")
}

/// Scores states with a [`Sampler`].
///
/// With a [symmetric](Sampler::is_symmetric) sampler it remembers each connected part that it has
/// met, up to renumbering and changes of sign, so keep one adjudicator for many states. Threads may
/// share it, and no result depends on what it remembers.
pub struct Adjudicator {
    sampler: Box<dyn Sampler>,
    epsilon: f64,
    pub(super) cache: RwLock<Cache>,
}

/// What a solved board is tied to.
#[derive(Debug, PartialEq)]
pub(super) struct Settings {
    pub(super) sampler: Option<String>,
    pub(super) epsilon: f64,
}

impl Adjudicator {
    /// An adjudicator with ε = 0.5.
    pub fn new(sampler: impl Sampler + 'static) -> Self {
        Adjudicator {
            sampler: Box::new(sampler),
            epsilon: 0.5,
            cache: RwLock::default(),
        }
    }

    /// The largest lead that is still a draw.
    pub fn epsilon(self, epsilon: f64) -> Result<Self, Error> {
        let holds = epsilon >= 0.0 && epsilon.is_finite();
        require(holds, "epsilon", "finite and at least 0", epsilon)?;
        self.forget_board();
        Ok(Adjudicator { epsilon, ..self })
    }

    /// The [ε](Self::epsilon) in use.
    pub fn draw_margin(&self) -> f64 {
        self.epsilon
    }

    pub(super) fn settings(&self) -> Settings {
        Settings {
            sampler: self.sampler.settings(),
            epsilon: self.epsilon,
        }
    }

    /// The back end. With [`model`], it gives a state's correlations.
    pub fn sampler(&self) -> &dyn Sampler {
        &*self.sampler
    }

    /// Refuses, quickly, a state from which play could lead past the back end's limit on size.
    pub fn check(&self, game: &Tangled, state: &State) -> Result<(), Error> {
        fits(game, state)?;
        let fullest = couple(game, |edge| state.colour(edge).or(Some(Colour::Green)));
        self.sampler.check(&fullest)
    }

    /// Scores any state, finished or not. An uncoloured edge counts as grey.
    pub fn adjudicate(
        &self,
        game: &Tangled,
        state: &State,
        meter: &Meter,
    ) -> Result<Adjudication, Error> {
        fits(game, state)?;
        let model = model(game, state);
        self.sampler.check(&model)?;
        if !self.sampler.is_symmetric() {
            return self.adjudicate_samples(game, state, &self.sampler.sample(&model, meter)?);
        }
        let everyone: Vec<usize> = (0..game.vertices()).collect();
        let influences = self.influences(game, state, &everyone, meter)?;
        Ok(self.weigh(game, state, &influences))
    }

    /// Scores a state by `model` in place of its own [`model`], for rules in which the colours stand
    /// for other couplings. Nothing is remembered.
    pub fn adjudicate_model(
        &self,
        game: &Tangled,
        state: &State,
        model: &Model,
        meter: &Meter,
    ) -> Result<Adjudication, Error> {
        fits(game, state)?;
        if model.spins() != game.vertices() {
            return Err(Error::WrongGame);
        } else if !self.sampler.is_symmetric() {
            return self.adjudicate_samples(game, state, &self.sampler.sample(model, meter)?);
        }
        let found = self.sampler.moments(model, meter)?;
        let of = |u| Influence::Real(found.influence(u), found.error(), found.drift_of(u));
        Ok(self.weigh(game, state, &Vec::from_iter((0..model.spins()).map(of))))
    }

    fn weigh(&self, game: &Tangled, state: &State, influences: &[Influence]) -> Adjudication {
        let ruling = owned(game, state).map(|owned| {
            let owned: Vec<_> = owned.iter().map(|&vertex| influences[vertex]).collect();
            Ruling::between(game, &owned)
        });
        self.report(influences.iter().map(|each| each.value()).collect(), ruling)
    }

    /// Scores a state from samples of its [`model`] that were made elsewhere.
    pub fn adjudicate_samples(
        &self,
        game: &Tangled,
        state: &State,
        samples: &SampleSet,
    ) -> Result<Adjudication, Error> {
        fits(game, state)?;
        if samples.spins() != game.vertices() {
            let spins = game.vertices();
            return Err(Error::BadSample { row: 0, spins });
        }
        let ruling = owned(game, state).map(|owned| Ruling::sampled(game, &owned, samples));
        Ok(self.report(samples.influences(), ruling))
    }

    /// The score of a state in which everyone has a vertex, with no more work than it needs.
    pub(super) fn rule(
        &self,
        game: &Tangled,
        state: &State,
        meter: &Meter,
    ) -> Result<(Verdict, Ruling), Error> {
        let owned = owned(game, state).ok_or(Error::WrongGame)?;
        let ruling = if self.sampler.is_symmetric() {
            Ruling::between(game, &self.influences(game, state, &owned, meter)?)
        } else {
            let samples = self.sampler.sample(&model(game, state), meter)?;
            Ruling::sampled(game, &owned, &samples)
        };
        Ok((self.verdict(ruling.score, ruling.rivals), ruling))
    }

    pub(super) fn verdict(&self, score: f64, [first, second]: [Seat; 2]) -> Verdict {
        match score {
            _ if score > self.epsilon => Verdict::Win(first),
            _ if score < -self.epsilon => Verdict::Win(second),
            _ => Verdict::Draw,
        }
    }

    #[inline]
    pub(super) fn is_close(&self, score: f64, margin: f64) -> bool {
        margin > 0.0 && (score.abs() - self.epsilon).abs() <= margin
    }

    fn report(&self, influence: Vec<f64>, ruling: Option<Ruling>) -> Adjudication {
        Adjudication {
            influence,
            score: ruling.map(|it| it.score),
            verdict: ruling.map(|it| self.verdict(it.score, it.rivals)),
            standard_error: ruling.and_then(|it| it.standard_error),
            too_close: ruling.is_some_and(|it| self.is_close(it.score, it.margin)),
        }
    }

    /// Only the clusters that hold `vertices` are solved.
    fn influences(
        &self,
        game: &Tangled,
        state: &State,
        vertices: &[usize],
        meter: &Meter,
    ) -> Result<Vec<Influence>, Error> {
        let couplings = Couplings::new(game, state);
        let mut found = vec![None; vertices.len()];
        for index in 0..vertices.len() {
            if found[index].is_some() {
                continue;
            }
            meter.tick(1 + game.edges().len() / 8)?;
            let cluster = couplings.cluster(vertices[index]);
            let moments = self.moments(&cluster, meter)?;
            for (found, &vertex) in found.iter_mut().zip(vertices).skip(index) {
                if let Some(place) = cluster.members.iter().position(|it| it.0 == vertex) {
                    *found = Some(cluster.influence(place, &moments));
                }
            }
        }
        Ok(found.into_iter().flatten().collect())
    }
}

impl fmt::Debug for Adjudicator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Adjudicator")
            .field("sampler", &self.sampler)
            .field("epsilon", &self.epsilon)
            .finish_non_exhaustive()
    }
}

impl Ruling {
    /// `owned` has the influence of each player's vertex.
    fn between(game: &Tangled, owned: &[Influence]) -> Ruling {
        let rivals = rivals(game, |seat| owned[seat.index()].value());
        let lead = owned[rivals[0].index()].minus(owned[rivals[1].index()]);
        Ruling {
            rivals,
            score: lead.value(),
            margin: lead.error(),
            standard_error: None,
        }
    }

    /// `owned` has each player's vertex.
    fn sampled(game: &Tangled, owned: &[usize], samples: &SampleSet) -> Ruling {
        let rivals = rivals(game, |seat| {
            let vertex = owned[seat.index()];
            let weighed = |z: crate::Sample<'_>| z.weight() * f64::from(z.spin(vertex)) * z.sum();
            samples.iter().map(weighed).sum::<f64>() + 0.0
        });
        let [u, v] = rivals.map(|seat| owned[seat.index()]);
        let lead = samples.estimate(|z| f64::from(z.spin(u) - z.spin(v)) * z.sum());
        Ruling {
            rivals,
            score: lead.mean,
            margin: CLOSE * lead.standard_error,
            standard_error: samples.reads().map(|_| lead.standard_error),
        }
    }
}

fn fits(game: &Tangled, state: &State) -> Result<(), Error> {
    game.fits(state).then_some(()).ok_or(Error::WrongGame)
}

/// Each player's vertex, if all have one.
fn owned(game: &Tangled, state: &State) -> Option<Vec<usize>> {
    game.seats().map(|seat| state.vertex_of(seat)).collect()
}

/// Red and blue or, of more players, the two with the most influence.
fn rivals(game: &Tangled, influence: impl Fn(Seat) -> f64) -> [Seat; 2] {
    if game.players() == 2 {
        return [Seat::RED, Seat::BLUE];
    }
    let mut ranked: Vec<_> = game.seats().map(|seat| (influence(seat), seat)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    [ranked[0].1, ranked[1].1]
}
