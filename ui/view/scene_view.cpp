#include "ui/view/scene_view.h"

#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/view/composer.h"
#include "ui/view/navigation/camera_control.h"
#include "ui/view/navigation/gesture_router.h"
#include "ui/view/overlays/legends.h"
#include "ui/view/view_options.h"
#include "ui/view/view_window.h"

#include <QApplication>
#include <QLabel>
#include <QStackedLayout>
#include <QWheelEvent>

#include <utility>

namespace polhode::ui {

struct SceneView::Parts {
    Parts(Document& shown, SceneView& owner)
        : document(shown), control(shown), composer(shown), options(shown, composer, owner) {}

    /// The knobs of the axes are buttons, except in a planar world, which has one view.
    bool clicksAxis(const QMouseEvent& event) {
        const auto axis = composer.overlays.axes && !document.scene().world.planar
                              ? axisKnobAt(onScreen().camera, event.position() / magnification)
                              : std::nullopt;
        if (const bool pointing = window->cursor().shape() == Qt::PointingHandCursor;
            event.buttons() == Qt::NoButton && pointing != axis.has_value()) {
            const QCursor present = window->cursor();
            window->setCursor(axis ? QCursor(Qt::PointingHandCursor) : toolCursor);
            toolCursor = present;
        }
        const bool clicked =
            axis && event.type() == QEvent::MouseButtonPress && event.buttons() == Qt::LeftButton;
        if (clicked) {
            control.toggleAxisView(*axis);
        }
        return clicked;
    }

    Shot onScreen() const {
        const Camera& camera = control.camera();
        return {Camera(camera.settings(), camera.viewport() / magnification),
                (camera.viewport() * window->devicePixelRatio()).toSize().expandedTo({1, 1})};
    }

    void redraw() const {
        if (window != nullptr) {
            window->update();
        }
    }

    void showFailure(const QString& reason) const {
        auto* message = new QLabel(
            SceneView::tr("The scene cannot be drawn here. Running, editing and charts still work."
                          "\n\n%1")
                .arg(reason));
        message->setObjectName("view-message");
        message->setTextFormat(Qt::PlainText);
        message->setAlignment(Qt::AlignCenter);
        message->setWordWrap(true);
        pages->setCurrentIndex(pages->addWidget(message));
    }

    const Document& document;
    CameraControl control;
    GestureRouter gestures{control};
    Composer composer;
    ViewOptions options;
    double magnification = 1;
    QStackedLayout* pages = nullptr;
    ViewWindow* window = nullptr;
    QWidget* container = nullptr;
    QCursor toolCursor; ///< set aside while the mouse is on a knob
};

void drawWithoutDelay() {
    constexpr const char* delay = "QT_QPA_UPDATE_IDLE_TIME";
    if (!qEnvironmentVariableIsSet(delay)) {
        qputenv(delay, "0");
    }
}

SceneView::SceneView(Document& document, QWidget* parent)
    : QWidget(parent), parts_(std::make_unique<Parts>(document, *this)) {
    Parts& p = *parts_;
    setObjectName("scene-view");
    setAccessibleName(tr("Scene view"));
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(200, 150);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    installEventFilter(this);
    addActions(p.control.actions());
    p.gestures.rightClicked = [this](const QPointF& position) { Q_EMIT menuRequested(position); };

    p.pages = new QStackedLayout(this);
    if (!ViewWindow::isSupported()) {
        p.showFailure(tr("This display does not offer OpenGL 3.3."));
        return;
    }
    p.window = new ViewWindow([this] { return parts_->onScreen(); },
                              [this](const Shot& shot) {
                                  parts_->composer.handles = parts_->gestures.handles();
                                  // The window's own font grows for a presentation, but here the
                                  // shot sees to that.
                                  return parts_->composer.compose(
                                      shot, viewThemeFor(palette(), QApplication::font()));
                              });
    p.window->installEventFilter(this);
    p.container = createWindowContainer(p.window, this);
    p.container->setFocusPolicy(Qt::NoFocus);
    p.pages->addWidget(p.container);

    const auto redraw = [this] { parts_->redraw(); };
    connect(&p.control, &CameraControl::changed, this, redraw);
    connect(&p.options, &ViewOptions::changed, this, redraw);
    connect(&document.selection(), &Selection::changed, this, redraw);
    connect(&document.run(), &Run::frameChanged, this, redraw);
    connect(&document.run(), &Run::playingChanged, this, redraw);
    connect(&document.units(), &DisplayUnits::changed, this, redraw);
    connect(
        p.window, &ViewWindow::failed, this,
        [this](const QString& reason) { parts_->showFailure(reason); }, Qt::QueuedConnection);
}

SceneView::~SceneView() {
    // The window draws from the parts, so it goes first.
    removeEventFilter(this);
    parts_->window = nullptr;
    delete parts_->container;
}

QImage SceneView::grabFramebuffer() {
    return parts_->window != nullptr ? parts_->window->picture(parts_->onScreen()) : QImage();
}

QImage SceneView::picture(const QSize& pixels) {
    // In a low view the labels are large against the scene, which a picture need not copy.
    constexpr double leastHeight = 420;
    if (parts_->window == nullptr) {
        return {};
    }
    const QSizeF seen = parts_->onScreen().camera.viewport();
    const double aspect = static_cast<double>(pixels.width()) / pixels.height();
    const double widening = std::max(1.0, seen.width() / seen.height() / aspect);
    CameraSettings settings = cameraSettings();
    settings.distance *= widening;
    const double height = std::max(leastHeight, std::sqrt(widening) * seen.height());
    return parts_->window->picture({Camera(settings, {aspect * height, height}), pixels, true});
}

void SceneView::setMagnification(double factor) {
    parts_->magnification = factor;
    redraw();
}

QList<QAction*> SceneView::cameraActions() const {
    return parts_->control.actions();
}

QAction* SceneView::perspectiveAction() const {
    return parts_->control.perspectiveAction();
}

QList<QAction*> SceneView::overlayActions() const {
    return parts_->options.overlayActions();
}

QList<QAction*> SceneView::bodyViewActions() const {
    return parts_->options.bodyViewActions();
}

CameraSettings SceneView::cameraSettings() const {
    return camera().settings();
}

void SceneView::setCameraSettings(const CameraSettings& settings) {
    parts_->control.set(settings);
}

const Camera& SceneView::camera() const {
    return parts_->control.camera();
}

QPointF SceneView::toScreen(const Vec3& point) const {
    return camera().toScreen(point);
}

QWindow* SceneView::surface() const {
    return parts_->window;
}

void SceneView::setPointerHandler(PointerHandler* handler) {
    parts_->gestures.setTool(handler);
    redraw();
}

void SceneView::redraw() {
    parts_->redraw();
}

void SceneView::setSketch(Sketch sketch) {
    parts_->composer.sketch = std::move(sketch);
    parts_->redraw();
}

bool SceneView::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (parts_->window == nullptr) {
        return false;
    }
    if (event->type() == QEvent::MouseButtonPress) {
        if (!isActiveWindow()) {
            activateWindow();
        }
        setFocus(Qt::MouseFocusReason);
    } else if (event->type() == QEvent::Wheel) {
        const auto* wheel = static_cast<QWheelEvent*>(event);
        parts_->control.zoom(wheel->position(), static_cast<double>(wheel->angleDelta().y()) /
                                                    double{QWheelEvent::DefaultDeltasPerStep});
        return true;
    }
    const bool points =
        event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseMove;
    return (points && parts_->clicksAxis(*static_cast<QMouseEvent*>(event))) ||
           parts_->gestures.handle(*event);
}

void SceneView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        parts_->redraw();
    }
    QWidget::changeEvent(event);
}

void SceneView::resizeEvent(QResizeEvent* event) {
    parts_->control.setViewport(size());
    parts_->redraw();
    QWidget::resizeEvent(event);
}

} // namespace polhode::ui
