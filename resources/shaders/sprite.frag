uniform sampler2D picture;
in vec2 place;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = texture(picture, place);
}
