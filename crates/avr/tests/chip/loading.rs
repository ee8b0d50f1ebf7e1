use gridbox_avr::{LoadError, Program};
use ihex::Record;

use crate::asm::*;
use crate::board::{Board, bytes_of};

const CODE: [u16; 2] = [0xE402, HALT]; // R16 becomes 0x42

fn hex(records: &[Record]) -> String {
    ihex::create_object_file_representation(&[records, &[Record::EndOfFile]].concat()).unwrap()
}

fn code_at(offset: u16) -> Record {
    let value = bytes_of(&CODE);
    Record::Data { offset, value }
}

/// A file with one segment, and a note that names the chip.
pub fn elf(machine: u16, family: u32, chip: &str) -> Vec<u8> {
    let halves = |values: &[u16]| bytes_of(values);
    let words = |values: &[u32]| values.iter().flat_map(|word| word.to_le_bytes()).collect();
    let mut name = format!("\0{chip}").into_bytes();
    name.resize(16, 0);
    let parts: [Vec<u8>; _] = [
        b"\x7FELF\x01\x01\x01\0\0\0\0\0\0\0\0\0".to_vec(),
        halves(&[2, machine]),
        words(&[1, 0, 52, 84, family]),
        halves(&[52, 32, 1, 40, 3, 2]),
        words(&[1, 204, 0, 0, 4, 4, 5, 2]),
        words(&[0; 10]),
        words(&[1, 7, 0, 0, 208, 64, 0, 0, 4, 0]),
        words(&[0, 3, 0, 0, 272, 26, 0, 0, 1, 0]),
        halves(&CODE),
        words(&[4, 48, 1]),
        b"AVR\0".to_vec(),
        words(&[0, 0x8000, 0x100, 0x800, 0, 0x400, 8, 1]),
        name,
        b"\0.note.gnu.avr.deviceinfo\0".to_vec(),
    ];
    parts.concat()
}

#[test]
fn every_form_of_a_sketch_runs_the_same() {
    let plain = hex(&[code_at(0)]);
    let bootloader = Record::Data {
        offset: 0x7FFC,
        value: vec![0; 4],
    };
    for file in [
        plain.clone().into(),
        format!(
            "\u{FEFF}\r\n{} ",
            plain.to_lowercase().replace('\n', " \r\n\r\n")
        )
        .into(),
        plain.replace('\n', "\r").into(),
        Vec::from_iter(
            format!("\u{FEFF}{plain}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes),
        ),
        hex(&[code_at(0), bootloader.clone()]).into(),
        (hex(&[bootloader]) + &plain).into(),
        hex(&[code_at(0), Record::ExtendedLinearAddress(0x81), code_at(0)]).into(),
        elf(83, 5, "atmega328p"),
        elf(83, 0x85, ""),
    ] {
        assert_eq!(
            Board::of(&Program::load(&file).unwrap()).run(10).peek(16u8),
            0x42
        );
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let plain = hex(&[code_at(0)]);
    let cases: [(Vec<u8>, &str); _] = [
        (
            b"void setup() {}\nvoid loop() {}".into(),
            "Export Compiled Binary",
        ),
        (Vec::new(), "is empty"),
        (b"junk".into(), "neither a .hex nor an .elf"),
        (plain.replace("02E4", "03E4").into(), "damaged at line 1"),
        (plain.replace(":00000001FF", "").into(), "cut short"),
        (
            hex(&[code_at(0), code_at(0x7FFE)]).into(),
            "needs 32770 bytes",
        ),
        (hex(&[code_at(0x7E00)]).into(), "holds no sketch"),
        (elf(83, 6, "atmega2560"), "built for the atmega2560"),
        (elf(83, 5, "atmega32u4"), "built for the atmega32u4"),
        (elf(83, 6, ""), "built for the family avr6"),
        (elf(40, 5, ""), "another kind of processor"),
        (elf(83, 5, "atmega328p")[..200].into(), "damaged ELF"),
    ];
    for (file, cause) in cases {
        let message = Program::load(&file).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let huge = vec![b':'; Program::LARGEST_FILE + 1];
    assert_eq!(Program::load(&huge).unwrap_err(), LoadError::FileTooLarge);
}
