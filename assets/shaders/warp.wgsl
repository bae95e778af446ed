// Puts the players' picture on a screen: turned, mirrored, keystoned and lifted. It matches `WarpUniform`.
struct Warp {
    picture_from_screen: mat3x3<f32>,
    // How far apart the samples are, when the picture is being made smaller.
    spread: vec2<f32>,
    gamma: f32,
    contrast: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> warp: Warp;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var picture_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) source: vec3<f32>,
}

@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Fragment {
    return Fragment(vec4(corner.xy, 0.0, 1.0), warp.picture_from_screen * vec3(corner.xy * vec2(0.5, -0.5) + 0.5, 1.0));
}

fn sampled(uv: vec2<f32>) -> vec3<f32> {
    return textureSampleLevel(picture, picture_sampler, uv, 0.0).rgb;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let uv = in.source.xy / in.source.z;
#ifdef SHRINKS
    var colour = vec3(0.0);
    for (var tap = 0; tap < 9; tap++) {
        colour += sampled(uv + warp.spread * vec2(f32(tap % 3 - 1), f32(tap / 3 - 1))) / 9.0;
    }
#else
    var colour = sampled(uv);
#endif
#ifdef LIFTS
    // An S-curve about the middle, as the eye sees it, which leaves black black and white white.
    let seen = pow(colour, vec3(warp.gamma / 2.2));
    colour = pow(mix(seen, smoothstep(vec3(0.0), vec3(1.0), seen), warp.contrast), vec3(2.2));
#endif
    return vec4(select(vec3(0.0), colour, all(uv == saturate(uv)) && in.source.z > 0.0), 1.0);
}
