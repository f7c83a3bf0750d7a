//! The sound device. This is the only file that knows maudio.

use std::path::Path;

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

/// The device keeps three periods in hand, which adds to the buffer's delay.
const PERIOD_MILLISECONDS: u32 = 8;

/// Opens the default device, in mono. It plays what `fill` gives it, until it is dropped.
pub fn start(
    sample_rate: u32,
    mut fill: impl FnMut(&mut [i16]) + Send + 'static,
) -> maudio::MaResult<Device<i16>> {
    let context = ContextBuilder::new()
        .preferred_backends(backends())
        .build()?;
    let mut device = DeviceBuilder::playback()
        .i16()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Custom(sample_rate))
        .period_size_millis(PERIOD_MILLISECONDS)
        .with_callback(move |_, output| fill(output))?;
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
