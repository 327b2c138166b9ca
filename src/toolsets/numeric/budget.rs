//! A spent budget, as a fault of the arithmetic.

use super::error::Fault;
pub(crate) use crate::toolsets::budget::Budget;

impl Budget {
    pub(super) fn check(&self) -> Result<(), Fault> {
        match self.is_spent() {
            true => Err(Fault::Timeout),
            false => Ok(()),
        }
    }
}
