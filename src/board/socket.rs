//! An empty socket, until the SID is fitted.

use super::Cycle;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Sid;

impl Sid {
    pub fn new(_: u32) -> Self {
        Self
    }
    pub fn reset(&mut self, _: Cycle) {}
    pub fn peek(&self, _: u8, _: Cycle) -> u8 {
        0
    }
    pub fn read(&mut self, _: u8, _: Cycle) -> u8 {
        0
    }
    pub fn write(&mut self, _: u8, _: u8, _: Cycle) {}
    pub fn set_sample_rate(&mut self, _: Option<u32>, _: Cycle) {}
    pub fn take_samples(&mut self, _: Cycle, _: &mut Vec<i16>) {}
}
