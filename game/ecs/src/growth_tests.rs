//! Checks that ten times the work takes about ten times the steps. `count_steps!` counts each look
//! at a name, a timer, a table or a reader, which is what a scan would repeat.

use std::cell::Cell;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Action, Delay, Entity, Schema, World};

thread_local! {
    pub static STEPS: Cell<usize> = const { Cell::new(0) };
}

fn steps(work: impl FnOnce()) -> usize {
    let before = STEPS.get();
    work();
    STEPS.get() - before
}

/// The allowance of sixteen leaves room for a logarithm.
#[track_caller]
fn assert_scales(cost: impl Fn(u32) -> usize) {
    let (small, large) = (cost(400), cost(4000));
    assert!(small > 0 && large <= 16 * small, "{small} steps, and then {large}");
}

#[derive(Clone, Serialize, Deserialize)]
struct Idle;

impl Action for Idle {
    fn run(self, _: &mut World, _: &str) {}
}

/// Adds `count` timers and `count` actions that share a name. Each is due before all earlier ones.
fn add_timers(world: &mut World, count: u32) {
    for n in (0..count).rev() {
        world.start_timer(format!("t{n}"), Delay::Turns(n.into()));
        world.schedule("shared", Delay::Time(Duration::from_secs(n.into())), Idle);
    }
}

#[track_caller]
fn assert_timers_scale(work: impl Fn(&mut World, u32)) {
    assert_scales(|count| {
        let mut world = World::new();
        add_timers(&mut world, count);
        steps(|| (0..count).for_each(|n| work(&mut world, n)))
    });
}

#[test]
fn adding_and_restarting_timers_scales() {
    assert_scales(|count| steps(|| add_timers(&mut World::new(), count)));
    assert_timers_scale(|world, n| world.start_timer(format!("t{n}"), Delay::Turns(1)));
    assert_timers_scale(|world, _| world.start_timer("shared", Delay::Turns(1)));
}

#[test]
fn finding_and_cancelling_timers_scales() {
    assert_timers_scale(|world, n| assert!(world.remaining(&format!("t{n}")).is_some()));
    assert_timers_scale(|world, _| assert!(world.remaining("shared").is_some()));
    assert_timers_scale(|world, n| assert_eq!(world.cancel(&format!("t{n}")), 1));
    assert_timers_scale(|world, _| _ = world.cancel("shared"));
}

#[test]
fn firing_timers_scales() {
    assert_timers_scale(|world, _| world.advance_turn());
    assert_timers_scale(|world, _| world.advance_time(Duration::from_secs(1)));
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Bit<const N: u32>;

macro_rules! for_each_bit {
    ($apply:ident) => {
        $apply!(0 1 2 3 4 5 6 7 8 9 10 11)
    };
}

/// Gives each of `count` entities a different set of components, and calls `after` for each.
fn add_archetypes(world: &mut World, count: u32, after: impl Fn(&mut World, Entity)) {
    for bits in 0..count {
        let entity = world.spawn(());
        macro_rules! insert {
            ($($n:literal)*) => {$(
                if bits & (1 << $n) != 0 {
                    world.insert(entity, Bit::<$n>).unwrap();
                }
            )*};
        }
        for_each_bit!(insert);
        after(world, entity);
    }
}

#[test]
fn making_archetypes_scales() {
    assert_scales(|count| steps(|| add_archetypes(&mut World::new(), count, |_, _| {})));
}

#[test]
fn counting_entities_and_reserving_rows_scale_with_archetypes() {
    let after = |world: &mut World, entity: Entity| {
        assert_eq!(world.len(), entity.index() as usize + 1);
        world.reserve::<(u8,)>(1);
    };
    assert_scales(|count| steps(|| add_archetypes(&mut World::new(), count, after)));
}

#[test]
fn new_component_types_rewrite_the_column_matrix_a_bounded_number_of_times() {
    use crate::storage::{ComponentId, Layout, Member};

    let (mut layout, types) = (Layout::default(), 2000);
    let rows_written = steps(|| {
        for id in 0..types {
            layout.add_table([Member { component: ComponentId(id), column: 0 }].into_iter());
        }
    });
    assert!(rows_written < 12 * types as usize, "{rows_written}");
}

#[test]
fn querying_saving_and_loading_scale() {
    let mut schema = Schema::new().action::<Idle>("idle");
    macro_rules! declare {
        ($($n:literal)*) => {$(schema = schema.component::<Bit<$n>>(stringify!($n));)*};
    }
    for_each_bit!(declare);

    assert_scales(|count| {
        let mut world = World::new();
        add_archetypes(&mut world, count, |_, _| {});
        add_timers(&mut world, count);
        steps(|| {
            assert_eq!(world.query::<&Bit<0>>().count(), count as usize / 2);
            let json = serde_json::to_value(schema.save(&world).unwrap()).unwrap();
            assert_eq!(schema.load(json).unwrap().len(), count as usize);
        })
    });
}

#[test]
fn a_frame_scales_with_its_named_readers() {
    assert_scales(|count| {
        let names: Vec<&str> = (0..count / 4).map(|n| &*n.to_string().leak()).collect();
        let frame = |world: &mut World| {
            world.send(0_u8);
            for name in &names {
                while world.receive::<u8>(name).is_some() {}
            }
        };
        let mut world = World::new();
        frame(&mut world);
        steps(|| frame(&mut world))
    });
}
