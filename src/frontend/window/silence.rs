//! Takes the place of the sound device in a build without the `sound` feature.

pub enum Speaker {}

impl Speaker {
    pub fn open(_sample_rate: u32) -> anyhow::Result<Self> {
        anyhow::bail!("this build has no `sound` feature")
    }

    pub fn play(&self, _samples: &[i16]) -> f64 {
        match *self {}
    }
}
