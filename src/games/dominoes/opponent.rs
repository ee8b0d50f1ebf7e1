//! The computer's moves.

use super::moves::Move;
use super::rules::View;
use crate::games::Level;
use crate::panel::Dice;

pub fn choose(view: &View, _level: Level, dice: &mut Dice) -> Option<Move> {
    dice.pick(&view.legal_moves()).copied()
}
