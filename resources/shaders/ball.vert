// A ball as a square through its centre that faces the eye. The fragments find its surface.
layout(location = 5) in vec4 turn; // a quaternion
layout(location = 6) in vec4 placeAndGloss;
layout(location = 7) in vec4 scaleAndMetal;
layout(location = 8) in vec4 color;
layout(location = 9) in vec4 pattern;

uniform mat4 toClip;
uniform vec4 eye; // a point, or a direction if w is 0

out vec3 across; // from the centre, in radii
flat out vec4 baseColor;
#ifndef UNLIT
flat out vec4 ball; // centre and radius
flat out vec4 ballTurn;
flat out vec3 toEye;
flat out float nearness; // the radius over the distance
flat out vec4 marks;
flat out vec2 finish;
#endif

void main() {
    vec3 toward = normalize(eye.xyz - eye.w * placeAndGloss.xyz);
    vec3 right = normalize(cross(abs(toward.z) < 0.99 ? vec3(0, 0, 1) : vec3(0, 1, 0), toward));
    vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    across = corner.x * right + corner.y * cross(toward, right);
    gl_Position = toClip * vec4(placeAndGloss.xyz + scaleAndMetal.x * across, 1.0);
    baseColor = color;
#ifndef UNLIT
    ball = vec4(placeAndGloss.xyz, scaleAndMetal.x);
    ballTurn = turn;
    toEye = toward;
    nearness = eye.w * scaleAndMetal.x / distance(eye.xyz, placeAndGloss.xyz);
    marks = pattern;
    finish = vec2(placeAndGloss.w, scaleAndMetal.w);
#endif
}
