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
    shimmer: vec3<f32>,
    // The colour around the board, in linear light.
    surround: vec3<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> view: View;

fn is_outside_board(pixel: vec2<f32>) -> bool {
    return any(pixel < view.board_pixels.xy) || any(pixel > view.board_pixels.zw);
}

// A cubic fit to the sRGB curve, which spares software renderers three powers a pixel.
fn to_linear(srgb: vec3<f32>) -> vec3<f32> {
    return srgb * (srgb * (srgb * 0.305 + 0.682) + 0.013);
}
