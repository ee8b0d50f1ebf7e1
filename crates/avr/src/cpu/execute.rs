//! What each instruction does. This is the hot loop, and it calls nothing.

use super::decode::{Table, WORDS};
use super::dispatch::{Instruction, dispatch};
use super::flags::Flags;
use super::{Cpu, Exit, RAM, Z};
use crate::{FLASH_BYTES, Fault};

/// The state that the compiler is to keep in the host's registers.
pub struct Run<'a> {
    cpu: &'a mut Cpu,
    table: &'a Table,
    flash: &'a [u8; FLASH_BYTES],
    pc: usize,
    flags: Flags,
    /// The cycles until `cpu.cycle`, which holds the end of the run for as long as that lasts.
    left: i64,
}

/// Runs until `end` or an exit. It is not generic, so it is compiled with this crate's settings.
#[inline(never)]
pub fn run(cpu: &mut Cpu, table: &Table, flash: &[u8; FLASH_BYTES], end: u64) {
    let left = end.wrapping_sub(cpu.cycle) as i64;
    cpu.cycle = end;
    let mut run = Run {
        table,
        flash,
        pc: cpu.pc.into(),
        flags: cpu.flags,
        left,
        cpu,
    };
    while run.left > 0 {
        run.pc %= WORDS;
        let handler = table[run.pc].handler;
        dispatch(&mut run, handler);
    }
    run.cpu.cycle = run.now();
    run.cpu.pc = (run.pc % WORDS) as u16;
    run.cpu.flags = run.flags;
}

/// The compiler would pick the next address without a branch. The host could then neither run
/// ahead nor learn from it where the next dispatch goes.
#[inline(always)]
fn keep_as_a_branch() {
    std::hint::black_box(());
}

impl Run<'_> {
    /// Carries out the instruction of this number. Returns whether the one after it is next.
    #[inline(always)]
    pub fn step<const NUMBER: u8>(&mut self) -> bool {
        use Instruction::*;

        let instruction = const { Instruction::ALL[NUMBER as usize] };
        let op = &self.table[self.pc];
        let (d, [k, extra], address) = (op.d, op.k, u16::from_le_bytes(op.k));
        let (rd, rr) = (self.cpu.get(d), self.cpu.get(k));
        let (signed_d, signed_r) = (i16::from(rd as i8), i16::from(rr as i8));
        let words = instruction.words();
        self.pc += words;
        self.spend(instruction.cycles());
        let (cpu, flags) = (&mut *self.cpu, &mut self.flags);

        match const { Instruction::ALL[NUMBER as usize] } {
            Add => cpu.set(d, flags.add(rd, rr, false)),
            Adc => cpu.set(d, flags.add(rd, rr, true)),
            Sub => cpu.set(d, flags.subtract(rd, rr, false)),
            Sbc => cpu.set(d, flags.subtract(rd, rr, true)),
            Subi => cpu.set(d, flags.subtract(rd, k, false)),
            Sbci => cpu.set(d, flags.subtract(rd, k, true)),
            Cp => _ = flags.subtract(rd, rr, false),
            Cpc => _ = flags.subtract(rd, rr, true),
            Cpi => _ = flags.subtract(rd, k, false),
            Adiw => cpu.set_pair(d, flags.add_word(cpu.pair(d), k.into())),
            Sbiw => cpu.set_pair(d, flags.add_word(cpu.pair(d), -i32::from(k))),
            Inc => cpu.set(d, flags.count(rd, 1)),
            Dec => cpu.set(d, flags.count(rd, -1)),
            Neg => cpu.set(d, flags.subtract(0, rd, false)),

            And => cpu.set(d, flags.logic(rd & rr)),
            Andi => cpu.set(d, flags.logic(rd & k)),
            Or => cpu.set(d, flags.logic(rd | rr)),
            Ori => cpu.set(d, flags.logic(rd | k)),
            Eor => cpu.set(d, flags.logic(rd ^ rr)),
            Com => cpu.set(d, flags.complement(rd)),
            Lsr => cpu.set(d, flags.shift_right(rd, 0)),
            Ror => cpu.set(d, flags.rotate_right(rd)),
            Asr => cpu.set(d, flags.shift_right(rd, u32::from(rd >> 7))),
            Swap => cpu.set(d, rd.rotate_left(4)),

            Mul => cpu.set_pair(0, flags.multiply(rd.into(), rr.into(), false)),
            Muls => cpu.set_pair(0, flags.multiply(signed_d, signed_r, false)),
            Mulsu => cpu.set_pair(0, flags.multiply(signed_d, rr.into(), false)),
            Fmul => cpu.set_pair(0, flags.multiply(rd.into(), rr.into(), true)),
            Fmuls => cpu.set_pair(0, flags.multiply(signed_d, signed_r, true)),
            Fmulsu => cpu.set_pair(0, flags.multiply(signed_d, rr.into(), true)),

            Mov => cpu.set(d, rr),
            Movw => cpu.set_pair(d, cpu.pair(k)),
            Ldi => cpu.set(d, k),
            Ld | LdInc | LdDec => {
                let address = self.follow(instruction, k, extra);
                return self.load(d, address, words);
            }
            St | StInc | StDec => {
                let address = self.follow(instruction, k, extra);
                return self.store(rd, address, words);
            }
            Lds => return self.load(d, address, words),
            Sts => return self.store(rd, address, words),
            Lpm | LpmInc => {
                let address = self.follow(instruction, Z, 0);
                let byte = self.flash[usize::from(address) % FLASH_BYTES];
                self.cpu.set(d, byte);
            }
            Push => return cpu.push(rd) || self.stack_fault(words),
            Pop => match cpu.pop() {
                Some(byte) => cpu.set(d, byte),
                None => return self.stack_fault(words),
            },

            In => return self.exit(Exit::Load(address, d), words),
            InSreg => cpu.set(d, flags.bits() | cpu.modes()),
            InStack => cpu.set(d, cpu.sp.to_le_bytes()[usize::from(k & 1)]),
            Out => return self.exit(Exit::Store(address, rd), words),
            OutSreg => {
                let was_enabled = cpu.interrupts;
                *flags = Flags::from_bits(rd);
                cpu.set_modes(rd);
                return was_enabled || !cpu.interrupts || self.enable_interrupts();
            }
            OutStack => cpu.set_stack_byte(k, rd),
            Sbi => return self.exit(Exit::SetBit(k, d, true), words),
            Cbi => return self.exit(Exit::SetBit(k, d, false), words),

            Bset | Bclr => {
                let others = (flags.bits() | cpu.modes()) & !d;
                let sreg = others | if matches!(instruction, Bset) { d } else { 0 };
                *flags = Flags::from_bits(sreg);
                cpu.set_modes(sreg);
            }
            Sei => return cpu.interrupts || self.enable_interrupts(),
            Cli => cpu.interrupts = false,
            Bst => cpu.t = rd & k != 0,
            Bld => cpu.set(d, if cpu.t { rd | k } else { rd & !k }),

            Rjmp | Jmp => return self.jump(address),
            Ijmp => return self.jump(self.cpu.pair(Z)),
            Rcall | Call => return self.call(address, words),
            Icall => return self.call(self.cpu.pair(Z), words),
            Ret | Reti => {
                let Some(address) = cpu.pop_address() else {
                    return self.stack_fault(words);
                };
                if matches!(instruction, Reti) {
                    self.enable_interrupts();
                }
                return self.jump(address);
            }

            Breq => return self.branch(self.flags.zero(), address),
            Brne => return self.branch(!self.flags.zero(), address),
            Brcs => return self.branch(self.flags.carry(), address),
            Brcc => return self.branch(!self.flags.carry(), address),
            Brmi => return self.branch(self.flags.negative(), address),
            Brpl => return self.branch(!self.flags.negative(), address),
            Brlt => return self.branch(self.flags.less(), address),
            Brge => return self.branch(!self.flags.less(), address),
            Brbs | Brbc => {
                let is_set = (flags.bits() | cpu.modes()) & d != 0;
                return self.branch(is_set == matches!(instruction, Brbs), address);
            }
            Cpse => return self.skip(rd == rr, extra),
            Sbrc => return self.skip(rd & k == 0, extra),
            Sbrs => return self.skip(rd & k != 0, extra),
            Sbic => return self.exit(Exit::SkipIf(k, d, false, extra), words),
            Sbis => return self.exit(Exit::SkipIf(k, d, true, extra), words),

            Nop => {}
            Sleep => return self.exit(Exit::Sleep, words),
            Wdr => return self.exit(Exit::FeedWatchdog, words),
            Spm => return self.exit(Exit::WriteFlash, words),
            Start => {
                self.exit(Exit::Start, words);
                return self.jump(address);
            }
            Illegal => return self.exit(Exit::Fault(Fault::IllegalInstruction(address)), words),
        }
        true
    }

    #[inline(always)]
    fn now(&self) -> u64 {
        self.cpu.cycle.wrapping_sub(self.left as u64)
    }

    #[inline(always)]
    fn spend(&mut self, cycles: i64) {
        self.left = self.left.wrapping_sub(cycles);
    }

    /// Ends the run after this instruction, which has so many words.
    #[inline(always)]
    fn exit(&mut self, exit: Exit, words: usize) -> bool {
        self.cpu.exit = exit;
        self.cpu.exit_pc = self.pc.wrapping_sub(words) as u16;
        self.cpu.cycle = self.now();
        self.left = 0;
        false
    }

    #[inline(always)]
    fn stack_fault(&mut self, words: usize) -> bool {
        self.exit(Exit::Fault(Fault::StackLeftRam(self.cpu.sp)), words)
    }

    #[inline(always)]
    fn enable_interrupts(&mut self) -> bool {
        self.cpu.interrupts = true;
        self.cpu.enabled_at = self.now();
        !self.cpu.is_requested || self.exit(Exit::InterruptsEnabled, 1)
    }

    /// The address that a pointer gives, before its increment or after its decrement.
    #[inline(always)]
    fn follow(&mut self, instruction: Instruction, pointer: u8, displacement: u8) -> u16 {
        use Instruction::*;
        let address = self.cpu.pair(pointer);
        match instruction {
            LdInc | StInc | LpmInc => {
                self.cpu.set_pair(pointer, address.wrapping_add(1));
                address
            }
            LdDec | StDec => {
                self.cpu.set_pair(pointer, address.wrapping_sub(1));
                address.wrapping_sub(1)
            }
            _ => address.wrapping_add(displacement.into()),
        }
    }

    #[inline(always)]
    fn load(&mut self, register: u8, address: u16, words: usize) -> bool {
        if !RAM.contains(&address) {
            return self.exit(Exit::Load(address, register), words);
        }
        let byte = self.cpu.ram[usize::from(address - RAM.start)];
        self.cpu.set(register, byte);
        true
    }

    #[inline(always)]
    fn store(&mut self, byte: u8, address: u16, words: usize) -> bool {
        if !RAM.contains(&address) {
            return self.exit(Exit::Store(address, byte), words);
        }
        self.cpu.ram[usize::from(address - RAM.start)] = byte;
        true
    }

    #[inline(always)]
    fn jump(&mut self, target: u16) -> bool {
        self.pc = target.into();
        false
    }

    #[inline(always)]
    fn call(&mut self, target: u16, words: usize) -> bool {
        if !self.cpu.push_address((self.pc % WORDS) as u16) {
            return self.stack_fault(words);
        }
        self.jump(target)
    }

    #[inline(always)]
    fn branch(&mut self, is_taken: bool, target: u16) -> bool {
        if is_taken {
            keep_as_a_branch();
            self.spend(1);
            self.jump(target);
        }
        !is_taken
    }

    #[inline(always)]
    fn skip(&mut self, is_skipped: bool, words: u8) -> bool {
        if is_skipped {
            keep_as_a_branch();
            self.spend(words.into());
            self.pc += usize::from(words);
        }
        !is_skipped
    }
}
