//! The computer's moves.

use super::rules::View;
use crate::games::Level;
use crate::panel::Dice;
use crate::ui::Cell;

pub fn choose(view: &View, _level: Level, dice: &mut Dice) -> Option<Cell> {
    dice.pick(&view.free_cells().collect::<Vec<_>>()).copied()
}
