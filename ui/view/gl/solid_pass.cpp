#include "ui/view/gl/solid_pass.h"

#include "ui/view/gl/disc_cover.h"

#include <algorithm>
#include <array>

namespace polhode::ui {
namespace {

constexpr std::size_t floatsPerInstance = 21;
constexpr std::array segmentCounts{8, 12, 16, 24, 30, 36, 48, 60, 72, 96, 144};
/// A blade's striking edge takes one of these.
constexpr int facetsInBlade = 8;
constexpr int wireframeSegments = 24;
constexpr double hairlinePixels = 3;
/// How far a facet may fall inside the true outline.
constexpr double facetErrorPixels = 0.4;
/// The outline stands off from the solid, so that it shows against any colour.
constexpr float outlineGapPixels = 1.5F;
constexpr float outlinePixels = 4;
/// A pattern that turns by more than this in one picture could seem to turn backwards.
constexpr double largestClearTurn = pi / 2;

/// Among this many solids, a ball up to this radius on the screen is drawn as a shaded square. Its
/// depth is that of its centre, which shows only where it is sunk into something.
constexpr std::size_t fewestSolidsForImpostors = 200;
constexpr double largestImpostorPixels = 40;

bool suitsImpostor(const Solid& solid, const Camera& camera) {
    const auto* shape = std::get_if<Shape>(&solid.figure->form());
    const double radius = solid.scale.x();
    return shape != nullptr && std::holds_alternative<Sphere>(*shape) &&
           solid.scale == Vec3::Constant(radius) && !solid.wireframe && !solid.selected &&
           !solid.texture && solid.pattern <= Pattern::Quarters && solid.color.alpha() == 255 &&
           radius < largestImpostorPixels * camera.pixelSizeAt(solid.pose.position);
}

/// Whether any of a ball that is drawn as a square may show, past those nearer to the eye.
bool showsPast(DiscCover& nearer, const Solid& ball, const Camera& camera) {
    // A cell is a logical pixel, in any part of which a sample may lie.
    constexpr double halfDiagonal = 0.75;
    const Vec3& place = ball.pose.position;
    const double depth = camera.depthOf(place);
    if (depth < camera.nearDepth() + ball.scale.x()) {
        return true;
    }
    // Away from the middle of the view, perspective stretches it, and moves it outward.
    const bool flat = camera.settings().orthographic;
    const double stretch = flat ? 1 : (place - camera.eye()).norm() / depth;
    const double radius = ball.scale.x() / camera.pixelSizeAt(place);
    const double doubt = halfDiagonal + (flat ? 0 : radius * stretch * ball.scale.x() / depth);
    const QPointF pixel = camera.toScreen(place);
    return nearer.add({pixel.x(), pixel.y()}, radius - doubt, stretch * radius + doubt);
}

/// A chord across 2 pi / n lies r (pi / n)^2 / 2 inside a circle of radius r.
int segmentsFor(const Solid& solid, const Camera& camera) {
    const double radius = solid.localBounds().sizes().maxCoeff() / 2;
    const double pixels = radius / camera.pixelSizeAt(solid.pose.position + radius * camera.back());
    const double wanted = pi * std::sqrt(pixels / (2 * facetErrorPixels));
    const int round = *std::find_if(segmentCounts.begin(), segmentCounts.end() - 1,
                                    [&](int count) { return count >= wanted; });
    if (solid.pattern != Pattern::Blades || solid.bladeDepth == 0 ||
        std::abs(solid.blur.aboutAxis) * solid.repeats >= pi) {
        return round;
    }
    // Until they are blurred away, blades need a vertex at each end of each striking edge.
    const int step = facetsInBlade * static_cast<int>(solid.repeats);
    return step * (3 * round / step + 1);
}

/// For blades, how strongly the streaks show and which way they go. Else what contrast is left.
double contrastOf(const Solid& solid) {
    if (solid.pattern == Pattern::Blades) {
        return std::clamp(solid.blur.aboutAxis / (largestClearTurn / 2), -1.0, 1.0) *
               std::min(1.0, 3 * std::abs(solid.blur.aboutAxis));
    }
    return std::max(0.0, 1 - square(solid.blur.acrossAxis / largestClearTurn));
}

/// As solid.vert reads them.
std::array<float, floatsPerInstance> instanceOf(const Solid& solid, const Camera& camera) {
    const QColor& color = solid.color;
    const Quat& q = solid.pose.orientation;
    const Vec3 p = solid.pose.position - camera.settings().target;
    Vec3 s = solid.scale;
    if (solid.hairline) {
        s.head<2>().setConstant(hairlinePixels / 2 * camera.pixelSizeAt(solid.pose.position));
    }
    const std::array<double, floatsPerInstance> values{
        q.x(),
        q.y(),
        q.z(),
        q.w(), //
        p.x(),
        p.y(),
        p.z(),
        solid.finish.gloss, //
        s.x(),
        s.y(),
        s.z(),
        solid.finish.metal, //
        color.redF(),
        color.greenF(),
        color.blueF(),
        color.alphaF(), //
        solid.repeats,
        std::min(std::abs(solid.blur.aboutAxis), 2 * pi),
        contrastOf(solid),
        solid.blur.streakPhase, //
        solid.bladeDepth};
    std::array<float, floatsPerInstance> floats{};
    std::ranges::transform(values, floats.begin(), [](double x) { return static_cast<float>(x); });
    return floats;
}

std::string defineOf(Pattern pattern) {
    constexpr std::array names{"", "QUARTERS", "BLADES", "RINGS", "SHEET", "INKED"};
    return names[static_cast<std::size_t>(pattern)];
}

} // namespace

SolidPass::SolidPass(Gl& gl, Shaders& shaders) : gl_(gl), shaders_(shaders) {
    layout_.create();
    instanceBuffer_.create();
    instanceBuffer_.setUsagePattern(QOpenGLBuffer::StreamDraw);
}

void SolidPass::add(Batches& batches, const Style& style, std::span<const float> instance,
                    bool keepOrder) {
    const auto first = keepOrder && !batches.empty() ? batches.end() - 1 : batches.begin();
    auto batch = std::ranges::find(first, batches.end(), style, &Batches::value_type::first);
    if (batch == batches.end()) {
        batch = batches.insert(batch, {style, {}});
    }
    batch->second.insert(batch->second.end(), instance.begin(), instance.end());
}

SolidPass::Style SolidPass::styleOf(const Solid& solid, const Camera& camera) {
    const bool fixed = solid.wireframe || solid.hairline || !solid.figure->isCurved();
    return {&meshes_.meshOf(solid.figure, fixed ? wireframeSegments : segmentsFor(solid, camera)),
            solid.wireframe ? Pattern::Plain : solid.pattern,
            solid.wireframe,
            solid.texture.get(),
            solid.vertexColors,
            solid.twoSided};
}

void SolidPass::addBallCasters(std::vector<BallCaster>& balls, const Camera& camera,
                               const ShadowMap& shadows) {
    constexpr double rasterDoubt = 0.1; // texels
    std::ranges::sort(balls, {}, &BallCaster::depth);
    DiscCover nearer({shadows.texels(), shadows.texels()});
    for (const auto& [depth, ball] : balls) {
        const Eigen::Vector4d clip =
            shadows.toClip() * (ball->pose.position - camera.settings().target).homogeneous();
        const double radius = ball->scale.x() / shadows.texelSize();
        if (nearer.add((clip.head<2>() + Vec2::Ones()) * shadows.texels() / 2, radius - rasterDoubt,
                       radius + rasterDoubt)) {
            add(casters_, {}, instanceOf(*ball, camera));
        }
    }
}

void SolidPass::prepare(const DrawList& list, const Camera& camera, const ShadowMap& shadows) {
    for (Batches* batches : {&casters_, &opaque_, &translucent_, &selected_}) {
        batches->clear();
    }
    layout_.bind();
    meshes_.sweep();
    textures_.sweep();
    std::vector<std::pair<double, const Solid*>> nearestFirst;
    nearestFirst.reserve(list.solids.size());
    for (const Solid& solid : list.solids) {
        nearestFirst.emplace_back(camera.depthOf(solid.pose.position), &solid);
    }
    std::ranges::sort(nearestFirst);

    const bool crowded = list.solids.size() >= fewestSolidsForImpostors;
    const Vec3 toLight = toKeyLight();
    DiscCover nearer(crowded ? camera.viewport().toSize() + QSize(1, 1) : QSize(0, 0));
    std::vector<BallCaster> balls;
    std::vector<const Solid*> translucent;
    for (const auto& [depth, solid] : nearestFirst) {
        if (crowded && suitsImpostor(*solid, camera)) {
            balls.push_back({-toLight.dot(solid->pose.position), solid});
            if (showsPast(nearer, *solid, camera)) {
                add(opaque_, {.pattern = solid->pattern}, instanceOf(*solid, camera));
            }
            continue;
        }
        const Style style = styleOf(*solid, camera);
        const auto instance = instanceOf(*solid, camera);
        if (solid->live) {
            style.mesh->stream(*solid->live);
        }
        if (solid->castsShadow()) {
            add(casters_, style, instance);
        }
        if (solid->selected) {
            add(selected_,
                {.mesh = style.mesh, .pattern = style.pattern, .twoSided = style.twoSided},
                instance);
        }
        if (solid->color.alpha() == 255) {
            add(opaque_, style, instance);
        } else if (solid->color.alpha() > 0) {
            translucent.push_back(solid);
        }
    }
    if (shadows.texelSize() > 0 && !balls.empty()) {
        addBallCasters(balls, camera, shadows);
    }
    std::ranges::reverse(translucent);
    for (const Solid* solid : translucent) {
        add(translucent_, styleOf(*solid, camera), instanceOf(*solid, camera), true);
    }
}

void SolidPass::draw(const Style& style, const Instances& instances) {
    layout_.bind();
    instanceBuffer_.bind();
    instanceBuffer_.allocate(instances.data(), static_cast<int>(instances.size() * sizeof(float)));
    describeAttributes(gl_, 5, {4, 4, 4, 4, 4, 1}, 1);
    const auto count = static_cast<GLsizei>(instances.size() / floatsPerInstance);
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
    const bool unculls = style.twoSided && gl_.glIsEnabled(GL_CULL_FACE) == GL_TRUE;
    if (unculls) {
        gl_.glDisable(GL_CULL_FACE);
    }
    gl_.glDrawElementsInstanced(style.wireframe ? GL_LINES : GL_TRIANGLES,
                                style.wireframe ? mesh.wireIndices : mesh.triangleIndices,
                                GL_UNSIGNED_INT, nullptr, count);
    if (unculls) {
        gl_.glEnable(GL_CULL_FACE);
    }
}

QOpenGLShaderProgram& SolidPass::useLit(const Style& style) {
    std::string defines = defineOf(style.pattern);
    if (style.mesh == nullptr) {
        return shaders_.use("ball", "solid", defines + " BALL");
    }
    defines += style.texture != nullptr ? " TEXTURED" : "";
    defines += style.vertexColors ? " VERTEX_COLORS" : "";
    defines += style.twoSided ? " TWO_SIDED" : "";
    QOpenGLShaderProgram& program = shaders_.use("solid", "solid", defines);
    if (style.texture != nullptr) {
        textures_.bind(*style.texture, program);
    }
    return program;
}

QOpenGLShaderProgram& SolidPass::useUnlit(const Style& style, const Halo& halo) {
    if (style.mesh == nullptr) {
        // Only for its shadow, as a selected ball keeps its mesh.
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

void SolidPass::drawUnlit(const Batches& batches, const Eigen::Matrix4d& toClip, const Halo& halo) {
    for (const auto& [style, instances] : batches) {
        useUnlit(style, halo).setUniformValue("toClip", toGlMatrix(toClip));
        draw(style, instances);
    }
}

void SolidPass::drawLit(const Batches& batches, const Camera& camera, const ShadowMap& shadows) {
    const QVector4D eye(toGl(camera.settings().distance * camera.back()),
                        camera.settings().orthographic ? 0 : 1);
    gl_.glEnable(GL_CULL_FACE);
    for (const auto& [style, instances] : batches) {
        const bool unlit = style.wireframe || style.pattern == Pattern::Inked;
        QOpenGLShaderProgram& program = unlit ? useUnlit(style, {}) : useLit(style);
        program.setUniformValue("toClip", toGlMatrix(camera.toClip()));
        program.setUniformValue("eye", eye);
        shadows.light(program);
        draw(style, instances);
    }
    gl_.glDisable(GL_CULL_FACE);
}

void SolidPass::drawCasters(const Eigen::Matrix4d& toClip) {
    gl_.glEnable(GL_CULL_FACE);
    gl_.glEnable(GL_POLYGON_OFFSET_FILL);
    gl_.glPolygonOffset(1, 2);
    drawUnlit(casters_, toClip, {});
    gl_.glDisable(GL_POLYGON_OFFSET_FILL);
    gl_.glDisable(GL_CULL_FACE);
}

void SolidPass::drawOpaque(const Camera& camera, const ShadowMap& shadows) {
    drawLit(opaque_, camera, shadows);
}

void SolidPass::drawTranslucent(const Camera& camera, const ShadowMap& shadows) {
    gl_.glEnable(GL_BLEND);
    gl_.glDepthMask(GL_FALSE);
    drawLit(translucent_, camera, shadows);
    gl_.glDepthMask(GL_TRUE);
    gl_.glDisable(GL_BLEND);
}

void SolidPass::drawOutline(const DrawList& list, const Camera& camera) {
    if (selected_.empty()) {
        return;
    }
    // The solids mark the stencil, and widened copies of them are painted where it is unmarked.
    gl_.glDisable(GL_DEPTH_TEST);
    gl_.glEnable(GL_STENCIL_TEST);
    gl_.glStencilFunc(GL_NOTEQUAL, 1, 1);
    gl_.glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    gl_.glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    gl_.glEnable(GL_CULL_FACE);
    drawUnlit(selected_, camera.toClip(), {});
    gl_.glDisable(GL_CULL_FACE);
    gl_.glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    const QVector2D pixel(QPointF(2 / camera.viewport().width(), 2 / camera.viewport().height()));
    drawUnlit(selected_, camera.toClip(), {outlineGapPixels * pixel, list.background});
    drawUnlit(selected_, camera.toClip(), {outlinePixels * pixel, list.selectionColor});
    gl_.glDisable(GL_STENCIL_TEST);
    gl_.glEnable(GL_DEPTH_TEST);
}

} // namespace polhode::ui
