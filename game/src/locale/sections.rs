//! A struct for each group of messages, so that the compiler checks every use of one.

use super::catalog::{Catalog, Value};

/// Each message's id is the prefix and its name, with hyphens. One with no variables is a field,
/// and the others are methods that take their variables.
macro_rules! sections {
    ($($section:ident $prefix:literal { $($field:ident)*; $($method:ident($($variable:ident),*))* })*) => {
        $(
            pub struct $section {
                $(pub $field: String,)*
                #[allow(dead_code, reason = "a section may have no variables")]
                catalog: &'static Catalog,
            }

            impl $section {
                pub(super) fn new(catalog: &'static Catalog) -> Self {
                    Self { $($field: catalog.message(&id($prefix, stringify!($field)), &[]),)* catalog }
                }

                $(pub fn $method<'a>(&self, $($variable: impl Into<Value<'a>>),*) -> String {
                    let values = [$((stringify!($variable), $variable.into())),*];
                    self.catalog.message(&id($prefix, stringify!($method)), &values)
                })*
            }
        )*

        /// Returns each message's id and variables.
        #[cfg(test)]
        pub fn declared() -> Vec<(String, Vec<&'static str>)> {
            vec![$(
                $((id($prefix, stringify!($field)), vec![]),)*
                $((id($prefix, stringify!($method)), vec![$(stringify!($variable)),*]),)*
            )*]
        }
    };
}

fn id(prefix: &str, name: &str) -> String {
    format!("{prefix}-{}", name.replace('_', "-"))
}

sections! {
    Bars "bars" {
        tide_risen other_light threats in_sight lit dark lantern_open lantern_shut beam_open beam_shut throw_flame spent
        empty choose assisted lit_tile dark_tile chest_below boss_goal stairs_open choose_stair
        prize prize_about here noticed_here noticed_move safe_here fatal_here safe_move fatal_move hearts hearts_about chest
        no_relics unseen unseen_about prize_waits prize_waits_mouse;
        place(biome, floor) turn(count) seed(seed) tide_in(count) more(count) in_hand(name, count)
        charges(count) watching(bot) daily(date) health(count) health_of(count, max)
        turns_left(count) leads_to(floor, count) away(count) hurt_here(count) hurt_move(count)
        progress(count, needed) floods_in(count) first_met(name, about)
    }
    Intents "intent" {
        calm harmless will_notice searching hunting lost dazed reeling asleep has_key stone elsewhere lob mindless
        dazzling spit_follows spit_on_you;
        blade_follows(count) shot_follows(count) on_you(count) both(count) cry(count)
    }
    Boss "boss" {
        next blade_then_shot shot_then_blade both strikes sweeps shoots rams flare_ready
        lens_summons petrifies ghostly;
        flare_in(count) furnace_dies(count) furnace_lights(count) moves_in(count) summons(count)
    }
    Events "event" {
        spattered kindling warded lifted alarm opened stole kindled stair tide kindling_lost;
        you_hit(name, damage) hits_you(name, damage) is_hurt(hazard, name, damage)
        hazard_hurts(hazard, damage) unharmed(name) misses(name) dies(name) notices(name)
        snuffed(name) enters(name) cries(name) used(name) took(name) dazed(name) doused(name)
        descended(floor) hit_by(name, damage, attacker) entry(name, about) repeated(line, count)
    }
    Hazards "hazard" {
        fire blast tide fall;
    }
    Refusals "refusal" {
        blocked pit corner over must_choose not_offered no_beacon no_charges wet no_lantern
        lanternless hands_full nothing_to_throw not_carried spent out_of_reach not_in_line
        no_target;
    }
    Stops "stop" {
        hurt fuse no_way no_goal no_assist no_past;
        seen(name) sighted(name) hunted(name) blocked(name)
    }
    Prompts "prompt" {
        keys mouse pad looking aim_beam aim_beam_mouse aim_steal aim_steal_mouse aim_flame
        aim_flame_mouse bar_button no_change no_safe_step comma;
        aim(name) aim_mouse(name) if_opened(outcome) if_shut(outcome) starts_following(name)
        stops_following(name) petrified(name)
    }
    Tutorial "tutorial" {
        shut creep light sidestep cover push charge stand_clear kindle leave done was_seen was_hurt
        went_astray no_charges;
        room(count, total)
    }
    Review "review" {
        open back next show_rescue show_played save close played rescue saving wait kindle
        open_light shut_light cast;
        step(turn, deed) end(turn) lives(turn) searching(turn) found(count, turn) none(count)
        saved(path) unsaved(cause) go(direction) strike(direction, name) charge(direction)
        tool(name) take(name)
    }
    Dialogs "dialog" {
        offer about_tools later won lost last_turns lethal lethal_detail think insist replace keep abandon;
        won_detail(count, name) lost_detail(name, floor) lost_to_hazard(hazard, floor)
        replace_detail(floor) replace_unsaved(floor)
    }
    Menus "menu" {
        tagline resume new_run seeded seed play_seed again rewind history bestiary feats help
        settings controls log kit paused skip_tutorial to_title quit saves back tutorial;
        daily(date) daily_about(setup) seed_about(setup)
    }
    SetupPage "setup" {
        title begin thief difficulty;
        step(count, name) and_before(names) locked_thief(feat) locked_difficulty(count)
        line(name, count)
    }
    Summary "summary" {
        copy copy_daily copied;
        score(count) best(count) deeds(kills, chests) light(percent, count) wounds(counts)
        feat(name) new_feats(names) more_feats(count) opened(names) opens(name)
        feats_earned(count, total)
    }
    Records "record" {
        none won practice bring_back set_aside choose page unknown empty_log;
        summary(count, total) lost(floor, cause) abandoned(floor) turns(count) page_of(count, total)
        met(count, total) fallen(count)
    }
    Options "option" {
        fullscreen scaling whole fit text_size effects music speed shake flicker color_blind assist
        assist_about unbound reset bind wants_switch wants_scaling wants_names language
        system_language machine_made whole_floor wants_language;
        bind_wait(count) fault(problem) unreadable(problem) bad_value(line, key, wanted)
        wants_number(min, max) wants_button(button) unknown_key(line, key) heading(line, key)
        set_twice(line, key) unsaved(problem) bind_wait_or_click(count) no_language(code)
    }
    Inspector "inspector" {
        title figures empty;
        off(component)
    }
    Saves "save" {
        run profile locked unwritable resumed replaced not_brought_back none
        in_browser export import import_at_title clear clear_again watching;
        recovered(file) damaged(file) newer(file) unreadable(file) brought_back(turn) crashed(path)
        imported(file) not_imported(cause) not_exported(cause)
    }
}
