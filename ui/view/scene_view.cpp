#include "ui/view/scene_view.h"

#include "ui/document/document.h"
#include "ui/document/experiment/experiment.h"
#include "ui/document/run.h"
#include "ui/view/composer.h"
#include "ui/view/navigation/camera_control.h"
#include "ui/view/navigation/gesture_router.h"
#include "ui/view/overlays/legends.h"
#include "ui/view/view_window.h"

#include <QAction>
#include <QActionGroup>
#include <QApplication>
#include <QLabel>
#include <QStackedLayout>
#include <QWheelEvent>

#include <utility>

namespace polhode::ui {

struct SceneView::Parts {
    explicit Parts(Document& shown) : document(shown), control(shown), composer(shown) {}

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

    void addOverlay(SceneView& view, const char* name, const QString& text, const QString& tip,
                    bool Overlays::* shown) {
        auto* action = new QAction(text, &view);
        action->setObjectName(name);
        action->setToolTip(tip);
        action->setCheckable(true);
        action->setChecked(composer.overlays.*shown);
        connect(action, &QAction::toggled, &view, [this, shown](bool checked) {
            composer.overlays.*shown = checked;
            redraw();
        });
        overlayActions.append(action);
    }

    void addBodyView(SceneView& view, const char* name, const QString& text, const QString& tip,
                     BodyView bodyView) {
        QAction* action = bodyViews->addAction(text);
        action->setObjectName(name);
        action->setToolTip(tip);
        action->setCheckable(true);
        action->setChecked(composer.bodyView == bodyView);
        connect(action, &QAction::triggered, &view, [this, bodyView] {
            composer.bodyView = bodyView;
            redraw();
        });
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
    double magnification = 1;
    QList<QAction*> overlayActions;
    QActionGroup* bodyViews = nullptr;
    QStackedLayout* pages = nullptr;
    ViewWindow* window = nullptr;
    QWidget* container = nullptr;
    QCursor toolCursor; ///< set aside while the mouse is on a knob
};

namespace {

/// Like the camera, they are saved with the scene but are not an edit of it.
void saveViewsWith(Document& document, QObject& owner, const QList<QAction*>& actions) {
    const auto keyOf = [](const QAction* action) {
        return action->objectName().section('-', 1).replace('-', '_').toStdString();
    };
    const auto states = [=] {
        Json json;
        for (const QAction* action : actions) {
            json[keyOf(action)] = action->isChecked();
        }
        return json;
    };
    const auto apply = [=](const Json& json) {
        for (QAction* action : actions) {
            // Of a group, only the one that is chosen.
            const bool wanted = json.value(keyOf(action), action->isChecked());
            if (wanted != action->isChecked() && (wanted || action->actionGroup() == nullptr)) {
                action->trigger();
            }
        }
    };
    const Json usual = states();
    QObject::connect(&document, &Document::loaded, &owner, [=] { apply(usual); });
    document.experiment().addPart(
        owner, "overlays", [=](const QString&) { return states() == usual ? Json() : states(); },
        apply);
}

} // namespace

SceneView::SceneView(Document& document, QWidget* parent)
    : QWidget(parent), parts_(std::make_unique<Parts>(document)) {
    Parts& p = *parts_;
    setObjectName("scene-view");
    setAccessibleName(tr("Scene view"));
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(200, 150);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    installEventFilter(this);
    addActions(p.control.actions());
    p.gestures.rightClicked = [this](const QPointF& position) { Q_EMIT menuRequested(position); };
    p.addOverlay(*this, "view-grid", tr("&Grid"), tr("Show the grid and its scale"),
                 &Overlays::grid);
    p.addOverlay(*this, "view-shadows", tr("S&hadows"), tr("Show shadows"), &Overlays::shadows);
    p.addOverlay(*this, "view-trails", tr("Tra&ils"),
                 tr("Show the paths of the bodies that have a trail"), &Overlays::trails);
    p.addOverlay(*this, "view-axes", tr("&Axes"),
                 tr("Show the directions of x, y and z. Click one to look along it"),
                 &Overlays::axes);
    p.addOverlay(*this, "view-velocity", tr("&Velocity"),
                 tr("Show an arrow for the velocity of each selected body"), &Overlays::velocity);
    p.addOverlay(*this, "view-acceleration", tr("Acceleration"),
                 tr("Show an arrow for the acceleration of each selected body"),
                 &Overlays::acceleration);
    p.addOverlay(*this, "view-forces", tr("&Forces"),
                 tr("Show every force on each selected body, to one scale"), &Overlays::forces);
    p.addOverlay(*this, "view-net-force", tr("Net force"),
                 tr("Show the sum of the forces on each selected body"), &Overlays::netForce);
    p.addOverlay(*this, "view-components", tr("Components"),
                 tr("Resolve each arrow along the axes of a numbered grid, or else of the world"),
                 &Overlays::components);
    p.addOverlay(*this, "view-angular-momentum", tr("Angular &momentum"),
                 tr("Show the angular momentum of each selected body"), &Overlays::angularMomentum);
    p.addOverlay(*this, "view-center-of-mass", tr("C&entre of mass"),
                 tr("Mark the centre of mass of each selected body"), &Overlays::centerOfMass);
    p.addOverlay(*this, "view-contacts", tr("Co&ntacts"),
                 tr("Mark where bodies touch, and tint those that do"), &Overlays::contacts);
    p.addOverlay(
        *this, "view-polhode", tr("Po&lhode"),
        tr("Show the spin axis, and the path that it takes on the body when no torque acts"),
        &Overlays::polhode);
    p.addOverlay(*this, "view-strain", tr("St&rain"),
                 tr("Draw every soft body as its springs: blue if squeezed, and red if stretched"),
                 &Overlays::strain);
    p.bodyViews = new QActionGroup(this);
    p.addBodyView(*this, "view-solid", tr("S&olid"), tr("Draw bodies as they look"),
                  BodyView::Solid);
    p.addBodyView(*this, "view-wireframe", tr("&Wireframe"), tr("Draw only the edges of bodies"),
                  BodyView::Wireframe);
    p.addBodyView(*this, "view-colliders", tr("&Colliders"),
                  tr("Draw what touches, hidden or not, and nothing else"), BodyView::Colliders);

    saveViewsWith(document, *this, overlayActions() + bodyViewActions());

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
    return parts_->overlayActions;
}

QList<QAction*> SceneView::bodyViewActions() const {
    return parts_->bodyViews->actions();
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
