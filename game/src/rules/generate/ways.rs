//! Chooses what lies down each of the two ways to a floor.

use crate::rules::{Content, Item, Objective, Random, Setup, Way};

/// Each floor's ways use this stream of random numbers plus the floor's number.
const WAY_STREAMS: u64 = 100;
/// One way in this many has no twist.
const PLAIN_ODDS: usize = 5;

/// Returns the way to a floor that is taken when the player has no choice.
pub fn seeded_way(seed: u64, number: u8) -> u8 {
    Random::new(!seed, WAY_STREAMS + u64::from(number)).below(2) as u8
}

/// The two ways differ in their boss, or else in their objective, twist and loot. Floor 1 is always
/// a plain Kindle, which the tutorial teaches.
pub fn ways_to(content: &Content, seed: u64, number: u8, setup: Setup) -> [Way; 2] {
    let mut random = Random::new(seed, WAY_STREAMS + u64::from(number));
    let (mut bosses, mut objectives) = (content.floor(number).bosses.clone(), Objective::ALL);
    let twists = content.twists.iter().filter(|(_, twist)| twist.first_floor <= number);
    let mut twists = Vec::from_iter(twists.map(|(id, _)| id.clone()));
    random.shuffle(&mut bosses);
    random.shuffle(&mut objectives);
    random.shuffle(&mut twists);
    [0, 1].map(|index| {
        let mut way = Way { index, ..Way::default() };
        if bosses.is_empty() {
            way.objective = Some(objectives[usize::from(index)]);
            way.twist = twists.pop().filter(|_| !random.one_in(PLAIN_ODDS));
            way.loot = shuffled_items(content, setup, &mut random);
        } else {
            way.boss = Some(bosses[usize::from(index) % bosses.len()]);
        }
        if number == 1 {
            (way.objective, way.twist) = (Some(Objective::Kindle), None);
        }
        way
    })
}

pub fn shuffled_items(content: &Content, setup: Setup, random: &mut Random) -> Vec<Item> {
    let spurned = &content.templates[&setup.thief.kind()].spurns;
    let mut items = Vec::from_iter(Item::all().filter(|item| !spurned.contains(item)));
    random.shuffle(&mut items);
    items
}
