in vec4 ink;
in vec2 across;
out vec4 pixel;

void main() {
    pixel = vec4(ink.rgb, ink.a * clamp(across.y - abs(across.x), 0.0, 1.0));
}
