in vec4 ink;
in vec2 across;
out vec4 pixel;

void main() {
    // The edge fades over one pixel of the picture, however many of those a logical pixel has.
    float fade = clamp(length(vec2(dFdx(across.x), dFdy(across.x))), 0.01, 1.0);
    float cover = (across.y - 0.5 - abs(across.x)) / fade + 0.5;
    pixel = vec4(ink.rgb, ink.a * clamp(cover, 0.0, 1.0));
}
