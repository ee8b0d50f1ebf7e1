//! The computer's moves.

use super::fleet::{Fleet, SIDE, bit};
use super::rules::{Move, View};
use crate::games::Level;
use crate::panel::Dice;
use crate::ui::Cell;

pub fn choose(view: &View, _level: Level, dice: &mut Dice) -> Option<Move> {
    if view.must_place() {
        return Some(Move::Place(Fleet::random(dice)));
    }
    let tried = view.chart(view.seat?).tried();
    let free: Vec<Cell> = Cell::all(SIDE)
        .filter(|&cell| tried & bit(cell) == 0)
        .collect();
    dice.pick(&free).copied().map(Move::Fire)
}
