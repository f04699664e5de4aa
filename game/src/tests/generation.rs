//! The floor generator.

use crate::content;
use crate::rules::testing::{MAX_ATTEMPTS, try_floor};
use crate::rules::{LAST_FLOOR, Random};

#[test]
fn every_roster_fits_its_rooms_with_attempts_to_spare() {
    let content = content::builtin();
    for number in 1..=LAST_FLOOR {
        let mut random = Random::new(1, 0);
        let attempts = (0..MAX_ATTEMPTS / 10).map(|_| try_floor(content, number, &mut random));
        assert_eq!(attempts.flatten().take(20).count(), 20, "floor {number} is too crowded");
    }
}
