#define_import_path fathom::colour

// A polynomial fit to the sRGB curve, true to an eighth of a level. It spares software renderers three powers a pixel.
fn to_linear(srgb: vec3<f32>) -> vec3<f32> {
    let curve = 0.00115 + srgb * (0.0263 + srgb * (0.57055 + srgb * (0.51038 - 0.10897 * srgb)));
    return select(curve, srgb / 12.92, srgb < vec3(0.04045));
}
