//! Turns flash into a table with an entry for each word, once.

use super::dispatch::{Handler, IDIOMS, Instruction};
use super::{X, Y, Z};
use crate::FLASH_BYTES;
use crate::registers::{SPH, SPL, SREG};

pub const WORDS: usize = FLASH_BYTES / 2;
/// No idiom has more words than this. The tables are longer by as much, which spares each of an
/// idiom's instructions a check of its index.
pub const LONGEST_IDIOM: usize = 32;

/// An instruction with its operands taken apart.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
pub struct Op {
    pub handler: Handler,
    /// A register, or the mask of a bit.
    pub d: u8,
    /// An address, or two bytes: a register or a constant, and then a displacement, a mask or the
    /// words to skip.
    pub k: [u8; 2],
}

pub type Table = [Op; WORDS + LONGEST_IDIOM];

pub struct Code {
    pub flash: [u8; FLASH_BYTES],
    /// Each entry runs one instruction.
    pub single: Box<Table>,
    /// Each entry runs the longest idiom that starts there.
    pub joined: Box<Table>,
}

impl Code {
    pub fn new(flash: &[u8; FLASH_BYTES]) -> Code {
        let illegal = Op {
            handler: Handler::Illegal,
            d: 0,
            k: [0xFF; 2],
        };
        let mut single: Box<Table> = Box::new([illegal; _]);
        let word = |at: usize| u16::from_le_bytes([flash[at * 2], flash[at * 2 + 1]]);
        for at in 0..WORDS {
            let (instruction, d, k) = decode(at as u16, word(at), word((at + 1) % WORDS));
            single[at] = Op {
                handler: instruction.into(),
                d,
                k: k.to_le_bytes(),
            };
        }
        // The reset vector's jump tells when it is taken, since a stray pointer leads there too.
        if single[0].handler == Handler::Jmp {
            single[0].handler = Handler::Start;
        }
        let mut joined = single.clone();
        for at in (0..WORDS).filter(|&at| word(at) != 0xFFFF) {
            let found = IDIOMS
                .iter()
                .filter(|(_, parts)| starts_with(&single[at..], parts));
            if let Some(&(idiom, _)) = found.max_by_key(|(_, parts)| parts.len()) {
                joined[at].handler = idiom;
            }
        }
        Code {
            flash: *flash,
            single,
            joined,
        }
    }
}

fn starts_with(ops: &[Op], parts: &[Instruction]) -> bool {
    let mut at = 0;
    parts.iter().all(|&part| {
        let op = ops.get(at);
        at += part.words();
        op.is_some_and(|op| op.handler == part.into())
    })
}

/// The instruction at word address `at`, with the `d` and `k` of its [`Op`].
pub fn decode(at: u16, word: u16, next: u16) -> (Instruction, u8, u16) {
    use Instruction::*;

    let d = (word >> 4 & 31) as u8;
    let r = word & 15 | word >> 5 & 16;
    let upper_d = d | 16;
    let constant = word & 15 | word >> 4 & 0xF0;
    let bit = 1 << (word & 7);
    let port = 0x20 + (word & 15 | word >> 5 & 0x30);
    let low_port = 0x20 + (word >> 3 & 31);
    let is_next_long = next & 0xFC0F == 0x9000 || next & 0xFE0C == 0x940C;
    let skip = (1 + u16::from(is_next_long)) << 8;
    let relative = |offset: i16| (at + 1).wrapping_add_signed(offset);
    let illegal = (Illegal, 0, word);

    match word >> 8 {
        0x00 if word == 0 => (Nop, 0, 0),
        0x01 => (Movw, (d & 15) * 2, (r & 15) * 2),
        0x02 => (Muls, upper_d, r | 16),
        0x03 => {
            let kind = [Mulsu, Fmul, Fmuls, Fmulsu][usize::from(word >> 6 & 2 | word >> 3 & 1)];
            (kind, d & 7 | 16, r & 7 | 16)
        }
        0x04..=0x07 => (Cpc, d, r),
        0x08..=0x0B => (Sbc, d, r),
        0x0C..=0x0F => (Add, d, r),
        0x10..=0x13 => (Cpse, d, r | skip),
        0x14..=0x17 => (Cp, d, r),
        0x18..=0x1B => (Sub, d, r),
        0x1C..=0x1F => (Adc, d, r),
        0x20..=0x23 => (And, d, r),
        0x24..=0x27 => (Eor, d, r),
        0x28..=0x2B => (Or, d, r),
        0x2C..=0x2F => (Mov, d, r),
        0x30..=0x3F => (Cpi, upper_d, constant),
        0x40..=0x4F => (Sbci, upper_d, constant),
        0x50..=0x5F => (Subi, upper_d, constant),
        0x60..=0x6F => (Ori, upper_d, constant),
        0x70..=0x7F => (Andi, upper_d, constant),
        0x80..=0x8F | 0xA0..=0xAF => {
            let kind = if word & 0x200 == 0 { Ld } else { St };
            let pointer = if word & 8 == 0 { Z } else { Y };
            let displacement = word & 7 | word >> 7 & 0x18 | word >> 8 & 0x20;
            (kind, d, u16::from(pointer) | displacement << 8)
        }
        0x90..=0x93 => {
            let (load, store, k) = match word & 15 {
                0x0 => (Lds, Sts, next),
                0x1 => (LdInc, StInc, Z.into()),
                0x2 => (LdDec, StDec, Z.into()),
                0x4 => (Lpm, Illegal, word),
                0x5 => (LpmInc, Illegal, word),
                0x9 => (LdInc, StInc, Y.into()),
                0xA => (LdDec, StDec, Y.into()),
                0xC => (Ld, St, X.into()),
                0xD => (LdInc, StInc, X.into()),
                0xE => (LdDec, StDec, X.into()),
                0xF => (Pop, Push, 0),
                _ => return illegal,
            };
            (if word & 0x200 == 0 { load } else { store }, d, k)
        }
        0x94..=0x95 => match (word & 15, d) {
            (0x0, _) => (Com, d, 0),
            (0x1, _) => (Neg, d, 0),
            (0x2, _) => (Swap, d, 0),
            (0x3, _) => (Inc, d, 0),
            (0x5, _) => (Asr, d, 0),
            (0x6, _) => (Lsr, d, 0),
            (0x7, _) => (Ror, d, 0),
            (0x8, 0x07) => (Sei, 0, 0),
            (0x8, 0x0F) => (Cli, 0, 0),
            (0x8, 0x00..=0x06) => (Bset, 1 << d, 0),
            (0x8, 0x08..=0x0E) => (Bclr, 1 << (d & 7), 0),
            (0x8, 0x10) => (Ret, 0, 0),
            (0x8, 0x11) => (Reti, 0, 0),
            (0x8, 0x18) => (Sleep, 0, 0),
            (0x8, 0x19) => (Nop, 0, 0), // BREAK, with no debugger
            (0x8, 0x1A) => (Wdr, 0, 0),
            (0x8, 0x1C) => (Lpm, 0, 0),
            (0x8, 0x1E) => (Spm, 0, 0),
            (0x9, 0x00) => (Ijmp, 0, 0),
            (0x9, 0x10) => (Icall, 0, 0),
            (0xA, _) => (Dec, d, 0),
            (0xC | 0xD, _) => (Jmp, 0, next),
            (0xE | 0xF, _) => (Call, 0, next),
            _ => illegal,
        },
        0x96 => (Adiw, 24 + (d & 3) * 2, word & 15 | word >> 2 & 0x30),
        0x97 => (Sbiw, 24 + (d & 3) * 2, word & 15 | word >> 2 & 0x30),
        0x98 => (Cbi, bit, low_port),
        0x99 => (Sbic, bit, low_port | skip),
        0x9A => (Sbi, bit, low_port),
        0x9B => (Sbis, bit, low_port | skip),
        0x9C..=0x9F => (Mul, d, r),
        0xB0..=0xB7 => match port as u8 {
            SREG => (InSreg, d, 0),
            SPL | SPH => (InStack, d, port - u16::from(SPL)),
            _ => (In, d, port),
        },
        0xB8..=0xBF => match port as u8 {
            SREG => (OutSreg, d, 0),
            SPL | SPH => (OutStack, d, port - u16::from(SPL)),
            _ => (Out, d, port),
        },
        0xC0..=0xCF => (Rjmp, 0, relative((word << 4) as i16 >> 4)),
        0xD0..=0xDF => (Rcall, 0, relative((word << 4) as i16 >> 4)),
        0xE0..=0xEF => (Ldi, upper_d, constant),
        0xF0..=0xF7 => {
            let (if_set, if_clear) = match word & 7 {
                0 => (Brcs, Brcc),
                1 => (Breq, Brne),
                2 => (Brmi, Brpl),
                4 => (Brlt, Brge),
                _ => (Brbs, Brbc),
            };
            let kind = if word & 0x400 == 0 { if_set } else { if_clear };
            (kind, bit, relative((word << 6) as i16 >> 9))
        }
        0xF8..=0xFF if word & 8 == 0 => {
            let kind = [Bld, Bst, Sbrc, Sbrs][usize::from(word >> 9 & 3)];
            (kind, d, u16::from(bit) | skip)
        }
        _ => illegal,
    }
}
