#pragma once

#include "ui/view/gl/solid_batches.h"
#include "ui/view/gl/texture_cache.h"

#include <QOpenGLVertexArrayObject>

namespace polhode::ui {

/// Draws solids, with one instanced call for all that share a mesh and a shader.
class SolidPass {
public:
    SolidPass(Gl& gl, Shaders& shaders);

    /// Sorts a picture's solids into batches, for the calls below.
    void prepare(const DrawList& list, const Camera& camera, const ShadowMap& shadows);

    void drawCasters(const Eigen::Matrix4d& toClip);
    void drawOpaque(const Camera& camera, const ShadowMap& shadows);
    /// From back to front. They leave the depth as it is.
    void drawTranslucent(const Camera& camera, const ShadowMap& shadows);
    /// A line round the selected solids, which shows through whatever hides them.
    void drawOutline(const DrawList& list, const Camera& camera);

private:
    /// Widens unlit solids on the screen, and paints over their colour.
    struct Halo {
        QVector2D width; ///< in clip coordinates
        QColor color = Qt::transparent;
    };

    void drawLit(const std::vector<SolidBatch>& batches, const Camera& camera,
                 const ShadowMap& shadows);
    void drawUnlit(const std::vector<SolidBatch>& batches, const Eigen::Matrix4d& toClip,
                   const Halo& halo);
    QOpenGLShaderProgram& useLit(const SolidStyle& style);
    QOpenGLShaderProgram& useUnlit(const SolidStyle& style, const Halo& halo);
    void draw(const SolidBatch& batch);

    Gl& gl_;
    Shaders& shaders_;
    MeshCache meshes_;
    TextureCache textures_;
    QOpenGLVertexArrayObject layout_;
    QOpenGLBuffer instanceBuffer_;
    SolidBatches batches_;
};

} // namespace polhode::ui
