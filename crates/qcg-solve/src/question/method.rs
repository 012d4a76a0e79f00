//! What a method must do, and how a question finds the first that applies.

use std::rc::Rc;

use qcg_core::{
    Meter,
    resolved::{Held, Resolved},
    value::{Value, Values},
};

use super::{Answer, Halt, Position, Question, errand::Errand};
use crate::log::{CheckpointError, Part, Writer};

/// One way to answer questions about one game. It keeps its tables from each question to the next,
/// and a limit leaves them true.
pub(crate) trait Method<'g> {
    /// `others` are the methods that come after this one.
    fn answer(&mut self, question: &Question<'_, 'g>, others: &mut Methods<'_, 'g>) -> Answer<'g>;

    /// Writes what the tables hold and the checkpoint does not.
    fn save(&mut self, _saving: &mut Saving<'_, '_, 'g>) {}

    /// Takes a section of a checkpoint and returns true, if it is in this method's terms. It fails if
    /// a rule that the section's facts rest on has changed.
    fn restore(
        &mut self,
        _section: &Section<'g>,
        _game: &Resolved<'g>,
        _meter: &Meter,
    ) -> Result<bool, CheckpointError> {
        Ok(false)
    }

    /// Does its part in a search on many machines. A method that has none searches alone, to the end.
    #[cfg_attr(not(feature = "cluster"), allow(dead_code))]
    fn run(&mut self, _errand: Errand<'_, 'g>, _question: &Question<'_, 'g>) -> Result<(), Halt> {
        Ok(())
    }
}

pub(crate) type AnyMethod<'g> = Box<dyn Method<'g> + 'g>;

/// Gives a method for a game, if the game has the hints that it needs.
pub(crate) type Maker = for<'g> fn(&Resolved<'g>) -> Option<AnyMethod<'g>>;

/// Some methods, and the store of the canonical forms in their tables.
pub(crate) struct Methods<'a, 'g> {
    pub(crate) list: &'a mut [AnyMethod<'g>],
    pub(crate) values: &'a mut Values,
}

impl<'g> Methods<'_, 'g> {
    /// The answer of the first method that has a table for the position, or else of the first that
    /// can begin one.
    pub(crate) fn answer(&mut self, question: &Question<'_, 'g>) -> Answer<'g> {
        for may_begin in [false, true] {
            let (question, mut list) = (
                &Question {
                    may_begin,
                    ..*question
                },
                &mut *self.list,
            );
            while let Some(method) = list.split_off_first_mut() {
                let values = &mut *self.values;
                if let Some(answer) = method.answer(question, &mut Methods { list, values })? {
                    return Ok(Some(answer));
                }
            }
        }
        Ok(None)
    }
}

/// Gives a classical label a name that stays the same from run to run.
pub(crate) type Namer<'g> = Rc<dyn Fn(&Held<'g>) -> String + 'g>;

/// One save, of what is known about the play from `start`.
pub(crate) struct Saving<'a, 'w, 'g> {
    pub(crate) game: &'a Resolved<'g>,
    pub(crate) start: &'a Position<'g>,
    pub(crate) name: &'a Namer<'g>,
    pub(crate) writer: &'a mut Writer<'w>,
}

/// A part of a checkpoint that has been opened.
#[derive(Clone)]
pub(crate) struct Section<'g> {
    pub(crate) part: Rc<Part>,
    /// How many steps of its path into a sum have been taken.
    pub(crate) depth: usize,
    /// The position of its origin, if its terms need that and the caller could make it.
    pub(crate) start: Option<Position<'g>>,
    pub(crate) name: Namer<'g>,
    /// The canonical forms of the file, by their numbers.
    pub(crate) forms: Rc<[Value]>,
}

impl Section<'_> {
    /// The canonical form with this number in the file.
    pub(crate) fn form(&self, number: u64) -> Option<Value> {
        self.forms.get(usize::try_from(number).ok()?).copied()
    }
}
