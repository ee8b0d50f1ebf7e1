//! What a person looking at the kit sees.

use crate::panel::{LCD_COLUMNS, LCD_ROWS, MATRIX_SIDE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LcdCell {
    /// The character that the dots show, or U+FFFD if they show none.
    pub letter: char,
    /// Top row first. Bit 4 is the leftmost dot.
    pub dots: [u8; 8],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// By row, then column, from the top left of the module as it is mounted.
    pub leds: [[bool; MATRIX_SIDE]; MATRIX_SIDE],
    /// Of the matrix, from 0 to 15.
    pub intensity: u8,
    pub cells: [[LcdCell; LCD_COLUMNS]; LCD_ROWS],
    pub backlight: bool,
    /// The row and column of the LCD's cursor. It is not part of that cell's dots.
    pub underline: Option<(usize, usize)>,
}

impl Default for LcdCell {
    fn default() -> Self {
        LcdCell {
            letter: ' ',
            dots: [0; 8],
        }
    }
}

impl Snapshot {
    /// The LCD's lines, padding included.
    pub fn text(&self) -> [String; LCD_ROWS] {
        self.cells
            .map(|line| line.iter().map(|cell| cell.letter).collect())
    }

    /// Whether dot `x`, `y` of a cell is lit, by its character or by the cursor. Past the cell's
    /// 5 by 8 dots nothing is.
    pub fn dot(&self, (row, column): (usize, usize), x: usize, y: usize) -> bool {
        let is_cursor = y == 7 && self.underline == Some((row, column));
        let dots = self.cells[row][column].dots.get(y);
        x < 5 && (is_cursor || dots.is_some_and(|dots| dots & (0b10000 >> x) != 0))
    }
}
