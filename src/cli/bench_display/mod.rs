//! `gridbox bench display`: redraws and a key scan, beside the stock LCD driver.

mod meter;
mod stock;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::bail;
use embedded_hal::i2c::I2c;

use super::{Globals, columns};
use crate::boards::{self, Board, Parts};
use crate::config::{Backpack, Config};
use crate::drivers::{self, Lcd, Matrix};
use crate::mock::Kit;
use crate::panel::{Frame, LCD_COLUMNS, Led, Moment, Part, printable};
use meter::{Cost, Meter, ROUNDS};
use stock::Stock;

/// Two seeks and 32 characters at four bytes each, and one byte for each change of RS.
const FLOOR_BYTES: usize = 34 * 4 + 4;
/// The drivers' time stands still, so that no repair falls within a measurement.
const NOW: Moment = Moment::START;

#[derive(clap::Args)]
pub struct Args {}

struct Bench {
    board: Arc<dyn Board>,
    config: Config,
    meter: Meter,
    costs: Vec<(&'static str, Cost)>,
}

const FULL: &str = "LCD, all 32 cells";
const STOCK: &str = "  stock hd44780-driver";
const FLOOR: &str = "  the wire's floor";

pub fn run(_: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    let config = globals.load_config()?;
    let (mut bench, source) = match globals.mock {
        true => (
            Bench::emulated(config),
            "Modelled: wire time and pauses, I2C at 100 kHz.",
        ),
        false => (Bench::real(config)?, "Measured on this machine's devices."),
    };
    let outcomes = [
        (Part::Lcd, bench.lcd()),
        (Part::Matrix, bench.matrix()),
        (Part::Keypad, bench.keypad()),
    ];
    let failures = outcomes
        .into_iter()
        .filter_map(|(part, outcome)| Some((part, outcome.err()?)));
    if !bench.costs.is_empty() {
        let report = bench.report();
        write!(io::stdout(), "{source} Medians of {ROUNDS}.\n\n{report}")?;
    }
    let mut status = ExitCode::SUCCESS;
    for (part, error) in failures {
        writeln!(
            io::stderr(),
            "gridbox: {part}: {}",
            printable(&error.to_string())
        )?;
        status = ExitCode::FAILURE;
    }
    if bench.costs.is_empty() {
        bail!("nothing to measure; add --mock for the emulated chips");
    }
    Ok(status)
}

/// A frame that differs from the last round's in its first `count` cells and LED rows.
fn frame(round: usize, count: usize) -> Frame {
    let (letter, led) = [('A', Led::On), ('B', Led::Off)][round % 2];
    let mut frame = Frame {
        awake: true,
        ..Frame::DARK
    };
    frame.lines.as_flattened_mut()[..count].fill(letter);
    (frame.leds.iter_mut().take(count)).for_each(|row| row[0] = led);
    frame
}

impl Bench {
    fn emulated(config: Config) -> Bench {
        let kit = Kit::virtual_time(&config);
        Bench {
            board: Arc::new(kit.clone()),
            config,
            meter: Meter::new(move |part| kit.busy_until(part)),
            costs: Vec::new(),
        }
    }

    fn real(config: Config) -> anyhow::Result<Bench> {
        let board = boards::real(config.backend);
        if let Some(message) = Parts::on(&board, &config).pins_taken() {
            bail!(message);
        }
        let clock = crate::runtime::Clock::start();
        Ok(Bench {
            board,
            config,
            meter: Meter::new(move |_| clock.now()),
            costs: Vec::new(),
        })
    }

    fn lcd(&mut self) -> anyhow::Result<()> {
        let (board, config, meter) = (self.board.as_ref(), &self.config.lcd, &self.meter);
        let (mut bus, address) =
            boards::find_lcd(board, config).map(|(bus, at)| (meter.tap(bus), at))?;
        let delay = || board.delay(Part::Lcd);
        let sizes = [2 * LCD_COLUMNS, 1];

        // A read takes as long as a write, and changes nothing.
        let floor = meter.median(Part::Lcd, |_| bus.read(address, &mut [0; FLOOR_BYTES]))?;
        let mut theirs = [None, None];
        // The crate knows one pin map.
        if config.backpack == Backpack::Common {
            let mut stock = Stock::start(&mut bus, delay(), address)?;
            for (cost, count) in theirs.iter_mut().zip(sizes) {
                let redraw = |round| stock.draw(&frame(round, count), count);
                *cost = Some(meter.median(Part::Lcd, redraw)?);
            }
        }
        let mut lcd = Lcd::start(&mut bus, delay(), address, config, false)?;
        let mut ours = |count| meter.median(Part::Lcd, |round| lcd.step(NOW, &frame(round, count)));
        let costs = [
            (FULL, Some(ours(sizes[0])?)),
            (STOCK, theirs[0]),
            (FLOOR, Some(floor)),
            ("LCD, one cell", Some(ours(sizes[1])?)),
            (STOCK, theirs[1]),
        ];
        lcd.step(NOW, &Frame::DARK)?;
        let measured = costs
            .into_iter()
            .filter_map(|(job, cost)| Some((job, cost?)));
        self.costs.extend(measured);
        Ok(())
    }

    fn matrix(&mut self) -> anyhow::Result<()> {
        let spi = self.meter.tap(self.board.spi(&self.config.matrix)?);
        let mut matrix = Matrix::start(spi, &self.config.matrix)?;
        for (job, count) in [("Matrix, all 8 rows", 8), ("Matrix, one row", 1)] {
            let redraw = |round| {
                let mut frame = frame(round, count);
                // Whole rows, however the module is turned.
                if self.config.matrix.quarter_turns % 2 == 1 {
                    frame.leds = std::array::from_fn(|column| frame.leds.map(|row| row[column]));
                }
                matrix.step(NOW, &frame)
            };
            self.costs
                .push((job, self.meter.median(Part::Matrix, redraw)?));
        }
        matrix.step(NOW, &Frame::DARK)?;
        Ok(())
    }

    fn keypad(&mut self) -> anyhow::Result<()> {
        let mut lines = self.board.key_lines(&self.config.keypad)?;
        let (mut delay, rows) = (
            self.board.delay(Part::Keypad),
            self.config.keypad.rows.len(),
        );
        let scan = |_| drivers::scan(lines.as_mut(), &mut delay, rows);
        self.costs
            .push(("Keypad, one scan", self.meter.median(Part::Keypad, scan)?));
        Ok(())
    }

    fn report(&self) -> String {
        let mut rows = vec![["", "     ms", "transfers", "bytes"].map(String::from)];
        for (job, cost) in &self.costs {
            let count = |count: usize| {
                if count == 0 {
                    "-".into()
                } else {
                    count.to_string()
                }
            };
            rows.push([
                job.to_string(),
                format!("{:7.2}", cost.time.as_secs_f64() * 1e3),
                format!("{:>9}", count(cost.transfers)),
                format!("{:>5}", count(cost.bytes)),
            ]);
        }
        let mut report = columns::align(&rows);
        if let Some(ratio) = self.ratio(FULL, FLOOR) {
            report += &format!("\nA full LCD redraw takes {ratio:.2} times the wire's floor.\n");
        }
        if let Some(ratio) = self.ratio(STOCK, FULL) {
            report += &format!("The stock driver takes {ratio:.2} times as long.\n");
        }
        report
    }

    fn ratio(&self, job: &str, other: &str) -> Option<f64> {
        let time = |job| {
            self.costs
                .iter()
                .find(|row| row.0 == job)
                .map(|row| row.1.time)
        };
        Some(time(job)?.div_duration_f64(time(other)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_traffic_is_what_the_protocols_say() {
        for quarter_turns in [0, 1] {
            let mut config = Config::default();
            config.matrix.quarter_turns = quarter_turns;
            let mut bench = Bench::emulated(config);
            bench.lcd().and(bench.matrix()).and(bench.keypad()).unwrap();
            let traffic = bench
                .costs
                .iter()
                .map(|(_, cost)| (cost.transfers, cost.bytes));
            let lcd = [(1, 204), (136, 204), (1, 140), (1, 12), (8, 12)];
            assert_eq!(
                traffic.collect::<Vec<_>>(),
                [&lcd[..], &[(8, 16), (1, 2), (0, 0)]].concat()
            );
        }
    }

    #[test]
    fn the_stock_driver_does_the_same_job() {
        let kit = Kit::virtual_time(&Config::default());
        let mut bus = boards::I2cBus::new(kit.i2c());
        let mut stock = Stock::start(&mut bus, Board::delay(&kit, Part::Lcd), 0x27).unwrap();
        stock.draw(&frame(0, 32), 32).unwrap();
        assert_eq!(kit.snapshot().text(), frame(0, 32).text());
        kit.inject(crate::mock::Fault::Unplug(Part::Lcd));
        assert!(stock.draw(&frame(1, 1), 1).is_err());
    }
}
