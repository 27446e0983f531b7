#include "ui/view/navigation/camera_control.h"

#include "physics/scene/frame/frame_queries.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/kit/actions.h"
#include "ui/view/navigation/framing.h"
#include "ui/view/pick.h"

#include <QAction>

#include <algorithm>
#include <utility>

namespace polhode::ui {
namespace {

constexpr double zoomPerNotch = 0.85;
constexpr double selectionFill = 0.7;
/// Zooming at the horizon goes at most this many distances to the target, or one notch would leap.
constexpr double farthestZoomAnchor = 3;

struct ViewAngles {
    double azimuth;
    double elevation;
};

constexpr std::array<ViewAngles, 3> axisViews{{{0, 0}, {-pi / 2, 0}, {-pi / 2, pi / 2}}};

ViewAngles usualView() {
    return {CameraSettings().azimuth, CameraSettings().elevation};
}

} // namespace

CameraControl::CameraControl(Document& document) : document_(document) {
    addActions();
    connect(&document, &Document::loaded, this, &CameraControl::showLoadedScene);
    connect(&document, &Document::sceneChanged, this, &CameraControl::matchWorld);
    connect(&document.run(), &Run::frameChanged, this, &CameraControl::keepUp);
    connect(&document.selection(), &Selection::changed, this,
            [this] { follow_->setEnabled(followed_ || !document_.selection().ids().empty()); });
    showLoadedScene();
}

QAction* CameraControl::addAction(const char* name, const QString& text, const QString& tip,
                                  const char* keys) {
    QAction* action = makeAction(this, {name, text, {}, QKeySequence(keys), tip});
    actions_.append(action);
    return action;
}

void CameraControl::addActions() {
    connect(addAction("view-frame", tr("&Frame Selection"),
                      tr("Fill the view with the selection, or with all that moves"), "F"),
            &QAction::triggered, this, &CameraControl::frameSelection);

    follow_ = addAction("view-follow", tr("Fo&llow Selection"),
                        tr("Move the camera along with the selected body"), "Shift+F");
    follow_->setCheckable(true);
    follow_->setEnabled(!document_.selection().ids().empty());
    connect(follow_, &QAction::triggered, this, &CameraControl::followSelection);

    perspective_ = addAction("view-perspective", tr("&Perspective"),
                             tr("Switch between a perspective and an orthographic view"), "O");
    perspective_->setCheckable(true);
    connect(perspective_, &QAction::triggered, this, [this](bool perspective) {
        CameraSettings settings = camera_.settings();
        settings.orthographic = !perspective;
        perspectiveSetAside_ = false;
        set(settings);
    });
    spatialActions_.append(perspective_);

    const auto addView = [this](QAction* action, const ViewAngles& angles) {
        connect(action, &QAction::triggered, this,
                [=, this] { lookFrom(angles.azimuth, angles.elevation); });
        spatialActions_.append(action);
    };

    addView(addAction("view-front", tr("F&ront View"), tr("Look along y"), "Ctrl+1"), axisViews[1]);
    addView(addAction("view-side", tr("&Side View"), tr("Look along x"), "Ctrl+2"), axisViews[0]);
    addView(addAction("view-top", tr("&Top View"), tr("Look straight down"), "Ctrl+3"),
            axisViews[2]);
    addView(addAction("view-usual", tr("&Usual View"), tr("Look down at 30 degrees"), "Ctrl+0"),
            usualView());
}

void CameraControl::set(const CameraSettings& settings) {
    framed_.reset();
    camera_ = Camera(planar_ ? flatOn(settings) : settings, camera_.viewport());
    perspective_->setChecked(!camera_.settings().orthographic);
    Q_EMIT changed();
}

void CameraControl::setViewport(const QSizeF& viewport) {
    camera_ = Camera(camera_.settings(), viewport);
    if (auto frame = std::exchange(framed_, std::nullopt)) {
        set(defaultCamera(*frame, camera_.viewport()));
        framed_ = std::move(frame);
    }
}

void CameraControl::showLoadedScene() {
    const Scene& scene = document_.scene();
    followSelection(false);
    perspectiveSetAside_ = false;
    matchWorld();
    Frame start = placedFrame(std::make_shared<const Scene>(scene));
    set(scene.view.camera.value_or(defaultCamera(start, camera_.viewport())));
    if (!scene.view.camera) {
        framed_ = std::move(start);
    }
}

void CameraControl::matchWorld() {
    if (std::exchange(planar_, document_.scene().world.planar) == document_.scene().world.planar) {
        return;
    }
    for (QAction* action : std::as_const(spatialActions_)) {
        action->setEnabled(!planar_);
    }
    set({.target = camera_.settings().target, .distance = camera_.settings().distance});
}

void CameraControl::frameSelection() {
    const auto frame = document_.run().frame();
    const Bounds bounds = boundsOfThings(*frame, document_.selection().ids());
    if (!bounds.isEmpty()) {
        set(camera_.framing(bounds, selectionFill));
    } else if (const Bounds action = boundsOfAction(*frame); !action.isEmpty()) {
        set(camera_.framing(action, selectionFill));
    } else {
        set(defaultCamera(*frame, camera_.viewport()));
    }
}

void CameraControl::lookFrom(double azimuth, double elevation) {
    CameraSettings settings = camera_.settings();
    settings.azimuth = azimuth;
    settings.elevation = elevation;
    // Along an axis, perspective would hide the floor and make the scale bar true at one depth
    // only.
    const bool alongAxis = elevation == 0 || elevation == pi / 2;
    const bool wantsPerspective = !settings.orthographic || perspectiveSetAside_;
    settings.orthographic = alongAxis || !wantsPerspective;
    perspectiveSetAside_ = alongAxis && wantsPerspective;
    set(settings);
}

void CameraControl::toggleAxisView(int axis) {
    constexpr double facingCosine = 0.9999;
    const ViewAngles angles = std::abs(camera_.back()[axis]) > facingCosine
                                  ? usualView()
                                  : axisViews.at(static_cast<std::size_t>(axis));
    lookFrom(angles.azimuth, angles.elevation);
}

void CameraControl::followSelection(bool follow) {
    const std::vector<Id>& selection = document_.selection().ids();
    followed_ = follow && !selection.empty() ? std::optional(selection.front()) : std::nullopt;
    followedPlace_ = camera_.settings().target;
    follow_->setChecked(followed_.has_value());
    follow_->setEnabled(!selection.empty());
    keepUp();
}

void CameraControl::keepUp() {
    if (!followed_) {
        return;
    }
    const auto center = centerOfMassIn(*document_.run().frame(), *followed_);
    if (!center) {
        followSelection(false);
        return;
    }
    CameraSettings settings = camera_.settings();
    settings.target += *center - std::exchange(followedPlace_, *center);
    set(settings);
}

void CameraControl::zoom(const QPointF& cursor, double notches) {
    const Ray ray = camera_.rayThrough(cursor);
    Vec3 anchor = camera_.pointBeside(camera_.settings().target, cursor);
    if (const auto hit = pick(*document_.run().frame(), ray)) {
        const double limit = farthestZoomAnchor * (anchor - ray.origin).norm();
        anchor = ray.at(std::min(hit->distance, limit));
    }
    set(camera_.zoomed(std::pow(zoomPerNotch, notches), anchor));
}

bool CameraControl::takes(const Pointer& pointer) const {
    return pointer.button == Qt::RightButton || pointer.button == Qt::MiddleButton ||
           (pointer.button == Qt::LeftButton && pointer.modifiers.testFlag(Qt::AltModifier));
}

void CameraControl::press(const Pointer& pointer) {
    beforeDrag_ = camera_.settings();
    lastPointer_ = pointer.position;
    panning_ = planar_ || pointer.button == Qt::MiddleButton ||
               pointer.modifiers.testFlag(Qt::ShiftModifier);
}

void CameraControl::drag(const Pointer& pointer) {
    if (pointer.dragged) {
        const QPointF shift = pointer.position - std::exchange(lastPointer_, pointer.position);
        CameraSettings settings = panning_ ? camera_.panned(shift) : camera_.orbited(shift);
        if (!panning_ && std::exchange(perspectiveSetAside_, false)) {
            settings.orthographic = false;
        }
        set(settings);
    }
}

void CameraControl::release(const Pointer& pointer) {
    drag(pointer);
}

void CameraControl::cancel() {
    set(beforeDrag_);
}

} // namespace polhode::ui
