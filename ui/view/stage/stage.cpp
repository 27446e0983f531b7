#include "ui/view/stage/stage.h"

#include "physics/scene/rigid_thing.h"
#include "ui/document/colors.h"
#include "ui/things/shapes/shapes.h"
#include "ui/things/top_model.h"
#include "ui/view/overlays/overlap_marks.h"

#include <algorithm>
#include <set>
#include <utility>

namespace polhode::ui {
namespace {

/// A body that moves is never drawn smaller than this many pixels across, or a ball thrown over a
/// field would vanish.
constexpr double smallestPixels = 4;
constexpr double edgePixels = 1.3;
constexpr double segmentPixels = 2.5;
/// Of a selected body that has another collider, which may lie inside it.
constexpr double seeThroughOpacity = 0.6;

std::vector<Solid> withAppearance(std::vector<Solid> solids, const Appearance& appearance) {
    for (Solid& solid : solids) {
        solid.wireframe = appearance.wireframe;
        if (const auto& wire = appearance.wireColor; wire && appearance.wireframe) {
            solid.color = toQColor(*wire);
        }
        // An unseen thing keeps its solids, to be outlined when it is selected.
        solid.color = withOpacity(solid.color, appearance.visible ? appearance.opacity : 0);
    }
    return solids;
}

Blur blurOf(const BodySample& body, const Exposure& exposure) {
    const Vec3 swept =
        exposure.duration * (body.pose.orientation.conjugate() * body.angularVelocity);
    return {swept.z(), swept.head<2>().norm()};
}

/// Only blades have streaks. They are laid out from the world's x, so the body's own turn about z
/// is taken off.
double streakPhaseOf(const Solid& solid, const BodySample& body, const Exposure& exposure) {
    if (solid.pattern != Pattern::Blades) {
        return 0;
    }
    const Quat& q = body.pose.orientation;
    const double ownTurns = std::atan2(q.z(), q.w()) / pi;
    const double phase = exposure.streakTurns - std::copysign(1.0, solid.blur.aboutAxis) * ownTurns;
    return phase - std::floor(phase);
}

double magnificationOf(const std::vector<Solid>& model, const BodySample& body,
                       const Camera& camera) {
    if (model.empty() || body.motion == Motion::Static) {
        return 1;
    }
    const double size = model.front().localBounds().sizes().maxCoeff();
    return std::max(1.0, smallestPixels * camera.pixelSizeAt(body.pose.position) / size);
}

constexpr QColor touchingColor(0xff, 0xb0, 0x20);

std::optional<QColor> tintOf(bool overlaps, bool touches) {
    if (overlaps) {
        return overlapColor;
    }
    return touches ? std::optional(touchingColor) : std::nullopt;
}

QColor tinted(const QColor& color, const std::optional<QColor>& tint) {
    if (!tint) {
        return color;
    }
    QColor mixed = blended(color, *tint, 0.6F);
    mixed.setAlpha(color.alpha());
    return mixed;
}

/// In a planar world.
bool isDrawnAsLine(const Shape& shape) {
    return std::holds_alternative<Segment>(shape) || std::holds_alternative<Ribbon>(shape);
}

} // namespace

Appearance appearanceIn(BodyView view, Appearance appearance, bool collides) {
    if (view == BodyView::Colliders) {
        return {.color = appearance.color, .visible = collides};
    }
    appearance.wireframe |= view == BodyView::Wireframe;
    return appearance;
}

Stage::Look Stage::lookOf(Body body, const QColor& color, bool planar) {
    if (!planar) {
        return {withAppearance(solidsOf(body, color, library_), body.appearance)};
    }
    const CompoundPart section = sectionOf(body.shape, body.pose.orientation);
    const bool isLine = isDrawnAsLine(body.shape);
    Look look{.edges =
                  edgesOf(Compound{{section}}, body.pose.orientation, body.rigidbody.has_value())};
    body.shape = section.shape;
    // In wireframe the edges are enough, and the solids stay only to show the selection.
    if (isLine || (body.appearance.wireframe && !look.edges.empty())) {
        body.appearance.visible = false;
    }
    look.solids = withAppearance(solidsOf(body, color, library_), body.appearance);
    for (Solid& solid : look.solids) {
        solid.pose = section.pose * solid.pose;
    }
    return look;
}

Stage::Actor Stage::actorOf(const Scene& scene, Body body, const ViewTheme& theme, BodyView view) {
    const bool themed = std::holds_alternative<Bowl>(body.shape) && !body.appearance.color;
    const QColor color = themed ? theme.bowl : colorOf(scene, body.id);
    body.appearance = appearanceIn(view, body.appearance, body.collides);
    if (view == BodyView::Colliders && body.collider) {
        body.shape = *std::exchange(body.collider, std::nullopt);
    }
    Actor actor{lookOf(body, color, scene.world.planar)};
    const QColor ink = blended(color, theme.text, body.rigidbody ? 0.45F : 0.6F);
    actor.edgeColor = withOpacity(ink, body.appearance.visible ? body.appearance.opacity : 0);
    actor.isLine = isDrawnAsLine(body.shape);
    actor.isFlat = scene.world.planar;
    if (body.collider) {
        actor.collider =
            lookOf({.shape = *body.collider, .pose = body.pose, .appearance = {.wireframe = true}},
                   theme.text, scene.world.planar);
    }
    return actor;
}

Stage::Actor Stage::actorOf(const Scene& scene, const Top& top, const ViewTheme& /*theme*/,
                            BodyView view) {
    return {.look = {withAppearance(solidsOf(top, colorOf(scene, top.id), library_),
                                    appearanceIn(view, top.appearance, true))}};
}

void Stage::build(const std::shared_ptr<const Scene>& scene, const ViewTheme& theme,
                  BodyView view) {
    std::vector<Actor> actors;
    forEachRigid(*scene,
                 [&](const auto& thing) { actors.push_back(actorOf(*scene, thing, theme, view)); });
    const int count = static_cast<int>(scene->bodies.size());
    for (int order = 0; order < count; ++order) {
        actors[order].sheet =
            scene->bodies[order].rigidbody ? order + 1 : order - markSheets - count;
    }
    actors_ = std::move(actors);
    scene_ = scene;
    bowlColor_ = theme.bowl;
    view_ = view;
}

void Stage::addCollider(DrawList& list, const Look& collider, const Pose& pose,
                        const ViewTheme& theme) const {
    addEdges(list, collider.edges, pose, 0,
             {.color = theme.text, .width = edgePixels, .onTop = true});
    if (scene_->world.planar) {
        return;
    }
    for (Solid solid : collider.solids) {
        solid.pose = pose * solid.pose;
        list.solids.push_back(std::move(solid));
    }
}

void Stage::addSolids(DrawList& list, const Frame& frame, const Camera& camera,
                      const ViewTheme& theme, std::span<const Id> selection,
                      const Exposure& exposure, BodyView view) {
    if (frame.scene != scene_ || theme.bowl != bowlColor_ || view != view_) {
        build(frame.scene, theme, view);
    }
    list.solids.reserve(list.solids.size() + actors_.size());
    const std::set<Id> selectedIds(selection.begin(), selection.end());
    for (std::size_t i = 0; i < actors_.size(); ++i) {
        const Actor& actor = actors_[i];
        const BodySample& body = frame.bodies[i];
        const bool selected = selectedIds.contains(body.id);
        const bool showsCollider = selected && !actor.collider.solids.empty();

        const double sheetY = sheetDepth(actor.sheet, camera);
        const bool touching =
            tintsContacts && body.motion == Motion::Dynamic && body.normalForce > 0;
        const std::optional<QColor> tint = tintOf(overlapping.contains(body.id), touching);
        const double opacity = showsCollider ? seeThroughOpacity : 1;
        const Blur blur = blurOf(body, exposure);
        const double magnification = magnificationOf(actor.look.solids, body, camera);
        for (Solid solid : actor.look.solids) {
            solid.pose.position *= magnification;
            solid.scale *= magnification;
            solid.pose = body.pose * solid.pose;
            solid.blur = blur;
            solid.blur.streakPhase = streakPhaseOf(solid, body, exposure);
            solid.selected = selected;
            solid.color = withOpacity(tinted(solid.color, tint), opacity);
            if (actor.isFlat) {
                flatten(solid, sheetY);
            }
            if (selected || solid.color.alpha() > 0) {
                list.solids.push_back(std::move(solid));
            }
        }
        addEdges(list, actor.look.edges, body.pose, sheetY,
                 {.color = selected && actor.isLine ? theme.selection : actor.edgeColor,
                  .width = actor.isLine ? segmentPixels : edgePixels});
        if (showsCollider) {
            addCollider(list, actor.collider, body.pose, theme);
        }
    }
}

} // namespace polhode::ui
