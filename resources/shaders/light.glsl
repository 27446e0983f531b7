// Shared by the shaders of lit surfaces. Positions are relative to the camera's target.

uniform vec3 toLight;
uniform sampler2DShadow shadowMap;
uniform int shadowTaps;     // 0 with shadows off
uniform float shadowSpread; // of the taps, in the map's coordinates

// The part of the key light that arrives at a point, given in the shadow map's coordinates.
float unshadowed(vec3 point) {
    float sum = 0.0;
    vec2 offset = shadowSpread * vec2(0.648, 1.56);
    int taps = shadowTaps;
    for (int i = 0; i < taps; ++i) {
        sum += texture(shadowMap, vec3(point.xy + offset, min(point.z, 1.0)));
        // Four taps to a ring. The second ring is narrower, and lies between those of the first. It
        // is left out where the first is all lit or all dark.
        offset = i == 3 ? vec2(offset.x - offset.y, offset.x + offset.y) / 2.4
                        : vec2(-offset.y, offset.x);
        taps = i == 3 && (sum == 0.0 || sum == 4.0) ? 4 : taps;
    }
    return taps > 0 ? sum / float(taps) : 1.0;
}
