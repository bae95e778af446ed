// Everything that hangs in the water: plants and props, streaks of current, marine snow and glows.

#import fathom::colour::to_linear
#import fathom::view::{view, is_outside_board, veil_at, carried_light, fog_share, mist}

@group(#{MATERIAL_BIND_GROUP}) @binding(1) var pictures: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var pictures_sampler: sampler;

struct Vertex {
    @location(0) position: vec3<f32>,
    // The corner, from -1 to 1, then half the width and height.
    @location(1) corner: vec4<f32>,
    // Light that the water adds, then how much the sprite hides what is behind it.
    @location(2) haze: vec4<f32>,
    // Its own colour, then its texture layer.
    @location(3) gain: vec4<f32>,
    // How far it travels in one life, then its phase.
    @location(4) travel: vec4<f32>,
    // Its pose, its lives each second, and how far its top sways.
    @location(5) manner: vec4<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) haze: vec4<f32>,
    @location(2) @interpolate(flat) gain: vec4<f32>,
    @location(3) @interpolate(flat) layer: i32,
}

// As in `Pose`.
const STANDING = 0.0;
const STREAKING = 2.0;
const LYING = 3.0;
const BACKDROP = 4.0;

@vertex
fn vertex(in: Vertex) -> Fragment {
    let pose = in.manner.x;
    let life = fract(view.time * in.manner.y + in.travel.w);
    let toward_eye = cross(view.right, view.up);
    var centre = in.position + in.travel.xyz * (life - 0.5);
    var right = view.right;
    var up = view.up;
    if pose == STANDING {
        // From above it is centred on its spot; from the side it stands on it.
        centre += up * in.corner.w * 0.85 * sqrt(saturate(1.0 - toward_eye.z * toward_eye.z)) + toward_eye * 0.6;
        centre += right * in.manner.z * (in.corner.y + 1.0) * sin(view.time * 1.1 + in.travel.w * 6.28);
    } else if pose == STREAKING {
        right = normalize(in.travel.xyz);
        up = normalize(cross(toward_eye, right) + vec3(0.0, 0.0, 0.0001));
    } else if pose == LYING {
        right = vec3(1.0, 0.0, 0.0);
        up = vec3(0.0, 1.0, 0.0);
    }
    var out: Fragment;
    out.position = view.clip_from_world * vec4(centre + right * in.corner.x * in.corner.z + up * in.corner.y * in.corner.w, 1.0);
    out.uv = vec2(0.5, -0.5) * in.corner.xy + 0.5;
    let veiled = veil_at(centre.xy);
    let lamplight = select(vec3(0.0), carried_light(veiled) * max(0.95 - max(in.gain.g, in.gain.b), 0.0), pose == STANDING);
    let life_left = select(1.0, sin(life * 3.1416), in.manner.y > 0.0);
    out.haze = in.haze;
    out.gain = vec4(in.gain.rgb + lamplight, life_left * (1.0 - fog_share(veiled)) * (1.0 - 0.5 * veiled.a));
    if pose == STANDING && in.position.z > view.slice {
        out.position = vec4(2.0, 2.0, 0.0, 1.0);
    }
    if pose == BACKDROP {
        out.position = vec4(mix(view.board_clip.xy, view.board_clip.zw, in.position.xy + in.corner.xy * in.corner.zw), 0.0, 1.0);
        out.uv = vec2(0.5);
        out.haze = vec4(mix(in.haze.rgb, mist(out.position), view.fog_strength), 1.0);
        out.gain = vec4(0.0, 0.0, 0.0, 1.0);
    }
    out.layer = i32(in.gain.w);
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let picture = textureSample(pictures, pictures_sampler, in.uv, in.layer);
    let alpha = select(picture.a * in.gain.w, 0.0, is_outside_board(in.position.xy));
    let colour = in.haze.rgb + in.gain.rgb * picture.rgb / max(picture.a, 0.004);
    return vec4(to_linear(colour) * alpha, alpha * in.haze.w);
}
