flat in vec4 baseColor;
#ifdef BALL
in vec3 across;
#endif
layout(location = 0) out vec4 pixel;

void main() {
#ifdef BALL
    if (dot(across, across) > 1.0) {
        discard;
    }
#endif
    pixel = baseColor;
}
