#include "ui/view/gl/overlay_pass.h"

#include <algorithm>
#include <span>
#include <utility>

namespace polhode::ui {
namespace {

/// As stroke.vert reads it.
struct RibbonVertex {
    QVector3D position;
    QVector4D color;
    QVector2D width;
};

/// Points nearer than this to the one before add nothing that can be seen.
constexpr double shortestStepPixels = 2;
/// Strokes are drawn this much nearer, so that one that lies on a surface is not half buried.
constexpr double strokeLiftPixels = 3;
constexpr double arrowHeadWidths = 5;

struct RibbonPoint {
    Vec2 pixel;
    double depth; ///< normalised
    double opacity;
};

/// Builds one triangle strip. Separate runs are joined by triangles with no area.
class RibbonBuilder {
public:
    explicit RibbonBuilder(const Camera& camera) : camera_(camera), toClip_(camera.toClip()) {}

    void add(const Stroke& stroke) {
        std::vector<RibbonPoint> run;
        for (std::size_t i = 0; i < stroke.points.size(); ++i) {
            const Vec3& point = stroke.points[i];
            if (camera_.depthOf(point) <= camera_.nearDepth()) {
                addRun(std::exchange(run, {}), stroke);
                continue;
            }
            const double along =
                static_cast<double>(i + 1) / static_cast<double>(stroke.points.size());
            const RibbonPoint next = project(point, stroke, stroke.fades ? along : 1);
            if (run.empty() || (next.pixel - run.back().pixel).norm() >= shortestStepPixels) {
                run.push_back(next);
            }
        }
        addRun(std::move(run), stroke);
    }

    const std::vector<RibbonVertex>& vertices() const { return vertices_; }

private:
    RibbonPoint project(const Vec3& point, const Stroke& stroke, double opacity) const {
        const Vec3 lifted = point + strokeLiftPixels * camera_.pixelSizeAt(point) * camera_.back();
        const Eigen::Vector4d clip = toClip_ * (lifted - camera_.settings().target).homogeneous();
        const QPointF pixel = camera_.toScreen(point);
        return {{pixel.x(), pixel.y()}, stroke.onTop ? -1 : clip.z() / clip.w(), opacity};
    }

    void addRun(std::vector<RibbonPoint> run, const Stroke& stroke) {
        if (run.size() < 2) {
            return;
        }
        const RibbonPoint end = run.back();
        const Vec2 last = end.pixel - run[run.size() - 2].pixel;
        const double head = std::min(arrowHeadWidths * stroke.width, 0.9 * last.norm());
        if (stroke.arrow) {
            run.back().pixel -= head * last.normalized();
        }
        for (std::size_t i = 0; i < run.size(); ++i) {
            const Vec2 along =
                run[std::min(i + 1, run.size() - 1)].pixel - run[i > 0 ? i - 1 : 0].pixel;
            addRung(run[i], along, stroke.width, stroke.color, i == 0);
        }
        if (stroke.arrow) {
            addRung(run.back(), last, 0.85 * head, stroke.color, false);
            addRung(end, last, 0, stroke.color, false);
        }
        vertices_.push_back(vertices_.back());
    }

    void addRung(const RibbonPoint& point, const Vec2& along, double width, const QColor& color,
                 bool startsRun) {
        const double reach = (width + 1) / 2;
        const QVector4D ink(color.redF(), color.greenF(), color.blueF(),
                            color.alphaF() * static_cast<float>(point.opacity));
        for (const double side : {-reach, reach}) {
            const Vec2 pixel = point.pixel + side * Vec2(-along.y(), along.x()).normalized();
            const Vec3 position(2 * pixel.x() / camera_.viewport().width() - 1,
                                1 - 2 * pixel.y() / camera_.viewport().height(), point.depth);
            vertices_.insert(vertices_.end(), startsRun && side < 0 ? 2 : 1,
                             {toGl(position), ink, QVector2D(QPointF(side, reach))});
        }
    }

    const Camera& camera_;
    Eigen::Matrix4d toClip_;
    std::vector<RibbonVertex> vertices_;
};

} // namespace

OverlayPass::OverlayPass(Gl& gl, Shaders& shaders) : gl_(gl), shaders_(shaders) {
    layout_.create();
    layout_.bind();
    ribbons_.create();
    ribbons_.setUsagePattern(QOpenGLBuffer::StreamDraw);
    ribbons_.bind();
    describeAttributes(gl, 0, {3, 4, 2});
    bindTexture(gl, TextureUnit::Picture, spriteTexture_.name());
    setSampling(gl, GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE);
}

void OverlayPass::prepare(const DrawList& list, const Camera& camera) {
    RibbonBuilder builder(camera);
    for (const Stroke& stroke : list.strokes) {
        builder.add(stroke);
    }
    const std::span vertices(builder.vertices());
    ribbonVertices_ = static_cast<int>(vertices.size());
    ribbons_.bind();
    ribbons_.allocate(vertices.data(), static_cast<int>(vertices.size_bytes()));
}

void OverlayPass::drawStrokes(Canvas& canvas) {
    if (ribbonVertices_ == 0) {
        return;
    }
    shaders_.use("stroke", "stroke");
    canvas.bindForStrokes();
    layout_.bind();
    gl_.glEnable(GL_BLEND);
    gl_.glDisable(GL_DEPTH_TEST);
    gl_.glDrawArrays(GL_TRIANGLE_STRIP, 0, ribbonVertices_);
    gl_.glDisable(GL_BLEND);
}

void OverlayPass::drawSprites(const DrawList& list, const QSize& pixels) {
    shaders_.use("sprite", "sprite");
    gl_.glDisable(GL_DEPTH_TEST);
    gl_.glEnable(GL_BLEND);
    gl_.glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    bindTexture(gl_, TextureUnit::Picture, spriteTexture_.name());
    for (const auto& [image, topLeft] : list.sprites) {
        gl_.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width(), image.height(), 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, image.constBits());
        const QPoint corner = (topLeft * image.devicePixelRatio()).toPoint();
        gl_.glViewport(corner.x(), pixels.height() - corner.y() - image.height(), image.width(),
                       image.height());
        shaders_.drawQuad();
    }
    gl_.glDisable(GL_BLEND);
}

} // namespace polhode::ui
