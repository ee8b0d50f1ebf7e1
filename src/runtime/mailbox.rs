//! A channel that holds the latest value alone, so that a slow reader never holds up the writer
//! and never works through a backlog.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// Dropping it closes the mailbox, once the last value has been taken.
pub struct Post<T> {
    slot: Arc<Mutex<Option<T>>>,
    bell: SyncSender<()>,
}

pub struct Mailbox<T> {
    slot: Arc<Mutex<Option<T>>>,
    bell: Receiver<()>,
}

pub fn mailbox<T>() -> (Post<T>, Mailbox<T>) {
    let slot = Arc::new(Mutex::new(None));
    let (ring, bell) = mpsc::sync_channel(1);
    let post = Post {
        slot: slot.clone(),
        bell: ring,
    };
    (post, Mailbox { slot, bell })
}

impl<T> Post<T> {
    pub fn send(&self, value: T) {
        *self.slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
        // A bell that is already ringing will do.
        let _ = self.bell.try_send(());
    }
}

impl<T> Mailbox<T> {
    pub fn take(&self, patience: Duration) -> Result<T, RecvTimeoutError> {
        loop {
            self.bell.recv_timeout(patience)?;
            let mut slot = self.slot.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(value) = slot.take() {
                return Ok(value);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_value_wins_and_outlasts_the_sender() {
        let (post, mailbox) = mailbox();
        assert_eq!(mailbox.take(Duration::ZERO), Err(RecvTimeoutError::Timeout));
        (1..=3).for_each(|value| post.send(value));
        drop(post);
        assert_eq!(mailbox.take(Duration::MAX), Ok(3));
        let closed = mailbox.take(Duration::MAX);
        assert_eq!(closed, Err(RecvTimeoutError::Disconnected));
    }
}
