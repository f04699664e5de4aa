//! Chooses between two copies of one unfinished run, which an import has brought together.

use super::{Line, SavedRun, Tone};

/// Returns the copy that has gone further. If the other took a course of its own, that is returned
/// too, under a new id. Two games that swap their copies reach the same choice and the same id.
pub fn reconcile(ours: SavedRun, theirs: SavedRun) -> (SavedRun, Option<SavedRun>) {
    let rank = |it: &SavedRun| (it.run().turn(), story(it).count(), story_hash(it));
    let (ahead, mut behind) =
        if rank(&ours) >= rank(&theirs) { (ours, theirs) } else { (theirs, ours) };
    if leads_to(&behind, &ahead) {
        return (ahead, None);
    }
    behind.id = behind.id.wrapping_add(u64::from(story_hash(&behind)) + 1);
    (ahead, Some(behind))
}

/// A save holds no commands, so this goes by the logs. It misses only steps that nothing came of.
fn leads_to(earlier: &SavedRun, later: &SavedRun) -> bool {
    let mut rest = story(later);
    story(earlier).all(|line| rest.next() == Some(line))
        && rest.next().is_none_or(|line| line.turn >= earlier.run().turn())
}

/// Yields the lines about what happened in the dungeon. A refusal's line may later be replaced.
fn story(saved_run: &SavedRun) -> impl Iterator<Item = &Line> {
    saved_run.log.lines().filter(|line| !matches!(line.tone, Tone::Quiet | Tone::Warning))
}

fn story_hash(saved_run: &SavedRun) -> u32 {
    let lines = Vec::from_iter(story(saved_run));
    crc32fast::hash(&serde_json::to_vec(&lines).expect("a log is plain data"))
}
