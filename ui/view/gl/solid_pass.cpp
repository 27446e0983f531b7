#include "ui/view/gl/solid_pass.h"

#include <array>

namespace polhode::ui {
namespace {

/// The outline stands off from the solid, so that it shows against any colour.
constexpr float outlineGapPixels = 1.5F;
constexpr float outlinePixels = 4;

std::string defineOf(Pattern pattern) {
    constexpr std::array names{"", "QUARTERS", "BLADES", "RINGS", "SHEET", "INKED"};
    return names[static_cast<std::size_t>(pattern)];
}

} // namespace

SolidPass::SolidPass(Gl& gl, Shaders& shaders) : gl_(gl), shaders_(shaders), textures_(gl) {
    layout_.create();
    instanceBuffer_.create();
    instanceBuffer_.setUsagePattern(QOpenGLBuffer::StreamDraw);
}

void SolidPass::prepare(const DrawList& list, const Camera& camera, const ShadowMap& shadows) {
    layout_.bind();
    meshes_.sweep();
    textures_.sweep();
    batches_ = batchesOf(list, camera, shadows, meshes_);
}

void SolidPass::draw(const SolidBatch& batch) {
    const auto& [style, instances] = batch;
    layout_.bind();
    instanceBuffer_.bind();
    instanceBuffer_.allocate(instances.data(),
                             static_cast<int>(instances.size() * sizeof(SolidInstance)));
    describeAttributes(gl_, 5, {4, 4, 4, 4, 4, 1}, 1);
    const auto count = static_cast<GLsizei>(instances.size());
    if (style.mesh == nullptr) {
        for (GLuint location = 0; location < 5; ++location) {
            gl_.glDisableVertexAttribArray(location);
        }
        gl_.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
        return;
    }
    GpuMesh& mesh = *style.mesh;
    mesh.vertices.bind();
    describeAttributes(gl_, 0, {3, 3, 3, 3, 2});
    (style.wireframe ? mesh.wires : mesh.triangles).bind();
    const bool suspendsCulling = style.twoSided && gl_.glIsEnabled(GL_CULL_FACE) == GL_TRUE;
    if (suspendsCulling) {
        gl_.glDisable(GL_CULL_FACE);
    }
    gl_.glDrawElementsInstanced(style.wireframe ? GL_LINES : GL_TRIANGLES,
                                style.wireframe ? mesh.wireIndices : mesh.triangleIndices,
                                GL_UNSIGNED_INT, nullptr, count);
    if (suspendsCulling) {
        gl_.glEnable(GL_CULL_FACE);
    }
}

QOpenGLShaderProgram& SolidPass::useLit(const SolidStyle& style) {
    std::string defines = defineOf(style.pattern);
    if (style.mesh == nullptr) {
        return shaders_.use("ball", "solid", defines + " BALL");
    }
    defines += style.texture != nullptr ? " TEXTURED" : "";
    defines += style.vertexColors ? " VERTEX_COLORS" : "";
    defines += style.twoSided ? " TWO_SIDED" : "";
    QOpenGLShaderProgram& program = shaders_.use("solid", "solid", defines);
    if (style.texture != nullptr) {
        textures_.bind(*style.texture);
    }
    return program;
}

QOpenGLShaderProgram& SolidPass::useUnlit(const SolidStyle& style, const Halo& halo) {
    if (style.mesh == nullptr) {
        // An impostor is unlit only in the shadow map, since a selected ball keeps its mesh.
        QOpenGLShaderProgram& caster = shaders_.use("ball", "unlit", "UNLIT BALL");
        caster.setUniformValue("eye", QVector4D(toGl(toKeyLight()), 0));
        return caster;
    }
    const bool patterned = style.pattern == Pattern::Blades || style.pattern == Pattern::Inked;
    QOpenGLShaderProgram& program =
        shaders_.use("solid", "unlit", patterned ? "UNLIT " + defineOf(style.pattern) : "UNLIT");
    program.setUniformValue("outlineWidth", halo.width);
    program.setUniformValue("outlineColor", halo.color);
    return program;
}

void SolidPass::drawUnlit(const std::vector<SolidBatch>& batches, const Eigen::Matrix4d& toClip,
                          const Halo& halo) {
    for (const SolidBatch& batch : batches) {
        useUnlit(batch.style, halo).setUniformValue("toClip", toGlMatrix(toClip));
        draw(batch);
    }
}

void SolidPass::drawLit(const std::vector<SolidBatch>& batches, const Camera& camera,
                        const ShadowMap& shadows) {
    const QVector4D eye(toGl(camera.settings().distance * camera.back()),
                        camera.settings().orthographic ? 0 : 1);
    gl_.glEnable(GL_CULL_FACE);
    for (const SolidBatch& batch : batches) {
        const SolidStyle& style = batch.style;
        const bool unlit = style.wireframe || style.pattern == Pattern::Inked;
        QOpenGLShaderProgram& program = unlit ? useUnlit(style, {}) : useLit(style);
        program.setUniformValue("toClip", toGlMatrix(camera.toClip()));
        program.setUniformValue("eye", eye);
        shadows.light(program);
        draw(batch);
    }
    gl_.glDisable(GL_CULL_FACE);
}

void SolidPass::drawCasters(const Eigen::Matrix4d& toClip) {
    gl_.glEnable(GL_CULL_FACE);
    gl_.glEnable(GL_POLYGON_OFFSET_FILL);
    gl_.glPolygonOffset(1, 2);
    drawUnlit(batches_.casters, toClip, {});
    gl_.glDisable(GL_POLYGON_OFFSET_FILL);
    gl_.glDisable(GL_CULL_FACE);
}

void SolidPass::drawOpaque(const Camera& camera, const ShadowMap& shadows) {
    drawLit(batches_.opaque, camera, shadows);
}

void SolidPass::drawTranslucent(const Camera& camera, const ShadowMap& shadows) {
    gl_.glEnable(GL_BLEND);
    gl_.glDepthMask(GL_FALSE);
    drawLit(batches_.translucent, camera, shadows);
    gl_.glDepthMask(GL_TRUE);
    gl_.glDisable(GL_BLEND);
}

void SolidPass::drawOutline(const DrawList& list, const Camera& camera) {
    if (batches_.selected.empty()) {
        return;
    }
    // The solids mark the stencil, and widened copies of them are painted where it is unmarked.
    gl_.glDisable(GL_DEPTH_TEST);
    gl_.glEnable(GL_STENCIL_TEST);
    gl_.glStencilFunc(GL_NOTEQUAL, 1, 1);
    gl_.glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    gl_.glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    gl_.glEnable(GL_CULL_FACE);
    drawUnlit(batches_.selected, camera.toClip(), {});
    gl_.glDisable(GL_CULL_FACE);
    gl_.glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    const QVector2D pixel(QPointF(2 / camera.viewport().width(), 2 / camera.viewport().height()));
    drawUnlit(batches_.selected, camera.toClip(), {outlineGapPixels * pixel, list.background});
    drawUnlit(batches_.selected, camera.toClip(), {outlinePixels * pixel, list.selectionColor});
    gl_.glDisable(GL_STENCIL_TEST);
    gl_.glEnable(GL_DEPTH_TEST);
}

} // namespace polhode::ui
