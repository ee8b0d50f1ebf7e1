//! The whole chip: the core and the units, with the interrupts, sleep and resets that join them.

use crate::cpu::{Cpu, Exit};
use crate::registers::ACSR;
use crate::report::ACD;
use crate::units::{ResetCause, Units};
use crate::{EEPROM_BYTES, Fault, Notice, Program, Remark, Stop, Wires};

/// About 9,000 years, which keeps every sum of cycles from overflowing.
const END_OF_TIME: u64 = 1 << 62;

/// An ATmega328P at 16 MHz.
#[derive(Clone)]
pub struct Chip {
    program: Program,
    cpu: Cpu,
    units: Units,
    state: State,
    notices: Vec<Notice>,
    has_started: bool,
    /// The cycle of the latest interrupt or reset.
    served_at: u64,
}

#[derive(Clone, Copy)]
enum State {
    Running,
    Asleep,
    /// The clock is starting, and runs from this cycle.
    Waking(u64),
    Stopped(Stop),
}

impl Chip {
    /// A chip that has just been powered, with erased EEPROM, at cycle 0.
    pub fn new(program: &Program) -> Chip {
        Chip {
            program: program.clone(),
            cpu: Cpu::new(0),
            units: Units::new(),
            state: State::Running,
            notices: Vec::new(),
            has_started: false,
            served_at: 0,
        }
    }

    /// Runs until `cycle`. An instruction or an interrupt's entry that has begun is finished, so
    /// the chip may end up a few cycles later. How a run is cut into calls changes nothing.
    ///
    /// A chip that has stopped gives the same error until it is reset.
    pub fn run_until(&mut self, cycle: u64, wires: &mut dyn Wires) -> Result<(), Stop> {
        let end = cycle.min(END_OF_TIME);
        self.units.look_outside(self.cpu.cycle, wires);
        loop {
            let now = self.cpu.cycle;
            self.units.catch_up(now, wires);
            if self.units.is_reset_due() {
                self.cpu.exit_pc = self.cpu.pc;
                self.remark(Remark::WatchdogReset);
                self.restart(ResetCause::Watchdog);
                self.units.look_outside(now, wires);
            }
            let next = end.min(self.units.next_event());
            match self.state {
                State::Stopped(stop) => return Err(stop),
                _ if now >= end => return Ok(()),
                State::Running => self.advance(end, wires),
                State::Asleep => match self.units.wake_delay() {
                    Some(delay) if self.cpu.interrupts => self.state = State::Waking(now + delay),
                    _ => self.cpu.cycle = next,
                },
                State::Waking(at) if now < at => self.cpu.cycle = next.min(at),
                State::Waking(_) => {
                    self.units.wake(now, wires);
                    self.state = State::Running;
                }
            }
        }
    }

    /// The cycles since the chip was made. They count on through sleep and resets.
    pub fn cycle(&self) -> u64 {
        self.cpu.cycle
    }

    /// Presses the reset button. RAM and EEPROM keep their contents.
    pub fn reset(&mut self) {
        self.restart(ResetCause::Button);
    }

    /// Cuts the power and brings it back. Only the EEPROM keeps its contents.
    pub fn cut_power(&mut self) {
        self.cpu = Cpu::new(self.cpu.cycle);
        self.restart(ResetCause::PowerOn);
    }

    /// The first time of each [`Remark`], in order. A reset keeps them.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// While an interrupt waits for the I flag, the cycles since the last one was served.
    pub fn interrupts_kept_waiting(&self) -> Option<u64> {
        (self.units.requests() != 0 && !self.cpu.interrupts).then(|| self.cycle() - self.served_at)
    }

    /// The contents of the EEPROM.
    pub fn eeprom(&self) -> &[u8; EEPROM_BYTES] {
        &self.units.eeprom.bytes
    }

    /// The contents of the EEPROM, to fill in before a run.
    pub fn eeprom_mut(&mut self) -> &mut [u8; EEPROM_BYTES] {
        &mut self.units.eeprom.bytes
    }

    /// The address of the next instruction, in bytes.
    pub fn address(&self) -> u16 {
        self.cpu.pc * 2
    }

    /// A byte of data memory: R0 to R31, the stack pointer, SREG or RAM. The units' registers give
    /// `None`, since reading them can change them.
    pub fn peek(&self, address: u16) -> Option<u8> {
        self.cpu.read(address)
    }

    fn restart(&mut self, cause: ResetCause) {
        self.cpu.reset();
        self.units.reset(self.cpu.cycle, cause);
        (self.has_started, self.served_at) = (false, self.cpu.cycle);
        self.state = State::Running;
    }

    /// Runs until `end`, or until the chip is no longer running or is due for a reset.
    fn advance(&mut self, end: u64, wires: &mut dyn Wires) {
        loop {
            let now = self.cpu.cycle;
            let mut next = end.min(self.units.next_event());
            if now >= next || !matches!(self.state, State::Running) || self.units.is_reset_due() {
                return;
            }
            let requests = self.units.requests();
            self.cpu.is_requested = requests != 0;
            if requests != 0 && self.cpu.interrupts {
                if self.cpu.enabled_at != now {
                    // The lower the vector, the higher its priority.
                    return self.interrupt(requests.trailing_zeros(), wires);
                }
                next = now + 1;
            }
            self.cpu.run(&self.program.0, next);
            self.finish(wires);
        }
    }

    fn interrupt(&mut self, vector: u32, wires: &mut dyn Wires) {
        let now = self.cpu.cycle;
        self.served_at = now;
        match self.cpu.enter_interrupt(vector) {
            Ok(()) => self.units.acknowledge(vector, now, wires),
            Err(fault) => self.stop(fault),
        }
    }

    /// Does the part of an instruction that lies outside the core.
    #[inline(always)]
    fn finish(&mut self, wires: &mut dyn Wires) {
        let now = self.cpu.cycle;
        match self.cpu.exit {
            Exit::Load(address, register) => {
                let byte = self.load(address, wires);
                self.cpu.set(register, byte);
            }
            Exit::Store(address, byte) => self.store(address, byte, wires),
            Exit::SetBit(register, mask, value) => {
                let others = match Units::acts_on_ones(register) {
                    true => 0,
                    false => self.load(register.into(), wires) & !mask,
                };
                self.store(
                    register.into(),
                    others | if value { mask } else { 0 },
                    wires,
                );
            }
            Exit::SkipIf(register, mask, value, words) => {
                if (self.load(register.into(), wires) & mask != 0) == value {
                    self.cpu.skip(words);
                }
            }
            Exit::None | Exit::InterruptsEnabled => {}
            Exit::Sleep => {
                if self.units.sleep(now, wires) {
                    self.state = State::Asleep;
                }
            }
            Exit::FeedWatchdog => self.units.feed_watchdog(now, wires),
            Exit::WriteFlash => self.remark(Remark::SelfProgramming),
            Exit::Start => {
                if std::mem::replace(&mut self.has_started, true) {
                    self.remark(Remark::Restart);
                }
            }
            Exit::Fault(fault) => self.stop(fault),
        }
        if let Some(remark) = self.units.remark {
            self.units.remark = None;
            self.remark(remark);
        }
    }

    /// A read sees the units as they are when the instruction's last cycle begins.
    #[inline(always)]
    fn load(&mut self, address: u16, wires: &mut dyn Wires) -> u8 {
        match (self.cpu.read(address), u8::try_from(address)) {
            (Some(byte), _) => byte,
            (None, Ok(register)) => self.units.read(register, self.cpu.cycle - 1, wires),
            (None, Err(_)) => {
                self.remark(Remark::OutsideRam);
                0
            }
        }
    }

    /// A write takes effect as the instruction ends.
    fn store(&mut self, address: u16, byte: u8, wires: &mut dyn Wires) {
        let Ok(register) = u8::try_from(address) else {
            return self.remark(Remark::OutsideRam);
        };
        if register == ACSR && byte & ACD != 0 {
            // The read in `ACSR |= _BV(ACD)`, which saves power, is no use of the comparator.
            let now = self.cpu.cycle;
            self.notices
                .pop_if(|last| last.remark == Remark::AnalogComparator && now - last.cycle < 8);
        }
        if !self.cpu.write(register, byte) {
            self.cpu.cycle += self.units.write(register, byte, self.cpu.cycle, wires);
        }
    }

    fn stop(&mut self, fault: Fault) {
        self.state = State::Stopped(Stop {
            fault,
            address: self.cpu.exit_pc * 2,
            cycle: self.cpu.cycle,
        });
    }

    fn remark(&mut self, remark: Remark) {
        if self.notices.iter().all(|notice| notice.remark != remark) {
            self.notices.push(Notice {
                remark,
                address: self.cpu.exit_pc * 2,
                cycle: self.cpu.cycle,
            });
        }
    }
}
