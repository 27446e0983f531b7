#pragma once

#include "physics/scene/frame/frame.h"
#include "ui/drawing/camera.h"
#include "ui/view/navigation/pointer_handler.h"

#include <QList>
#include <QObject>

#include <optional>

class QAction;

namespace polhode::ui {

class Document;

/// The view's camera, with the gestures and actions that move it.
class CameraControl : public QObject, public PointerHandler {
    Q_OBJECT

public:
    explicit CameraControl(Document& document);

    const Camera& camera() const { return camera_; }
    void set(const CameraSettings& settings);
    void setViewport(const QSizeF& viewport);
    /// Positive notches of the wheel go nearer.
    void zoom(const QPointF& cursor, double notches);

    /// Looks along an axis, or back from the usual side if it does so already.
    void toggleAxisView(int axis);

    const QList<QAction*>& actions() const { return actions_; }
    QAction* perspectiveAction() const { return perspective_; }

    bool takes(const Pointer& pointer) const override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;

Q_SIGNALS:
    void changed();

private:
    QAction* addAction(const char* name, const QString& text, const QString& tip, const char* keys);
    void addActions();
    void showLoadedScene();
    void matchWorld();
    void frameSelection();
    void lookFrom(double azimuth, double elevation);
    void followSelection(bool follow);
    void keepUp();

    Document& document_;
    Camera camera_;
    bool planar_ = false;
    bool perspectiveSetAside_ = false; ///< for a view along an axis, until the camera leaves it
    /// A newly loaded scene, which is framed again on each resize until the camera is moved.
    std::optional<Frame> framed_;

    CameraSettings beforeDrag_;
    QPointF lastPointer_;
    bool panning_ = false;

    std::optional<Id> followed_;
    Vec3 followedPlace_ = Vec3::Zero();

    QList<QAction*> actions_;
    QList<QAction*> spatialActions_; ///< of no use in a planar world
    QAction* perspective_ = nullptr;
    QAction* follow_ = nullptr;
};

} // namespace polhode::ui
