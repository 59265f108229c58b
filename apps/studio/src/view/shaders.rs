//! The programs that run on the graphics card. All work in the camera's frame: right, up and ahead.

/// What every vertex shader starts with.
pub(super) const CAMERA: &str = "
uniform vec3 eye;
uniform mat3 axes;
uniform vec2 zoom;
uniform float near;
// Brings a point this share of the way to the eye, so that what it lies on does not hide it.
uniform float pull;

vec3 seen(vec3 point) { return (point - eye) * axes * (1.0 - pull); }
vec4 clipped(vec3 point) { return vec4(point.xy * zoom, point.z - 2.0 * near, point.z); }
";

pub(super) const TRIANGLE_VERTEX: &str = "
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
out vec4 tint;
out vec3 offset;
out float height;

void main() {
    tint = color;
    offset = position - eye;
    height = position.y;
    gl_Position = clipped(seen(position));
}
";

pub(super) const TRIANGLE_FRAGMENT: &str = "
uniform float cut;
// How much the light counts, from 0 to 1.
uniform float strength;
in vec4 tint;
in vec3 offset;
in float height;
out vec4 pixel;

void main() {
    vec3 normal = normalize(cross(dFdx(offset), dFdy(offset)));
    if (height > cut) discard;
    float sun = max(dot(normal, vec3(0.48, 0.82, 0.31)), 0.0);
    float light = 0.50 + 0.36 * sun + 0.10 * normal.y + 0.16 * abs(dot(normal, normalize(offset)));
    pixel = vec4(tint.rgb * mix(1.0, light, strength), tint.a);
}
";

/// Each line is two texels, and gets two triangles that this spreads round it on the screen.
/// Instances would be simpler, but a renderer without a graphics card is very slow with so many.
pub(super) const LINE_VERTEX: &str = "
uniform vec2 half_view;
uniform float pixels_per_point;
uniform highp usampler2D strokes;
out vec4 tint;
out vec2 spot;
flat out vec2 size;
out float height;

void main() {
    int texel = gl_VertexID / 6 * 2, row = textureSize(strokes, 0).x;
    uvec4 head = texelFetch(strokes, ivec2(texel % row, texel / row), 0);
    uvec4 tail = texelFetch(strokes, ivec2(texel % row + 1, texel / row), 0);
    vec3 from = uintBitsToFloat(head.xyz), to = uintBitsToFloat(tail.xyz);
    float width = uintBitsToFloat(tail.w);

    vec3 first = seen(from), last = seen(to);
    float limit = 1.01 * near;
    bool is_behind = max(first.z, last.z) < limit;
    if (first.z < limit) first = mix(first, last, (limit - first.z) / (last.z - first.z));
    if (last.z < limit) last = mix(last, first, (limit - last.z) / (first.z - last.z));
    vec4 start = clipped(first) / first.z, end = clipped(last) / last.z;

    vec2 span = (end.xy - start.xy) * half_view;
    size = vec2(length(span), 0.5 * width * pixels_per_point);
    vec2 along = size.x > 0.001 ? span / size.x : vec2(1.0, 0.0);
    int number = gl_VertexID % 6 < 3 ? gl_VertexID % 6 : gl_VertexID % 6 - 2;
    bool is_end = number >= 2;
    vec2 corner = vec2(is_end ? 1.0 : -1.0, number % 2 == 0 ? 1.0 : -1.0) * (size.y + 0.5);
    vec2 shift = (along * corner.x + vec2(-along.y, along.x) * corner.y) / half_view;

    tint = vec4(uvec4(head.w) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    spot = corner + vec2(is_end ? size.x : 0.0, 0.0);
    height = is_end ? to.y : from.y;
    gl_Position = is_behind ? vec4(0.0, 0.0, 2.0, 1.0) : (is_end ? end : start) + vec4(shift, 0.0, 0.0);
}
";

/// Lines have round ends and soft edges, so one of no length is a dot.
pub(super) const LINE_FRAGMENT: &str = "
uniform float cut;
// How opaque it is, from 0 to 1.
uniform float strength;
in vec4 tint;
in vec2 spot;
flat in vec2 size;
in float height;
out vec4 pixel;

void main() {
    if (height > cut) discard;
    float away = length(vec2(spot.x - clamp(spot.x, 0.0, size.x), spot.y));
    pixel = vec4(tint.rgb, tint.a * strength * clamp(size.y + 0.5 - away, 0.0, 1.0));
}
";
