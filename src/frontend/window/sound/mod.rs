//! The sound device. This is the only file that knows maudio.

mod buffer;

use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::Context;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use buffer::Buffer;

/// The device keeps three periods in hand, which adds to the buffer's delay.
const PERIOD_MILLISECONDS: u32 = 8;

pub struct Speaker {
    buffer: Arc<Mutex<Buffer>>,
    /// Plays until it is dropped.
    _device: Device<i16>,
}

impl Speaker {
    /// Opens the default device, in mono.
    pub fn open(sample_rate: u32) -> anyhow::Result<Self> {
        let buffer = Arc::new(Mutex::new(Buffer::new(sample_rate)));
        let device = start(sample_rate, Arc::clone(&buffer))
            .ok()
            .context("there is no sound device")?;
        Ok(Self {
            buffer,
            _device: device,
        })
    }

    /// Queues a frame's samples, and returns the speed that keeps frames in step with the device.
    pub fn play(&self, samples: &[i16]) -> f64 {
        self.buffer
            .lock()
            .map_or(1.0, |mut buffer| buffer.push(samples))
    }
}

fn start(sample_rate: u32, buffer: Arc<Mutex<Buffer>>) -> maudio::MaResult<Device<i16>> {
    let context = ContextBuilder::new()
        .preferred_backends(backends())
        .build()?;
    let mut device = DeviceBuilder::playback()
        .i16()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Custom(sample_rate))
        .period_size_millis(PERIOD_MILLISECONDS)
        .with_callback(move |_, output| {
            if let Ok(mut buffer) = buffer.lock() {
                buffer.play(output);
            }
        })?;
    device.device_start()?;
    Ok(device)
}

/// The default list ends in a silent stand-in, which would hide that there is no device.
fn backends() -> Vec<Backend> {
    let mut backends = vec![
        Backend::Wasapi,
        Backend::CoreAudio,
        Backend::Sndio,
        Backend::Oss,
        Backend::PulseAudio,
    ];
    // Without a card, ALSA fills the terminal with complaints.
    if Path::new("/dev/snd").exists() {
        backends.push(Backend::Alsa);
    }
    backends
}
