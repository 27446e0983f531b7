#include "ui/view/soft_body/soft_stage.h"

#include "physics/run/soft_ray.h"
#include "ui/document/colors.h"
#include "ui/view/soft_body/strain.h"

#include <algorithm>
#include <utility>

namespace polhode::ui {
namespace {

constexpr double pinPixels = 3.5; ///< in radius
/// Beyond this many, evenly spaced pins stand for the rest.
constexpr std::size_t mostPinsMarked = 600;
constexpr QRgb pinRgb = 0xdcae4c;
constexpr double threadPixels = 1.3;
/// The hub's radius, as a multiple of the radius of the tyre's tube.
constexpr double hubShare = 1.6;

/// Adds the parts of one soft body to a picture.
struct SoftPainter {
    DrawList& list;
    const SoftSample& sample;
    const Camera& camera;
    std::optional<double> sheetY; ///< in a planar world
    bool selected = false;

    Vec3 placed(Vec3 point) const {
        point.y() = sheetY.value_or(point.y());
        return point;
    }

    Solid solidOf(std::shared_ptr<const Figure> figure, std::vector<LiveVertex> vertices) const {
        Eigen::AlignedBox3f bounds(Eigen::Vector3f::Zero());
        for (const LiveVertex& vertex : vertices) {
            bounds.extend(vertex.position);
        }
        return {.figure = std::move(figure),
                .pose = {placed(sample.centerOfMass)},
                .twoSided = true,
                .live = std::make_shared<const LiveVertices>(
                    LiveVertices{std::move(vertices), bounds.cast<double>()})};
    }

    void addLine(std::span<const int> nodes, const QColor& color,
                 double width = threadPixels) const {
        Stroke stroke{.color = color, .width = width};
        for (const int node : nodes) {
            stroke.points.push_back(placed(sample.node(node)));
        }
        list.strokes.push_back(std::move(stroke));
    }

    void addLines(const Skin& skin, const QColor& ink) const {
        for (const NodePair& thread : skin.threads) {
            addLine(thread, ink);
        }
        if (sheetY) {
            for (const std::vector<int>& border : skin.borders) {
                addLine(border, ink);
            }
        }
    }

    void addBead(const std::shared_ptr<const Figure>& bead, int node, double radius,
                 const QColor& color) const {
        list.solids.push_back({.figure = bead,
                               .pose = {placed(sample.node(node))},
                               .scale = Vec3::Constant(radius),
                               .color = color,
                               .finish = plastic,
                               .selected = selected});
    }

    /// One spoke is bolder than the rest, so that rolling shows.
    void addHub(const std::shared_ptr<const Figure>& bead, const Skin& skin, double radius,
                const QColor& color) const {
        addBead(bead, static_cast<int>(sample.offsets.size()) - 1, radius, color);
        if (!skin.threads.empty()) {
            addLine(skin.threads.front(), color, 3 * threadPixels);
        }
    }

    void addPins(const std::shared_ptr<const Figure>& bead, double tubeRadius) const {
        const std::vector<int>& pins = sample.mesh->pins;
        for (std::size_t i = 0; i < pins.size(); i += pins.size() / mostPinsMarked + 1) {
            const double pixel = std::abs(camera.pixelSizeAt(sample.node(pins[i])));
            addBead(bead, pins[i], tubeRadius + pinPixels * pixel, pinRgb);
        }
    }
};

/// A hidden skin is made transparent, so that it can still be outlined when it is selected.
void applyAppearance(Solid& solid, const SoftBody& body, const Appearance& look, bool isFlat) {
    const bool isTube = tubeRadiusOf(body) > 0;
    solid.wireframe = look.wireframe;
    solid.finish = std::holds_alternative<Lattice>(body.form) ? plastic : matte;
    if (look.wireframe && look.wireColor) {
        solid.color = toQColor(*look.wireColor);
    }
    solid.color = withOpacity(solid.color, look.visible && !look.strain ? look.opacity : 0);
    if (isFlat && !isTube) {
        flatten(solid, solid.pose.position.y());
    } else if (solid.twoSided) {
        solid.pattern = Pattern::Sheet;
    }
}

} // namespace

Appearance SoftStage::appearanceOf(const SoftBody& body, BodyView view) const {
    Appearance look = appearanceIn(view, body.appearance, true);
    look.strain |= showsAllStrain;
    return look;
}

void SoftStage::chooseStrainScale(const Frame& frame, BodyView view) {
    std::optional<double> greatest;
    for (std::size_t i = 0; i < frame.softBodies.size(); ++i) {
        if (const Appearance look = appearanceOf(frame.scene->softBodies[i], view);
            look.strain && look.visible) {
            greatest = std::max(greatest.value_or(0), highStrainIn(frame.softBodies[i]));
        }
    }
    strainScale_ = greatest ? std::optional(strainScaleFor(*greatest, strainScale_.value_or(0)))
                            : std::nullopt;
}

void SoftStage::addBodies(DrawList& list, const Frame& frame, const Camera& camera,
                          const ViewTheme& theme, std::span<const Id> selection, BodyView view) {
    if (std::exchange(scene_, frame.scene) != frame.scene) {
        actors_.clear();
    }
    actors_.resize(frame.softBodies.size());
    chooseStrainScale(frame, view);
    for (std::size_t i = 0; i < actors_.size(); ++i) {
        const bool selected =
            std::ranges::find(selection, frame.softBodies[i].id) != selection.end();
        addBody(list, frame, i, camera, theme, selected, view);
    }
}

void SoftStage::addBody(DrawList& list, const Frame& frame, std::size_t index, const Camera& camera,
                        const ViewTheme& theme, bool selected, BodyView view) {
    const Scene& scene = *frame.scene;
    const SoftBody& body = scene.softBodies[index];
    const SoftSample& sample = frame.softBodies[index];
    const double tubeRadius = tubeRadiusOf(body);
    Actor& actor = actors_[index];
    if (actor.mesh != sample.mesh) {
        actor = {sample.mesh,
                 tubeRadius > 0 ? tubeSkinOf(body, *sample.mesh) : surfaceSkinOf(*sample.mesh),
                 nullptr};
    }
    const Appearance look = appearanceOf(body, view);
    const QColor color = colorOf(scene, body.id);
    const bool planar = scene.world.planar;
    const SoftPainter painter{list, sample, camera,
                              planar ? std::optional(sheetDepth(0, camera)) : std::nullopt,
                              selected};

    if (selected || (look.visible && !look.strain)) {
        Solid solid = painter.solidOf(actor.skin->figure, actor.skin->vertices(sample, selected));
        solid.color = color;
        solid.selected = selected;
        solid.twoSided = !sample.mesh->isClosed && tubeRadius == 0;
        solid.paintWith(look.wireframe ? nullptr : library_.pictureOf(look.texture));
        applyAppearance(solid, body, look, planar);
        list.solids.push_back(std::move(solid));
    }
    if (look.visible) {
        painter.addPins(bead_, look.strain ? 0 : tubeRadius);
    }
    if (look.visible && look.strain) {
        if (!actor.ribbons) {
            actor.ribbons = std::make_shared<const Figure>(ribbonsOf(*sample.mesh));
        }
        Solid springs = painter.solidOf(actor.ribbons,
                                        ribbonVertices(sample, camera, strainScale_.value_or(1)));
        springs.color = withOpacity(Qt::white, look.opacity);
        springs.pattern = Pattern::Inked;
        list.solids.push_back(std::move(springs));
    } else if (look.visible) {
        painter.addLines(*actor.skin, withOpacity(blended(color, theme.text, 0.35F), look.opacity));
        if (std::holds_alternative<SoftRing>(body.form)) {
            painter.addHub(bead_, *actor.skin, hubShare * tubeRadius,
                           withOpacity(color, look.opacity));
        }
    }
}

} // namespace polhode::ui
