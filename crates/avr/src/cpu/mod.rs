//! The processor core and RAM. It knows no unit, and hands each access to one back to its caller.

mod decode;
mod dispatch;
mod execute;
mod flags;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use decode::Code;
use decode::WORDS;
use flags::Flags;

use crate::registers::{SPH, SPL, SREG};
use crate::{Fault, NEVER};

const RAM: Range<u16> = 0x100..0x900;
const X: u8 = 26;
const Y: u8 = 28;
const Z: u8 = 30;
/// No idiom takes more cycles than this. Nearer than that to the end of a run, none is used, so
/// that a run ends on the same instruction as it would without them.
const SLOWEST_IDIOM: u64 = 40;

/// What an instruction leaves for the caller to do. Its cycles are already counted.
#[derive(Clone, Copy)]
pub enum Exit {
    /// Nothing: the run has reached its end.
    None,
    /// An address outside RAM, and the register to load.
    Load(u16, u8),
    /// An address outside RAM, and the byte to store.
    Store(u16, u8),
    /// An I/O register, a mask, and the bit's new value.
    SetBit(u8, u8, bool),
    /// An I/O register, a mask, the value that causes a skip, and the words to skip.
    SkipIf(u8, u8, bool, u8),
    InterruptsEnabled,
    Sleep,
    FeedWatchdog,
    WriteFlash,
    Start,
    Fault(Fault),
}

#[derive(Clone)]
pub struct Cpu {
    /// R0 to R31. With room for any byte as an index, none is checked.
    registers: [u8; 256],
    ram: [u8; (RAM.end - RAM.start) as usize],
    flags: Flags,
    t: bool,
    sp: u16,
    /// In words.
    pub pc: u16,
    pub cycle: u64,
    /// The I flag.
    pub interrupts: bool,
    /// When I was last set. One more instruction runs before any interrupt.
    pub enabled_at: u64,
    /// Whether a unit wants an interrupt, so that setting I has to end the run.
    pub is_requested: bool,
    pub exit: Exit,
    /// The instruction that caused the latest exit.
    pub exit_pc: u16,
}

impl Cpu {
    pub fn new(cycle: u64) -> Cpu {
        Cpu {
            registers: [0; _],
            ram: [0; _],
            flags: Flags::from_bits(0),
            t: false,
            sp: RAM.end - 1,
            pc: 0,
            cycle,
            interrupts: false,
            enabled_at: NEVER,
            is_requested: false,
            exit: Exit::None,
            exit_pc: 0,
        }
    }

    /// The registers and RAM keep their contents.
    pub fn reset(&mut self) {
        *self = Cpu {
            registers: self.registers,
            ram: self.ram,
            ..Cpu::new(self.cycle)
        };
    }

    /// Runs at least one instruction, and none that would start at `end` or later.
    #[inline(always)]
    pub fn run(&mut self, code: &Code, end: u64) {
        self.exit = Exit::None;
        match end.saturating_sub(SLOWEST_IDIOM) {
            early if early > self.cycle => execute::run(self, &code.joined, &code.flash, early),
            _ => execute::run(self, &code.single, &code.flash, end.max(self.cycle + 1)),
        }
    }

    pub fn enter_interrupt(&mut self, vector: u32) -> Result<(), Fault> {
        self.exit_pc = self.pc;
        if !self.push_address(self.pc) {
            return Err(Fault::StackLeftRam(self.sp));
        }
        self.interrupts = false;
        self.pc = vector as u16 * 2;
        self.cycle += 4;
        Ok(())
    }

    pub fn skip(&mut self, words: u8) {
        self.pc = (self.pc + u16::from(words)) % WORDS as u16;
        self.cycle += u64::from(words);
    }

    /// The byte at an address of data memory, if the core holds it.
    #[inline(always)]
    pub fn read(&self, address: u16) -> Option<u8> {
        match u8::try_from(address) {
            Ok(register @ ..32) => Some(self.get(register)),
            Ok(SPL) => Some(self.sp as u8),
            Ok(SPH) => Some((self.sp >> 8) as u8),
            Ok(SREG) => Some(self.flags.bits() | self.modes()),
            Ok(_) => None,
            Err(_) => self.ram.get(usize::from(address - RAM.start)).copied(),
        }
    }

    /// Writes one of the core's own registers. Returns whether the address is one.
    #[inline(always)]
    pub fn write(&mut self, address: u8, byte: u8) -> bool {
        match address {
            ..32 => self.set(address, byte),
            SPL | SPH => self.set_stack_byte(address - SPL, byte),
            SREG => {
                if !self.interrupts {
                    self.enabled_at = self.cycle;
                }
                self.flags = Flags::from_bits(byte);
                self.set_modes(byte);
            }
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn get(&self, register: u8) -> u8 {
        self.registers[usize::from(register)]
    }

    #[inline(always)]
    pub fn set(&mut self, register: u8, byte: u8) {
        self.registers[usize::from(register)] = byte;
    }

    #[inline(always)]
    fn pair(&self, low: u8) -> u16 {
        u16::from_le_bytes([self.get(low), self.get(low | 1)])
    }

    #[inline(always)]
    fn set_pair(&mut self, low: u8, word: u16) {
        self.set(low, word as u8);
        self.set(low | 1, (word >> 8) as u8);
    }

    /// T and I, as in SREG.
    #[inline(always)]
    fn modes(&self) -> u8 {
        u8::from(self.t) << 6 | u8::from(self.interrupts) << 7
    }

    #[inline(always)]
    fn set_modes(&mut self, sreg: u8) {
        self.t = sreg & 0x40 != 0;
        self.interrupts = sreg & 0x80 != 0;
    }

    #[inline(always)]
    fn set_stack_byte(&mut self, index: u8, byte: u8) {
        let mut bytes = self.sp.to_le_bytes();
        bytes[usize::from(index & 1)] = byte;
        self.sp = u16::from_le_bytes(bytes);
    }

    /// Returns false if the stack has left RAM.
    #[inline(always)]
    fn push(&mut self, byte: u8) -> bool {
        let index = usize::from(self.sp).wrapping_sub(RAM.start.into());
        let Some(place) = self.ram.get_mut(index) else {
            return false;
        };
        *place = byte;
        self.sp = self.sp.wrapping_sub(1);
        true
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u8> {
        self.sp = self.sp.wrapping_add(1);
        let index = usize::from(self.sp).wrapping_sub(RAM.start.into());
        self.ram.get(index).copied()
    }

    #[inline(always)]
    fn push_address(&mut self, address: u16) -> bool {
        self.push(address as u8) && self.push((address >> 8) as u8)
    }

    #[inline(always)]
    fn pop_address(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes([self.pop()?, self.pop()?]))
    }
}
