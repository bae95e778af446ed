// Takes the place of bevy_egui's shader, with the same bindings and entry points. That one raises six powers a pixel.

#import fathom::colour::to_linear

struct Placement {
    scale: vec2<f32>,
    shift: vec2<f32>,
}

@group(0) @binding(0) var<uniform> placement: Placement;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) tint: vec4<f32>,
    @location(1) uv: vec2<f32>,
}

@vertex
fn vs_main(@location(0) point: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) tint: vec4<f32>) -> Fragment {
    return Fragment(vec4(point * placement.scale + placement.shift, 0.0, 1.0), tint, uv);
}

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    return textureSampleLevel(picture, picture_sampler, in.uv, 0.0) * vec4(to_linear(in.tint.rgb), in.tint.a);
}
