use sprightly::{Event, PadEvent};

use super::*;

#[test]
fn a_player_who_gathers_gems_sees_the_dawn_through_the_whole_horde() -> Result<(), Error> {
    let mut run = app().window_size(480, 270).headless(Survivors::new)?;
    let (mut most, mut choices) = (0, POWERS.iter().cycle());
    loop {
        run.skip_frame(Duration::from_millis(200));
        let (world, hero) = (&run.game().world, run.game().night().hero.position);
        most = most.max(world.query::<&Enemy>().into_iter().count());
        let gems = world.query::<&Place>().with::<Gem>().into_iter().map(|gem| gem.position - hero);
        let gem = gems.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        let enemies =
            world.query::<&Place>().with::<Enemy>().into_iter().map(|it| hero - it.position);
        let fear: Vec2 = enemies
            .filter(|away| away.length() < 30.0)
            .map(|away| away * 20.0 / away.length_squared())
            .sum();
        match run.game().menu() {
            None => run
                .send(Event::Pad(0, PadEvent::Moved(Stick::Left, gem.normalize_or_zero() + fear))),
            Some("The flame grows") => run.click(choices.next().unwrap())?,
            Some(_) => break,
        }
        if let Ok(p) = std::env::var("SHOT") {
            let n = run.game().night();
            if n.seconds % 10.0 < 0.2 {
                eprintln!(
                    "{:.0} hp {} {:?} k {} most {most}",
                    n.seconds, n.health, n.powers, n.kills
                );
                let s = n.seconds;
                run.resize(1440, 810);
                run.frame(Duration::ZERO)?;
                run.pixels()?.save(format!("{p}{s:.0}.png"))?;
            }
        } // DEBUG
    }
    assert_eq!(run.game().menu(), Some("Dawn breaks"), "at {} s", run.game().night().seconds);
    assert!(most > night::HORDE - 100, "{most}");
    Ok(())
}
