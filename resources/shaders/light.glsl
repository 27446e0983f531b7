// Shared by the shaders of lit surfaces. Positions are relative to the camera's target.

uniform vec3 toLight;
uniform sampler2DShadow shadowMap;
uniform int shadowTaps;     // 0 with shadows off
uniform float shadowSpread; // of the taps, in the map's coordinates

// The part of the key light that arrives at a point, given in the shadow map's coordinates.
float unshadowed(vec3 point) {
    float sum = 0.0;
    vec2 offset = shadowSpread * vec2(0.92, 0.38);
    for (int i = 0; i < shadowTaps; ++i) {
        sum += texture(shadowMap, vec3(point.xy + offset, min(point.z, 1.0)));
        // Four taps to a ring. The second ring is wider, and lies between those of the first.
        offset = i == 3 ? 1.2 * vec2(offset.x - offset.y, offset.x + offset.y)
                        : vec2(-offset.y, offset.x);
    }
    return shadowTaps > 0 ? sum / float(shadowTaps) : 1.0;
}
