//! The instructions, and the runs of them that take one dispatch.
//!
//! An idiom's handler is its instructions' code, laid end to end by the compiler, so it cannot
//! differ from them. It saves their dispatches, and the flags that the next one overwrites. A taken
//! branch or an access to a unit leaves it early.

use super::execute::Run;

macro_rules! handlers {
    ([$($single:ident)+] $($idiom:ident = $($part:ident)+;)+) => {
        #[derive(Clone, Copy)]
        pub enum Instruction {
            $($single,)+
        }

        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Handler {
            $($single,)+
            $($idiom,)+
        }

        impl From<Instruction> for Handler {
            fn from(instruction: Instruction) -> Handler {
                match instruction {
                    $(Instruction::$single => Handler::$single,)+
                }
            }
        }

        pub const IDIOMS: &[(Handler, &[Instruction])] = &[
            $((Handler::$idiom, &[$(Instruction::$part),+]),)+
        ];

        #[inline(always)]
        pub fn dispatch(run: &mut Run<'_>, handler: Handler) {
            match handler {
                $(Handler::$single => _ = run.step::<{ Instruction::$single as u8 }>(),)+
                $(Handler::$idiom => _ = $(run.step::<{ Instruction::$part as u8 }>())&&+,)+
            }
        }

        impl Instruction {
            /// In the order of their numbers.
            pub const ALL: &[Instruction] = &[$(Instruction::$single),+];
        }
    };
}

handlers! {
    [
        Add Adc Sub Sbc Subi Sbci Cp Cpc Cpi Adiw Sbiw Inc Dec Neg
        And Andi Or Ori Eor Com Lsr Ror Asr Swap
        Mul Muls Mulsu Fmul Fmuls Fmulsu
        Mov Movw Ldi Ld LdInc LdDec Lds St StInc StDec Sts Lpm LpmInc Push Pop
        In InSreg InStack Out OutSreg OutStack Sbi Cbi
        Bset Bclr Sei Cli Bst Bld
        Rjmp Jmp Ijmp Rcall Call Icall Ret Reti
        Breq Brne Brcs Brcc Brmi Brpl Brlt Brge Brbs Brbc Cpse Sbrc Sbrs Sbic Sbis
        Nop Sleep Wdr Spm Start Illegal
    ]

    // Numbers of several bytes. A shift to the left is a sum.
    Add16 = Add Adc;
    Add24 = Add Adc Adc;
    Add32 = Add Adc Adc Adc;
    Carry16 = Adc Adc;
    Carry24 = Adc Adc Adc;
    Carry32 = Adc Adc Adc Adc;
    Sub16 = Sub Sbc;
    Sub32 = Sub Sbc Sbc Sbc;
    Borrow16 = Sbc Sbc;
    Borrow32 = Sbc Sbc Sbc Sbc;
    Subi16 = Subi Sbci;
    Subi32 = Subi Sbci Sbci Sbci;
    Lsr16 = Lsr Ror;
    Lsr32 = Lsr Ror Ror Ror;
    Ror16 = Ror Ror;
    Eor16 = Eor Eor;
    Eor32 = Eor Eor Eor Eor;
    Com16 = Com Com;
    Com32 = Com Com Com Com;
    Asr16 = Asr Ror;
    Ror32 = Ror Ror Ror Ror;
    And16 = Andi Andi;
    Extend = Mov Add Sbc;
    Mask = Andi Eor;
    Nibble = Swap Andi;
    Product = Mul Movw;
    ProductLow = Mul Add;
    ProductClear = Mul Eor;
    ProductCarry = Adc Mul;
    ProductSum = Mul Add Adc Adc;

    // Comparisons and their branches.
    Cp16 = Cp Cpc;
    Cp32 = Cp Cpc Cpc Cpc;
    Cpc16 = Cpc Cpc;
    Cpc32 = Cpc Cpc Cpc Cpc;
    CpLo = Cp Brcs;
    CpSh = Cp Brcc;
    CpcLo = Cpc Brcs;
    Cp16Eq = Cp Cpc Breq;
    Cp16Ne = Cp Cpc Brne;
    Cp16Lo = Cp Cpc Brcs;
    Cp16Sh = Cp Cpc Brcc;
    Cp16Lt = Cp Cpc Brlt;
    Cp16Ge = Cp Cpc Brge;
    Cp32Eq = Cp Cpc Cpc Cpc Breq;
    Cp32Lo = Cp Cpc Cpc Cpc Brcs;
    Cp32Sh = Cp Cpc Cpc Cpc Brcc;
    CpiEq = Cpi Breq;
    CpiNe = Cpi Brne;
    CpiLo = Cpi Brcs;
    CpiSh = Cpi Brcc;
    Cpi16Ne = Cpi Cpc Brne;
    Cpi32 = Cpi Sbci Cpc Cpc;
    Cpi32Lo = Cpi Sbci Cpc Cpc Brcs;
    TestEq = And Breq;
    TestNe = And Brne;
    Test16Eq = Or Breq;
    Test16Ne = Or Brne;
    TestWeak = Ldi Ldi Or Breq;
    WordEq = Sbiw Breq;
    FarSet = Sbrc Rjmp;
    FarClear = Sbrs Rjmp;
    FarDifferent = Cpse Rjmp;
    FarEq = Brne Rjmp;
    FarNe = Breq Rjmp;
    FarLo = Brcc Rjmp;
    FarSh = Brcs Rjmp;

    // Counted loops, among them shifts by a variable and avr-libc's delays.
    Loop = Dec Brne;
    LoopSigned = Dec Brpl;
    Loop16 = Sbiw Brne;
    LoopImmediate = Subi Brne;
    Loop24 = Subi Sbci Sbci Brne;
    ShiftLeft16 = Add Adc Dec Brpl;
    ShiftLeft32 = Add Adc Adc Adc Dec Brne;
    ShiftRight16 = Asr Ror Dec Brpl;
    ShiftRight32 = Lsr Ror Ror Ror Dec Brne;

    // The steps of a long division.
    Try16 = Adc Adc Cp Cpc Brcs;
    Try32 = Adc Adc Adc Adc Cp Cpc Cpc Cpc Brcs;
    Digit16 = Adc Adc Dec Brne;
    Digit32 = Adc Adc Adc Adc Dec Brne;
    Take32 = Sub Sbc Sbc Sbc Adc Adc Adc Adc Dec Brne;

    // Moves.
    Mov2 = Mov Mov;
    Mov3 = Mov Mov Mov;
    Mov4 = Mov Mov Mov Mov;
    Movw2 = Movw Movw;
    Movw2Ldi = Movw Movw Ldi;
    Assign = Ldi Sts;
    Copy = LdInc StInc;
    Widen = Mov Ldi;
    Ldi2 = Ldi Ldi;
    Ldi4 = Ldi Ldi Ldi Ldi;
    Ld2 = Ld Ld;
    Ld4 = Ld Ld Ld Ld;
    LdInc2 = LdInc LdInc;
    St2 = St St;
    St4 = St St St St;
    Lds2 = Lds Lds;
    Lds4 = Lds Lds Lds Lds;
    Sts2 = Sts Sts;
    Sts4 = Sts Sts Sts Sts;
    Index = Movw Subi Sbci;
    Lookup = Movw Subi Sbci Lpm;
    Lpm16 = LpmInc Lpm;
    Lpm32 = LpmInc LpmInc LpmInc Lpm;
    Element = Add Adc Subi Sbci;
    Scale = Add Adc Add Adc;
    Field = Movw Ld;

    // Calls.
    Push2 = Push Push;
    Push8 = Push Push Push Push Push Push Push Push;
    Push4 = Push Push Push Push;
    Pop2 = Pop Pop;
    Pop4 = Pop Pop Pop Pop;
    Pop4Ret = Pop Pop Pop Pop Ret;
    Pop2Ret = Pop Pop Ret;
    MovwCall = Movw Call;
    MovwRet = Movw Ret;
    LdiCall = Ldi Call;
    Frame = InSreg Cli OutStack OutSreg OutStack;

    // The Arduino core's millis() and micros(), where sketches spend most of their time.
    Atomic = InSreg Cli;
    Millis = InSreg Cli Lds Lds Lds Lds OutSreg;
    Micros = InSreg Cli Lds Lds Lds Lds In;
    MicrosShift = OutSreg Mov Mov Mov Eor Add Adc Adc Adc Movw Movw Ldi;
    Elapsed = Sub Sbc Sbc Sbc Cpi Sbci Cpc Cpc Brcs;
}

impl Instruction {
    #[inline(always)]
    pub const fn words(self) -> usize {
        use Instruction::*;
        match self {
            Lds | Sts | Jmp | Start | Call => 2,
            _ => 1,
        }
    }

    /// Without what a taken branch or a skip adds.
    #[inline(always)]
    pub const fn cycles(self) -> i64 {
        use Instruction::*;
        match self {
            Illegal => 0,
            Adiw | Sbiw | Mul | Muls | Mulsu | Fmul | Fmuls | Fmulsu => 2,
            Ld | LdInc | LdDec | Lds | St | StInc | StDec | Sts | Push | Pop => 2,
            Sbi | Cbi | Rjmp | Ijmp => 2,
            Lpm | LpmInc | Jmp | Start | Rcall | Icall => 3,
            Call | Ret | Reti => 4,
            _ => 1,
        }
    }
}
