//! A Raspberry Pi up to the 5, through `rppal`. Its author has retired the crate, so all use of
//! it stays in this file.

use std::convert::Infallible;
use std::io;
use std::path::Path;
use std::time::Duration;

use embedded_hal::digital::{ErrorType, OutputPin};
use rppal::gpio::{self, Bias, Gpio, InputPin, IoPin, Mode, Trigger};
use rppal::i2c;
use rppal::spi::{self, Bus, SimpleHalSpiDevice, SlaveSelect, Spi};

use super::linux::access::Device;
use super::linux::gpio as cdev;
use super::{Board, Cause, I2cBus, SpiBus, Trouble};
use crate::config;
use crate::drivers::{BusError, KeyLines, Pins};

const USE_LINUX: &str = "use --backend linux";
const SPI_BUSES: [Bus; 7] = [
    Bus::Spi0,
    Bus::Spi1,
    Bus::Spi2,
    Bus::Spi3,
    Bus::Spi4,
    Bus::Spi5,
    Bus::Spi6,
];
const CHIP_SELECTS: [SlaveSelect; 3] = [SlaveSelect::Ss0, SlaveSelect::Ss1, SlaveSelect::Ss2];

pub struct Rppal;

/// The crate has no open drain: a row is an output that is always low, or else an input.
struct OpenDrain(IoPin);

impl Board for Rppal {
    fn key_lines(&self, config: &config::Keypad) -> Result<Box<dyn KeyLines>, Trouble> {
        // The crate writes registers whoever holds the line, so ask the kernel first, and hold the
        // rows there for others to see.
        let chip = cdev::find_chip(None).map_err(|trouble| match trouble.cause {
            Cause::Absent => Trouble::new(Cause::Absent, trouble.problem, USE_LINUX),
            _ => trouble,
        })?;
        if cdev::find_chip(config.chip.as_deref())? != chip {
            let problem = "rppal reaches only the header, which is not the config's keypad.chip";
            return Err(Trouble::new(Cause::Other, problem, USE_LINUX));
        }
        cdev::check_free(&chip, config)?;
        let claim = cdev::inputs(&chip, &config.rows).request();
        let claim = claim.map_err(|error| cdev::trouble(&chip, error))?;

        let gpio = Gpio::new().map_err(gpio_trouble)?;
        let (rows, columns) = pins(&gpio, config).map_err(gpio_trouble)?;
        let take_edge = move |columns: &[InputPin], block: bool| {
            let _held_while_in_use = &claim;
            let columns: Vec<&InputPin> = columns.iter().collect();
            match gpio.poll_interrupts(&columns, false, (!block).then_some(Duration::ZERO)) {
                Err(gpio::Error::Io(error)) if error.kind() == io::ErrorKind::Interrupted => {
                    Ok(false)
                }
                other => other.map(|edge| edge.is_some()).map_err(BusError::new),
            }
        };
        Ok(Box::new(Pins::new(rows, columns, take_edge)))
    }

    fn spi(&self, config: &config::Matrix) -> Result<SpiBus, Trouble> {
        let path = &config.device;
        let Some((bus, select)) = spi_numbers(path) else {
            return Err(misnamed(path, "/dev/spidev0.0"));
        };
        match Spi::new(bus, select, config.spi_hz, spi::Mode::Mode0) {
            Ok(spi) => Ok(SpiBus::new(SimpleHalSpiDevice::new(spi))),
            Err(spi::Error::Io(error)) => Err(Device::Spi.trouble(path, &error)),
            Err(other) => Err(Device::Spi.trouble(path, &io::Error::other(other))),
        }
    }

    fn i2c(&self, device: &Path) -> Result<I2cBus, Trouble> {
        let number = |path: &Path| path.to_str()?.strip_prefix("/dev/i2c-")?.parse().ok();
        let bus = number(device).ok_or_else(|| misnamed(device, "/dev/i2c-1"))?;
        match i2c::I2c::with_bus(bus) {
            Ok(bus) => Ok(I2cBus::new(bus)),
            Err(i2c::Error::Io(error)) => Err(Device::I2c.trouble(device, &error)),
            Err(other) => Err(Device::I2c.trouble(device, &io::Error::other(other))),
        }
    }
}

fn pins(gpio: &Gpio, config: &config::Keypad) -> gpio::Result<(Vec<OpenDrain>, Vec<InputPin>)> {
    let pin = |&offset: &u32| gpio.get(u8::try_from(offset).unwrap_or(u8::MAX));
    let row = |offset| {
        let mut row = pin(offset)?.into_io(Mode::Input);
        row.set_bias(Bias::PullUp);
        row.set_low();
        Ok(OpenDrain(row))
    };
    let column = |offset| {
        let mut column = pin(offset)?.into_input_pullup();
        column.set_interrupt(Trigger::FallingEdge, None)?;
        Ok(column)
    };
    let rows: gpio::Result<_> = config.rows.iter().map(row).collect();
    let columns: gpio::Result<_> = config.columns.iter().map(column).collect();
    Ok((rows?, columns?))
}

fn spi_numbers(path: &Path) -> Option<(Bus, SlaveSelect)> {
    let numbers = path.to_str()?.strip_prefix("/dev/spidev")?;
    let (bus, select) = numbers.split_once('.')?;
    let bus = SPI_BUSES.get(bus.parse::<usize>().ok()?)?;
    Some((*bus, *CHIP_SELECTS.get(select.parse::<usize>().ok()?)?))
}

fn misnamed(path: &Path, example: &str) -> Trouble {
    let problem = format!("rppal cannot open {}", path.display());
    let remedy = format!("give a name like {example} in the config, or {USE_LINUX}");
    Trouble::new(Cause::Absent, problem, remedy)
}

fn gpio_trouble(error: gpio::Error) -> Trouble {
    let of_a_pi_5 = Some(Path::new("/dev/gpiomem0")).filter(|path| path.exists());
    let registers = of_a_pi_5.unwrap_or(Path::new("/dev/gpiomem"));
    let denied = io::Error::from(nix::errno::Errno::EACCES);
    match error {
        gpio::Error::UnknownModel => {
            Trouble::new(Cause::Absent, "rppal does not know this board", USE_LINUX)
        }
        // The crate falls back on /dev/mem where there are no registers of the GPIO alone.
        _ if !registers.exists() => {
            Trouble::new(Cause::Absent, "/dev/gpiomem does not exist", USE_LINUX)
        }
        gpio::Error::PermissionDenied(_) => Device::Gpio.trouble(registers, &denied),
        gpio::Error::Io(error) => Device::Gpio.trouble(registers, &error),
        other => Trouble::new(Cause::Other, format!("rppal: {other}"), USE_LINUX),
    }
}

impl ErrorType for OpenDrain {
    type Error = Infallible;
}

impl OutputPin for OpenDrain {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.set_mode(Mode::Output);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.set_mode(Mode::Input);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_spi_path_gives_its_bus_and_chip_select() {
        let numbers = |path| spi_numbers(Path::new(path));
        assert_eq!(
            numbers("/dev/spidev1.2"),
            Some((Bus::Spi1, SlaveSelect::Ss2))
        );
        for wrong in [
            "/dev/spidev7.0",
            "/dev/spidev0",
            "/dev/spidev0.x",
            "/dev/matrix",
        ] {
            assert_eq!(numbers(wrong), None, "{wrong}");
        }
    }
}
