//! The drivers, made to outlive their devices: each is opened when it can be, dropped on an
//! error and opened again.

use std::sync::Arc;
use std::time::Duration;

use super::{Board, Cause, Delay, Display, I2cBus, Keys, Parts, SpiBus, Trouble};
use crate::config::{self, Config};
use crate::drivers::{self, BusError, Keypad, Lcd, Matrix};
use crate::panel::{Frame, Health, Moment, Part, Press};

const RETRY_PERIOD: Duration = Duration::from_secs(1);

/// Makes a driver. Its argument is true if the device has been out of reach.
type Opener<T> = Box<dyn FnMut(bool) -> Result<T, Trouble> + Send>;

struct Healing<T> {
    /// The device, as a message names it.
    name: String,
    open: Opener<T>,
    driver: Option<T>,
    trouble: Option<Trouble>,
    errors: u64,
    retry_at: Moment,
}

/// The step function of either display's driver.
type Show<T> = fn(&mut T, Moment, &Frame) -> Result<Option<Moment>, BusError>;

struct HealingDisplay<T>(Healing<T>, Show<T>);

impl Parts {
    pub fn on(board: &Arc<dyn Board>, config: &Config) -> Parts {
        Parts {
            keypad: Box::new(keypad(board.clone(), config.keypad.clone())),
            matrix: Box::new(matrix(board.clone(), config.matrix.clone())),
            lcd: Box::new(lcd(board.clone(), config.lcd.clone())),
        }
    }
}

fn keypad(board: Arc<dyn Board>, config: config::Keypad) -> Healing<Keypad<Delay>> {
    let name = config.chip.as_deref().unwrap_or("the GPIO chip").to_owned();
    let mut part = Healing::new(name.clone(), None, move |_| {
        let (lines, delay) = (board.key_lines(&config)?, board.delay(Part::Keypad));
        Keypad::start(lines, delay, &config).map_err(|error| Trouble::failed(&name, &error))
    });
    // Claiming the pins at once is how a second gridbox finds out that it is one.
    part.connect(false);
    part
}

fn matrix(board: Arc<dyn Board>, config: config::Matrix) -> HealingDisplay<Matrix<SpiBus>> {
    let name = config.device.display().to_string();
    let part = Healing::new(name.clone(), board.spi(&config).err(), move |_| {
        Matrix::start(board.spi(&config)?, &config).map_err(|error| Trouble::failed(&name, &error))
    });
    HealingDisplay(part, Matrix::step)
}

fn lcd(board: Arc<dyn Board>, config: config::Lcd) -> HealingDisplay<Lcd<I2cBus, Delay>> {
    let name = config.device.display().to_string();
    let trouble = find_lcd(board.as_ref(), &config).err();
    let part = Healing::new(name.clone(), trouble, move |was_away| {
        let (bus, address) = find_lcd(board.as_ref(), &config)?;
        Lcd::start(bus, board.delay(Part::Lcd), address, &config, was_away)
            .map_err(|error| Trouble::failed(&name, &error))
    });
    HealingDisplay(part, Lcd::step)
}

/// The LCD's bus, and the address at which it answers.
pub fn find_lcd(board: &dyn Board, config: &config::Lcd) -> Result<(I2cBus, u8), Trouble> {
    let mut bus = board.i2c(&config.device)?;
    let addresses = match &config.address {
        Some(address) => std::slice::from_ref(address),
        None => &drivers::USUAL_ADDRESSES,
    };
    let mut why = String::new();
    for &address in addresses {
        match drivers::probe(&mut bus, address) {
            Ok(_) => return Ok((bus, address)),
            Err(error) => why = error.to_string(),
        }
    }
    let tried: Vec<String> = addresses.iter().map(|at| format!("{at:#04X}")).collect();
    let (tried, device) = (tried.join(" or "), config.device.display());
    Err(Trouble::new(
        Cause::Other,
        format!("nothing answers at {tried} on {device}: {why}"),
        "check the LCD's four wires; `gridbox doctor` looks for it at other addresses",
    ))
}

impl<T> Healing<T> {
    fn new(
        name: String,
        trouble: Option<Trouble>,
        open: impl FnMut(bool) -> Result<T, Trouble> + Send + 'static,
    ) -> Self {
        Healing {
            name,
            open: Box::new(open),
            driver: None,
            trouble,
            errors: 0,
            retry_at: Moment::START,
        }
    }

    fn connect(&mut self, was_away: bool) {
        match (self.open)(was_away) {
            Ok(driver) => self.driver = Some(driver),
            Err(trouble) => self.trouble = Some(trouble),
        }
    }

    /// Runs `work` on the driver, opening it if need be. `None` if the part is out of use.
    fn attempt<R>(&mut self, work: impl FnOnce(&mut T) -> Result<R, BusError>) -> Option<R> {
        if self.driver.is_none() {
            self.connect(self.trouble.is_some());
        }
        match work(self.driver.as_mut()?) {
            Ok(result) => {
                self.trouble = None;
                Some(result)
            }
            Err(error) => {
                self.driver = None;
                self.errors += 1;
                self.trouble = Some(Trouble::failed(&self.name, &error));
                None
            }
        }
    }

    /// One step of the driver; or, if the part is out of use, the time of the next try.
    fn step(
        &mut self,
        now: Moment,
        mut work: impl FnMut(&mut T) -> Result<Option<Moment>, BusError>,
    ) -> Option<Moment> {
        let was_working = self.driver.is_some();
        if !was_working && now < self.retry_at {
            return Some(self.retry_at);
        }
        // One glitch is mended on the spot. Anything worse gets its true name from the opening.
        let tries = if was_working { 2 } else { 1 };
        (0..tries)
            .find_map(|_| self.attempt(&mut work))
            .unwrap_or_else(|| {
                self.retry_at = now + RETRY_PERIOD;
                Some(self.retry_at)
            })
    }

    fn health(&self) -> Health {
        Health {
            fault: self.trouble.as_ref().map(Trouble::to_string),
            errors: self.errors,
        }
    }

    fn cause(&self) -> Option<Cause> {
        self.trouble.as_ref().map(|trouble| trouble.cause)
    }
}

impl Keys for Healing<Keypad<Delay>> {
    fn step(&mut self, now: Moment, presses: &mut Vec<Press>) -> Option<Moment> {
        Healing::step(self, now, |keypad| keypad.step(now, presses))
    }

    fn wait_for_edge(&mut self) {
        if self.attempt(Keypad::wait_for_edge).is_none() {
            // A pad that scans but cannot sleep must not spin.
            std::thread::sleep(RETRY_PERIOD);
        }
    }

    fn health(&self) -> Health {
        Healing::health(self)
    }

    fn cause(&self) -> Option<Cause> {
        Healing::cause(self)
    }
}

impl<T: Send> Display for HealingDisplay<T> {
    fn step(&mut self, now: Moment, frame: &Frame) -> Option<Moment> {
        let HealingDisplay(part, show) = self;
        if !frame.awake {
            // The last chance to darken a part that has just come back.
            part.retry_at = now;
        }
        let next = part.step(now, |driver| show(driver, now, frame));
        next.filter(|_| frame.awake)
    }

    fn health(&self) -> Health {
        self.0.health()
    }

    fn cause(&self) -> Option<Cause> {
        self.0.cause()
    }
}
