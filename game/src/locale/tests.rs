use std::collections::BTreeSet;
use std::fs;

use lampthief_assets::{CJK_FONTS, ENGLISH, TRANSLATIONS};

use super::catalog::Catalog;
use super::check::{Reference, check, definitions, english};
use super::sections::declared;
use super::strings::TABLES;
use super::*;
use crate::content;
use crate::rules::{Item, Kind, MAX_DIFFICULTY, Objective, Random, Thief};

const GERMAN: &str = "# Ein Versuch\nlanguage-name = Deutsch\nmenu-back = Zurück\n\
    record-turns =\n    { $count ->\n        [one] 1 Zug\n       *[other] { $count } Züge\n    }\n\
    menu-quit = Beenden\n";

/// Returns those of the characters that the regular or the bold fonts cannot draw.
pub fn missing_glyphs(characters: impl Iterator<Item = char>) -> BTreeSet<char> {
    let face = |bytes| ttf_parser::Face::parse(bytes, 0).unwrap();
    let weights = [[notosans::REGULAR_TTF, CJK_FONTS[0]], [notosans::BOLD_TTF, CJK_FONTS[1]]];
    let weights = weights.map(|fonts| fonts.map(face));
    let is_drawn =
        |letter| weights.iter().all(|it| it.iter().any(|face| face.glyph_index(letter).is_some()));
    characters.filter(|&letter| letter != '\n' && !is_drawn(letter)).collect()
}

fn with_file(name: &str, bytes: impl AsRef<[u8]>) -> Languages {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    Languages::find(Some(folder.path()), [].into_iter())
}

#[test]
fn the_english_has_just_the_messages_and_variables_that_the_code_uses() {
    let variables =
        |id: &str| {
            let all = english()[id].references.iter();
            BTreeSet::from_iter(all.filter_map(|it| {
                if let Reference::Variable(name) = it { Some(*name) } else { None }
            }))
        };
    let mut unused = BTreeSet::from_iter(english().keys().copied());
    for (id, declared) in declared() {
        assert!(unused.remove(&*id), "{id}");
        assert_eq!(variables(&id), BTreeSet::from_iter(declared), "{id}");
    }
    unused.retain(|id| !TABLES.contains(&id.split('-').next().unwrap()));
    assert_eq!(Vec::from_iter(unused), ["language-name", "title"]);
}

#[test]
fn everything_in_the_content_has_a_name() {
    let (strings, content) = (strings(), content::builtin());
    let mut names = Vec::from_iter(content.templates.keys().map(|&kind| strings.kind(kind)));
    names.extend(Item::all().map(|it| strings.item(it)));
    names.extend(content.twists.keys().map(|id| strings.twist(id)));
    names.extend(content::feats().iter().map(|it| strings.feat(&it.id)));
    names.extend(Thief::ALL.map(|it| strings.thief(it)));
    names.extend(Objective::ALL.map(|it| strings.objective(it)));
    names.extend((0..=MAX_DIFFICULTY).map(|it| strings.difficulty(it)).chain(strings.help()));
    assert!(names.iter().all(|entry| !entry.name.is_empty()));
    assert!(content.biomes.iter().all(|biome| !strings.biome(biome).is_empty()));
}

#[test]
fn each_built_in_language_is_whole_and_has_no_mistake_or_missing_glyph() {
    assert_eq!(missing_glyphs("a日한".chars()), ['한'].into());
    for file in TRANSLATIONS.map(|(_, file)| file).into_iter().chain([ENGLISH]) {
        assert_eq!(check(file.text).unwrap().mistakes, [], "{}", file.name);
        let all = definitions(file.text).0;
        for (id, original) in english() {
            let own =
                all.iter().find(|it| it.id == *id).unwrap_or_else(|| panic!("{}: {id}", file.name));
            assert!(
                original.attributes.iter().all(|it| own.attributes.contains(it)),
                "{}: {id}",
                file.name
            );
        }
        let missing = missing_glyphs(file.text.chars().filter(|&it| it != '\r'));
        assert!(missing.is_empty(), "{} needs {missing:?}; run `./dev fonts`", file.name);
    }
}

#[test]
fn plurals_and_genders_follow_the_language() {
    let languages = Languages::default();
    let [en, es, ja] = ["en", "es", "ja"].map(|code| languages.choose(Some(code)).strings());
    assert_eq!([1_u8, 2].map(|it| en.records.turns(it)), ["1 turn", "2 turns"]);
    assert_eq!([1_u8, 2].map(|it| es.records.turns(it)), ["1 turno", "2 turnos"]);
    assert_eq!(ja.records.turns(1_u8), "1ターン");
    let misses = ["hound", "moth"].map(|id| es.events.misses(es.kind(Kind::new(id))));
    assert_eq!(misses, ["El Mastín falla.", "La Polilla falla."]);
}

#[test]
fn the_first_of_the_systems_languages_that_there_is_applies_unless_one_is_chosen() {
    let spoken = |system: &[&str], chosen| {
        Languages::find(None, system.iter().map(|it| it.to_string())).choose(chosen).code.clone()
    };
    assert_eq!(spoken(&["ca-ES", "es-MX", "en"], None), "es");
    assert_eq!([spoken(&["C"], None), spoken(&[], None)], ["en", "en"]);
    assert_eq!(spoken(&["es"], Some("JA_jp")), "ja");
    assert_eq!(spoken(&["es"], Some("fr")), "es");
    assert_eq!(Languages::default().warnings(Some("fr")), ["There is no translation for \"fr\"."]);
}

#[test]
fn a_players_file_reads_the_same_however_it_is_saved_and_english_fills_its_gaps() {
    let windows = format!("\u{feff}{}", GERMAN.replace('\n', "\r\n"));
    let utf_16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for (name, bytes) in
        [("de.ftl", GERMAN.as_bytes()), ("DE.FTL", windows.as_bytes()), ("de.ftl.txt", &utf_16)]
    {
        let languages = with_file(name, bytes);
        let (language, words) =
            (languages.choose(Some("de")), languages.choose(Some("de")).strings());
        assert_eq!((&*language.name, languages.warnings(Some("de"))), ("Deutsch", vec![]));
        assert_eq!(
            [&words.menus.back, &words.records.turns(2_u8), &words.menus.help],
            ["Zurück", "2 Züge", "How to play"]
        );
    }
}

#[test]
fn a_mistake_names_its_line_and_costs_only_its_own_message() {
    for (wrong, line, cause) in [
        ("menu-back = Zurück {", 3, "Expected"),
        ("menu-back Zurück", 3, "Expected a token starting with \"=\""),
        ("menu-bak = Zurück", 3, "\"menu-bak\" is not one of the game's messages"),
        ("menu-back = Zurück\n    { $count }", 4, "\"count\" is not a value"),
        ("menu-back = { count }", 3, "A value starts with $"),
        ("menu-back = { KEY(\"jump\") }", 3, "\"jump\" is not an action"),
        ("menu-back = { NUMBER(1) }", 3, "must be KEY"),
        ("menu-back = { -zurück }", 3, "Expected"),
        ("menu-back = { -back }", 3, "\"back\" is not in this file"),
        ("menu-back = { menu-back }", 3, "refers to itself"),
        ("menu-back = Zurück\n    .abuot = Ja", 4, "\"abuot\" is not an attribute"),
        ("menu-back = Zurück\nmenu-back = Retour", 4, "is given twice"),
        ("menu-back = Nach\nhinten gehen", 4, "indent a line that continues"),
        ("menu-back = Nach\nÜberall", 4, "indent a line that continues"),
        ("menu-back = Zurück\n\t.gender = neuter", 4, "not tabs"),
        ("menu-back =\n\u{a0}Zurück", 4, "ordinary spaces"),
        ("menu-back = { 1 ->\n\t[one] Eins\n   *[other] Mehr\n    }", 4, "not tabs"),
        ("menu-back = { KEY(“wait”) }", 3, "straight double quotes"),
        ("menu-back = { key(\"wait\") }", 3, "in capitals"),
        ("menu-back = Zurück\n menu-help = Hilfe", 4, "must not be indented"),
    ] {
        let languages = with_file("de.ftl", GERMAN.replace("menu-back = Zurück", wrong));
        let (warnings, words) =
            (languages.warnings(Some("de")), languages.choose(Some("de")).strings());
        let is_told = warnings[0].starts_with(&format!("de.ftl: line {line}: "))
            && warnings[0].contains(cause);
        assert!(is_told && warnings.len() == 1, "{wrong}: {warnings:?}");
        assert_eq!([&words.menus.back, &words.menus.quit], ["Back", "Beenden"], "{wrong}");
    }
}

#[test]
fn valid_syntax_that_would_show_the_wrong_words_is_a_mistake() {
    for (right, wrong, told) in [
        ("[one]", "[oen]", "de.ftl: line 6: \"oen\" is not zero, one"),
        ("{ $count } Züge", "$count Züge", "de.ftl: line 7: \"count\" is a value"),
    ] {
        let languages = with_file("de.ftl", GERMAN.replace(right, wrong));
        let warnings = languages.warnings(Some("de"));
        assert!(warnings[0].starts_with(told), "{warnings:?}");
        assert_eq!(languages.choose(Some("de")).strings().records.turns(2_u8), "2 turns");
    }
    let warnings = with_file("de.ftl", "a = 1\nb = 1\nc = 1\nd = 1\n").warnings(Some("de"));
    assert_eq!(warnings[2..], ["The terminal lists 2 more mistakes."]);
}

#[test]
fn a_file_needs_a_languages_code_and_wins_over_its_copy_from_notepad() {
    let folder = tempfile::tempdir().unwrap();
    for (name, back) in [("de.ftl", "Neu"), ("de.ftl.txt", "Alt"), ("german.ftl", "Nie")] {
        fs::write(folder.path().join(name), format!("menu-back = {back}")).unwrap();
    }
    let languages = Languages::find(Some(folder.path()), [].into_iter());
    assert_eq!(languages.choose(Some("de")).strings().menus.back, "Neu");
    assert!(languages.get("german").is_none());
}

#[test]
fn a_file_that_cannot_be_read_says_why_and_leaves_the_game_in_english() {
    let latin_1 = Vec::from_iter(GERMAN.chars().map(|letter| letter as u8));
    for (bytes, cause) in [
        (latin_1, "line 3: it is not UTF-8"),
        (GERMAN.replace('\n', "\r").into(), "must end in LF"),
        (b"# Leer".into(), "no messages"),
        (br"{\rtf1 menu-quit = Beenden}".into(), "plain text"),
        (format!("\nmenu-quit = {}", "{".repeat(100_000)).into(), "line 2: over 50 brackets"),
        (vec![b' '; 2 << 20], "larger than 1 MiB"),
    ] {
        let languages = with_file("de.ftl", bytes);
        assert!(languages.warnings(Some("de"))[0].contains(cause), "{cause}");
        assert_eq!(languages.choose(Some("de")).strings().menus.quit, "Quit");
    }
}

#[test]
fn no_damage_to_a_translation_panics_or_loses_a_message() {
    let (original, mut random) =
        (Vec::from_iter(TRANSLATIONS[0].1.text.chars().take(9000)), Random::new(1, 0));
    let mut mistakes = 0;
    for _ in 0..300 {
        let mut text = original.clone();
        for _ in 0..12 {
            let (at, letter) = (
                random.below(text.len()),
                random.pick(&Vec::from_iter("{}[]*$-.=\"\\(\n\r\t é日".chars())),
            );
            drop(text.splice(at..(at + random.below(4)).min(text.len()), letter));
        }
        let text = String::from_iter(text);
        let Ok(found) = check(&text) else { continue };
        assert!(
            found.mistakes.iter().all(|(line, _)| (1..=text.lines().count() + 1).contains(line))
        );
        mistakes += found.mistakes.len();
        let catalog = Catalog::new("es", &text, found.broken);
        for (id, variables) in declared() {
            catalog.message(
                &id,
                &Vec::from_iter(variables.into_iter().map(|name| (name, 1_u8.into()))),
            );
        }
    }
    assert!(mistakes > 1000, "{mistakes}");
}
