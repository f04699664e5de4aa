//! Sound through ALSA and a private PulseAudio, whose output is recorded.
//!
//! ALSA reads the environment, so each test runs itself again in a process of its own. The tests
//! wait for what they expect, and measure time only in samples played.

use std::io::Read;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use sprightly::prelude::*;
use sprightly::{Audio, Playing};

use crate::support::ms;

/// Set in the second process, to its temporary folder.
const FOLDER: &str = "SPRIGHTLY_TEST_SOUND_FOLDER";
/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(90);
const SINK: &str = "module-null-sink sink_name=out rate=48000 format=float32le norewinds=1";
const MUSIC_SECONDS: f32 = 400.0;

/// As on Debian, PulseAudio is the default if it answers when this is read. No real card is named.
const ALSA_CONFIG: &str = r#"
hook_func.if_running {
    lib "libasound_module_conf_pulse.so"
    func "conf_pulse_hook_load_if_running"
}
@hooks [ { func if_running files [ "FOLDER/pulse.conf" ] errors false } ]
"#;

static LOG: Mutex<Vec<(log::Level, String)>> = Mutex::new(Vec::new());

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        LOG.lock().unwrap().push((record.level(), record.args().to_string()));
    }

    fn flush(&self) {}
}

fn warnings() -> usize {
    LOG.lock().unwrap().iter().filter(|(level, _)| *level <= log::Level::Warn).count()
}

fn failed_tries() -> usize {
    LOG.lock().unwrap().iter().filter(|(_, line)| line.contains("no sound")).count()
}

/// Runs the calling test's `body` in a new process, which must print nothing to stderr.
fn in_own_process(body: impl FnOnce()) {
    if env::var_os(FOLDER).is_some() {
        log::set_logger(&Logger).unwrap();
        log::set_max_level(log::LevelFilter::Debug);
        return body();
    }
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path().to_str().unwrap();
    fs::write(format!("{folder}/alsa.conf"), ALSA_CONFIG.replace("FOLDER", folder)).unwrap();
    fs::write(format!("{folder}/pulse.conf"), "pcm.!default { type pulse }").unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .args([thread::current().name().unwrap(), "--exact", "--nocapture"])
        .env_clear()
        .env("PATH", env::var_os("PATH").unwrap())
        .envs([FOLDER, "HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder)))
        .env("ALSA_CONFIG_PATH", format!("{folder}/alsa.conf"))
        .env("PULSE_SERVER", format!("unix:{folder}/socket"))
        .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
        .output()
        .unwrap();
    let [out, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(out.contains(" 1 passed") && errors.is_empty(), "{out}{errors}");
}

#[track_caller]
fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "gave up, with the log {:?}", LOG.lock().unwrap());
        thread::sleep(ms(20));
    }
}

/// Dropping this kills it.
struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Self {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        Self(child.unwrap_or_else(|cause| panic!("{command:?}: {cause}; run ./dev setup")))
    }

    fn signal(&self, signal: &str) {
        let status = Command::new("kill").args([signal, &self.0.id().to_string()]).status();
        assert!(status.unwrap().success());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn start_server() -> Process {
    let socket = PathBuf::from(env::var_os(FOLDER).unwrap()).join("socket");
    let protocol =
        format!("module-native-protocol-unix auth-anonymous=1 socket='{}'", socket.display());
    let mut server = Process::start(
        Command::new("pulseaudio")
            .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"])
            .args(["--disable-shm", "--realtime=no", "--high-priority=no"])
            .args(["-L", SINK, "-L", &protocol]),
    );
    wait_until(|| {
        assert_eq!(server.0.try_wait().unwrap(), None, "PulseAudio ended");
        pactl("info").is_some()
    });
    server
}

fn pactl(words: &str) -> Option<String> {
    let output = Command::new("pactl").args(words.split(' ')).output();
    let output = output.expect("pactl is missing; run ./dev setup");
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Records the server until its right channel holds `level`, and returns the left channel then.
#[track_caller]
fn hear(level: f32) -> f32 {
    let format = ["--format=float32le", "--rate=48000", "--channels=2", "--latency-msec=50"];
    let mut recorder = Process::start(Command::new("parec").arg("-dout.monitor").args(format));
    let (mut recording, start) = (recorder.0.stdout.take().unwrap(), Instant::now());
    let mut frames = [[0.0_f32; 2]; 256];
    loop {
        recording.read_exact(bytemuck::cast_slice_mut(&mut frames)).unwrap();
        if frames.iter().all(|[_, right]| (right - level).abs() < 0.001) {
            return frames[0][0];
        }
        assert!(start.elapsed() < PATIENCE, "heard {:?} and not {level}", frames[0]);
    }
}

/// Panning to one side raises it by this much.
const PAN_GAIN: f32 = std::f32::consts::SQRT_2;

/// A steady level on the right.
fn steady(level: f32, seconds: usize) -> Sound {
    Sound::from_samples(1000, vec![level / PAN_GAIN; 1000 * seconds]).pan(1.0)
}

/// Plays music on the left, whose level tells its position, and a loop at 0.2 on the right.
fn start_sounds(audio: &mut Audio) -> Playing {
    let ramp = (0..40_000).map(|at| at as f32 / 40_000.0 / PAN_GAIN);
    audio.set_volume(SoundGroup::MUSIC, 0.5, ms(0));
    audio.set_volume(SoundGroup::EFFECTS, 0.5, ms(0));
    audio.play_music(&Sound::from_samples(100, ramp).pan(-1.0), ms(0));
    audio.play(&steady(0.4, 1).looping())
}

fn music_position(left: f32) -> f32 {
    left / 0.5 * MUSIC_SECONDS
}

/// Lets the mixer's own time pass.
fn play_to_its_end(audio: &mut Audio, seconds: usize) {
    let playing = audio.play(&steady(0.1, seconds));
    wait_until(|| !playing.is_playing());
}

fn has_thread(prefix: &str) -> bool {
    let name = |task: fs::DirEntry| fs::read_to_string(task.path().join("comm")).ok();
    let tasks = fs::read_dir("/proc/self/task").unwrap();
    tasks.flatten().filter_map(name).any(|name| name.starts_with(prefix))
}

#[test]
fn sound_comes_back_in_its_place_after_the_server_restarts() {
    in_own_process(|| {
        let (server, mut audio, start) = (start_server(), Audio::new(), Instant::now());
        let mut hum = start_sounds(&mut audio);
        let before = music_position(hear(0.2));
        assert!(has_thread("cpal"));
        drop(server);
        // cpal's thread spins for as long as a failed stream is kept.
        wait_until(|| warnings() == 1 && !has_thread("cpal"));
        audio.set_volume(SoundGroup::EFFECTS, 0.25, ms(100));
        play_to_its_end(&mut audio, 3);
        let _server = start_server();
        let after = music_position(hear(0.1));
        assert!(after > before + 3.0, "{before} and then {after}");
        assert!(after < start.elapsed().as_secs_f32() + 1.0, "it ran ahead, to {after}");
        assert!(hum.is_playing());
        hum.stop(ms(0));
        wait_until(|| !hum.is_playing());
        audio.play(&steady(1.0, 1).looping());
        hear(0.25);
    });
}

#[test]
fn sound_comes_back_after_the_only_device_is_unplugged() {
    in_own_process(|| {
        let (_server, mut audio) = (start_server(), Audio::new());
        start_sounds(&mut audio);
        hear(0.2);
        pactl("unload-module module-null-sink").unwrap();
        wait_until(|| failed_tries() >= 2);
        pactl(&format!("load-module {SINK}")).unwrap();
        hear(0.2);
        drop(audio);
        wait_until(|| !has_thread("cpal") && !has_thread("sound "));
    });
}

#[test]
fn a_server_that_starts_late_is_used_after_one_warning() {
    in_own_process(|| {
        let (mut audio, start) = (Audio::new(), Instant::now());
        start_sounds(&mut audio);
        play_to_its_end(&mut audio, 2);
        wait_until(|| failed_tries() >= 3);
        assert!(failed_tries() as u64 <= 4 + start.elapsed().as_secs(), "it tries without a pause");
        let _server = start_server();
        assert!(music_position(hear(0.2)) > 2.0);
        assert_eq!(warnings(), 1);
    });
}

#[test]
fn a_server_that_hangs_holds_up_neither_the_game_nor_its_sounds() {
    in_own_process(|| {
        let (server, mut audio) = (start_server(), Audio::new());
        server.signal("-STOP");
        start_sounds(&mut audio);
        play_to_its_end(&mut audio, 1);
        // PulseAudio's client gives up only after half a minute, so the first try is still waiting.
        assert_eq!(failed_tries(), 0);
        server.signal("-CONT");
        hear(0.2);
    });
}

#[test]
fn a_device_that_stops_asking_for_samples_is_opened_again() {
    in_own_process(|| {
        let (_server, mut audio) = (start_server(), Audio::new());
        start_sounds(&mut audio);
        hear(0.2);
        pactl("suspend-sink out 1").unwrap();
        play_to_its_end(&mut audio, 1);
        wait_until(|| warnings() == 1);
        pactl("suspend-sink out 0").unwrap();
        hear(0.2);
    });
}

#[test]
fn a_gap_makes_the_buffer_longer() {
    in_own_process(|| {
        let (_server, mut audio) = (start_server(), Audio::new());
        start_sounds(&mut audio);
        hear(0.2);
        let own_id = std::process::id();
        let freeze = format!("kill -STOP {own_id}; sleep 0.3; kill -CONT {own_id}");
        // The buffer's fill rises and falls, and the short one holds 40 ms.
        let is_long = || {
            let report = pactl("list sink-inputs").unwrap();
            let Some((_, rest)) = report.split_once("Buffer Latency: ") else { return false };
            rest.split(' ').next().unwrap().parse::<u32>().unwrap() > 55_000
        };
        wait_until(|| {
            assert!(Command::new("sh").args(["-c", &freeze]).status().unwrap().success());
            (0..20).any(|_| is_long())
        });
        hear(0.2);
        assert_eq!(warnings(), 0);
    });
}
