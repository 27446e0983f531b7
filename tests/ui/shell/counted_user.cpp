#include "tests/ui/shell/counted_user.h"

#include "tests/support/test.h"
#include "tests/ui/menus.h"
#include "ui/document/new_scene.h"
#include "ui/drawing/camera.h"
#include "ui/view/scene_view.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>
#include <QWheelEvent>

#include <cmath>

namespace polhode::ui {

bool CountedUser::start() {
    user = std::make_unique<test::User>();
    gestures = 0;
    return user->sitDown() && scene() == newScene();
}

double CountedUser::hand() const {
    return 100 * user->window.view().camera().pixelSizeAt(Vec3::Zero());
}

void CountedUser::key(Qt::Key which, Qt::KeyboardModifiers modifiers) {
    ++gestures;
    user->press(which, modifiers);
}

bool CountedUser::newPlanarScene() {
    key(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
    return user->settle() && scene().world.planar;
}

bool CountedUser::click(const Vec3& point) {
    ++gestures;
    user->clickInView(point);
    return user->settle();
}

bool CountedUser::drag(const Vec3& from, const Vec3& to, Qt::KeyboardModifiers modifiers) {
    return draw({from, (from + to) / 2, to}, modifiers);
}

bool CountedUser::draw(const std::vector<Vec3>& curve, Qt::KeyboardModifiers modifiers) {
    ++gestures;
    const SceneView& view = user->window.view();
    QTest::mousePress(view.surface(), Qt::LeftButton, modifiers,
                      view.toScreen(curve.front()).toPoint());
    for (const Vec3& point : curve) {
        QTest::mouseMove(view.surface(), view.toScreen(point).toPoint());
    }
    QTest::mouseRelease(view.surface(), Qt::LeftButton, modifiers,
                        view.toScreen(curve.back()).toPoint());
    return user->settle();
}

QWidget* CountedUser::reach(const QString& name) {
    QWidget* widget = nullptr;
    if (!test::eventually([&] {
            widget = user->window.findChild<QWidget*>(name);
            return widget != nullptr && widget->isVisible();
        })) {
        return nullptr;
    }
    QCoreApplication::sendPostedEvents();
    const auto* inspector = user->window.findChild<QScrollArea*>("inspector");
    const QWidget* port = inspector->viewport();
    const int below = widget->mapTo(port, widget->rect().center()).y();
    if (below < 0 || below >= port->height()) {
        ++gestures;
        QScrollBar* bar = inspector->verticalScrollBar();
        const int notches =
            (port->height() / 2 - below) / (bar->singleStep() * QApplication::wheelScrollLines());
        for (int i = 0; i < std::abs(notches); ++i) {
            QWheelEvent wheel({}, {}, {}, {0, notches > 0 ? 120 : -120}, {}, {}, Qt::NoScrollPhase,
                              false);
            QApplication::sendEvent(bar, &wheel);
        }
    }
    return widget->visibleRegion().isEmpty() ? nullptr : widget;
}

bool CountedUser::enter(const QString& keys, const QString& text) {
    ++gestures;
    if (reach(keys) == nullptr || !user->type(keys, text)) {
        return false;
    }
    user->press(Qt::Key_Return);
    return user->settle();
}

bool CountedUser::typeFormula(const QString& keys, const QString& text) {
    ++gestures;
    QWidget* box = reach(keys);
    if (box == nullptr) {
        return false;
    }
    QTest::mouseClick(box, Qt::LeftButton);
    static_cast<QLineEdit*>(box)->selectAll();
    for (const QChar letter : text + '\r') {
        QWidget* target = QApplication::activePopupWidget() != nullptr
                              ? QApplication::activePopupWidget()
                              : user->window.focusWidget();
        letter == '\r'   ? QTest::keyClick(target, Qt::Key_Return)
        : letter == '\t' ? QTest::keyClick(target, Qt::Key_Tab)
                         : QTest::keyClick(target, letter.toLatin1());
    }
    return user->sitDown() && user->settle();
}

bool CountedUser::press(const QString& button) {
    ++gestures;
    QWidget* found = reach(button);
    if (found != nullptr) {
        QTest::mouseClick(found, Qt::LeftButton);
    }
    return found != nullptr && user->settle();
}

bool CountedUser::chooseFromPalette(const QString& group, const QString& tool) {
    gestures += 2;
    auto* action = user->window.findChild<QAction*>(tool);
    // The button's click returns only when its menu has closed.
    QTimer chooser;
    QObject::connect(&chooser, &QTimer::timeout, [&] {
        if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
            test::clickEntry(*menu, action);
            menu->close();
        }
    });
    chooser.start(20);
    return user->clickButton(group) && action->isChecked() && user->sitDown();
}

bool CountedUser::command(const QString& words) {
    key(Qt::Key_K, Qt::ControlModifier);
    const QWidget* popup = QApplication::activePopupWidget();
    if (popup == nullptr) {
        return false;
    }
    ++gestures;
    QTest::keyClicks(popup->focusWidget(), words);
    QTest::keyClick(popup->focusWidget(), Qt::Key_Return);
    // With no window manager, nothing gives the keyboard back.
    user->window.activateWindow();
    return test::eventually([] { return QGuiApplication::focusWindow() != nullptr; });
}

bool CountedUser::playTo(double time) {
    key(Qt::Key_Space);
    return test::eventually([&] { return run().frame()->time > time; });
}

bool CountedUser::pauseAfter(double time) {
    const bool played = playTo(time);
    key(Qt::Key_Space);
    return played && user->settle();
}

double CountedUser::readOff(const QString& quantity) {
    const auto* label = user->settle() ? qobject_cast<QLabel*>(reach("live." + quantity)) : nullptr;
    return label != nullptr ? label->text().section(' ', 0, 0).remove(',').toDouble()
                            : std::nan("");
}

} // namespace polhode::ui
