layout(location = 0) in vec3 position; // normalised device coordinates
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 width;    // pixels from the middle line, and to where the stroke ends

out vec4 ink;
out vec2 across;

void main() {
    gl_Position = vec4(position, 1.0);
    ink = color;
    across = width;
}
