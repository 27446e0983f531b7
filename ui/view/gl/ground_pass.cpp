#include "ui/view/gl/ground_pass.h"

#include "physics/io/file_bytes.h"

#include <cmath>

namespace polhode::ui {
namespace {

/// Ground has half faded at this many distances from the target.
constexpr double fadeDistances = 1.6;
/// In those radii: at its edge, a sheet is within one level of the background's colour.
constexpr double sheetRadii = 16;

} // namespace

GroundPass::GroundPass(Gl& gl, Shaders& shaders) : gl_(gl), shaders_(shaders), textures_(gl) {}

void GroundPass::draw(const DrawList& list, const Ground& ground, const Camera& camera,
                      double pixelRatio, const ShadowMap* shadows) {
    const bool isSurface = ground.kind == Ground::Kind::Surface;
    const bool isSection = ground.kind == Ground::Kind::Section;
    const bool shadowed = shadows != nullptr && isSurface;
    const bool textured = !ground.texture.empty() && isFile(ground.texture);
    QOpenGLShaderProgram& program =
        shaders_.use("ground", "ground",
                     std::string(shadowed ? "SHADOWED" : "") + (textured ? " TEXTURED" : ""));
    if (shadowed) {
        shadows->light(program);
    }

    const Vec3 target = ground.pose.toLocal(camera.settings().target);
    const Vec3 center(target.x(), isSection ? 0 : target.y(), 0);
    const double half =
        sheetRadii * fadeDistances * (camera.settings().distance + (target - center).norm());
    const auto squares = [&](double length) {
        return std::remainder(length / list.gridSpacing, 10);
    };
    program.setUniformValue("toClip", toGlMatrix(camera.toClip()));
    program.setUniformValue("center", toGl(ground.pose.toWorld(center) - camera.settings().target));
    program.setUniformValue("alongX", toGl(ground.pose.orientation * Vec3(half, 0, 0)));
    program.setUniformValue("alongY", toGl(ground.pose.orientation * Vec3(0, half, 0)));
    program.setUniformValue("farEdge", isSection ? 0.0F : 1.0F);
    program.setUniformValue(
        "grid", toGl({squares(center.x()), squares(center.y()), half / list.gridSpacing}));
    if (textured) {
        textures_.bind({ground.texture});
        program.setUniformValue(
            "tiles", toGl({std::remainder(center.x(), 1), std::remainder(center.y(), 1), half}));
    }
    program.setUniformValue("fadeRadii", static_cast<float>(sheetRadii));
    program.setUniformValue("fill", ground.fill);
    program.setUniformValue("lineColor", ground.lines);
    program.setUniformValue("background", list.background.redF(), list.background.greenF(),
                            list.background.blueF());
    program.setUniformValue("pixelRatio", static_cast<float>(pixelRatio));

    const bool opaque = ground.fill.alpha() == 255;
    if (!opaque) {
        gl_.glEnable(GL_BLEND);
    }
    gl_.glDepthMask(isSurface && opaque ? GL_TRUE : GL_FALSE);
    // Pushed back, so that a face that lies in the ground is drawn and does not fight with it.
    gl_.glEnable(GL_POLYGON_OFFSET_FILL);
    gl_.glPolygonOffset(0.5F, 16);
    shaders_.drawQuad();
    gl_.glDisable(GL_POLYGON_OFFSET_FILL);
    gl_.glDepthMask(GL_TRUE);
    gl_.glDisable(GL_BLEND);
}

} // namespace polhode::ui
