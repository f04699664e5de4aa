use sprightly::{Event, Headless, PadEvent};

use super::*;

/// Plays until the night is over. Returns the run, and the most enemies that were alive at once.
fn play(steer: fn(&World, Vec2) -> Vec2) -> (Headless<Survivors>, usize) {
    let mut run = app().window_size(480, 270).headless(Survivors::new).unwrap();
    let (mut most, mut choices) = (0, POWERS.iter().cycle());
    loop {
        run.skip_frame(Duration::from_millis(200));
        most = most.max(run.game().world.query::<&Enemy>().count());
        let way = steer(&run.game().world, run.game().night().hero.position);
        match run.game().menu() {
            None => run.send(Event::Pad(0, PadEvent::Moved(Stick::Left, way))),
            Some("The flame grows") => run.click(choices.next().unwrap()).unwrap(),
            Some(_) => return (run, most),
        }
    }
}

#[test]
fn gathering_gems_outlasts_the_whole_horde_and_standing_still_does_not() {
    let (run, most) = play(|world, hero| {
        let gems = world.query::<&Place>().with::<Gem>().map(|it| it.position - hero);
        let near = world.query::<&Place>().with::<Enemy>().map(|it| hero - it.position);
        let fear = near.filter(|it| it.length() < 30.0).map(|it| it * 20.0 / it.length_squared());
        let gem = gems.min_by_key(|way| way.length() as u32).unwrap_or_default();
        gem.normalize_or_zero() + fear.sum::<Vec2>()
    });
    assert!(run.game().menu() == Some("Dawn breaks") && most > night::HORDE - 100, "{most}");
    assert_eq!(play(|_, _| Vec2::ZERO).0.game().menu(), Some("The lantern is out"));
}
