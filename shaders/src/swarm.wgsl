// Works out each sprite of a swarm from its record and the time, and then places it as any other.
// It follows `sprite.wgsl`. The engine's `swarm/pose.rs` does the same sums on the CPU.

const SWARM_TABLE_WIDTH = 2048u;
const SWARM_MAX_PERIOD_US: f32 = 1073741824.0;
const SWARM_SERIES_BELOW: f32 = 0.3;
const SWARM_LOOP = 1u;
const SWARM_PING_PONG = 2u;

// Four texels for each sprite:
//   0: position, size
//   1: kind, style, pivot, colour
//   2: velocity, spin, the tween's length
//   3: the low words of when it was set and when it was born, their high halves, the end colour
@group(3) @binding(0) var swarm_records: texture_2d<u32>;
// Three texels for each kind of sprite:
//   0: gravity, drag, ease (8 bits) and repeat
//   1: first and last scale, the first frame's texel, the number of frames
//   2: the image or the frame that a clip ends on, the clip's period, the age at which it ends
// One for each frame of a clip: its end within the period, image, size, pivot
@group(3) @binding(1) var swarm_kinds: texture_2d<u32>;

@vertex
fn swarm_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) sprite: u32) -> Fragment {
    let instance = swarm_instance(sprite);
    return place(index, instance, region_of(instance.attributes.x), false, 0.0).fragment;
}

@vertex
fn swarm_shaded_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) sprite: u32) -> SprightlyFragment {
    return place_shaded(index, swarm_instance(sprite), false);
}

@vertex
fn swarm_averaged_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) sprite: u32) -> SprightlyFragment {
    return place_shaded(index, swarm_instance(sprite), true);
}

fn swarm_record(index: u32) -> vec4u {
    return textureLoad(swarm_records, vec2u(index % SWARM_TABLE_WIDTH, index / SWARM_TABLE_WIDTH), 0);
}

fn swarm_kind(index: u32) -> vec4u {
    return textureLoad(swarm_kinds, vec2u(index % SWARM_TABLE_WIDTH, index / SWARM_TABLE_WIDTH), 0);
}

// Times are 48-bit counts of microseconds, as a low word and a high one.
fn time_since(low: u32, high: u32) -> vec2u {
    return vec2u(view.now_us.x - low, (view.now_us.y - high - u32(view.now_us.x < low)) & 0xffffu);
}

fn as_float(time: vec2u) -> f32 {
    return f32(time.y) * 4294967296.0 + f32(time.x);
}

// Exact: the quotient is guessed low, which leaves a rest that fits one word.
fn remainder(time: vec2u, period: u32) -> u32 {
    let quotient = u32(as_float(time) / f32(period) * 0.999998);
    return (time.x - quotient * period) % period;
}

// How far a velocity of 1 and an acceleration of 1 have moved a sprite.
fn travel(seconds: f32, drag: f32) -> vec2f {
    let x = drag * seconds;
    let series = seconds * seconds * (0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x / 720.0))));
    let coasted = (1.0 - exp(-x)) / max(drag, 1e-20);
    let exact = vec2f(coasted, (seconds - coasted) / max(drag, 1e-20));
    return select(exact, vec2f(seconds - drag * series, series), x < SWARM_SERIES_BELOW);
}

// The angle to add to a style, with its lower bits clear.
fn spun(spin: u32, time: vec2u) -> u32 {
    let whole = (time.y << 12u) | (time.x >> 20u);
    let part = i32(f32(bitcast<i32>(spin)) * (f32(time.x & 0xfffffu) / 1048576.0));
    return ((spin * whole + bitcast<u32>(part) + 8u) >> 4u) << ANGLE_SHIFT;
}

fn progress(age: vec2u, length_us: f32, repeat: u32) -> f32 {
    let period = u32(clamp(length_us, 1.0, SWARM_MAX_PERIOD_US / 2.0));
    let within = remainder(age, select(period, 2u * period, repeat == SWARM_PING_PONG));
    let repeated = f32(min(within, 2u * period - within)) / f32(period);
    let once = select(as_float(age) / length_us, 1.0, as_float(age) >= length_us);
    return select(once, repeated, repeat >= SWARM_LOOP);
}

// The curves of the engine's `Ease`, in its order.
fn eased(done: f32, ease: u32) -> f32 {
    let left = 1.0 - done;
    var value = select(done, done * done, ease == 1u);
    value = select(value, 1.0 - left * left, ease == 2u);
    value = select(value, done * done * (3.0 - 2.0 * done), ease == 3u);
    value = select(value, 1.0 - left * left * (left - 1.7 * done), ease == 4u);
    return select(value, floor(done), ease == 5u);
}

fn channels(color: u32) -> vec4f {
    return vec4f((vec4u(color) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u));
}

// `frames` is the first frame's texel, and how many there are.
fn frame_at(age: vec2u, frames: vec2u, clip: vec4u) -> vec4u {
    let time = remainder(age, max(clip.y, 1u));
    var low = 0u;
    var high = frames.y - 1u;
    while low < high {
        let middle = (low + high) / 2u;
        let is_past = swarm_kind(frames.x + middle).x <= time;
        low = select(low, middle + 1u, is_past);
        high = select(middle, high, is_past);
    }
    return swarm_kind(frames.x + select(low, clip.x, as_float(age) >= bitcast<f32>(clip.z)));
}

fn swarm_instance(sprite: u32) -> Instance {
    let rect = bitcast<vec4f>(swarm_record(4u * sprite));
    let look = swarm_record(4u * sprite + 1u);
    let motion = swarm_record(4u * sprite + 2u);
    let times = swarm_record(4u * sprite + 3u);
    let forces = swarm_kind(look.x);
    let tween = swarm_kind(look.x + 1u);
    let clip = swarm_kind(look.x + 2u);

    let moving_for = time_since(times.x, times.z & 0xffffu);
    let travelled = travel(as_float(moving_for) * 1e-6, bitcast<f32>(forces.z));
    let position = rect.xy + bitcast<vec2f>(motion.xy) * travelled.x + bitcast<vec2f>(forces.xy) * travelled.y;
    let style = look.y + spun(motion.z, moving_for);

    let age = time_since(times.y, times.z >> 16u);
    let fraction = eased(progress(age, bitcast<f32>(motion.w), forces.w >> 8u), forces.w & 255u);
    let scales = bitcast<vec2f>(tween.xy);
    var size = rect.zw * (scales.x + (scales.y - scales.x) * fraction);
    let first_color = channels(look.w);
    let mixed = vec4u(first_color + round((channels(times.w) - first_color) * saturate(fraction)));
    let color = mixed.x | (mixed.y << 8u) | (mixed.z << 16u) | (mixed.w << 24u);

    var image = clip.x;
    var pivot = look.z;
    if tween.w > 0u {
        let first = swarm_kind(tween.z);
        let frame = frame_at(age, tween.zw, clip);
        image = frame.y;
        size = select(size * sprightly_pair(frame.z, 16u) / sprightly_pair(first.z, 16u), size, frame.z == first.z);
        pivot = select(pivot, frame.w, pivot == first.w);
    }
    return Instance(bitcast<vec4u>(vec4f(position, size)), vec4u(image, style, pivot, color));
}
