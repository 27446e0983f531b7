layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 outward;        // the normal, averaged across creases
layout(location = 3) in vec3 ownColor;
layout(location = 4) in vec2 ownPlace;       // in the texture
layout(location = 5) in vec4 turn;           // a quaternion
layout(location = 6) in vec4 placeAndGloss;
layout(location = 7) in vec4 scaleAndMetal;
layout(location = 8) in vec4 color;
layout(location = 9) in vec4 pattern;        // lobes, angle swept about z, contrast, streak phase
layout(location = 10) in float bladeDepth;   // of the radius

uniform mat4 toClip;
uniform mat4 toShadow;
uniform vec3 toLight;
uniform float shadowLift;  // off the surface, so that it does not shade itself
uniform vec4 eye;          // a point, or a direction if w is 0
uniform vec2 outlineWidth; // in clip coordinates
uniform vec4 outlineColor;

out vec3 localPoint;
out vec3 worldNormal;
out vec3 toEye;
out vec3 shadowPoint;
out vec3 worldPoint;
out vec3 vertexColor;
out vec2 texturePlace;
flat out vec4 baseColor;
flat out vec4 marks;
flat out vec2 finish;

const float pi = 3.14159265;

vec3 turned(vec3 v) {
    return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
}

#ifdef BLADES
// How far the rim is cut back, from 0 to 1: slowly along a blade's back, then out again at the next
// one's striking edge. rimRadiusAt in top_model.cpp gives the same shape.
float notch(float azimuth) {
    const float back = 0.875;
    float along = fract(azimuth * pattern.x / (2.0 * pi));
    return min(along * along / (back * back), (1.0 - along) / (1.0 - back));
}

// The notches fill in as the blades blur, or the outline would flicker.
void cutBlades(inout vec3 point, inout vec3 facing) {
    const float hub = 0.45;
    float radius = length(point.xy);
    if (radius > hub && bladeDepth > 0.0) {
        float sharpness = 1.0 - smoothstep(0.15, 0.5, pattern.y * pattern.x / (2.0 * pi));
        float depth = bladeDepth * sharpness * (radius - hub) / (1.0 - hub) / radius;
        float azimuth = atan(point.y, point.x);
        float reach = 0.1 / pattern.x;
        float slope = (notch(azimuth + reach) - notch(azimuth - reach)) / (2.0 * reach);
        facing.xy += depth * slope * vec2(-facing.y, facing.x);
        point.xy *= 1.0 - depth * notch(azimuth);
    }
}
#endif

void main() {
    vec3 point = position;
    vec3 facing = normal;
#ifdef BLADES
    cutBlades(point, facing);
#endif
    vec3 world = placeAndGloss.xyz + turned(point * scaleAndMetal.xyz);
    gl_Position = toClip * vec4(world, 1.0);
#ifdef UNLIT
    vec4 push = toClip * vec4(turned(outward), 0.0);
    vec2 across = (push.xy * gl_Position.w - gl_Position.xy * push.w) / max(outlineWidth, 1e-9);
    gl_Position.xy += across / max(length(across), 1e-20) * outlineWidth * gl_Position.w;
    baseColor = mix(color, outlineColor, outlineColor.a);
#ifdef INKED
    baseColor.rgb *= ownColor;
#endif
#else
    localPoint = position;
    worldNormal = normalize(turned(facing / scaleAndMetal.xyz));
    toEye = eye.xyz - eye.w * world;
    vec3 lift = shadowLift * worldNormal;
#ifdef TWO_SIDED
    lift *= sign(dot(worldNormal, toLight));
#endif
    shadowPoint = (toShadow * vec4(world + lift, 1.0)).xyz;
    worldPoint = world;
    vertexColor = ownColor;
    texturePlace = vec2(ownPlace.x, 1.0 - ownPlace.y); // an image starts at its top
    marks = pattern;
    finish = vec2(placeAndGloss.w, scaleAndMetal.w);
    baseColor = color;
#endif
}
