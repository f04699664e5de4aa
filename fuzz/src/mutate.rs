//! Changes that keep a text file's syntax whole, so that they reach what lies behind its parser.

use fastrand::Rng;
use serde_json::Value;

#[rustfmt::skip]
const EXTREMES: &[&str] = &[
    "0", "1", "2", "5", "6", "13", "18", "19", "29", "30", "100", "254", "255", "-1", "0.5", "2049",
    "32768", "65535", "16777216", "2147483647", "-2147483648", "2147483649", "4294967295",
    "4294967297", "9223372036854775807", "18446744073709551615", "1e-30", "3e38", "-3e38", "1e300",
];

/// Changes `bytes[..size]` in place, and returns its new size, which is at most `most`.
pub fn mutate(bytes: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let random = &mut Rng::with_seed(seed.into());
    let changed = match random.u8(..3) {
        0 => change_number(&bytes[..size], random),
        1 => change_json(&bytes[..size], random),
        _ => None,
    };
    let Some(changed) = changed.filter(|changed| changed.len() <= most) else {
        return libfuzzer_sys::fuzzer_mutate(bytes, size, most);
    };
    bytes[..changed.len()].copy_from_slice(&changed);
    changed.len()
}

fn change_number(text: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let starts = (1..text.len()).filter(|&at| text[at].is_ascii_digit());
    let starts: Vec<_> = starts.filter(|&at| !text[at - 1].is_ascii_alphanumeric()).collect();
    let (before, rest) = text.split_at(random.choice(starts)?);
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    Some([before, random.choice(EXTREMES)?.as_bytes(), &rest[digits..]].concat())
}

/// Removes, repeats or renames a member, or puts another part of the file in its place.
fn change_json(text: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let mut root: Value = serde_json::from_slice(text).ok()?;
    let mut paths = Vec::new();
    list_paths(&root, "", &mut paths);
    let path = random.choice(&paths)?;
    // What has the same key elsewhere is likely to be of the right type.
    let key = |path: &str| path.rsplit('/').find(|it| it.parse::<u32>().is_err()).map(String::from);
    let alike: Vec<_> = paths.iter().filter(|other| key(other) == key(path)).collect();
    let other = if random.u8(..4) == 0 { random.choice(&paths)? } else { random.choice(alike)? };
    let donor = root.pointer(other)?.clone();
    match (root.pointer_mut(path)?, random.u8(..4)) {
        (Value::Bool(switch), _) => *switch ^= true,
        (Value::Array(items), 0) if !items.is_empty() => {
            items.remove(random.usize(..items.len()));
        }
        (Value::Array(items), 1) => items.push(random.choice(items.iter())?.clone()),
        (Value::Object(members), 0) => {
            members.remove(&random.choice(members.keys())?.clone());
        }
        (Value::Object(members), 1) => _ = members.insert(key(other)?, donor),
        (value, _) => *value = donor,
    }
    serde_json::to_vec(&root).ok()
}

fn list_paths(value: &Value, path: &str, paths: &mut Vec<String>) {
    let members = value.as_object().into_iter().flatten().map(|(key, it)| (key.clone(), it));
    let items = value.as_array().into_iter().flatten().zip(0..);
    for (key, inner) in members.chain(items.map(|(item, index)| (format!("{index}"), item))) {
        list_paths(inner, &format!("{path}/{key}"), paths);
    }
    // A save is mostly empty columns, which would take most of the changes.
    if value.as_array().is_none_or(|items| !items.is_empty()) {
        paths.push(path.to_owned());
    }
}
