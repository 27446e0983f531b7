#pragma once

#include "physics/scene/view_settings.h"

#include <QImage>
#include <QList>
#include <QPointF>
#include <QWidget>

#include <memory>

class QAction;
class QWindow;

namespace polhode::ui {

class Camera;
class Document;
class PointerHandler;
struct Sketch;

/// Where Qt cannot wait for the screen, it idles for 5 ms before each picture, which costs a fifth
/// of the frame rate. This stops that. It sets an environment variable, so call it before any
/// thread starts.
void drawWithoutDelay();

/// Shows a document's run in three dimensions, and follows its selection. It frames a newly loaded
/// scene by itself. Without OpenGL 3.3 it shows a message in place of the scene.
class SceneView : public QWidget {
    Q_OBJECT

public:
    explicit SceneView(Document& document, QWidget* parent = nullptr);
    ~SceneView() override;

    /// Draws the present frame and gives its pixels, which `QWidget::grab` cannot see. Null without
    /// OpenGL, or before the view is shown.
    QImage grabFramebuffer();

    /// The view at any size, with its arrows and labels to scale, but no handles or outlines. A
    /// picture of other proportions shows more, and never less. Null if it cannot be drawn.
    QImage picture(const QSize& pixels);

    /// Makes lines and type this many times as large.
    void setMagnification(double factor);

    /// Framing, the projection, the standard views and following, with their shortcuts.
    QList<QAction*> cameraActions() const;
    /// The one among them that is checked in perspective and unchecked in an orthographic view.
    QAction* perspectiveAction() const;
    /// Checkable: one for each member of `Overlays`.
    QList<QAction*> overlayActions() const;

    /// One is checked: solid, wireframe or colliders.
    QList<QAction*> bodyViewActions() const;

    CameraSettings cameraSettings() const;
    void setCameraSettings(const CameraSettings& settings);
    const Camera& camera() const;

    /// Where a world point is drawn, in the coordinates of this widget and of `surface()` alike.
    QPointF toScreen(const Vec3& point) const;

    /// The native window that is drawn in, and that takes mouse events. Null without OpenGL.
    QWindow* surface() const;

    /// Is offered each gesture before the camera, unless Alt is held. May be null.
    void setPointerHandler(PointerHandler* handler);
    /// What a tool draws over the scene, such as the preview of a new body.
    void setSketch(Sketch sketch);
    /// For a tool whose handles have changed.
    void redraw();

Q_SIGNALS:
    void menuRequested(const QPointF& position);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace polhode::ui
