use std::fs;

use sprightly::{Button, Key, MouseButton, PadButton};

use super::*;
use crate::rules::Direction;

const FIXTURE: &str = include_str!("format-1.toml");

fn opened(bytes: &[u8]) -> (tempfile::TempDir, SettingsFile) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE_NAME), bytes).unwrap();
    let file = SettingsFile::open(Some(folder.path()));
    (folder, file)
}

fn saved(folder: &tempfile::TempDir, file: &mut SettingsFile) -> String {
    file.save();
    fs::read_to_string(folder.path().join(FILE_NAME)).unwrap()
}

/// Every later version must pass this with the fixture unchanged.
#[test]
fn the_first_format_opens_whole_however_an_editor_saved_it() {
    let mut bindings = default_bindings();
    bindings.set(Action::Go(Direction::NorthEast), [Key::U]);
    bindings.set(Action::Slot(0), [Button::from(MouseButton::Middle), PadButton::West.into()]);
    bindings.set(
        Action::Shutter,
        [Button::from(Key::Space), Key::Numpad0.into(), MouseButton::Right.into()],
    );
    bindings.set(Action::Log, [] as [Button; 0]);
    let expected = Settings {
        language: None,
        whole_floor: false,
        fullscreen: true,
        scales_to_fit: true,
        text_size: 130,
        effects_volume: 40,
        music_volume: 0,
        animation_speed: 200,
        shake: 50,
        flicker: false,
        color_blind: true,
        assist: true,
        bindings,
    };
    let windows = format!("\u{feff}{}", FIXTURE.to_uppercase().replace('\n', "\r\n"));
    let pasted =
        FIXTURE.replace(" =", "\u{a0}=").replace("\"fit\"", "“fit”").replace("130", "130.0");
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big_endian = windows.trim_end().encode_utf16().flat_map(u16::to_be_bytes);
    let with_stray_byte = big_endian.chain([b'\n']).collect();
    let texts = [FIXTURE.to_owned(), windows, pasted.replace('\n', "\r")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([wide, with_stray_byte]) {
        let (_, file) = opened(&bytes);
        assert_eq!((file.settings.clone(), file.warnings.clone()), (expected.clone(), Vec::new()));
    }
}

#[test]
fn a_change_keeps_the_rest_of_the_file() {
    let (folder, mut file) = opened(b"# Mine\r\nScaling = \"Fit\" # large\r\n[later]\r\nshake = 1");
    (file.settings.scales_to_fit, file.settings.shake) = (false, 20);
    let expected =
        "# Mine\r\nScaling = \"whole\" # large\r\nshake = 20\r\n[later]\r\nshake = 1\r\n";
    assert_eq!(saved(&folder, &mut file), expected);
}

#[test]
fn a_file_in_capitals_can_be_changed_and_keeps_its_keys_and_comments() {
    let (folder, mut file) = opened(b"ASSIST = TRUE # Keep\nCOLOUR-BLIND = True\nSHAKE = 5\n");
    file.settings.color_blind = false;
    assert_eq!(
        saved(&folder, &mut file),
        "ASSIST = true # Keep\nCOLOUR-BLIND = false\nSHAKE = 5\n"
    );
}

#[test]
fn a_new_file_starts_with_its_header_and_lists_no_default_binding() {
    let (folder, mut file) = opened(b"");
    file.settings.shake = 0;
    let text = saved(&folder, &mut file);
    assert!(text.starts_with("# Lampthief's") && text.lines().count() == 13, "{text}");
}

#[test]
fn what_is_saved_is_read_back() {
    let (folder, mut file) = opened(b"");
    file.settings = opened(FIXTURE.as_bytes()).1.settings.clone();
    rebind(&mut file.settings.bindings, Action::Wait, Key::W.into());
    assert_eq!(opened(saved(&folder, &mut file).as_bytes()).1.settings, file.settings);
}

#[test]
fn a_bad_value_names_its_line_and_costs_only_itself_and_the_file_is_left_alone() {
    for bad in [
        "shake = 101",
        "shake = 'lots'",
        "scaling = fit",
        "shake =",
        "bind_wait = ['Spade']",
        "flicker",
    ] {
        let text = format!("assist = true\n{bad}\ntext_size = 120\n");
        let (folder, mut file) = opened(text.as_bytes());
        assert_eq!(
            file.settings,
            Settings { assist: true, text_size: 120, ..Settings::default() },
            "{bad}"
        );
        file.settings.fullscreen = true;
        assert_eq!(saved(&folder, &mut file), text);
        let names_line = |warning: &String| warning.contains("settings.toml: line 2: ");
        assert!(
            file.warnings.len() == 2 && file.warnings.iter().all(names_line),
            "{:?}",
            file.warnings
        );
    }
}

#[test]
fn every_action_has_a_name_and_no_button_has_two_actions() {
    let (bindings, strings) = (default_bindings(), strings());
    for (action, id, _) in ACTIONS {
        assert!(!strings.action(id).is_empty(), "{id}");
        assert!(
            bindings.buttons(action).iter().all(|&button| bindings.action(button) == Some(action))
        );
    }
}

#[test]
fn a_change_that_could_not_be_saved_is_written_with_the_next() {
    let (folder, mut file) = opened(b"shake = lots");
    file.settings.music_volume = 10;
    assert_eq!(saved(&folder, &mut file), "shake = lots");
    fs::write(folder.path().join(FILE_NAME), "shake = 50\n").unwrap();
    file.settings.assist = true;
    assert_eq!(saved(&folder, &mut file), "shake = 50\nmusic_volume = 10\nassist = true\n");
}

#[test]
fn a_change_that_could_not_be_saved_is_written_when_the_game_closes() {
    let (folder, mut file) = opened(b"shake = lots");
    file.settings.music_volume = 10;
    assert_eq!(saved(&folder, &mut file), "shake = lots");
    let path = folder.path().join(FILE_NAME);
    fs::write(&path, "shake = 50\n").unwrap();
    drop(file);
    assert_eq!(fs::read_to_string(path).unwrap(), "shake = 50\nmusic_volume = 10\n");
}

#[test]
fn an_enormous_or_deep_file_gives_the_defaults_on_a_small_stack() {
    for (start, level, count, cause) in [
        ("a = ", "[", 100_000, "larger than 64 KiB"),
        ("a = ", "[", 60_000, "line 1"),
        ("a = ", "{a=", 20_000, "line 1"),
        ("a", ".a", 30_000, "line 1"),
    ] {
        let text = format!("{start}{} = 1", level.repeat(count));
        let small = std::thread::Builder::new().stack_size(1 << 20);
        let file = small.spawn(move || opened(text.as_bytes()).1).unwrap().join().unwrap();
        assert_eq!(file.settings, Settings::default());
        assert!(
            file.warnings[0].contains(&format!("{FILE_NAME}: "))
                && file.warnings[0].contains(cause)
        );
    }
}

#[test]
fn a_line_that_sets_nothing_is_named_and_kept_and_does_not_stop_saving() {
    for (lines, message) in [
        ("volume = 5", "volume is not a setting"),
        ("bind_jump = ['J']", "bind_jump is not a setting"),
        ("settings.shake = 5", "settings is not a setting"),
        ("settings = { shake = 5 }", "settings is not a setting"),
        ("[settings]\nshake = 5", "the settings under [settings] are ignored"),
        ("[[ Video ]]\nshake = 5", "the settings under [[ video ]] are ignored"),
        ("[game.video]\nshake = 5", "the settings under [game.video] are ignored"),
        ("text-size = 120", "text-size is set twice"),
        ("text_size = 130 # again", "text_size is set twice"),
        ("'TEXT_SIZE' = [\n1,\n]", "text_size is set twice"),
        ("'text_size' = [\n1,\n]", "text_size is set twice"),
    ] {
        let (folder, mut file) = opened(format!("text_size = 120\n{lines}\n").as_bytes());
        assert_eq!(file.settings, Settings { text_size: 120, ..Settings::default() }, "{lines}");
        file.settings.assist = true;
        let text = saved(&folder, &mut file);
        assert!(text.contains(lines) && opened(text.as_bytes()).1.settings.assist, "{text}");
        let [warning] = &file.warnings[..] else { panic!("{lines}: {:?}", file.warnings) };
        assert!(warning.starts_with(&format!("settings.toml: line 2: {message}")), "{warning}");
    }
}

#[test]
fn a_file_of_unknown_keys_gives_few_warnings() {
    let text = String::from_iter((0..2000).map(|number| format!("key_{number} = 1\n")));
    assert_eq!(opened(text.as_bytes()).1.warnings.len(), 20);
}

#[test]
#[cfg(unix)]
fn a_linked_file_is_changed_and_the_link_stays() {
    let (dotfiles, _) = opened(b"shake = 5\n");
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join(FILE_NAME);
    std::os::unix::fs::symlink(dotfiles.path().join(FILE_NAME), &link).unwrap();
    let mut file = SettingsFile::open(Some(folder.path()));
    file.settings.scales_to_fit = true;
    assert_eq!(saved(&dotfiles, &mut file), "shake = 5\nscaling = \"fit\"\n");
    assert!(link.is_symlink());
}

#[test]
fn removing_a_heading_as_advised_leaves_a_file_that_works() {
    let (folder, mut file) = opened(b"[settings]\nmusic_volume = 10\nshake = 5\n");
    file.settings.music_volume = 70;
    let text = saved(&folder, &mut file).replace("[settings]\n", "");
    let (folder, mut file) = opened(text.as_bytes());
    assert_eq!((file.settings.music_volume, file.settings.shake), (70, 5));
    file.settings.music_volume = 60;
    assert_eq!(saved(&folder, &mut file), "music_volume = 60\nmusic_volume = 10\nshake = 5\n");
    let advice = "settings.toml: line 2: music_volume is set twice. Remove one of the lines.";
    assert_eq!(file.warnings, [advice]);
}

#[test]
fn a_file_pasted_twice_opens_whole_and_can_be_saved() {
    let (folder, mut file) = opened(FIXTURE.repeat(2).as_bytes());
    assert_eq!(file.settings, opened(FIXTURE.as_bytes()).1.settings);
    file.settings.shake = 25;
    let text = saved(&folder, &mut file);
    assert!(text.ends_with(FIXTURE) && opened(text.as_bytes()).1.settings.shake == 25, "{text}");
}

#[test]
fn a_warning_says_that_defaults_are_in_use_only_if_they_are() {
    let (_, file) = opened(b"shake = 5\nshake = lots\n");
    assert!(file.settings.shake == 5 && !file.warnings.concat().contains("default"));
    assert!(opened(&[b'#'; MAX_BYTES + 1]).1.warnings[0].contains("The defaults are in use"));
}
