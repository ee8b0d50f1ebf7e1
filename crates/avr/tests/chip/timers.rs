use crate::asm::*;
use crate::board::Board;
use crate::registers::*;

/// How long a pin is high and then low, once a timer has settled.
fn pulse(pin: u8, writes: &[(u8, u8)]) -> [u64; 2] {
    let mut board = Board::new(&[set_all(&[(DDRB, 0xFF), (DDRD, 0xFF)]), set_all(writes)]);
    let edges = board.run(200_000).wires.edges(pin);
    [edges[5] - edges[4], edges[6] - edges[5]]
}

#[test]
fn ctc_toggles_with_each_prescaler() {
    for (select, divisor) in (1..).zip([1, 8, 64, 256, 1024]) {
        let writes = [(OCR0A, 9), (TCCR0A, 0x42), (TCCR0B, select)];
        assert_eq!(pulse(6, &writes), [10 * divisor; 2]);
    }
    for (select, divisor) in (1..).zip([1, 8, 32, 64, 128, 256, 1024]) {
        let writes = [(OCR2A, 9), (TCCR2A, 0x42), (TCCR2B, select)];
        assert_eq!(pulse(11, &writes), [10 * divisor; 2]);
    }
}

#[test]
fn pwm_of_eight_bits() {
    for (control, compare, expected) in [
        (0x23, 63, [64, 192]),
        (0x33, 63, [192, 64]),
        (0x23, 0, [1, 255]),
        (0x21, 63, [126, 384]),
        (0x31, 63, [384, 126]),
    ] {
        assert_eq!(
            pulse(5, &[(TCCR0A, control), (OCR0B, compare), (TCCR0B, 1)]),
            expected
        );
        assert_eq!(
            pulse(3, &[(TCCR2A, control), (OCR2B, compare), (TCCR2B, 1)]),
            expected
        );
    }
}

#[test]
fn pwm_is_steady_at_its_extremes() {
    for (control, compare, edges) in [(0x83, 255, 1), (0x81, 255, 1), (0x81, 0, 0)] {
        let writes = [
            (DDRD, 0x40),
            (OCR0A, compare),
            (TCCR0A, control),
            (TCCR0B, 1),
        ];
        assert_eq!(
            Board::new(&[set_all(&writes)])
                .run(5000)
                .wires
                .edges(6)
                .len(),
            edges
        );
    }
}

#[test]
fn every_pwm_mode_of_timer1() {
    let (fast, dual) = (|top: u64| [101, top - 100], |top: u64| [200, 2 * top - 200]);
    for (mode, expected) in [
        (1, dual(0xFF)),
        (2, dual(0x1FF)),
        (3, dual(0x3FF)),
        (5, fast(0xFF)),
        (6, fast(0x1FF)),
        (7, fast(0x3FF)),
        (8, dual(0x500)),
        (9, dual(0x600)),
        (10, dual(0x500)),
        (11, dual(0x600)),
        (14, fast(0x500)),
        (15, fast(0x600)),
    ] {
        let writes = [
            (ICR1H, 5),
            (ICR1L, 0),
            (OCR1AH, 6),
            (OCR1AL, 0),
            (OCR1BH, 0),
            (OCR1BL, 100),
            (TCCR1A, 0x20 | mode & 3),
            (TCCR1B, (mode & 12) << 1 | 1),
        ];
        assert_eq!(pulse(10, &writes), expected, "mode {mode}");
    }
}

#[test]
fn a_fixed_top_masks_a_width_that_is_too_large() {
    let writes = [(TCCR1A, 0x81), (OCR1AH, 1), (OCR1AL, 44), (TCCR1B, 1)];
    assert_eq!(pulse(9, &writes), [88, 422]);
}

#[test]
fn a_new_width_waits_for_the_next_period() {
    let mut board = Board::new(&[
        set_all(&[(DDRD, 0x40), (OCR0A, 99), (TCCR0A, 0x83), (TCCR0B, 1)]),
        delay(270),
        set(OCR0A, 49),
    ]);
    let edges = board.run(1000).wires.edges(6);
    assert_eq!([edges[1] - edges[0], edges[3] - edges[2]], [100, 50]);
}

#[test]
fn a_timer_that_nothing_watches_keeps_count() {
    // A read comes one cycle after the delay.
    for (control, top, count, flags) in [
        (0, 0, (100_001 % 256) as u8, 7),
        (2, 6, (100_001 % 7) as u8, 6),
        (1, 0, (100_001 % 510) as u8, 7),
    ] {
        let mut board = Board::new(&[
            set_all(&[(OCR0A, top), (TCCR0A, control), (TCCR0B, 1)]),
            delay(100_000),
            report(TCNT0),
            report(TIFR0),
        ]);
        assert_eq!(board.run(100_100).reports(), [count, flags]);
    }
}

#[test]
fn timer1_is_read_through_its_high_byte_latch() {
    let mut board = Board::new(&[
        set_all(&[(TCNT1H, 0x12), (TCNT1L, 0xFE), (TCCR1B, 1)]),
        [TCNT1L, TCNT1H, TCNT1L, TCNT1H].map(report).concat(),
    ]);
    assert_eq!(board.run(100).reports(), [0xFF, 0x12, 0x07, 0x13]);
}

#[test]
fn a_write_to_the_counter_hides_a_match() {
    let mut board = Board::new(&[
        set_all(&[(OCR0A, 5), (OCR0B, 6), (TCNT0, 5), (TCCR0B, 1)]),
        delay(10),
        report(TIFR0),
    ]);
    assert_eq!(board.run(100).reports(), [0x04]);
}

#[test]
fn pins_clock_timer0_and_capture_timer1() {
    let mut board = Board::new(&[
        set_all(&[(TCCR1B, 1), (TIFR1, 0x20), (TCCR0B, 6)]),
        wait_for(TIFR1, 5),
        [ICR1L, TCNT0].map(report).concat(),
    ]);
    board.wires.lows = vec![
        (50, 1 << 4),
        (60, 0),
        (70, 1 << 4),
        (START + 3 + 200, 1 << 8),
    ];
    assert_eq!(board.run(300).reports(), [200, 2]);
}

#[test]
fn a_held_prescaler_and_a_cut_clock_stop_the_count() {
    for (register, byte) in [(GTCCR, 0x81), (PRR, 0x20)] {
        let mut board = Board::new(&[
            set_all(&[(register, byte), (TCCR0B, 2)]),
            delay(1001),
            set(register, 0),
            delay(80),
            report(TCNT0),
        ]);
        assert_eq!(board.run(2000).reports(), [10]);
    }
}
