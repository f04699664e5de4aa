### Every word that a player reads, in Fluent: https://projectfluent.org/fluent/guide/
###
### To translate the game, save this file in its data folder under your language's code, such as
### de.ftl, and change the words. Whatever you leave out stays in English.
###
### { $count } is a value that the game fills in, and { KEY("shutter") } the button for an action.
### Give a creature, object or item a `.gender` of any ASCII word, and each message that has a
### $name can choose by its $name-gender.

language-name = English
title = Lampthief

## The bars and the side panel

bars-place = { $biome }, floor { $floor }
bars-turn = Turn { $count }
bars-seed = Seed { $seed }
bars-tide-in = Tide in { $count }
bars-tide-risen = The tide rises!
bars-threats = They act in this order
bars-in-sight = In sight
bars-more = and { $count } more
bars-lit = You: LIT
bars-dark = You: DARK
bars-lantern-open = Lantern open
bars-lantern-shut = Lantern shut
bars-other-light = By another light
bars-beam-open = Beam open
bars-beam-shut = Beam shut
bars-in-hand = { $name }: { $count }
bars-throw-flame = Throw the flame
bars-spent = Back at next goal
bars-empty = Empty
bars-choose = Choose a tool
bars-charges = Charges: { $count }
bars-watching = The { $bot } bot is playing
bars-daily = Daily { $date }
bars-assisted = Assist mode
bars-health = Health { $count }
bars-health-of = Health { $count } of { $max }
bars-turns-left = Turns left: { $count }
bars-lit-tile = Lit
bars-dark-tile = Dark
bars-leads-to = It leads to floor { $floor }, and heals { $count }.
bars-chest-below = A chest on that floor holds the items below.
bars-boss-goal = Defeat the boss to open the stair.
bars-stairs-open = The way down is open.
bars-choose-stair = Two ways down. Point at each stair to see where it leads.
bars-prize = Prize for all three
bars-prize-about = Finish all three beacons or great lamps to choose one of these, or to regain 2 hearts.
bars-away = { $count } away
bars-here = Your tile
bars-safe-here = Safe if you wait
bars-noticed-here = Noticed if you wait
bars-hurt-here = −{ $count } if you wait
bars-fatal-here = Waiting kills you
bars-safe-move = This move is safe
bars-noticed-move = This gets you noticed
bars-hurt-move = −{ $count } after this move
bars-fatal-move = This move kills you
bars-hearts = Your health
bars-hearts-about = Beside it is all the damage that you will take this turn: if you wait, or after the move that you preview. Flashing hearts are those at stake.
bars-progress = Done: { $count } of { $needed }
bars-chest = In the chest
bars-no-relics = No relics yet
bars-unseen = Out of sight
bars-unseen-about = You can see its light, but not who carries it.
bars-floods-in =
    { $count ->
        [one] It floods in 1 turn.
       *[other] It floods in { $count } turns.
    }
bars-first-met = New: { $name }. { $about }
bars-prize-waits = Your prize can wait. Choose it when you are ready: { KEY("confirm") }
bars-prize-waits-mouse = Your prize can wait. Click here when you are ready to choose it.

## What a creature is about to do. Each has one short line in the side panel.

intent-calm = Unaware
intent-will-notice = Will notice you if you wait
intent-searching = Searching
intent-hunting = Hunting you
intent-lost = Has lost you
intent-dazed = Loses its next turn
intent-reeling = Recovered, and will act
intent-asleep = Asleep
intent-has-key = Unaware, with the key
intent-stone = Stone
intent-blade-follows = Unlit, so it follows you: −{ $count }
intent-shot-follows = You are lit, so it follows: −{ $count }
intent-on-you = Will hit your tile: −{ $count }
intent-both = Strikes and shoots you: −{ $count }
intent-elsewhere = Will miss where you stand
intent-harmless = Will not hurt you if you wait
intent-lob = Throwing beside you
intent-cry = Raises the alarm in { $count }
intent-mindless = Heeds only light
intent-dazzling = Strike it from the dark
intent-spit-follows = You are lit, so its spit follows
intent-spit-on-you = Will spit on your tile

## A boss's next moves

boss-next = Next
boss-blade-then-shot = Sweeps beside you, then shoots
boss-shot-then-blade = Shoots, then sweeps beside you
boss-both = Sweeps and shoots at once
boss-strikes = Strikes when beside you
boss-sweeps = Sweeps when beside you
boss-shoots = Shoots along any clear line
boss-rams = Rams down a straight line
boss-flare-ready = Has a flare ready to throw
boss-flare-in = Throws a flare in { $count }
boss-furnace-dies = Furnace dies in { $count }
boss-furnace-lights = Furnace lights in { $count }
boss-moves-in = Moves in { $count }
boss-summons = Calls help at { $count } health
boss-lens-summons = Each broken lens calls help
boss-petrifies = Stone while lit: blast her then
boss-ghostly = While lit, only blasts hurt

## The log

event-you-hit = You hit the { $name } for { $damage }.
event-hits-you = The { $name } hits you for { $damage }.
event-is-hurt = { $hazard } hurts the { $name } for { $damage }.
event-hazard-hurts = { $hazard } hurts you for { $damage }.
event-unharmed = The { $name } is unharmed.
event-spattered = You glow!
event-misses = The { $name } misses.
event-dies = The { $name } falls.
event-notices = The { $name } notices you.
event-snuffed = The { $name } is put out.
event-enters = The { $name } climbs out of a grate.
event-cries = The { $name } raises the alarm!
event-used = You use the { $name }.
event-took = You take: { $name }.
event-kindling = Once more! It takes two turns in a row.
event-warded = Your mail turns the blow.
event-dazed = The { $name } reels.
event-doused = The { $name } goes dark.
event-lifted = You lift the key.
event-alarm = You have the key, but the alarm is raised!
event-opened = You open the chest.
event-stole = You steal a flame.
event-kindled = The beacon catches.
event-stair = The way down is open.
event-tide = Black water is rising!
event-descended = You go down to floor { $floor }.
event-hit-by = The { $name } takes { $damage } from the { $attacker }.
event-kindling-lost = You broke off, and must start again. It takes two turns in a row.
event-entry = { $name }: { $about }
event-repeated = { $line } ×{ $count }

## Each of these begins a sentence.

hazard-fire = Fire
hazard-blast = A blast
hazard-tide = The tide
hazard-fall = A fall

## Why something cannot be done

refusal-blocked = Something is in the way.
refusal-pit = That is a pit.
refusal-corner = You cannot step or strike across a corner.
refusal-over = The run is over.
refusal-must-choose = Choose your prize first.
refusal-not-offered = That is not on offer.
refusal-no-beacon = No beacon, lamp or shrine awaits you here.
refusal-no-charges = You have no charges.
refusal-wet = The water would drown the fuse.
refusal-no-lantern = Your lantern is on its tripod.
refusal-lanternless = You have no lantern.
refusal-hands-full = The flame takes both hands.
refusal-nothing-to-throw = You have no light to throw.
refusal-not-carried = You do not have that tool.
refusal-spent = It is spent until your next goal.
refusal-out-of-reach = That is out of reach.
refusal-not-in-line = Aim along a straight line.
refusal-no-target = There is nothing to use it on.

## Why travel stops

stop-hurt = You stop: the next step would hurt.
stop-seen = You stop: the { $name } would notice you.
stop-fuse = You stop: a fuse would catch.
stop-sighted = You stop: the { $name } comes into view.
stop-hunted = No travel while the { $name } hunts you.
stop-blocked = You stop: the { $name } is in the way.
stop-no-way = There is no way there.
stop-no-goal = The way on opens when the boss falls.
stop-no-assist = Rewinding needs assist mode, in the settings.
stop-no-past = There is no turn to rewind.

## The line of hints under the board

prompt-keys = { KEY("north-west") } { KEY("north") } { KEY("north-east") } { KEY("west") } { KEY("east") } { KEY("south-west") } { KEY("south") } { KEY("south-east") } step · { KEY("preview") } previews · { KEY("next") } examines · { KEY("whole-floor") } shows the whole floor
prompt-mouse = { KEY("click") }: walk, strike or kindle · { KEY("shutter") }: your light · Point at anything to examine it
prompt-pad = Point one stick and { KEY("confirm") } steps · The other stick or { KEY("next") } examines
prompt-looking = { KEY("confirm") } goes there · { KEY("cancel") } stops looking
prompt-if-opened = If you open the lantern ({ KEY("shutter") }): { $outcome }
prompt-if-shut = If you shut the lantern ({ KEY("shutter") }): { $outcome }
prompt-no-change = the attacks stay as they are
prompt-no-safe-step = No step is safe
prompt-comma = { ", " }
prompt-starts-following = { $name } follows
prompt-stops-following = { $name } stops following
prompt-petrified = { $name } turns to stone
prompt-aim = Aim the { $name } · { KEY("confirm") } uses it · { KEY("cancel") } puts it away
prompt-aim-beam = Turn the beam · { KEY("confirm") } opens it, or shuts it if you have not turned it · { KEY("cancel") } goes back
prompt-aim-beam-mouse = { KEY("click") } where the beam should point, or on yourself to shut it
prompt-aim-steal = No flames left. Aim at a light beside you to steal one · { KEY("confirm") } does so
prompt-aim-steal-mouse = No flames left. { KEY("click") } on a light beside you to steal one
prompt-aim-flame = Aim at a light beside you to steal it, or anywhere else to throw · { KEY("confirm") } does so
prompt-aim-flame-mouse = { KEY("click") } on a light beside you to steal it, or anywhere else to throw
prompt-aim-mouse = Aim the { $name } · { KEY("click") } uses it · Its button puts it away
prompt-bar-button = click its button below

## The tutorial: each room, and its rule

lesson-ambush = Ambush
    .about = A guard watches its tinted cone. Inside it, you are noticed if you are lit, or right in front of the guard. An eye marks each step that would show you to a guard in sight. A strike on one who has not noticed you deals 3.
lesson-blade = Light a blade
    .about = An attack is marked a turn before it lands. A pink chain means that it will follow you. A blade follows, and cuts twice as deep, while the attacker is unlit. Light the attacker, and it can only hit the red tile.
lesson-shot = Hide from a shot
    .about = Shots are the other way round. A shot follows you while you are lit and the shooter can see you. In the dark, it flies along its red line, and hits the first body on it, friend or foe.
lesson-both = Both at once
    .about = Shut the lantern, and the blade follows. Open it, and the shot does. But no shot can follow you out of its sight. The top bar always shows what a move will cost.
lesson-push = Push
    .about = A strike on an alert creature deals 1 and pushes it back a tile, or deals 2 if a wall stops it. A pit kills whatever is pushed in.
lesson-charge = A charge
    .about = A charge counts down each turn, and then deals 3 on every crossed tile round it, to you too. It breaks cracked walls. You get one more on each floor.
lesson-beacon = Beacons and the tide
    .about = Two beacons open the stairs. In a real run, each also recharges your tools, and calls hunters out of the grates. When the count in the top bar ends, black water spreads from where you came in. Each turn that you end in it costs a heart.

## The tutorial: what to do now, and what went wrong

tutorial-room = Room { $count } of { $total }
tutorial-shut = Shut your lantern ({ KEY("shutter") }), which lights you. That takes no turn.
tutorial-creep = Keep off the eyes, and walk into the guard from its side or its back.
tutorial-light = Open your lantern ({ KEY("shutter") }), and watch the chain snap.
tutorial-sidestep = Now step onto a blue dot. Those steps are safe.
tutorial-cover = Keep the lantern open, and step behind the pillar, where the Arbalest cannot see you.
tutorial-push = Walk into the Cutter, to push it into the pit.
tutorial-charge = Set a charge ({ KEY("charge") }) on a tile beside the cracked wall.
tutorial-stand-clear = Get off the crosses, and wait ({ KEY("wait") }).
tutorial-kindle = Walk into each beacon twice in a row. Be quick.
tutorial-leave = Well done. Take the stairs.
tutorial-done = You have learnt the rules. Now go down twelve floors. Arrows at the edge point to your goals, and the map button shows the whole floor.
tutorial-was-seen = It noticed you. Try again.
tutorial-was-hurt = That hit you. Try again.
tutorial-went-astray = That is not what this room teaches. Try again.
tutorial-no-charges = No charges are left. Try again.

## The review after a death

review-open = Review the last turns
review-back = ‹ Back
review-next = Next ›
review-show-rescue = Show the way out
review-show-played = Show what happened
review-save = Save as a GIF
review-close = Close
review-played = What happened
review-rescue = The way out
review-step = Turn { $turn }: { $deed }
review-end = Turn { $turn }: the end
review-lives = Turn { $turn }: still alive
review-searching = The planner is looking for a way out, from turn { $turn }…
review-found =
    { $count ->
        [one] You could still have lived on turn { $turn }, your last.
       *[other] You could still have lived on turn { $turn }, { $count } turns from the end.
    }
review-none =
    { $count ->
        [one] The planner found no way out of that turn.
       *[other] The planner found no way out of these { $count } turns.
    }
review-saving = Saving the GIF…
review-saved = Saved as { $path }
review-unsaved = The GIF was not saved: { $cause }
review-go = Step: { $direction }
review-strike = { $direction }, into the { $name }
review-wait = Wait
review-kindle = Kindle
review-charge = Set a charge: { $direction }
review-tool = Use the { $name }
review-open-light = Open the lantern
review-shut-light = Shut the lantern
review-cast = Throw or aim your light
review-take = Take: { $name }

## Dialogs

dialog-offer = Take one
dialog-about-tools = A tool works once. Each beacon, or other goal, recharges it.
dialog-later = Choose later
dialog-won = Morning
dialog-won-detail =
    { $count ->
        [one] The { $name } is no more. A door opens on the hillside, and on a light that nobody kindled. After 1 turn, you walk out.
       *[other] The { $name } is no more. A door opens on the hillside, and on a light that nobody kindled. After { $count } turns, you walk out.
    }
dialog-lost = Your lamp goes out
dialog-lost-detail = The { $name } struck you down on floor { $floor }.
dialog-lost-to-hazard = { $hazard } ended your run on floor { $floor }.
dialog-last-turns = The last turns
dialog-lethal = That would kill you
dialog-lethal-detail = There is another move that would let you live.
dialog-think = Think again
dialog-insist = Do it anyway
dialog-replace = Start a new run?
dialog-replace-detail = Your run on floor { $floor } will be set aside. History can bring it back.
dialog-replace-unsaved = The game is not saving, so your run on floor { $floor } may be lost.
dialog-keep = Keep my run
dialog-abandon = Start the new run

## Menus

menu-tagline = Blades follow you while they are unlit. Shots follow you while you are lit.
menu-resume = Continue
menu-new-run = New run
menu-seeded = Daily and chosen seeds
menu-daily = Play the daily run, { $date }
menu-daily-about = Everyone gets the same dungeon today. { $setup }.
menu-seed = Seed
menu-seed-about = A number or any words. The same seed gives the same dungeon. { $setup }, as last chosen for a new run.
menu-play-seed = Play this seed
menu-again = Try this seed again
menu-rewind = Rewind a turn
menu-history = History
menu-bestiary = Bestiary
menu-feats = Feats
menu-help = How to play
menu-settings = Settings
menu-controls = Controls
menu-log = Message log
menu-kit = Tools and relics
menu-paused = Paused
menu-skip-tutorial = Skip the tutorial
menu-to-title = Back to the title
menu-quit = Quit
menu-saves = Saves
menu-back = Back
menu-tutorial = Tutorial

## Choosing a thief

setup-title = Choose your thief
setup-begin = Begin
setup-thief = Thief
setup-difficulty = Difficulty
setup-step = { $count }: { $name }
setup-and-before = Also: { $names }.
setup-locked-thief = Locked. To open: { $feat }
setup-locked-difficulty = Locked. Win at difficulty { $count } to open it.
setup-line = { $name }, difficulty { $count }

## The end of a run

summary-score = Score { $count }
summary-best = Score { $count }, your best yet
summary-deeds = Kills { $kills } · Chests { $chests }
summary-light = Lit for { $percent }% of turns · Hearts lost { $count }
summary-wounds = Hearts lost on each floor: { $counts }
summary-copy = Copy the result
summary-copy-daily = Copy today's result
summary-copied = The result is on the clipboard.
summary-feat = Feat: { $name }
summary-new-feats = New feats: { $names }
summary-more-feats = New feats: { $count }
summary-opened = Now open: { $names }
summary-opens = Opens { $name }.
summary-feats-earned = Earned { $count } of { $total }

## History and the bestiary

record-none = No run has ended yet.
record-summary = { $count } won, of { $total }
record-won = Won
record-lost = Floor { $floor }: { $cause }
record-abandoned = Left on floor { $floor }
record-turns =
    { $count ->
        [one] 1 turn
       *[other] { $count } turns
    }
record-practice = Practice
record-bring-back = Bring back a run
record-set-aside = Runs set aside
record-choose = Choose a run to continue.
record-page = Page
record-page-of = { $count } of { $total }
record-met = Met { $count } of { $total }
record-unknown = Not yet met
record-fallen = Seen to fall: { $count }
record-empty-log = Nothing has happened yet.

## Settings

option-fullscreen = Fullscreen
option-scaling = Board's zoom
option-whole = Whole pixels
option-fit = Fill the view
option-text-size = Text size, %
option-effects = Sound effects
option-music = Music
option-speed = Animation speed, %
option-shake = Screen shake
option-flicker = Flickering light
option-color-blind = Colour-blind palette
option-assist = Assist mode
option-assist-about = Lets you rewind up to 50 turns, even a fatal one. A run that does is labelled as assisted.
option-unbound = None
option-reset = Reset all
option-bind = Press a key or button to add it, or one of these to remove it.
option-bind-wait = Wait { $count } s to leave it as it is.
option-fault = { $problem }. That line is ignored, and changes will not be saved until it is fixed.
option-unreadable = { $problem }. The defaults are in use, and changes will not be saved.
option-bad-value = line { $line }: { $key } must be { $wanted }
option-wants-switch = true or false
option-wants-scaling = "whole" or "fit"
option-wants-number = a whole number from { $min } to { $max }
option-wants-names = a list of buttons' names in quotes
option-wants-button = a list of buttons, and "{ $button }" is none
option-unknown-key = line { $line }: { $key } is not a setting, and is ignored.
option-heading = line { $line }: the settings under { $key } are ignored. Remove that heading.
option-set-twice = line { $line }: { $key } is set twice. Remove one of the lines.
option-unsaved = Settings were not saved. { $problem }
option-language = Language
option-system-language = As the system
option-machine-made = The Spanish and the Japanese are machine-made translations.
option-whole-floor = Show the whole floor
option-bind-wait-or-click = Click, or wait { $count } s, to leave it as it is.
option-wants-language = "auto" or a language code in quotes, such as "es"
option-no-language = There is no translation for "{ $code }".

## The inspector

inspector-title = Inspector
inspector-figures =
    Frame
    Encoding
    Sprites
    Draw calls
    Uploaded
inspector-empty = Point at a creature or an object.
inspector-off = { $component } (off)

## Saving

save-run = run
save-profile = history
save-recovered = Damaged { $file }: using its other copy.
save-damaged = Damaged { $file }: kept, but not loaded.
save-newer = Not saving: { $file } from a newer game.
save-unreadable = Not saving: cannot read the { $file }.
save-locked = Not saving: the game is open twice.
save-unwritable = Not saving: cannot write to the disk.
save-resumed = Saving again.
save-replaced = Your other run is set aside. History can bring it back.
save-brought-back = Run brought back, at turn { $turn }.
save-not-brought-back = Cannot load that run from its file.
save-none = There is no saved run to continue.
save-crashed = The game crashed. A report is in { $path }
save-in-browser = Your run and your history are kept in this browser, which may clear them by itself. Export them to keep a copy, or to play elsewhere. Importing adds to what is here.
save-export = Export to a file
save-import = Import from a file
save-import-at-title = Go to the title screen to import saves.
save-clear = Make room: delete the runs set aside
save-clear-again = Press again to delete the runs set aside
save-watching = A bot is playing. Start the game again to reach your saves.
save-imported = Imported { $file }.
save-not-imported = Cannot import: { $cause }
save-not-exported = Cannot export: { $cause }

## Biomes

biome-gaol = The Gaol
biome-sump = The Sump
biome-glassworks = The Glassworks

## Thieves

thief-linkboy = The Linkboy
    .about = Carries a lantern that lights radius 3, himself included. Opening or shutting it ({ KEY("shutter") }) takes no turn.
thief-snuffer = The Snuffer
    .about = No lantern. Other flames reach 2 less, hunters can lose her, and tides come later. She steals a flame from any light beside her, or throws one of her three ({ KEY("shutter") }). Neither takes a turn.
thief-glazier = The Glazier
    .about = Aiming or shutting his beam ({ KEY("shutter") }) takes no turn. It never lights him. His mirror spreads the beam.
thief-sapper = The Sapper
    .about = No lantern, and her strikes only push. Flames reach 1 farther. Throwing a squib ({ KEY("shutter") }) takes no turn. Its fuse is her lamp, and it comes back once it has gone off.

## Objectives

objective-kindle = Kindle
    .about = Light two of the three beacons.
objective-snuff = Snuff
    .about = Put out two of the three great lamps.
objective-carry = Carry
    .about = Bring the shrine's flame to the stairs.
objective-lift = Lift
    .about = Take the Keeper's key unseen, or kill him and raise the alarm.

## Twists

twist-blackout = Blackout
    .about = No torch or brazier burns.
twist-floodlit = Floodlit
    .about = Braziers stand everywhere.
twist-kennels = Kennels
    .about = Three Hounds run loose, but fewer hunters come.
twist-early-tide = Early tide
    .about = The tide comes 35 turns sooner, and guards are few.
twist-powder-store = Powder store
    .about = Kegs stand about. A strike lights one.
twist-sleepers = Sleepers
    .about = Many guards, asleep until a noise or your light wakes them.
twist-draught = Draught
    .about = Flames reach 1 less, yours too, and last half as long.
twist-change-of-guard = Change of guard
    .about = The guards walk from post to post.

## Difficulties

difficulty-0 = Gentle
    .about = Fewer hunters come, the tide comes 20 turns later, and each stair heals 3.
difficulty-1 = Standard
    .about = The game as it is meant for a first win.
difficulty-2 = Second wave
    .about = More hunters come six turns after each alarm.
difficulty-3 = Wick-cutters
    .about = Every alert blade puts out flares, thrown flames and braziers within 2, as a Cutter does.
difficulty-4 = Shadow-clad
    .about = A strike pushes an alert, unlit blade, but does not wound it. Shades and bosses are excepted.
difficulty-5 = Deep wounds
    .about = An attack that follows you deals 1 more.
difficulty-6 = Alarmed chests
    .about = Opening a chest calls hunters.
difficulty-7 = Spring tide
    .about = The tide comes 20 turns sooner, except in an arena.
difficulty-8 = Lamp-bearers
    .about = Arbalests and Slingers carry lamps, whose beams light you.

## Feats

feat-first-stair = Down we go
    .about = Reach floor 2.
feat-out-of-gaol = Out of gaol
    .about = Reach floor 5.
feat-dry-feet = Dry feet
    .about = Reach floor 9.
feat-last-door = The last door
    .about = Reach floor 12.
feat-morning = Daybreak
    .about = Win a run.
feat-snuffer-wins = Lights out
    .about = Win as the Snuffer.
feat-glazier-wins = Angle of incidence
    .about = Win as the Glazier.
feat-sapper-wins = Short fuse
    .about = Win as the Sapper.
feat-journeyman = Journeyman
    .about = Win at difficulty 3 or higher.
feat-master = Master thief
    .about = Win at difficulty 5 or higher.
feat-legend = A tale told in the dark
    .about = Win at difficulty 8.
feat-warden = Early release
    .about = Defeat the Warden.
feat-lamplighter = End of the round
    .about = Defeat the Lamplighter.
feat-mother = Gravel
    .about = Defeat the Troll Mother.
feat-widow = Cobwebs
    .about = Defeat the Widow.
feat-sun = Eclipse
    .about = Defeat the False Sun.
feat-glassblower = Cold furnace
    .about = Defeat the Glassblower.
feat-double-blast = Two for one
    .about = Kill two creatures with blasts in one turn. Beasts do not step away from a charge.
feat-ambush = Never saw it coming
    .about = Kill ten creatures by ambush in one run.
feat-pit = Mind the gap
    .about = Push a creature into a pit.
feat-fire = Playing with fire
    .about = See fire kill a creature. A brazier spills if its push is blocked.
feat-crossfire = Crossfire
    .about = Make one creature kill another. An attack hits whoever is in its way.
feat-stone-cover = Take cover
    .about = Let a Troll stop a shot while light has turned it to stone.
feat-blasted-beacon = Hands free
    .about = Kindle a beacon, or smash a great lamp, with a blast.
feat-lift = Light fingers
    .about = Take a Keeper's key unseen.
feat-prizes = One more for luck
    .about = Earn the third beacon's or lamp's prize three times in one run.
feat-chests = Clean sweep
    .about = Open all nine chests of a run.
feat-double-dodge = Between two evils
    .about = Escape a blade and a shot that are aimed at you in the same turn.
feat-clean-floors = Not a scratch
    .about = Leave three floors unhurt in one run, not counting the first.
feat-last-heart = By a thread
    .about = Take a stair with one heart left.

## How to play

help-way = The way out
    .about = Go down twelve floors. Each has an objective that opens its two stairs, and each stair shows what it leads to. Every fourth floor holds a boss.
help-loot = Things to steal
    .about = Each ordinary floor has a guarded chest, which shows what it holds. A third beacon or great lamp earns a prize too. Each beacon, lamp, shrine or key is a goal, and recharges your tools.
help-light = Light decides every fight
    .about = An attack is marked a turn before it lands. Hatched tiles can be dodged, but a chain follows you. Blades follow, and cut twice as deep, while they are in the dark. Shots follow while you are in the light. Your lantern takes no turn to open or shut.
help-sneaking = Sneaking
    .about = A creature that is unaware watches its tinted cone. It notices you if you end a move there lit, or right next to it. An eye beside you marks such a step. Your lantern's light alerts whoever it falls on.
help-striking = Striking
    .about = Walk into a creature to deal 1 and push it, or 2 if the push is blocked, or 3 if it has not noticed you. Kills give nothing.
help-nothing-hidden = Nothing is hidden
    .about = There is no chance in a fight. Point at any action to see just what it will do, and at anything to read its numbers.
help-tide = The tide
    .about = When its count ends, black water spreads from where you came in. Health does not return with time.
help-feats = Feats and difficulty
    .about = Three feats each open another thief. A win opens the next difficulty, which adds one rule and raises the score.

## Creatures and objects. $damage is what an attack deals when it follows.

kind-thief = You
    .about = A strike deals 1 and pushes, 2 if the push is blocked, or 3 to one who is not alert.
kind-thief-snuffer = You
    .about = A strike deals 1 and pushes, 2 if the push is blocked, or 3 to one who is not alert. You steal flames, and throw them.
kind-thief-glazier = You
    .about = A strike deals 1 and pushes, 2 if the push is blocked, or 3 to one who is not alert. Your own light never falls on you.
kind-thief-sapper = You
    .about = A strike pushes, and never wounds. Your squib does that, and can hurt you too.
kind-slinger = Slinger
    .about = Shot, range 4, { $damage } damage when it follows. Frail, and always on the move.
kind-keeper = Keeper
    .about = Blade, 1 damage or { $damage } unlit. Walk into him before he notices you to lift his key. His death raises the alarm.
kind-wisp = Wisp
    .about = Shot, range 4, { $damage } damage when it follows. Flies, and lights whoever is beside it.
kind-lamplighter = Lamplighter
    .about = Blade, 1 damage or { $damage } unlit. Every 6 turns he throws a flare beside you, so that his shooters can follow you.
kind-widow = Widow
    .about = Sweeps three tiles, for 1 or { $damage } unlit. While she is lit, only a blast hurts her. She puts out flames within 2.
kind-glassblower = Glassblower
    .about = Sweeps three tiles, for 1 or { $damage } unlit, or runs a line of 4 for 2. His furnace lights radius 5 for five turns, and dies for five.
kind-watchman = Watchman
    .about = Blade, 1 damage or { $damage } unlit. His beam lights whoever is ahead of him, but never himself.
kind-arbalest = Arbalest
    .about = Shot, range 6, { $damage } damage when it follows. Shut the lantern or find cover.
kind-cutter = Cutter
    .about = Blade, 1 damage or { $damage } unlit. Slips round to dark tiles, and puts out flares and braziers within 2.
kind-hound = Hound
    .about = Blade, 1 damage or { $damage } unlit. Moves 2 even when lit, and senses you within 5 in any light.
kind-crier = Crier
    .about = Once alert, counts 2 turns and calls everyone within 16 steps, every 10 turns.
kind-sapper = Bomber
    .about = Lobs a charge beside you from range 4, every 5 turns.
kind-lurker = Lurker
    .about = Blade, { $damage } damage. Moves 2 and finds you within 8, but never enters light.
kind-moth = Moth
    .about = Flies to the nearest lantern, flare, fuse or beacon, and bursts into a 3x3 fire.
kind-troll = Troll
    .about = Blade, { $damage } damage. Moves 2, but while lit it is stone, which a strike pushes and only a blast hurts.
kind-spitter = Spitter
    .about = Rooted. Shot, range 5. Senses you within 3. Its spit makes you glow for 4 turns.
kind-angler = Angler
    .about = Keeps to water. Shot, range 4, { $damage } damage when it follows, that drags you to its lure.
kind-shroud = Shroud
    .about = No attack. Escorts a blade, and cancels all light within 1.
kind-pavise = Pavise
    .about = Sweeps three tiles, for 1 or { $damage } unlit. Strikes from its front three tiles do nothing.
kind-ram = Ram
    .about = Runs a marked line, from range 8, for 2 damage, and breaks glass. It never follows.
kind-lens = Lens
    .about = Its beam turns 45 degrees a turn, and raises the alarm if it finds you.
kind-shade = Shade
    .about = Blade, 1 damage or { $damage } unlit. Moves 2 even when lit, and then only a blast hurts it.
kind-warden = Warden
    .about = Takes turns to sweep three tiles, for 1 or { $damage } unlit, and to shoot, range 7. At 3 health he does both.
kind-mother = Troll Mother
    .about = Moves 2 and deals { $damage }. Only a blast hurts her, and only while light makes her stone. Then a strike pushes her, into gas if need be.
kind-sun = False Sun
    .about = Shoots at you for 2 along any clear line, and moves every fourth turn. Break its three lenses.
kind-focus = Sun lens
    .about = Can be hurt only while you stand in the dark. Push a screen to cast a shadow.
kind-beacon = Beacon
    .about = Walk into it twice in a row to kindle it. That recharges your tools, lights radius 4 for 4 turns, and calls hunters. Two open the stairs, and the third gives a prize.
kind-great-lamp = Great lamp
    .about = Walk into it twice in a row to put it out. That recharges your tools and calls hunters. Two open the stairs, and the third gives a prize.
kind-shrine = Shrine
    .about = Walk into it twice in a row to take its flame. That recharges your tools, and calls hunters here and at the stairs.
kind-flame = Shrine's flame
    .about = It cannot be shut, but your light's button throws it up to 4 tiles, and takes no turn. Step onto it to take it up. Bring it beside the stairs.
kind-chest = Chest
    .about = Walk into it to take one of these, or to regain 2 hearts.
kind-open-chest = Empty chest
kind-keg = Powder keg
    .about = A strike pushes it and makes it a charge. Fire or a blast lights it too.
kind-squib = Squib
    .about = 2 damage in a 3x3 when its count ends, and nobody steps away from it. Then it comes back.
kind-ember = Stolen flame
    .about = Lights the tiles round it until its count ends. The Snuffer can take it back.
kind-pane = Mirror
    .about = While your beam is on it, it lights radius 2, but never you. It stops shots, and a strike pushes it.
kind-brazier = Brazier
    .about = Lights the ground round it. A strike pushes it, and a blocked push spills it as fire.
kind-screen = Screen
    .about = Blocks light, sight and shots. A strike pushes it.
kind-charge = Charge
    .about = 3 damage in a 3x3 when its count ends. It kindles beacons, breaks cracked walls and sets off other charges.
kind-flare = Flare
    .about = Lights the ground round it until its count ends.
kind-clacker = Clacker
    .about = When its count ends, it draws creatures within 6 steps.
kind-tripod = Tripod
    .about = If it holds your own lantern, step onto it to take that up.

## Tools, relics and upgrades

item-flare = Flare
    .about = Throw a radius-2 light that lasts 8 turns.
item-smoke = Smoke pot
    .about = A 3x3 cloud that blocks sight and light for 5 turns.
item-hook = Hook
    .about = Pull the first creature or object on a line next to you.
item-clacker = Clacker
    .about = In 2 turns, it draws creatures within 6 steps to a tile.
item-pole = Pole
    .about = Jump 2 or 3 tiles in a line, over creatures, pits and bars.
item-flash = Flash powder
    .about = Lit creatures within 3 lose their marks, and their next turn too.
item-pitch = Pitch flask
    .about = Lay 5 tiles of pitch in a cross. It burns even on water.
item-bellows = Bellows
    .about = Push all in a range-2 cone one tile, and put out its braziers.
item-tripod = Tripod
    .about = Set the lantern down, open, until you step onto it again.
item-plunger = Plunger
    .about = Set off every charge in sight now, the enemy's too.
item-bullseye = Bullseye glass
    .about = The lantern is a range-5 beam that leaves you dark. It turns to the nearest attacking blade.
item-heel = Ember heel
    .about = Shut the lantern and step: the tiles round the one you left glow for 2 turns, and creatures there reel.
item-glass = Burning glass
    .about = Your strike on a lit creature sets its landing tile alight.
item-cloak = Black cloak
    .about = In the dark, alert creatures perceive you within 2, not 3.
item-buckler = Mirror buckler
    .about = Wait while lit to return the first shot. Once between goals.
item-shoulder = Iron shoulder
    .about = Pushes go 2 tiles, and a blocked push deals 1 to the blocker.
item-knife = Dancer's knife
    .about = Stepping between two tiles beside a lit creature deals it 1.
item-purse = Thief's purse
    .about = Opening a chest gives you its second item. Then you choose as usual.
item-apron = Sapper's apron
    .about = Blasts push you 2 instead of hurting.
item-crown = Moth crown
    .about = Moths ignore your lantern, and each goal releases one at your foes.
item-slippers = Felt slippers
    .about = Your steps and strikes make no noise, and hunters can lose you. In the dark, you pass unnoticed.
item-gauntlet = Spiked gauntlet
    .about = No shield stops your strike, and a blocked push makes its victim reel. Bosses do not reel.
item-garrotte = Garrotte
    .about = A strike is an ambush, for 3, if its victim lost its last turn: by reeling, by noticing you or by climbing out.
item-salamander = Salamander skin
    .about = Fire does not hurt you, and deals 2 to creatures.
item-tinderbox = Tinderbox
    .about = A beacon, great lamp or shrine takes one action, not two, and calls one hunter fewer.
item-horn = Powder horn
    .about = Each goal gives you a charge, if you have under 3.
item-wick = Wide wick
    .about = Your lantern, and every light that you throw or set down, reaches 1 farther.
item-flask = Pilgrim's flask
    .about = Each stair heals 1 more.
item-mail = Bright mail
    .about = An attack that hits you while you are lit does nothing. Once between goals.
item-mask = Soot mask
    .about = Shots follow you only from within range 3.
item-candle = Corpse candle
    .about = When a creature dies, the tiles round it but yours glow for 2 turns, and creatures there reel.
item-cape = Duellist's cape
    .about = A lit blade that misses reels, and loses its next turn. Bosses do not reel.
item-caltrops = Caltrops
    .about = Hunters climb out with 1 less health, but never none.
item-stiletto = Stiletto
    .about = Your strike deals 1 more if its victim is lit and you are not.
item-mirror = Mirror
    .about = Stand a mirror within 5, for 16 turns. It stops shots, and spreads your beam.
item-flare-plus = Star shell
    .about = Upgrades the flare: it reaches 1 farther, and lasts 16 turns.
item-smoke-plus = Choking smoke
    .about = Upgrades the smoke pot: creatures in its 3x3 cloud also reel, and lose their turn.
item-hook-plus = Barbed hook
    .about = Upgrades the hook: the creature that it pulls also takes 1, and loses its turn.
item-clacker-plus = Thunder clacker
    .about = Upgrades the clacker: creatures within 2 tiles of where it lands lose their turn.
item-pole-plus = Iron-shod pole
    .about = Upgrades the pole: creatures beside either end of the jump lose their turn.
item-flash-plus = White flash
    .about = Upgrades flash powder: creatures within 3 lose their turn even in the dark.
item-pitch-plus = Burning pitch
    .about = Upgrades the pitch flask: its cross of 5 tiles lands alight.
item-bellows-plus = Forge bellows
    .about = Upgrades the bellows: they push all in their cone 3 tiles.
item-tripod-plus = Spare lamp
    .about = Upgrades the tripod: it holds a lamp of its own for 16 turns, and you keep yours.
item-plunger-plus = Brass plunger
    .about = Upgrades the plunger: setting off the charges in sight also gives you one.
item-mirror-plus = Steel mirror
    .about = Upgrades the mirror: it also sends shots back at the shooter.
item-vessel = Stout heart
    .about = One more heart, for the rest of the run.
item-heart = Rest
    .about = Regain 2 hearts.

## The ground

ground-floor = Floor
ground-wall = Wall
    .about = Blocks light, sight and shots.
ground-prop = Stores
    .about = They are in the way.
ground-sign = Sign
    .about = Scratched by a thief before you: “Blades follow you while they are unlit. Shots follow you while you are lit. Do not linger. The black water comes.”
ground-cracked = Cracked wall
    .about = A blast or a Ram breaks it.
ground-door = Door
    .about = Blocks light until you or a human walks through. It burns.
ground-bars = Bars
    .about = Stop bodies, but not light or shots.
ground-straw = Straw
    .about = Fire spreads through it.
ground-shallows = Shallows
    .about = Your steps splash, noise 3. Drowns fuses and fire.
ground-moss = Glow moss
    .about = Any step on it lights radius 1 for 3 turns.
ground-pit = Pit
    .about = Kills what is pushed in, unless it flies.
ground-glass = Glass
    .about = Stops bodies and shots, but not light.
ground-shards = Shards
    .about = Your steps crunch, noise 3.
ground-mirror = Mirror
    .about = Turns a Lens's beam. A strike flips it.
ground-entrance = Drain
    .about = The tide starts here.
ground-stair = Stair
    .about = The way out, once the boss has fallen.
ground-grate = Grate
    .about = A hunter climbs out when its alarm is raised or its master calls, and always knows where you are.
ground-arena-beacon = Beacon
    .about = Kindling it recharges your tools, and gives a charge if you have under 3.
ground-pitch = Pitch
    .about = Fire spreads through it.
ground-gas = Gas
    .about = Any flame in it, even your lantern, starts a 1-turn fuse. Vents refill it every 8 turns.
ground-fire = Fire
    .about = 1 damage to whoever ends a turn in it.
ground-smoke = Smoke
    .about = Blocks sight and light.
ground-tide = The tide
    .about = Ending a turn in it costs a heart. It spreads every 2 turns.

## Actions

action-north = North
action-north-east = North-east
action-east = East
action-south-east = South-east
action-south = South
action-south-west = South-west
action-west = West
action-north-west = North-west
action-wait = Wait a turn
action-shutter = Lantern, beam or throw
action-tool-1 = First tool
action-tool-2 = Second tool
action-tool-3 = Third tool
action-charge = Place a charge
action-travel = Travel to the objective
action-confirm = Confirm
action-cancel = Cancel
action-menu = Menu
action-log = Message log
action-rewind = Rewind a turn
action-preview = Preview, while held
action-next = Examine the next thing
action-look-up = Cursor up
action-look-down = Cursor down
action-look-left = Cursor left
action-look-right = Cursor right
action-point-up = Point up
action-point-down = Point down
action-point-left = Point left
action-point-right = Point right
action-scaling = Whole or fitted pixels
action-inspector = Inspector
action-fullscreen = Fullscreen
action-whole-floor = Whole floor or close view
action-click = Click on the board

## Buttons. Letters, digits, signs and F keys bear what the keyboard prints on them.

button-ArrowUp = Up
button-ArrowDown = Down
button-ArrowLeft = Left
button-ArrowRight = Right
button-Escape = Esc
button-Enter = Enter
button-Space = Space
button-Tab = Tab
button-Backspace = Bksp
button-Insert = Insert
button-Delete = Delete
button-Home = Home
button-End = End
button-PageUp = Page Up
button-PageDown = Page Down
button-ShiftLeft = Shift
button-ShiftRight = Right Shift
button-ControlLeft = Ctrl
button-ControlRight = Right Ctrl
button-AltLeft = Alt
button-AltRight = Right Alt
button-SuperLeft = Super
button-SuperRight = Right Super
button-CapsLock = Caps Lock
button-NumLock = Num Lock
button-ScrollLock = Scroll Lock
button-PrintScreen = Print Screen
button-Pause = Pause
button-ContextMenu = Menu key
button-IntlBackslash = Extra key
button-Numpad0 = Num 0
button-Numpad1 = Num 1
button-Numpad2 = Num 2
button-Numpad3 = Num 3
button-Numpad4 = Num 4
button-Numpad5 = Num 5
button-Numpad6 = Num 6
button-Numpad7 = Num 7
button-Numpad8 = Num 8
button-Numpad9 = Num 9
button-NumpadAdd = Num +
button-NumpadSubtract = Num -
button-NumpadMultiply = Num *
button-NumpadDivide = Num /
button-NumpadDecimal = Num .
button-NumpadEnter = Num Enter
button-MouseLeft = Click
button-MouseRight = Right click
button-MouseMiddle = Middle click
button-MouseBack = Mouse back
button-MouseForward = Mouse forward
button-PadSouth = A
button-PadEast = B
button-PadWest = X
button-PadNorth = Y
button-PadUp = D-pad up
button-PadDown = D-pad down
button-PadLeft = D-pad left
button-PadRight = D-pad right
button-PadLeftBumper = LB
button-PadRightBumper = RB
button-PadLeftTrigger = LT
button-PadRightTrigger = RT
button-PadSelect = Select
button-PadStart = Start
button-PadLeftStick = L3
button-PadRightStick = R3
button-PadLeftStickUp = Left stick up
button-PadLeftStickDown = Left stick down
button-PadLeftStickLeft = Left stick left
button-PadLeftStickRight = Left stick right
button-PadRightStickUp = Right stick up
button-PadRightStickDown = Right stick down
button-PadRightStickLeft = Right stick left
button-PadRightStickRight = Right stick right
