//! A wire from a GPIO pin to one input of a display.

use std::convert::Infallible;
use std::fmt;
use std::time::Duration;

use embedded_hal::digital::{ErrorType, OutputPin};

use crate::Clock;

/// About as quick as a microcontroller is, and slow enough for both displays.
const SETTING_TIME: Duration = Duration::from_nanos(100);

/// An output pin that is wired to a display. Setting it takes 100 ns.
pub struct Wire {
    clock: Clock,
    set: Box<dyn FnMut(Duration, bool) + Send>,
}

impl Wire {
    pub(crate) fn new(clock: &Clock, set: impl FnMut(Duration, bool) + Send + 'static) -> Wire {
        let (clock, set) = (clock.clone(), Box::new(set));
        Wire { clock, set }
    }
}

impl ErrorType for Wire {
    type Error = Infallible;
}

impl OutputPin for Wire {
    fn set_low(&mut self) -> Result<(), Infallible> {
        (self.set)(self.clock.advance(SETTING_TIME), false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        (self.set)(self.clock.advance(SETTING_TIME), true);
        Ok(())
    }
}

impl fmt::Debug for Wire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Wire").finish_non_exhaustive()
    }
}
