flat in vec4 baseColor;
out vec4 pixel;

void main() {
    pixel = baseColor;
}
