// Prints how smoothly the real window runs at 1280 x 800. It needs a display: scripts/with-display.
// The argument `battle` or `balls` picks one scene. With `edits`, it times edits of a large scene.
#include "physics/scene/things.h"
#include "resources/examples/examples.h"
#include "tests/support/crowds.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/drawing/camera.h"
#include "ui/shell/appearance/theme.h"
#include "ui/shell/main_window.h"
#include "ui/view/scene_view.h"

#include <QAction>
#include <QApplication>
#include <QElapsedTimer>
#include <QMouseEvent>
#include <QOpenGLWindow>
#include <QTimer>
#include <fmt/format.h>

#include <cstdio>
#include <ctime>

namespace polhode::ui {
namespace {

constexpr int warmUpMilliseconds = 2000;
constexpr int watchedMilliseconds = 4000;

void wait(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

void settle(const Run& run) {
    while (!run.isIdle()) {
        wait(20);
    }
}

/// With `orbiting`, the camera asks for pictures even when the physics has no new frame.
void watch(const char* title, MainWindow& window, Run& run, bool orbiting = false) {
    QTimer input;
    input.start(4);
    QElapsedTimer sinceInput;
    sinceInput.start();
    qint64 longestWait = 0;
    QObject::connect(&input, &QTimer::timeout, [&] {
        longestWait = std::max(longestWait, sinceInput.restart());
        if (orbiting) {
            CameraSettings camera = window.view().camera().settings();
            camera.azimuth += 0.002;
            window.view().setCameraSettings(camera);
        }
    });
    int pictures = 0;
    QObject::connect(qobject_cast<QOpenGLWindow*>(window.view().surface()),
                     &QOpenGLWindow::frameSwapped, &input, [&] { ++pictures; });
    run.play();
    wait(warmUpMilliseconds);
    pictures = 0;
    longestWait = 0;
    const double start = run.frame()->time;
    wait(watchedMilliseconds);
    const double seconds = watchedMilliseconds / 1000.0;
    fmt::print("{:<34} {:>10.1f} {:>17} {:>15.2f}\n", title, pictures / seconds, longestWait,
               (run.frame()->time - start) / seconds);
    run.pause();
}

Scene ballPit() {
    constexpr int side = 20;
    Scene scene;
    scene.world.accuracy = Accuracy::Fast;
    test::addScenery(scene, Plane{});
    for (const Vec3& outward : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0)}) {
        const Vec3 size = Vec3(30, 30, 14) - 28 * outward.cwiseAbs();
        test::addScenery(scene, Box{size}, 13.5 * outward + Vec3(0, 0, 7)).appearance.visible =
            false;
    }
    test::Dice dice(1);
    for (int i = 0; i < 10 * side * side; ++i) {
        const Eigen::Vector3i place(i % side, i / side % side, i / (side * side));
        const Vec3 middle =
            1.2 * place.cast<double>() + Vec3(-11.4, -11.4, 1) + dice.vector(-0.09, 0.09);
        scene.bodies.push_back({.id = nextId(scene),
                                .name = "ball " + std::to_string(i),
                                .shape = Sphere{0.5},
                                .pose = {middle},
                                .rigidbody = Rigidbody{}});
    }
    scene.view.camera = {.target = {0, 0, 3}, .distance = 50};
    return scene;
}

Scene fieldOfBoxes(int side) {
    Scene scene;
    test::addScenery(scene, Plane{});
    for (int i = 0; i < side * side; ++i) {
        const Eigen::Vector3i place(i % side - side / 2, i / side - side / 2, 0);
        scene.bodies.push_back({.id = nextId(scene),
                                .name = "box " + std::to_string(i),
                                .shape = Box{Vec3::Ones()},
                                .pose = {2 * place.cast<double>() + Vec3(0, 0, 0.5)},
                                .rigidbody = Rigidbody{}});
    }
    scene.view.camera = {.distance = 3.0 * side};
    return scene;
}

/// Each takes until the window has caught up and drawn its next picture.
void timeEdits(MainWindow& window, Document& document) {
    document.load(fieldOfBoxes(100));
    settle(document.run());
    wait(warmUpMilliseconds);
    fmt::print("\n{:<34} {:>10} {:>17} {:>15}\n", "edit of 10,000 boxes", "ms", "CPU ms", "bodies");
    const auto time = [&](const char* title, const std::function<void()>& edit) {
        QElapsedTimer clock;
        clock.start();
        const std::clock_t before = std::clock();
        edit();
        wait(1);
        fmt::print("{:<34} {:>10} {:>17} {:>15}\n", title, clock.elapsed(),
                   (std::clock() - before) * 1000 / CLOCKS_PER_SEC, document.scene().bodies.size());
        settle(document.run());
        wait(warmUpMilliseconds / 4);
    };
    const auto choose = [&](const char* name) {
        time(name, [&] { window.findChild<QAction*>(name)->trigger(); });
    };
    const auto mouse = [&](const char* title, QEvent::Type type, const Vec3& point) {
        time(title, [&] {
            const QPointF pixel = window.view().toScreen(point);
            QMouseEvent event(
                type, pixel, pixel, type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
            QApplication::sendEvent(window.view().surface(), &event);
        });
    };
    choose("tool-move");
    choose("select-all");
    const Vec3 box(80, -80, 0.5);
    mouse("take hold", QEvent::MouseButtonPress, box);
    mouse("move", QEvent::MouseMove, box + Vec3(10, 0, 0));
    mouse("move on", QEvent::MouseMove, box + Vec3(20, 0, 0));
    mouse("let go", QEvent::MouseButtonRelease, box + Vec3(20, 0, 0));
    for (const char* name : {"group", "copy", "duplicate", "delete", "undo", "undo", "redo"}) {
        choose(name);
    }
}

void watchBattle(MainWindow& window, Document& document) {
    Run& run = document.run();
    Scene battle = openScene("example:attack-against-stamina");
    battle.match.reset(); // which would pause at the finish
    document.load(battle);
    settle(run);
    const auto launch = run.frame();
    watch("a battle", window, run);
    run.runTo(600);
    settle(run);
    for (const BodySample& body : launch->bodies) {
        if (body.motion == Motion::Dynamic) {
            run.send(SetMotion{body.id, body.pose.position, body.pose.orientation, body.velocity,
                               body.angularVelocity});
        }
    }
    watch("a battle after ten minutes", window, run);
}

void watchBalls(MainWindow& window, Document& document) {
    Run& run = document.run();
    document.load(ballPit());
    watch("4,000 balls, orbiting", window, run, true);
    run.setSpeed(infinity);
    watch("4,000 balls, as fast as it goes", window, run);
}

void measure(const QElapsedTimer& sinceStart) {
    applyTheme();
    Document document;
    MainWindow window(document);
    window.load("example:spin-decay");
    window.resize(1280, 800);
    QEventLoop firstPicture;
    QObject::connect(qobject_cast<QOpenGLWindow*>(window.view().surface()),
                     &QOpenGLWindow::frameSwapped, &firstPicture, &QEventLoop::quit);
    window.show();
    firstPicture.exec();
    fmt::print("first picture after {} ms\n", sinceStart.elapsed());

    if (QApplication::arguments().contains("edits")) {
        timeEdits(window, document);
        return;
    }
    fmt::print("{:<34} {:>10} {:>17} {:>15}\n", "scene", "pictures/s", "longest wait (ms)",
               "x real time");
    if (!QApplication::arguments().contains("balls")) {
        watchBattle(window, document);
    }
    if (!QApplication::arguments().contains("battle")) {
        watchBalls(window, document);
    }
}

} // namespace
} // namespace polhode::ui

int main(int count, char** arguments) {
    QElapsedTimer sinceStart;
    sinceStart.start();
    polhode::ui::drawWithoutDelay();
    try {
        const QApplication application(count, arguments);
        polhode::ui::measure(sinceStart);
        return 0;
    } catch (const std::exception& error) {
        std::puts(error.what());
        return 1;
    }
}
