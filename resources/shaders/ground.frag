uniform vec4 fill;
uniform vec4 lineColor;
uniform vec3 background;
uniform float pixelRatio;
uniform sampler2D picture;

in vec4 squaresAndFade;
in vec3 shadowPoint;
in vec2 texturePlace;
layout(location = 0) out vec4 pixel;

// How much of this pixel is covered by lines one unit apart. They fade before they crowd.
float lines(vec2 place, vec2 pixelsPerSquare) {
    vec2 away = abs(place - roundEven(place)) * pixelsPerSquare;
    float spacing = min(pixelsPerSquare.x, pixelsPerSquare.y);
    return max(1.0 - min(away.x, away.y), 0.0) * clamp((spacing - 4.0) / 50.0, 0.0, 1.0);
}

void main() {
    vec2 place = squaresAndFade.xy;
    vec2 pixelsPerSquare = 1.0 / max(fwidth(place) * pixelRatio, 1e-9);
    float cover = max(lines(place, pixelsPerSquare), lines(0.1 * place, 10.0 * pixelsPerSquare));
#ifdef TEXTURED
    vec3 color = texture(picture, texturePlace).rgb;
#else
    vec3 color = mix(fill.rgb, lineColor.rgb, cover * lineColor.a);
#endif
#ifdef SHADOWED
    color *= mix(vec3(0.66, 0.68, 0.73), vec3(1.0), unshadowed(shadowPoint));
#endif
    float nearness = 1.0 / (1.0 + dot(squaresAndFade.zw, squaresAndFade.zw));
    pixel = vec4(mix(background, color, nearness), fill.a);
}
