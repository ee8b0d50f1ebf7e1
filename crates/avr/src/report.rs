//! What the chip has to say about a program.

use std::fmt;

use thiserror::Error;

use crate::CLOCK_HZ;
use crate::registers::*;

/// The bit of ACSR that turns the comparator off.
pub(crate) const ACD: u8 = 0x80;

/// The end of a program that cannot go on.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("{fault}, {}", Place(*.address, *.cycle))]
pub struct Stop {
    /// What went wrong.
    pub fault: Fault,
    /// The instruction's address in bytes, as `avr-objdump` gives it.
    pub address: u16,
    /// When it happened.
    pub cycle: u64,
}

/// Why a program cannot go on.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Fault {
    /// A word that is no instruction of this chip. Empty flash holds 0xFFFF.
    #[error("the sketch ran into 0x{0:04X}, which is an illegal instruction")]
    IllegalInstruction(u16),
    /// A push or a pop outside RAM, with the stack pointer.
    #[error("the stack left RAM (its pointer is 0x{0:04X})")]
    StackLeftRam(u16),
}

/// The first time that a program did something worth a remark. The program goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notice {
    /// What it did.
    pub remark: Remark,
    /// The instruction's address in bytes.
    pub address: u16,
    /// When it happened.
    pub cycle: u64,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.remark, Place(self.address, self.cycle))
    }
}

/// A mishap, or the use of a part of the chip that is not emulated.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum Remark {
    #[error("the watchdog reset the board")]
    WatchdogReset,
    #[error("the sketch began again, as after an interrupt with no ISR() or a stray pointer")]
    Restart,
    #[error("the sketch reads or writes past the end of RAM")]
    OutsideRam,
    #[error("the sketch uses the analog comparator, which is not emulated")]
    AnalogComparator,
    #[error("the sketch clocks Timer2 from a watch crystal, which is not emulated")]
    AsynchronousTimer,
    #[error("the sketch moves its interrupts to the bootloader, which is not emulated")]
    BootVectors,
    #[error("the sketch divides the processor's clock, which is not emulated")]
    ClockPrescaler,
    #[error("the sketch writes its own flash or reads the fuses, which is not emulated")]
    SelfProgramming,
    #[error("the sketch acts as an I2C slave, which is not emulated")]
    I2cSlave,
    #[error("the sketch acts as an SPI slave, which is not emulated")]
    SpiSlave,
    #[error("the sketch uses Serial with a clock, or as SPI, which is not emulated")]
    SynchronousSerial,
    #[error("the sketch uses Serial with nine bits or with addresses, which is not emulated")]
    NineBitSerial,
}

impl Remark {
    /// The missing part that this write turns on, if any.
    pub(crate) fn on_write(register: u8, value: u8) -> Option<Remark> {
        let (remark, is_used) = match register {
            ACSR => (Remark::AnalogComparator, value & 0x0C != 0), // ACIE, ACIC
            ASSR => (Remark::AsynchronousTimer, value & 0x20 != 0), // AS2
            MCUCR => (Remark::BootVectors, value & 0x02 != 0),     // IVSEL
            CLKPR => (Remark::ClockPrescaler, value & 0x0F != 0),  // CLKPS
            SPMCSR => (Remark::SelfProgramming, value & 0x81 != 0), // SPMIE, SPMEN
            TWAR => (Remark::I2cSlave, value != 0 && value != 0xFE),
            UCSR0A => (Remark::NineBitSerial, value & 0x01 != 0), // MPCM0
            UCSR0B => (Remark::NineBitSerial, value & 0x04 != 0), // UCSZ02
            UCSR0C => (Remark::SynchronousSerial, value & 0xC0 != 0), // UMSEL0
            _ => return None,
        };
        is_used.then_some(remark)
    }
}

struct Place(u16, u64);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Place(address, cycle) = *self;
        let seconds = cycle / CLOCK_HZ;
        let micros = cycle % CLOCK_HZ * 1_000_000 / CLOCK_HZ;
        write!(
            f,
            "at address 0x{address:04X} after {seconds}.{micros:06} s"
        )
    }
}
