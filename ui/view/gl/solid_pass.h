#pragma once

#include "ui/view/gl/lighting.h"
#include "ui/view/gl/mesh_cache.h"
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
    struct Style {
        GpuMesh* mesh = nullptr; ///< null for balls that are drawn as shaded squares
        Pattern pattern = Pattern::Plain;
        bool wireframe = false;
        const Picture* texture = nullptr;
        bool vertexColors = false;
        bool twoSided = false;
        auto operator<=>(const Style&) const = default;
    };
    /// Widens unlit solids on the screen, and paints over their colour.
    struct Halo {
        QVector2D width; ///< in clip coordinates
        QColor color = Qt::transparent;
    };
    struct BallCaster {
        double depth; ///< along the light
        const Solid* ball;
    };
    using Instances = std::vector<float>;
    using Batches = std::vector<std::pair<Style, Instances>>;

    static void add(Batches& batches, const Style& style, std::span<const float> instance,
                    bool keepOrder = false);
    /// Leaves out those that lie wholly in the shadow of others.
    void addBallCasters(std::vector<BallCaster>& balls, const Camera& camera,
                        const ShadowMap& shadows);
    Style styleOf(const Solid& solid, const Camera& camera);
    void drawLit(const Batches& batches, const Camera& camera, const ShadowMap& shadows);
    void drawUnlit(const Batches& batches, const Eigen::Matrix4d& toClip, const Halo& halo);
    QOpenGLShaderProgram& useLit(const Style& style);
    QOpenGLShaderProgram& useUnlit(const Style& style, const Halo& halo);
    void draw(const Style& style, const Instances& instances);

    Gl& gl_;
    Shaders& shaders_;
    MeshCache meshes_;
    TextureCache textures_;
    QOpenGLVertexArrayObject layout_;
    QOpenGLBuffer instanceBuffer_;
    Batches casters_;
    Batches opaque_;
    Batches translucent_;
    Batches selected_;
};

} // namespace polhode::ui
