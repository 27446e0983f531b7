#pragma once

#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/view/scene_view.h"

#include <QAction>
#include <QTest>
#include <QWindow>

namespace polhode::ui {

inline constexpr Id floorId{2};
inline constexpr Id firstId{3};
inline constexpr Id secondId{4};

/// A floor, and whatever is given.
inline Scene sceneWith(std::vector<Body> bodies, std::vector<Top> tops = {}) {
    Scene scene{.bodies = std::move(bodies), .tops = std::move(tops)};
    scene.bodies.insert(scene.bodies.begin(), {.id = floorId, .name = "floor", .shape = Plane{}});
    return scene;
}

/// Of radius 5 cm, on the floor.
inline Body ballAt(Id id, double x, const Color& color) {
    return {.id = id,
            .name = "ball " + std::to_string(static_cast<int>(id)),
            .shape = Sphere{0.05},
            .pose = {Vec3(x, 0, 0.05)},
            .appearance = {.color = color},
            .rigidbody = Rigidbody{}};
}

/// A shown view of a document, worked with real events.
struct ViewRig {
    static constexpr int patienceMilliseconds = 30000;

    Document document;
    SceneView view{document};

    bool show() {
        view.resize(640, 400);
        view.show();
        view.activateWindow();
        return view.surface() != nullptr &&
               QTest::qWaitForWindowExposed(view.surface(), patienceMilliseconds) &&
               QTest::qWaitForWindowActive(&view, patienceMilliseconds);
    }

    bool settle() const {
        return QTest::qWaitFor([this] { return document.run().isIdle(); }, patienceMilliseconds);
    }

    bool open(Scene scene) {
        scene.view.camera = scene.view.camera.value_or(CameraSettings{});
        document.load(std::move(scene));
        return settle();
    }

    QPoint at(const Vec3& point) const { return view.toScreen(point).toPoint(); }
    QColor colorAt(const Vec3& point) { return view.grabFramebuffer().pixelColor(at(point)); }

    void click(const QPoint& where, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mouseClick(view.surface(), Qt::LeftButton, modifiers, where);
    }

    void drag(const QPoint& from, const QPoint& to, Qt::MouseButton button = Qt::LeftButton,
              Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mousePress(view.surface(), button, modifiers, from);
        QTest::mouseMove(view.surface(), (from + to) / 2);
        QTest::mouseMove(view.surface(), to);
        QTest::mouseRelease(view.surface(), button, modifiers, to);
    }

    void key(Qt::Key which, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::keyClick(view.windowHandle(), which, modifiers);
    }
};

} // namespace polhode::ui
