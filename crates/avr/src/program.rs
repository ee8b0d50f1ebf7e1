//! A compiled sketch, read from an Intel HEX or ELF file.

use std::fmt;
use std::sync::Arc;

use elf::endian::AnyEndian;
use elf::note::Note;
use elf::{ElfBytes, ParseError, abi};
use ihex::Record;
use thiserror::Error;

use crate::FLASH_BYTES;
use crate::cpu::Code;

/// The linker puts RAM, EEPROM and the fuses from here on. An upload writes none of them.
const END_OF_FLASH_SPACE: u64 = 0x80_0000;
/// The family of the ATmega328P, in the flags of an ELF file.
const AVR5: u32 = 5;

/// Why a file is no program for the chip. Each message reads on from the file's name.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum LoadError {
    #[error("is larger than {} MB, which no compiled sketch is", Program::LARGEST_FILE >> 20)]
    FileTooLarge,
    #[error(
        "is source code. In the Arduino IDE, choose Sketch > Export Compiled Binary, and use the \
         .hex file that it makes"
    )]
    SourceCode,
    #[error("is empty")]
    Empty,
    #[error("is neither a .hex nor an .elf file")]
    UnknownFormat,
    #[error("is damaged at line {line}: {reason}")]
    DamagedHex { line: usize, reason: String },
    #[error("is cut short: it has no end record")]
    CutShort,
    #[error("is a damaged ELF file: {0}")]
    DamagedElf(String),
    #[error("was built for {0}, not for the ATmega328P. Choose the board Arduino Uno")]
    OtherChip(String),
    #[error("needs {0} bytes of flash, and the Uno has {FLASH_BYTES}")]
    DoesNotFit(u64),
    #[error("holds no sketch: it has nothing at address 0. Choose the board Arduino Uno")]
    NoProgram,
}

impl From<ParseError> for LoadError {
    fn from(error: ParseError) -> LoadError {
        LoadError::DamagedElf(error.to_string())
    }
}

/// The contents of flash, decoded. Clones share them.
#[derive(Clone)]
pub struct Program(pub(crate) Arc<Code>);

impl Program {
    /// The most bytes that [`Program::load`] takes. An ELF file is mostly debugging data.
    pub const LARGEST_FILE: usize = 16 << 20;

    /// Reads the contents of a `.hex` or an `.elf` file.
    pub fn load(file: &[u8]) -> Result<Program, LoadError> {
        if file.len() > Program::LARGEST_FILE {
            return Err(LoadError::FileTooLarge);
        } else if file.is_empty() {
            return Err(LoadError::Empty);
        }
        let mut flash = Flash::erased();
        if file.starts_with(&abi::ELFMAGIC) {
            read_elf(file, &mut flash)?;
        } else {
            read_hex(&encoding_rs::UTF_8.decode(file).0, &mut flash)?;
        }
        flash.finish()
    }

    /// Takes raw machine code, from address 0.
    pub fn from_flash(bytes: &[u8]) -> Result<Program, LoadError> {
        let mut flash = Flash::erased();
        flash.write(0, bytes);
        flash.finish()
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").finish_non_exhaustive()
    }
}

struct Flash {
    bytes: [u8; FLASH_BYTES],
    /// The end of the highest write, even of one that did not fit.
    end: u64,
}

impl Flash {
    fn erased() -> Flash {
        Flash {
            bytes: [0xFF; FLASH_BYTES],
            end: 0,
        }
    }

    fn write(&mut self, address: u64, bytes: &[u8]) {
        if address >= END_OF_FLASH_SPACE || bytes.is_empty() {
            return;
        }
        let end = address + bytes.len() as u64;
        self.end = self.end.max(end);
        if let Some(place) = self.bytes.get_mut(address as usize..end as usize) {
            place.copy_from_slice(bytes);
        }
    }

    fn finish(&self) -> Result<Program, LoadError> {
        if self.end > FLASH_BYTES as u64 {
            return Err(LoadError::DoesNotFit(self.end));
        }
        if self.bytes.starts_with(&[0xFF, 0xFF]) {
            return Err(LoadError::NoProgram);
        }
        Ok(Program(Arc::new(Code::new(&self.bytes))))
    }
}

fn read_hex(text: &str, flash: &mut Flash) -> Result<(), LoadError> {
    if !text.trim_start().starts_with(':') {
        let is_source = ["setup", "#include"].iter().any(|word| text.contains(word));
        return Err(if is_source && !text.contains('\0') {
            LoadError::SourceCode
        } else {
            LoadError::UnknownFormat
        });
    }
    let (mut base, mut has_ended) = (0, false);
    // Records may follow an end record, where a sketch and a bootloader were joined.
    for (index, line) in text.lines().enumerate() {
        for record in line.split_whitespace() {
            let record =
                Record::from_record_string(record).map_err(|error| LoadError::DamagedHex {
                    line: index + 1,
                    reason: error.to_string(),
                })?;
            has_ended = record == Record::EndOfFile;
            match record {
                Record::Data { offset, value } => flash.write(base + u64::from(offset), &value),
                Record::ExtendedSegmentAddress(segment) => base = u64::from(segment) << 4,
                Record::ExtendedLinearAddress(upper) => base = u64::from(upper) << 16,
                Record::EndOfFile => base = 0,
                Record::StartSegmentAddress { .. } | Record::StartLinearAddress(_) => {}
            }
        }
    }
    has_ended.then_some(()).ok_or(LoadError::CutShort)
}

fn read_elf(file: &[u8], flash: &mut Flash) -> Result<(), LoadError> {
    let elf = ElfBytes::<AnyEndian>::minimal_parse(file)?;
    if elf.ehdr.e_machine != abi::EM_AVR {
        return Err(LoadError::OtherChip("another kind of processor".into()));
    }
    let family = elf.ehdr.e_flags & 0x7F;
    match chip_name(&elf)? {
        Some(name) if name != "atmega328p" && name != "atmega328" => {
            return Err(LoadError::OtherChip(format!("the {name}")));
        }
        _ if family != AVR5 => {
            return Err(LoadError::OtherChip(format!("the family avr{family}")));
        }
        _ => {}
    }
    for segment in elf.segments().into_iter().flatten() {
        if segment.p_type == abi::PT_LOAD {
            flash.write(segment.p_paddr, elf.segment_data(&segment)?);
        }
    }
    Ok(())
}

/// avr-libc's start-up code names the chip in a note, after eight numbers and an empty string.
fn chip_name(elf: &ElfBytes<'_, AnyEndian>) -> Result<Option<String>, ParseError> {
    let Some(section) = elf.section_header_by_name(".note.gnu.avr.deviceinfo")? else {
        return Ok(None);
    };
    let Some(Note::Unknown(note)) = elf.section_data_as_notes(&section)?.next() else {
        return Ok(None);
    };
    let letters = note.desc.iter().skip(8 * 4 + 1).take(32);
    let name: String = letters
        .take_while(|letter| letter.is_ascii_alphanumeric())
        .map(|&letter| char::from(letter))
        .collect();
    Ok(Some(name).filter(|name| !name.is_empty()))
}
