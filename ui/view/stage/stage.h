#pragma once

#include "physics/scene/frame/frame.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/draw_list.h"
#include "ui/drawing/theme.h"
#include "ui/view/stage/diagram.h"

#include <span>
#include <unordered_set>

namespace polhode::ui {

/// The stretch of a run that one picture stands for.
struct Exposure {
    double duration = 0;    ///< simulated seconds
    double streakTurns = 0; ///< how far the streaks on fast tops have gone round
};

enum class BodyView { Solid, Wireframe, Colliders };

Appearance appearanceIn(BodyView view, Appearance appearance, bool collides);

/// The solids of a scene's things. They are made once for each scene, and placed for each frame.
class Stage {
public:
    void addSolids(DrawList& list, const Frame& frame, const Camera& camera, const ViewTheme& theme,
                   std::span<const Id> selection, const Exposure& exposure,
                   BodyView view = BodyView::Solid);

    bool tintsContacts = false;
    std::unordered_set<Id> overlapping; ///< these are tinted red

private:
    /// One form of a thing, in the thing's frame.
    struct Look {
        std::vector<Solid> solids;
        std::vector<Polyline> edges; ///< in a planar world
    };
    struct Actor {
        Look look;
        Look collider; ///< empty unless it is another shape
        QColor edgeColor;
        bool isLine = false; ///< its edges are all that is drawn of it
        bool isFlat = false; ///< it is drawn on a sheet of a diagram
        int sheet = 0;
    };

    void build(const std::shared_ptr<const Scene>& scene, const ViewTheme& theme, BodyView view);
    Look lookOf(Body body, const QColor& color, bool planar);
    Actor actorOf(const Scene& scene, Body body, const ViewTheme& theme, BodyView view);
    Actor actorOf(const Scene& scene, const Top& top, const ViewTheme& theme, BodyView view);
    void addCollider(DrawList& list, const Look& collider, const Pose& pose,
                     const ViewTheme& theme) const;

    FigureLibrary library_;
    std::shared_ptr<const Scene> scene_;
    QColor bowlColor_;
    BodyView view_ = BodyView::Solid;
    std::vector<Actor> actors_; ///< in the order of `Frame::bodies`
};

} // namespace polhode::ui
