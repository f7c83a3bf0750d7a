//! Where the VIC-20 and the PET have what the C64 has at an address.

mod pet_basic;
mod pet_kernal;
mod span;
mod vic20_basic;
mod vic20_kernal;

pub use pet_basic::PET_BASIC;
pub use pet_kernal::PET_KERNAL;
pub use span::look_up;
pub use vic20_basic::VIC20_BASIC;
pub use vic20_kernal::VIC20_KERNAL;
