//! What the chips make for a person: pictures and samples.

mod frame;
mod resampler;
mod screen;
mod speaker;
mod stages;

pub use frame::{Format, Frame};
pub use resampler::Resampler;
pub use screen::Screen;
pub use speaker::Speaker;
pub use stages::{Averager, BLOCK_CYCLES, BLOCK_STEPS, OutputStage, STEP_CYCLES, flushed};
