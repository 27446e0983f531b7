#include "ui/view/gl/solid_batches.h"

#include "ui/view/gl/impostors.h"

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr std::array segmentCounts{8, 12, 16, 24, 30, 36, 48, 60, 72, 96, 144};
/// A blade's striking edge takes one of these.
constexpr int facetsInBlade = 8;
constexpr int wireframeSegments = 24;
constexpr double hairlinePixels = 3;
/// How far a facet may fall inside the true outline.
constexpr double facetErrorPixels = 0.4;
/// A pattern that turns by more than this in one picture could seem to turn backwards.
constexpr double largestClearTurn = pi / 2;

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

/// For blades, how strongly the streaks show, with the sign of the spin. For any other pattern, the
/// share of its contrast that the blur leaves.
double contrastOf(const Solid& solid) {
    if (solid.pattern == Pattern::Blades) {
        return std::clamp(solid.blur.aboutAxis / (largestClearTurn / 2), -1.0, 1.0) *
               std::min(1.0, 3 * std::abs(solid.blur.aboutAxis));
    }
    return std::max(0.0, 1 - square(solid.blur.acrossAxis / largestClearTurn));
}

SolidInstance instanceOf(const Solid& solid, const Camera& camera) {
    const QColor& color = solid.color;
    const Quat& q = solid.pose.orientation;
    const Vec3 p = solid.pose.position - camera.settings().target;
    Vec3 s = solid.scale;
    if (solid.hairline) {
        s.head<2>().setConstant(hairlinePixels / 2 * camera.pixelSizeAt(solid.pose.position));
    }
    const std::array<double, std::tuple_size_v<SolidInstance>> values{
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
    SolidInstance floats{};
    std::ranges::transform(values, floats.begin(), [](double x) { return static_cast<float>(x); });
    return floats;
}

SolidStyle styleOf(const Solid& solid, const Camera& camera, MeshCache& meshes) {
    const bool fixed = solid.wireframe || solid.hairline || !solid.figure->isCurved();
    return {&meshes.meshOf(solid.figure, fixed ? wireframeSegments : segmentsFor(solid, camera)),
            solid.wireframe ? Pattern::Plain : solid.pattern,
            solid.wireframe,
            solid.texture.get(),
            solid.vertexColors,
            solid.twoSided};
}

void addToAnyBatch(std::vector<SolidBatch>& batches, const SolidStyle& style,
                   const SolidInstance& instance) {
    const auto found = std::ranges::find(batches, style, &SolidBatch::style);
    (found != batches.end() ? *found : batches.emplace_back(SolidBatch{style}))
        .instances.push_back(instance);
}

/// Keeps the order in which they are added.
void addToLastBatch(std::vector<SolidBatch>& batches, const SolidStyle& style,
                    const SolidInstance& instance) {
    if (batches.empty() || batches.back().style != style) {
        batches.push_back({style});
    }
    batches.back().instances.push_back(instance);
}

} // namespace

SolidBatches batchesOf(const DrawList& list, const Camera& camera, const ShadowMap& shadows,
                       MeshCache& meshes) {
    std::vector<std::pair<double, const Solid*>> nearestFirst;
    nearestFirst.reserve(list.solids.size());
    for (const Solid& solid : list.solids) {
        nearestFirst.emplace_back(camera.depthOf(solid.pose.position), &solid);
    }
    std::ranges::sort(nearestFirst);

    SolidBatches batches;
    const bool crowded = list.solids.size() >= fewestSolidsForImpostors;
    DiscCover nearer(crowded ? camera.viewport().toSize() + QSize(1, 1) : QSize(0, 0));
    std::vector<const Solid*> impostors;
    std::vector<std::pair<SolidStyle, SolidInstance>> translucent;
    for (const auto& [depth, solid] : nearestFirst) {
        if (crowded && suitsImpostor(*solid, camera)) {
            impostors.push_back(solid);
            if (showsPast(nearer, *solid, camera)) {
                addToAnyBatch(batches.opaque, {.pattern = solid->pattern},
                              instanceOf(*solid, camera));
            }
            continue;
        }
        const SolidStyle style = styleOf(*solid, camera, meshes);
        const SolidInstance instance = instanceOf(*solid, camera);
        if (solid->live) {
            style.mesh->stream(*solid->live);
        }
        if (solid->castsShadow()) {
            addToAnyBatch(batches.casters, style, instance);
        }
        if (solid->selected) {
            addToAnyBatch(
                batches.selected,
                {.mesh = style.mesh, .pattern = style.pattern, .twoSided = style.twoSided},
                instance);
        }
        if (solid->color.alpha() == 255) {
            addToAnyBatch(batches.opaque, style, instance);
        } else if (solid->color.alpha() > 0) {
            translucent.emplace_back(style, instance);
        }
    }
    if (shadows.texelSize() > 0 && !impostors.empty()) {
        for (const Solid* ball : shadowCastersAmong(impostors, camera, shadows)) {
            addToAnyBatch(batches.casters, {}, instanceOf(*ball, camera));
        }
    }
    std::ranges::reverse(translucent);
    for (const auto& [style, instance] : translucent) {
        addToLastBatch(batches.translucent, style, instance);
    }
    return batches;
}

} // namespace polhode::ui
