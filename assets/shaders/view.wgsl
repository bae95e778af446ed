// What both of the board's shaders know of the camera. It matches `ViewUniform`.

#define_import_path fathom::view

struct View {
    clip_from_world: mat4x4<f32>,
    // The part of the target that the board fills: least and greatest corners, in pixels and in clip space.
    board_pixels: vec4<f32>,
    board_clip: vec4<f32>,
    right: vec3<f32>,
    time: f32,
    up: vec3<f32>,
    // The height above which the ground is cut off.
    slice: f32,
    shimmer: vec3<f32>,
    // The colour around the board, in linear light.
    surround: vec3<f32>,
    // How far the veil has faded from its old half to its new one.
    veil_fade: f32,
    // The axial coordinates of the veil's first texel, and one over the size of each half.
    veil_frame: vec4<f32>,
    fog_colour: vec3<f32>,
    // How much of what the players do not see is hidden.
    fog_strength: f32,
    murk_colour: vec3<f32>,
    // Each gives one of the picture's coordinates from (x, y, 1).
    picture_u: vec3<f32>,
    picture_v: vec3<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> view: View;

@group(#{MATERIAL_BIND_GROUP}) @binding(3) var veil: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var veil_sampler: sampler;

// Carried lamplight, living glow, how well the players see, and murk.
fn veil_at(place: vec2<f32>) -> vec4<f32> {
    let r = -place.y / 0.8660254;
    let texel = (vec2(place.x - r / 2.0, r) - view.veil_frame.xy + 0.5) * view.veil_frame.zw;
    let uv = clamp(texel, 0.5 * view.veil_frame.zw, 1.0 - 0.5 * view.veil_frame.zw) * vec2(1.0, 0.5);
    let old = textureSampleLevel(veil, veil_sampler, uv, 0.0);
    return mix(old, textureSampleLevel(veil, veil_sampler, uv + vec2(0.0, 0.5), 0.0), view.veil_fade);
}

fn carried_light(veiled: vec4<f32>) -> vec3<f32> {
    return min(veiled.r * vec3(0.8, 0.68, 0.42) + veiled.g * vec3(0.2, 0.85, 0.9), vec3(1.0));
}

fn fog_share(veiled: vec4<f32>) -> f32 {
    return (1.0 - smoothstep(0.0, 1.0, veiled.b)) * view.fog_strength;
}

// The fog's colour at a place in clip space. It rolls slowly.
fn mist(clip: vec4<f32>) -> vec3<f32> {
    let at = clip.xy / max(clip.w, 0.001) * vec2(3.1, 2.1);
    let t = view.time;
    let roll = sin(at.x + 1.4 * sin(at.y * 1.3 + t * 0.11) + t * 0.07) * sin(at.y + 1.2 * sin(at.x * 0.8 - t * 0.09));
    return view.fog_colour * (1.0 + 0.2 * roll);
}

fn is_outside_board(pixel: vec2<f32>) -> bool {
    return any(pixel < view.board_pixels.xy) || any(pixel > view.board_pixels.zw);
}
