use crate::asm::*;
use crate::board::Board;
use crate::registers::*;

/// The EEPROM asks for its interrupt, number 22, for as long as that is enabled.
fn with_a_request(words: &[u16]) -> Board {
    Board::new(&[set(EECR, 0x08), words.to_vec()])
}

const INC_R20: u16 = 0x9543;

#[test]
fn one_instruction_runs_after_the_flag_is_set_and_entry_takes_four_cycles() {
    let out_sreg = vec![ldi(16, 0x80), 0xBF0F];
    for (enable, cycles) in [(vec![SEI], 1), (out_sreg, 2), (set(SREG, 0x80), 3)] {
        let mut board = with_a_request(&[enable, vec![INC_R20; 60]].concat());
        let entered = START + 3 + cycles + 1 + 4;
        assert_eq!(board.run(entered).chip.address(), 22 * 4);
        assert_eq!((board.peek(20u8), board.peek(SREG) & 0x80), (1, 0));
        // The same goes for each return, so the program still creeps on.
        assert_eq!(board.run(entered + 10 * 14).peek(20u8), 11);
    }
}

#[test]
fn an_interrupt_that_is_kept_waiting_shows() {
    let waiting = |words: &[u16]| {
        with_a_request(words)
            .run(500)
            .chip
            .interrupts_kept_waiting()
    };
    assert!(waiting(&[CLI]) >= Some(500));
    assert!(waiting(&[SEI]) < Some(20));
}

#[test]
fn a_return_to_the_reset_vector_is_remarked_and_a_reset_is_not() {
    // Each starts with `jmp 4`.
    let mut sound = Board::raw(&[0x940C, 2, HALT]);
    sound.run(100).chip.reset();
    assert_eq!(sound.run(200).remarks(), []);
    let mut astray = Board::raw(&[0x940C, 2, rjmp(-3)]);
    assert_eq!(astray.run(100).remarks(), [gridbox_avr::Remark::Restart]);
}

#[test]
fn no_interrupt_comes_between_sei_and_cli() {
    assert_eq!(with_a_request(&[SEI, CLI]).run(500).reports(), []);
}

#[test]
fn the_lowest_vector_goes_first_and_entry_clears_the_flags() {
    let clocks = [TCCR0B, TCCR1B, TCCR2B];
    let mut board = Board::new(&[
        set_all(&[(TIMSK0, 7), (TIMSK1, 0x27), (TIMSK2, 7), (TCCR1A, 1)]),
        set_all(&[
            (EICRA, 5),
            (EIMSK, 3),
            (PCICR, 7),
            (PCMSK0, 1),
            (PCMSK1, 1),
            (PCMSK2, 4),
        ]),
        set_all(&[
            (DDRB, 4),
            (SPCR, 0xD0),
            (SPDR, 0),
            (UCSR0B, 0x48),
            (UDR0, 0),
            (ADCSRA, 0xC8),
        ]),
        set_all(&clocks.map(|clock| (clock, 1))),
        delay(1000),
        set_all(&clocks.map(|clock| (clock, 0))),
        vec![SEI],
    ]);
    board.wires.lows = vec![(500, u32::MAX)];
    let expected = [
        1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 20, 21,
    ];
    assert_eq!(board.run(5000).reports(), expected);
}

#[test]
fn a_flag_that_entry_does_not_clear_keeps_asking() {
    for (register, byte, vector) in [(UCSR0B, 0x90, 18), (UCSR0B, 0x20, 19), (TWCR, 0xA5, 24)] {
        let mut board = Board::new(&[set(register, byte), vec![SEI]]);
        board.wires.to_send.push_back(0);
        assert_eq!(board.run(400).reports()[..3], [vector; 3]);
    }
}
