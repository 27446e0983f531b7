uniform sampler2D depths;      // of the opaque solids and the grounds
uniform sampler2D translucent; // the other solids, premultiplied

in vec4 ink;
in vec2 across;
layout(location = 0) out vec4 pixel;

void main() {
    // The edge fades over one pixel of the picture, however many of those a logical pixel has.
    float fade = clamp(length(vec2(dFdx(across.x), dFdy(across.x))), 0.01, 1.0);
    float cover = (across.y - 0.5 - abs(across.x)) / fade + 0.5;
    ivec2 place = ivec2(gl_FragCoord.xy);
    float seen = step(gl_FragCoord.z, texelFetch(depths, place, 0).r);
    vec4 over = texelFetch(translucent, place, 0);
    pixel = vec4(over.rgb + (1.0 - over.a) * ink.rgb, seen * ink.a * clamp(cover, 0.0, 1.0));
}
