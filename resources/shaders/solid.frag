uniform sampler2D picture;

#ifdef BALL
uniform mat4 toShadow;
uniform float shadowLift;

in vec3 across;
flat in vec4 ball;
flat in vec4 ballTurn;
flat in vec3 toEye;
flat in float nearness;
vec3 localPoint;
vec3 worldNormal;
vec3 shadowPoint;
#else
in vec3 localPoint;
in vec3 worldNormal;
in vec3 toEye;
in vec3 shadowPoint;
in vec3 worldPoint;
in vec3 vertexColor;
in vec2 texturePlace;
#endif
flat in vec4 baseColor;
flat in vec4 marks;  // lobes, angle swept about z, contrast, streak phase
flat in vec2 finish; // gloss, metal
layout(location = 0) out vec4 pixel;

const float pi = 3.14159265;

// The mean, over `width` periods, of a wave that is 1 for the part `duty` of each and else 0. This
// is what a shutter sees of a turning pattern, so no rate of turning can strobe.
float blurredStripes(float phase, float width, float duty) {
    vec2 ends = phase + vec2(-0.5, 0.5) * width;
    vec2 integral = floor(ends) * duty + min(fract(ends), duty);
    return mix((integral.y - integral.x) / width, duty, smoothstep(0.6, 1.0, width));
}

float band(float x, float from, float to, float soft) {
    return clamp(min(x - from, to - x) / soft + 0.5, 0.0, 1.0);
}

vec3 painted(vec3 color) {
    float radius = max(length(localPoint.xy), 1e-4);
    float pixelSize = length(fwidth(localPoint.xy)) * 0.7 + 1e-5;
    // GLSL leaves atan(0, 0) undefined.
    float turns = atan(localPoint.y, localPoint.x == 0.0 ? 1e-9 : localPoint.x) / (2.0 * pi);
    float smear = (marks.y + pixelSize / radius) / (2.0 * pi) + 1e-3;
    vec3 pale = mix(color, vec3(1.0), 0.72);
#if defined(QUARTERS)
    float around = 2.0 * blurredStripes(2.0 * turns, 2.0 * smear, 0.5) - 1.0;
    float along = clamp(2.0 * localPoint.z / (fwidth(localPoint.z) + 1e-5), -1.0, 1.0);
    return mix(color, pale, 0.3 + 0.3 * marks.z * around * along);
#elif defined(BLADES)
    float lobes = max(marks.x, 1.0);
    float blade = blurredStripes(lobes * turns + 0.55 * (1.0 - radius), lobes * smear, 0.3);
    vec3 paint = mix(color, pale, blade * band(radius, 0.46, 2.0, pixelSize) * min(marks.x, 1.0));
    // A blurred top would look still, so slow streaks go round the way that it spins.
    float ring = floor(radius * 5.5 - 0.3);
    float comet = fract(2.0 * (turns * sign(marks.z) - marks.w) + 0.37 * ring);
    float streak = comet * comet * comet * (1.0 - smoothstep(0.92, 1.0, comet)) *
                   band(fract(radius * 5.5 - 0.3), 0.3, 0.75, 5.5 * pixelSize) * step(2.0, ring);
    paint = mix(paint, vec3(1.0), streak * abs(marks.z));
    paint = mix(paint, 0.3 * color, band(radius, 0.29, 0.41, pixelSize));
    return mix(paint, pale, band(radius, -1.0, 0.15, pixelSize));
#elif defined(RINGS)
    float rings = radius * marks.x;
    float line = 1.0 - abs(fract(rings + 0.5) - 0.5) / (fwidth(rings) + 1e-5);
    // Less of the sky reaches the bottom of a hollow.
    float open = min(0.84 + 0.0125 * rings * rings, 1.04);
    return color * open * (1.0 - 0.13 * max(line, 0.0) * band(rings, 0.5, 3.5, 0.1));
#else
    return color;
#endif
}

void main() {
#ifdef BALL
    float heightSquared = 1.0 - dot(across, across);
    // Perspective enlarges the middle, which is nearer than the square.
    vec3 aside = across * (1.0 - nearness * sqrt(max(heightSquared, 0.0)));
    worldNormal = aside + sqrt(max(1.0 - dot(aside, aside), 0.0)) * toEye;
    localPoint = worldNormal +
                 2.0 * cross(ballTurn.xyz, cross(ballTurn.xyz, worldNormal) - ballTurn.w * worldNormal);
    shadowPoint = (toShadow * vec4(ball.xyz + (ball.w + shadowLift) * worldNormal, 1.0)).xyz;
#endif
    vec3 n = normalize(worldNormal);
#ifdef TWO_SIDED
    // A model's normals may point either way; the facet's own, found on the screen, faces the eye.
    n = dot(n, cross(dFdx(worldPoint), dFdy(worldPoint))) < 0.0 ? -n : n;
#endif
    vec3 v = normalize(toEye);
    float facing = max(dot(n, v), 0.0);
    vec3 mirrored = 2.0 * facing * n - v;
    float key = max(dot(n, toLight), 0.0);
    float lit = unshadowed(shadowPoint) * min(8.0 * key, 1.0);

    // Squaring stands in for the sRGB curve, at a fraction of its cost.
    vec3 albedo = painted(baseColor.rgb);
#ifdef TEXTURED
    vec4 texel = texture(picture, texturePlace);
    albedo *= mix(vec3(1.0), texel.rgb, texel.a);
#endif
#ifdef VERTEX_COLORS
    albedo *= vertexColor;
#endif
#ifdef SHEET
    albedo *= gl_FrontFacing ? 1.0 : 0.86;
#endif
    albedo *= albedo;
    vec3 ambient = mix(vec3(0.17, 0.165, 0.16), vec3(0.33, 0.345, 0.38), 0.5 + 0.5 * n.z);
    vec3 color = albedo * (ambient + 0.22 * facing + vec3(0.70, 0.68, 0.64) * key * lit);
#ifdef SHEET
    color += albedo * 0.2 * max(-dot(n, toLight), 0.0);
#endif

    // Metal mirrors a studio with upright strips of light.
    float strips = 4.0 * mirrored.x * mirrored.x - 1.3 + 1.5 * mirrored.y * mirrored.x;
    color = mix(color, albedo * (0.25 + 0.2 * mirrored.z + 1.1 / (1.0 + 3.0 * strips * strips)),
                finish.y);

    float glint = max(dot(mirrored, toLight), 0.0);
    glint /= 14.0 - 13.0 * glint;
    float grazing = (1.0 - facing) * (1.0 - facing);
    color += finish.x * (0.6 * glint * glint * lit + 0.12 * grazing * grazing);
    pixel = vec4(sqrt(color), baseColor.a);
#ifdef BALL
    // Last, as the pattern needs its neighbours' values.
    if (heightSquared < 0.0) {
        discard;
    }
#endif
}
