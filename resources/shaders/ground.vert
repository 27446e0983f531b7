uniform mat4 toClip;
uniform mat4 toShadow;
uniform vec3 center;
uniform vec3 alongX;      // from the centre to an edge
uniform vec3 alongY;
uniform float farEdge;    // 1 for the whole sheet, 0 for the half where y < 0
uniform vec3 grid;        // the centre's place and the half-width, in small squares
uniform vec3 tiles;       // the same, in metres
uniform float fadeRadii;  // the half-width, in radii of the fade

out vec4 squaresAndFade;
out vec3 shadowPoint;
out vec2 texturePlace;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    corner.y = min(corner.y, farEdge);
    vec4 world = vec4(center + corner.x * alongX + corner.y * alongY, 1.0);
    squaresAndFade = vec4(grid.xy + grid.z * corner, fadeRadii * corner);
    texturePlace = (tiles.xy + tiles.z * corner) * vec2(1.0, -1.0); // an image starts at its top
    shadowPoint = (toShadow * world).xyz;
    gl_Position = toClip * world;
}
