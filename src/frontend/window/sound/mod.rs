//! The speaker, which never keeps the window waiting.
//!
//! While a sound server stalls, opening or closing its device can take for ever. So each device
//! lives on a thread of its own that nobody waits for, and one that falls silent is replaced.

mod buffer;
mod device;

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::ensure;

use buffer::Buffer;

/// A device that takes no samples for this long has stopped.
const PATIENCE: Duration = Duration::from_secs(2);
/// With this many threads stuck, the newest device is given all the time that it needs.
const MAX_THREADS: usize = 4;

pub struct Speaker {
    sample_rate: u32,
    shared: Arc<Mutex<Shared>>,
    threads: Vec<JoinHandle<()>>,
    /// Dropping it tells the newest thread to close its device.
    _lease: Option<Sender<()>>,
}

struct Shared {
    buffer: Buffer,
    /// The number of the device that is to be heard, from 1.
    newest: u64,
    /// When that was asked for, or last took samples.
    heard_at: Instant,
    is_missing: bool,
}

impl Speaker {
    /// Begins to open the default device.
    pub fn new(sample_rate: u32) -> Self {
        let shared = Shared {
            buffer: Buffer::new(sample_rate),
            newest: 0,
            heard_at: Instant::now(),
            is_missing: false,
        };
        let mut speaker = Self {
            sample_rate,
            shared: Arc::new(Mutex::new(shared)),
            threads: Vec::new(),
            _lease: None,
        };
        speaker.open();
        speaker
    }

    /// Replaces a device that has stopped. Fails if there was none to begin with.
    pub fn keep_up(&mut self) -> anyhow::Result<()> {
        ensure!(!lock(&self.shared).is_missing, "there is no sound device");
        self.threads.retain(|thread| !thread.is_finished());
        let has_stopped = lock(&self.shared).heard_at.elapsed() > PATIENCE;
        if has_stopped && self.threads.len() < MAX_THREADS {
            self.open();
        }
        Ok(())
    }

    /// Queues a frame's samples, and returns the speed that keeps frames in step with the device.
    pub fn play(&self, samples: &[i16]) -> f64 {
        lock(&self.shared).buffer.push(samples)
    }

    fn open(&mut self) {
        let number = {
            let mut shared = lock(&self.shared);
            (shared.newest, shared.heard_at) = (shared.newest + 1, Instant::now());
            shared.newest
        };
        let (sample_rate, shared) = (self.sample_rate, Arc::clone(&self.shared));
        let (lease, lease_ends) = mpsc::channel();
        self._lease = Some(lease);
        self.threads.push(thread::spawn(move || {
            let source = Arc::clone(&shared);
            match device::start(sample_rate, move |output| {
                lock(&source).fill(number, output)
            }) {
                Ok(_device) => _ = lease_ends.recv(),
                Err(_) => {
                    let mut shared = lock(&shared);
                    shared.is_missing = shared.newest == 1;
                }
            }
        }));
    }
}

impl Shared {
    fn fill(&mut self, device: u64, output: &mut [i16]) {
        if device == self.newest {
            self.heard_at = Instant::now();
            self.buffer.play(output);
        } else {
            output.fill(0);
        }
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
