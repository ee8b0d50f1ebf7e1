//! The language of each panel. The box has one, and a phone may choose another for itself.

use std::cell::Cell;
use std::ops::Deref;

use gridbox_panel::PanelId;
use gridbox_sdk::Words;

/// It stands for the words of the panel that was last addressed, since phones share the box's pages.
pub struct Speech {
    pub of_box: Words,
    pub of_phones: [Option<Words>; PanelId::ALL.len()],
    reader: Cell<PanelId>,
}

impl Speech {
    pub fn new(of_box: Words) -> Speech {
        Speech {
            of_box,
            of_phones: Default::default(),
            reader: Cell::new(PanelId::Host),
        }
    }

    pub fn address(&self, reader: PanelId) {
        self.reader.set(reader);
    }
}

impl Deref for Speech {
    type Target = Words;

    fn deref(&self) -> &Words {
        let own = self.of_phones[self.reader.get() as usize].as_ref();
        own.unwrap_or(&self.of_box)
    }
}
