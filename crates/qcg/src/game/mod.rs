//! Any game, classical or quantum, as one type.

mod instance;
mod moves;
mod play;
mod preview;
mod rules;
mod trails;

use std::{
    any::{Any, type_name},
    fmt::{self, Debug},
    hash::Hash,
    sync::Arc,
};

pub use moves::Move;
pub(crate) use moves::json_list;
use play::Step;
pub use preview::{Fate, Label};
use qcg_core::{AnyPosition, Budget, Flavor, LiftRules, Limits, Meter, Player, Ruleset};
use qcg_games::{
    instance::{Labels, Object, Setup, text::brief},
    picture::Picture,
};
pub(crate) use rules::Rules;

use crate::{
    ErrorKind, Result,
    render::{Boards, Drawing, Overlay},
};

/// The most characters of a position that are shown.
const POSITION_LENGTH: usize = 400;

type Painter = Arc<dyn Fn(&AnyPosition) -> Picture + Send + Sync>;

/// A position of any game, with its rules and the moves that led to it.
///
/// Make one from a typed ruleset with [`Game::new`], or from a JSON instance with
/// [`Game::from_json`]. A clone is cheap, and can be played on separately or sent to another thread.
///
/// ```
/// use qcg::{Game, Outcome, games::{Heaps, Nim}};
///
/// let mut game = Game::new(Nim, Heaps::from([2, 2]));
/// assert_eq!(game.outcome()?, Outcome::Next);
/// assert_eq!(game.clone().classical()?.outcome()?, Outcome::Previous);
///
/// let first = game.moves()?.remove(0);
/// game.play(&first)?;
/// assert_eq!(game.undo()?, Some(first));
/// # Ok::<(), qcg::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    rules: Arc<Rules>,
    origin: Arc<Origin>,
    /// The position of [`Rules::searched`] before any move.
    start: AnyPosition,
    last: Option<Arc<Step>>,
    /// The moves taken back, the latest of them last.
    undone: Vec<Arc<Step>>,
}

/// What a game was made from.
#[derive(Clone)]
struct Origin {
    name: &'static str,
    /// In the order given.
    starts: Vec<AnyPosition>,
    painter: Painter,
    /// The setup, while the pictures are its own. It knows their parts, and draws the moves played.
    setup: Option<Arc<Setup>>,
    /// Whether the notation can only write labels, so that reading one means finding it in play.
    finds_labels: bool,
    instance: Option<Arc<Object>>,
}

/// The account of a call that was given none.
pub(crate) fn usual_meter() -> Meter {
    Meter::new(&Limits::new())
}

impl Game {
    /// The quantum lift of `ruleset` at the classical position `start`: flavour D, width 2 and
    /// normal play, until the methods below say otherwise.
    ///
    /// Positions and labels print as their `Debug` text. For a notation of your own, use
    /// [`from_setup`](Self::from_setup).
    pub fn new<R>(ruleset: R, start: R::Position) -> Game
    where
        R: Ruleset<Position: Send + Sync, Move: Send + Sync> + Send + Sync + 'static,
    {
        Game::lift_of(Setup::builder_with(ruleset, vec![start], Labels::debug()).build())
    }

    fn lift_of(setup: Setup) -> Game {
        let setup = setup.with_lift(Some(LiftRules::default()));
        let mut game = Game::unplayed("game", setup).expect("one start always has a lift");
        Arc::make_mut(&mut game.origin).finds_labels = true;
        game
    }

    /// The game that `setup` describes, before any of its moves.
    fn unplayed(name: &'static str, setup: Setup) -> Result<Game> {
        let (classical, notation) = (setup.ruleset().clone(), setup.notation().clone());
        let rules = Rules::new(classical, notation, setup.lift(), setup.is_misere());
        let setup = Arc::new(setup);
        Ok(Game {
            start: rules.start(setup.starts())?,
            rules: Arc::new(rules),
            origin: Arc::new(Origin {
                name,
                starts: setup.starts().to_vec(),
                setup: Some(Arc::clone(&setup)),
                painter: Arc::new(move |position| setup.picture(position)),
                finds_labels: false,
                instance: None,
            }),
            last: None,
            undone: Vec::new(),
        })
    }

    /// Chooses the flavour of the lift.
    ///
    /// Like every setting of the lift, it makes a classical game quantum. Moves that have been
    /// played stay played; if the new rules refuse one, the next call that needs the position says so.
    #[must_use]
    pub fn flavor(self, flavor: Flavor) -> Game {
        let lift = self.lift().unwrap_or_default();
        self.lifted(lift.with_flavor(flavor))
    }

    /// Sets the most labels in one quantum move.
    pub fn width(self, width: usize) -> Result<Game> {
        let lift = self.lift().unwrap_or_default();
        Ok(self.lifted(lift.with_width(width)?))
    }

    /// Sets the most realizations that a quantum move may leave.
    pub fn max_realizations(self, most: usize) -> Result<Game> {
        let lift = self.lift().unwrap_or_default();
        Ok(self.lifted(lift.with_max_realizations(most)?))
    }

    /// Limits the number of quantum moves.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Game {
        let lift = self.lift().unwrap_or_default();
        self.lifted(lift.with_budget(budget))
    }

    /// Makes the last player to move lose.
    #[must_use]
    pub fn misere(self) -> Game {
        (self.under(self.lift(), true)).expect("the convention does not change the start")
    }

    /// Plays the ruleset as it is, with no lift. The game must start from one realization.
    pub fn classical(self) -> Result<Game> {
        self.under(None, self.rules.misere)
    }

    fn lifted(self, lift: LiftRules) -> Game {
        (self.under(Some(lift), self.rules.misere)).expect("every game has a start to lift")
    }

    fn under(&self, lift: Option<LiftRules>, misere: bool) -> Result<Game> {
        let (classical, notation) = (self.rules.classical.clone(), self.rules.notation.clone());
        let rules = Rules::new(classical, notation, lift, misere);
        let mut game = Game {
            start: rules.start(&self.origin.starts)?,
            rules: Arc::new(rules),
            origin: Arc::clone(&self.origin),
            last: None,
            undone: Vec::new(),
        };
        game.replay(self);
        Ok(game)
    }

    /// Gives the game a name for the titles of its tables and trees.
    #[must_use]
    pub fn named(mut self, name: &'static str) -> Game {
        Arc::make_mut(&mut self.origin).name = name;
        self
    }

    /// Says how to draw a classical position. It fails unless `P` is the ruleset's position type.
    pub fn picture<P: Any>(
        mut self,
        draw: impl Fn(&P) -> Picture + Send + Sync + 'static,
    ) -> Result<Game> {
        self.check_position_type::<P>()?;
        let origin = Arc::make_mut(&mut self.origin);
        origin.setup = None;
        origin.painter =
            Arc::new(move |position| draw(position.downcast_ref().expect("the type was checked")));
        Ok(self)
    }

    /// A new game under the same rules, which starts from the classical position `start`. Games
    /// made in this way share their searches. It fails unless `P` is the ruleset's position type.
    pub fn at<P>(&self, start: P) -> Result<Game>
    where
        P: Clone + Ord + Hash + Debug + Send + Sync + 'static,
    {
        self.at_superposition([start])
    }

    /// Like [`at`](Self::at), but it starts from the superposition of `realizations`.
    pub fn at_superposition<P>(&self, realizations: impl IntoIterator<Item = P>) -> Result<Game>
    where
        P: Clone + Ord + Hash + Debug + Send + Sync + 'static,
    {
        self.check_position_type::<P>()?;
        self.restarted(realizations.into_iter().map(AnyPosition::new).collect())
    }

    pub(crate) fn restarted(&self, starts: Vec<AnyPosition>) -> Result<Game> {
        Ok(Game {
            start: self.rules.start(&starts)?,
            rules: Arc::clone(&self.rules),
            origin: Arc::new(Origin {
                name: self.origin.name,
                starts,
                painter: Arc::clone(&self.origin.painter),
                setup: self.origin.setup.clone(),
                finds_labels: self.origin.finds_labels,
                instance: None,
            }),
            last: None,
            undone: Vec::new(),
        })
    }

    pub(crate) fn check_position_type<P: Any>(&self) -> Result<()> {
        let found = type_name::<P>();
        match self.origin.starts[0].downcast_ref::<P>() {
            Some(_) => Ok(()),
            None => Err(ErrorKind::ForeignType { found }.into()),
        }
    }

    pub(crate) fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Whether the notation can read a label without finding it in play.
    pub(crate) fn reads_labels(&self) -> bool {
        !self.origin.finds_labels
    }

    /// The realizations before any move, in the order given.
    pub(crate) fn starts(&self) -> &[AnyPosition] {
        &self.origin.starts
    }

    /// The settings of the lift, or `None` for classical play.
    pub fn lift(&self) -> Option<LiftRules> {
        self.rules.lift()
    }

    /// Whether both players always have the same moves.
    pub fn is_impartial(&self) -> bool {
        self.rules.searched.is_impartial()
    }

    /// Whether the last player to move loses.
    pub fn is_misere(&self) -> bool {
        self.rules.searched.is_misere()
    }

    /// Whether play is impartial and normal, so that positions have nimbers.
    pub fn has_nimber(&self) -> bool {
        self.is_impartial() && !self.is_misere()
    }

    /// What a person calls `player`: Left and Right, unless the game has names of its own.
    pub fn player_name(&self, player: Player) -> String {
        let Some(names) = self.rules.notation.winner_names() else {
            return player.to_string();
        };
        let mut letters = names[player.index()].chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        first.chain(letters).collect()
    }

    /// The game and its rules in words, such as `nim, flavour D, width 2`.
    pub fn describe(&self) -> String {
        let mut text = self.origin.name.to_owned();
        match self.lift() {
            None => text += ", classical",
            Some(lift) => {
                text += &format!(", flavour {}, width {}", lift.flavor(), lift.width());
                if let Some(most) = lift.max_realizations() {
                    text += &format!(", at most {most} realizations");
                }
                match lift.budget() {
                    Budget::Shared(moves) => text += &format!(", shared budget {moves}"),
                    Budget::PerPlayer(left, right) => {
                        text += &format!(", budget {left} for Left and {right} for Right");
                    }
                    _ => {}
                }
            }
        }
        text + if self.is_misere() { ", misère" } else { "" }
    }

    /// The classical positions that the game may be in. `downcast_ref` gives each one as the
    /// ruleset's own type.
    pub fn realizations(&self) -> Result<&[AnyPosition]> {
        Ok(self.rules.realizations(self.position(&usual_meter())?))
    }

    /// The quantum moves that remain.
    pub fn budget_left(&self) -> Result<Budget> {
        Ok(self.rules.budget_left(self.position(&usual_meter())?))
    }

    /// Pictures of up to `most` realizations, for the renderers in [`render`](crate::render).
    pub fn boards(&self, most: usize) -> Result<Boards> {
        self.boards_within(most, &usual_meter())
    }

    /// [`boards`](Self::boards) under the limits of `meter`.
    pub fn boards_within(&self, most: usize, meter: &Meter) -> Result<Boards> {
        let mut pictures = Vec::new();
        let all = self.paint(most, meter, &mut |picture| pictures.push(picture))?;
        Ok(Boards::new(pictures, all))
    }

    /// All the realizations in one picture, however many they are. What they agree on is drawn as
    /// usual, and everything else with the percentage of them that have it.
    ///
    /// It is `None` if they are shown in words, or are too unlike to lie on one another.
    pub fn overlay(&self, meter: &Meter) -> Result<Option<Drawing>> {
        let mut overlay = Overlay::default();
        self.paint(usize::MAX, meter, &mut |picture| overlay.add(picture))?;
        Ok(overlay.drawing(meter)?)
    }

    /// Gives `take` the pictures of up to `most` realizations, and returns the number of them all.
    #[allow(
        clippy::mutable_key_type,
        reason = "the box is a cell, but no position changes"
    )]
    fn paint(&self, most: usize, meter: &Meter, take: &mut dyn FnMut(Picture)) -> Result<usize> {
        let all = self.rules.realizations(self.position(meter)?);
        let (setup, played) = (self.origin.setup.as_ref(), self.played());
        let (tracer, mut trails) = (setup.filter(|setup| setup.shows_played()), None);
        for each in all.iter().take(most) {
            meter.tick(16)?;
            let mut picture = (self.origin.painter)(each);
            if let Some(setup) = tracer.filter(|_| !picture.is_too_large()) {
                let trails = match &mut trails {
                    Some(trails) => trails,
                    None => trails.insert(self.trails(&played, meter)?),
                };
                for &(player, label) in trails.get(each).into_iter().flatten() {
                    picture = setup.with_played(picture, player, label);
                }
            }
            take(picture);
        }
        Ok(all.len())
    }
}

/// The position for a person, cut short if it is long.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct Shown<'a>(&'a Rules, &'a AnyPosition);

        impl fmt::Display for Shown<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.write(self.1, f)
            }
        }

        let (position, noted) = self.listed();
        f.write_str(&brief(Shown(&self.rules, position), POSITION_LENGTH))?;
        match noted.is_empty() {
            true => Ok(()),
            false => f.write_str(" and the moves after it"),
        }
    }
}

impl Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({}: {self})", self.describe())
    }
}
