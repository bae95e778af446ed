// The seabed and its walls. Colours are sRGB until the last line.

#import fathom::colour::to_linear
#import fathom::view::{view, is_outside_board, veil_at, carried_light, fog_share, mist}

@group(#{MATERIAL_BIND_GROUP}) @binding(1) var grounds: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var grounds_sampler: sampler;

@group(#{MATERIAL_BIND_GROUP}) @binding(5) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var picture_sampler: sampler;

struct Vertex {
    @location(0) position: vec3<f32>,
    // Texture coordinates, then the offset from the hex's centre.
    @location(1) place: vec4<f32>,
    // Light that the water adds, then the strength of the caustics.
    @location(2) haze: vec4<f32>,
    // Light that the ground reflects, then the ground's texture layer.
    @location(3) gain: vec4<f32>,
    // How many layers higher the neighbours are: east, north-east, north-west; then the grid's strength.
    @location(4) rise_ahead: vec4<f32>,
    // West, south-west, south-east.
    @location(5) rise_behind: vec4<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) place: vec4<f32>,
    @location(1) haze: vec4<f32>,
    @location(2) gain: vec3<f32>,
    @location(3) @interpolate(flat) layer: i32,
    @location(4) @interpolate(flat) ahead: vec4<f32>,
    @location(5) @interpolate(flat) behind: vec3<f32>,
    @location(6) @interpolate(flat) shadow_lengths: vec3<f32>,
    // What hides the ground, already weighed, then how much of the ground is left.
    @location(7) cover: vec4<f32>,
#ifdef PICTURE
    @location(8) in_picture: vec2<f32>,
#endif
}

const CAUSTICS_LAYER: i32 = #{CAUSTICS_LAYER};
// The way that shadows fall, measured across each pair of a hex's edges.
const SHADOW = vec3(0.707, -0.259, -0.966);

@vertex
fn vertex(in: Vertex) -> Fragment {
    var out: Fragment;
    out.position = view.clip_from_world * vec4(in.position.xy, min(in.position.z, view.slice), 1.0);
    // A hex that lies wholly under the GM's panels collapses to a point, and costs no pixels.
    let centre = view.clip_from_world * vec4(in.position - vec3(in.place.zw, 0.0), 1.0);
    let reach = 0.6 * (abs(view.clip_from_world[0].xy) + abs(view.clip_from_world[1].xy));
    if view.up.z == 0.0 && any(in.place.zw != vec2(0.0))
        && (any(centre.xy + reach < view.board_clip.xy) || any(centre.xy - reach > view.board_clip.zw)) {
        out.position = vec4(2.0, 2.0, 0.0, 1.0);
    }
    out.place = in.place;
    out.haze = in.haze;
    let veiled = veil_at(in.position.xy);
    let fog = fog_share(veiled);
    let murk = 0.62 * veiled.a;
    out.gain = in.gain.rgb + carried_light(veiled) * max(0.95 - largest(in.gain.rgb), 0.08);
    out.cover = vec4(mist(out.position) * fog + view.murk_colour * murk * (1.0 - fog), (1.0 - fog) * (1.0 - murk));
#ifdef PICTURE
    out.in_picture = vec2(dot(view.picture_u, vec3(in.position.xy, 1.0)), dot(view.picture_v, vec3(in.position.xy, 1.0)));
#endif
    out.layer = i32(in.gain.w);
    out.ahead = vec4(clamp(in.rise_ahead.xyz, vec3(-1.0), vec3(1.0)), in.rise_ahead.w);
    out.behind = clamp(in.rise_behind.xyz, vec3(-1.0), vec3(1.0));
    let sunward = max(vec3(in.rise_behind.x, in.rise_ahead.z, in.rise_ahead.y), vec3(0.0));
    out.shadow_lengths = 0.52 * sunward / (sunward + 2.6);
    if in.position.z > view.slice && any(in.place.zw != vec2(0.0)) {
        // The face of the cut is plain and dark, with only its grid.
        out.haze = vec4(view.fog_colour + 0.07, 0.0);
        out.gain = vec3(0.0);
        out.ahead = vec4(0.0, 0.0, 0.0, in.rise_ahead.w);
        out.behind = vec3(0.0);
        out.shadow_lengths = vec3(0.0);
    }
    return out;
}

fn largest(v: vec3<f32>) -> f32 {
    return max(v.x, max(v.y, v.z));
}

// The shadow of a higher neighbour is its own hexagon, slid away from the sun and blurred.
fn shadow_of(across: vec3<f32>, neighbour: vec3<f32>, length: f32) -> f32 {
    let outside = largest(abs(across - neighbour - SHADOW * length)) - 0.5;
    return saturate(0.5 - outside / (0.05 + 0.6 * length)) * saturate(length * 9.0);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let pixel = abs(dpdx(in.place.z)) + abs(dpdy(in.place.z)) + 0.0001;
    let uv = in.place.xy;
    let albedo = textureSample(grounds, grounds_sampler, uv, in.layer);
    let near = textureSample(grounds, grounds_sampler, uv * 0.71 + view.time * vec2(0.011, 0.007), CAUSTICS_LAYER);
    // Three webs, each fading in and out in turn, shimmer for the price of one sample.
    let caustics = dot(near.rgb, view.shimmer);

    let offset = in.place.zw;
    let across = vec3(offset.x, dot(offset, vec2(0.5, 0.866)), dot(offset, vec2(-0.5, 0.866)));
    let to_ahead = 0.5 - across;
    let to_behind = 0.5 + across;
    let shadow = max(
        shadow_of(across, vec3(-1.0, -0.5, 0.5), in.shadow_lengths.x),
        max(shadow_of(across, vec3(-0.5, 0.5, 1.0), in.shadow_lengths.y), shadow_of(across, vec3(0.5, 1.0, 0.5), in.shadow_lengths.z)),
    );
    let crease = largest(max(saturate(1.0 - to_ahead * 9.0) * in.ahead.xyz, saturate(1.0 - to_behind * 9.0) * in.behind));
    let rim_width = max(0.035, 1.5 * pixel);
    let rim = largest(max(
        saturate(1.0 - to_ahead / rim_width) * -in.ahead.xyz * vec3(0.35, 0.8, 1.0),
        saturate(1.0 - to_behind / rim_width) * -in.behind * vec3(1.0, 0.45, 0.3),
    ));
    let grid = saturate(1.2 - (0.5 - largest(abs(across))) / pixel) * in.ahead.w;

    let lit = 1.0 - 0.42 * shadow;
    var colour = in.haze.rgb + in.gain * albedo.rgb;
#ifdef PICTURE
    // The GM's picture keeps most of its own colours, and takes the water's brightness and a little of its hue.
    let drawn = textureSample(picture, picture_sampler, in.in_picture);
    let tone = in.haze.rgb + in.gain * 0.85;
    let tint = min(mix(vec3(largest(tone)), tone, 0.4) * 1.9, vec3(1.0));
    let is_inside = all(in.in_picture == saturate(in.in_picture));
    colour = mix(colour, drawn.rgb * tint, select(0.0, drawn.a * in.ahead.w, is_inside));
#endif
    colour *= lit - 0.16 * max(crease, 0.0);
    colour += vec3(0.75, 1.0, 0.92) * caustics * in.haze.w * (1.0 - shadow);
    colour += (colour + vec3(0.1, 0.16, 0.2)) * (0.3 * max(rim, 0.0) + 0.11 * grid);
    // A ground's alpha is the part of it that glows by itself.
    colour = mix(colour, albedo.rgb, albedo.a * in.ahead.w) * in.cover.a + in.cover.rgb;
    // Discarding instead would turn off the early depth test.
    return vec4(select(to_linear(colour), view.surround, is_outside_board(in.position.xy)), 1.0);
}
