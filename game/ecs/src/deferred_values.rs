//! Values of any type that wait for a command or an action, with no box for each.

use crate::Resource;
use crate::type_map::TypeMap;

/// A parked value's place among those of its type.
pub type Ticket = usize;

#[derive(Default)]
pub struct Parking {
    lots: TypeMap,
    parked: usize,
}

struct Lot<T> {
    places: Vec<Option<T>>,
    vacant: Vec<Ticket>,
}

clone_by_field!(Lot<T> { places, vacant });

impl<T> Default for Lot<T> {
    fn default() -> Self {
        Self { places: Vec::new(), vacant: Vec::new() }
    }
}

impl Parking {
    fn lot<T: Resource>(&mut self) -> &mut Lot<T> {
        self.lots.or_default::<Lot<T>, T>()
    }

    pub fn park<T: Resource>(&mut self, value: T) -> Ticket {
        self.parked += 1;
        let lot = self.lot();
        let ticket = lot.vacant.pop().unwrap_or_else(|| {
            lot.places.push(None);
            lot.places.len() - 1
        });
        lot.places[ticket] = Some(value);
        ticket
    }

    pub fn get<T: Resource>(&self, ticket: Ticket) -> Option<&T> {
        self.lots.get::<Lot<T>>()?.places[ticket].as_ref()
    }

    pub fn take<T: Resource>(&mut self, ticket: Ticket) -> T {
        self.parked -= 1;
        let lot = self.lot();
        lot.vacant.push(ticket);
        lot.places[ticket].take().expect("a ticket is used once")
    }

    pub fn reserve<T: Resource>(&mut self, additional: usize) {
        let lot = self.lot::<T>();
        lot.places.reserve_exact(lot.places.capacity() - lot.places.len() + additional);
        lot.vacant.reserve(lot.places.capacity() - lot.vacant.len());
    }
}

/// Empty lots hold only spare capacity, so they are not worth copying.
impl Clone for Parking {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        if self.parked + source.parked > 0 {
            self.lots.clone_from(&source.lots);
            self.parked = source.parked;
        }
    }
}
